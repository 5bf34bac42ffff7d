"""Gets tensors in front of the user, by the best way that this machine has."""

from __future__ import annotations

import json
import os
import sys

from ._commands import diff
from ._request import Request, Source


def _start_window() -> bool:
    import shutil
    import subprocess

    program = shutil.which("tilescope")
    if program is None or not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return False
    # The shell leaves at once, so the window is no child of ours, and outlives Ctrl+C and the debugger.
    subprocess.run(["/bin/sh", "-c", '"$0" </dev/null >/dev/null 2>&1 &', program], start_new_session=True, check=False)
    return True


def _is_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and getattr(ipython.get_ipython(), "kernel", None) is not None


def show(actual: Source, expected: Source | None = None, /, **options: object) -> None:
    """Opens a tensor, or its diff with a second one, in a new tab of your window. It does not wait for the window.

    The window may run on another machine, connected with `--via`. If none runs, one is started. With no display, a
    notebook shows the pictures, and a terminal says how to connect.
    """
    sources = {"actual": actual} if expected is None else {"actual": actual, "expected": expected}
    reply = Request("show", sources, options).run_and_warn()
    posted = json.loads(reply.json)
    if posted["window"] or _start_window():
        return
    if not _is_notebook():
        print(reply.text, end="", file=sys.stderr)
        return
    import importlib
    import shutil

    shutil.rmtree(posted["entry"], ignore_errors=True)
    report = diff(actual, actual if expected is None else expected, **options)
    # One tensor has no verdict, so only its picture shows.
    frame = report._frame("body > :not(section) { display: none }" if expected is None else "")
    importlib.import_module("IPython.display").display({"text/html": frame, "text/plain": str(report)}, raw=True)
