"""Runs a command of tilescope-cli inside this process, through the C interface of the library beside this file."""

from __future__ import annotations

import ctypes
import functools
import json
import os
import threading
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from ._errors import Error

_FOLDER = os.path.dirname(os.path.abspath(__file__))

# A child must not be forked while the library is half loaded.
_loading = threading.Lock()
os.register_at_fork(before=_loading.acquire, after_in_parent=_loading.release, after_in_child=_loading.release)


class Cells(NamedTuple):
    """A row-major tensor as the library takes and gives it."""

    dtype: str
    shape: tuple[int, ...]
    data: npt.NDArray[np.uint8]


class Reply(NamedTuple):
    status: int
    text: str
    json: str
    warnings: list[str]
    result: Cells | None


@functools.cache
def _library() -> ctypes.CDLL:
    library = ctypes.CDLL(os.path.join(_FOLDER, "libtilescope-commands.so"))
    library.tilescopeRun.argtypes = [ctypes.c_char_p, ctypes.POINTER(ctypes.c_int32)]
    library.tilescopeRun.restype = ctypes.c_void_p
    library.tilescopeReplyText.argtypes = library.tilescopeFree.argtypes = [ctypes.c_void_p]
    library.tilescopeReplyText.restype = ctypes.c_char_p
    library.tilescopeUseHelper(os.fsencode(os.path.join(_FOLDER, "tilescope-cli")))
    return library


class _Answer:
    """Owns the library's reply. NumPy keeps it alive for as long as an array shows the memory of its result."""

    def __init__(self, request: bytes, cancel: ctypes.c_int32) -> None:
        with _loading:
            self._library = _library()
        self._handle = self._library.tilescopeRun(request, cancel)
        if not self._handle:
            raise MemoryError
        self.fields: dict[str, Any] = json.loads(self._library.tilescopeReplyText(self._handle))

    def __del__(self) -> None:
        if getattr(self, "_handle", None):
            self._library.tilescopeFree(self._handle)

    @property
    def __array_interface__(self) -> dict[str, Any]:
        result = self.fields["result"]
        return {"version": 3, "typestr": "|u1", "shape": (result["size"],), "data": (result["address"], False)}


class _Call(threading.Thread):
    """Python handles Ctrl+C only between its own instructions, so the library works on another thread."""

    def __init__(self, request: bytes, lent: Mapping[str, Cells]) -> None:
        super().__init__(name="tilescope")
        self._request = request
        self._lent = lent  # The library reads them until it returns, even if nobody waits for it any more.
        self._cancel = ctypes.c_int32()
        self._done = threading.Event()
        self._outcome: list[_Answer | Exception] = []

    def run(self) -> None:
        try:
            self._outcome.append(_Answer(self._request, self._cancel))
        except Exception as failure:
            self._outcome.append(failure)
        self._lent = {}
        self._done.set()

    def answer(self) -> _Answer:
        try:
            self.start()
            self._done.wait()
        except BaseException:
            self._cancel.value = 1
            if self.ident is not None:
                self._done.wait()  # It removes what it has half written.
            raise
        outcome = self._outcome.pop()
        if isinstance(outcome, Exception):
            raise outcome
        return outcome


def run(command: str, words: Sequence[str], lent: Mapping[str, Cells]) -> Reply:
    if any("\0" in word for word in words):
        raise Error("a name or an option cannot hold a zero byte")
    arrays = [
        {"name": name, "dtype": dtype, "shape": shape, "address": data.ctypes.data, "size": data.size}
        for name, (dtype, shape, data) in lent.items()
    ]
    request = {"command": command, "words": [os.fsencode(word).hex() for word in words], "arrays": arrays}
    answer = _Call(json.dumps(request).encode(), lent).answer()
    fields = answer.fields
    if "misuse" in fields:
        raise TypeError(f"{command}: {fields['misuse']}")
    if "error" in fields:
        raise Error(fields["error"])
    result = fields.get("result")
    cells = Cells(result["dtype"], tuple(result["shape"]), np.asarray(answer)) if result else None
    return Reply(fields["status"], fields.get("text", ""), fields.get("json", "{}"), fields["warnings"], cells)
