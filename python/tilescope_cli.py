"""Puts tilescope-cli on the PATH. It lies outside the package so that starting the program does not import NumPy."""

import os
import signal
import sys


def main() -> None:
    # Python ignores this signal, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    program = os.path.join(os.path.dirname(os.path.abspath(__file__)), "tilescope", "tilescope-cli")
    os.execv(program, [program, *sys.argv[1:]])
