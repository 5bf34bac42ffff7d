"""relay.py STATE MILLISECONDS BITS COMMAND...: a slow and faulty link in front of a command.

It adds that round trip, and allows so many bits a second each way. The folder STATE gets the files `relay` and
`server` with the two process numbers, and `bytes` with a count of all that has crossed. While the folder holds a file
`cut`, the link breaks in the middle of the next large message from the server. `garbage` has noise put there.
"""

import os
import queue
import subprocess
import sys
import threading
import time
from pathlib import Path

state = Path(sys.argv[1])
delay = float(sys.argv[2]) / 2000
bytes_per_second = float(sys.argv[3]) / 8
server = subprocess.Popen(sys.argv[4:], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
(state / "relay").write_text(str(os.getpid()))
(state / "server").write_text(str(server.pid))
counter = os.open(state / "bytes", os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
crossed = [0, 0]


def is_asked(fault):
    asked = (state / fault).exists()
    if asked:
        (state / fault).unlink()
    return asked


def send(source, waiting):
    free_at = 0
    while chunk := os.read(source, 8192):
        free_at = max(free_at, time.monotonic()) + len(chunk) / bytes_per_second
        waiting.put((free_at + delay, chunk))
    waiting.put((0, b""))


def carry(source, target, way):
    # As much as ssh has under way.
    waiting = queue.Queue(256)
    threading.Thread(target=send, args=(source, waiting), daemon=True).start()
    while (item := waiting.get())[1]:
        due, chunk = item
        time.sleep(max(due - time.monotonic(), 0))
        if way == 1 and len(chunk) > 100:
            half = len(chunk) // 2
            if is_asked("cut"):
                os.write(target, chunk[:half])
                os._exit(255)
            if is_asked("garbage"):
                chunk = chunk[:half] + b"Broadcast message from root\n" + chunk[half:]
        crossed[way] += len(chunk)
        os.pwrite(counter, b"%20d" % sum(crossed), 0)
        os.write(target, chunk)


def upward():
    carry(0, server.stdin.fileno(), 0)
    server.stdin.close()


threading.Thread(target=upward, daemon=True).start()
carry(server.stdout.fileno(), 1, 1)
os._exit(server.wait() & 255)
