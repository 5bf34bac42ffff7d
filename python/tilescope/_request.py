"""Turns a call's arguments into a command line, and the arrays among them into loans."""

from __future__ import annotations

import numbers
import os
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Union

import numpy as np

from . import _library
from ._arrays import cells_of
from ._errors import Error, warn
from ._library import Cells, Reply

if TYPE_CHECKING:
    import numpy.typing as npt
    import torch

Path = Union[str, "os.PathLike[str]"]
Source = Union[Path, "npt.ArrayLike", "torch.Tensor"]

_SOURCE_OPTIONS = ("baseline", "like")
_MOST_WARNINGS = 10


def is_path(value: object) -> bool:
    return isinstance(value, (str, bytes, os.PathLike))


def _text_of(value: Any, keyword: str) -> str:
    if is_path(value):
        return os.fsdecode(value)
    if isinstance(value, (bool, np.bool_)):
        return str(value).lower()
    if isinstance(value, numbers.Real):
        return str(value)
    if isinstance(value, (tuple, list, range)) or (isinstance(value, np.ndarray) and value.ndim == 1):
        return ",".join(_text_of(each, keyword) for each in value) or "()"
    if isinstance(value, (np.dtype, type)):
        return str(np.dtype(value).name)
    if isinstance(value, getattr(sys.modules.get("torch"), "dtype", ())):
        return str(value).removeprefix("torch.")
    raise TypeError(f"{keyword}= takes text, a number, a type or a tuple of numbers, not {type(value).__name__}")


def _words_of(keyword: str, value: Any) -> list[str]:
    flag = "--" + keyword.replace("_", "-")
    if isinstance(value, (bool, np.bool_)):
        return [flag] if value else []
    if keyword == "attr" and isinstance(value, Mapping):
        return [f"{flag}={name}={_text_of(each, keyword)}" for name, each in value.items()]
    if keyword == "attr" and isinstance(value, (list, tuple)):
        return [f"{flag}={each}" for each in value]
    text = _text_of(value, keyword)
    if not text:
        raise Error(f"{keyword}= is empty")
    return [f"{flag}={text}"]


class Request:
    """A command with its sources by name, such as `actual`. Messages call an array by that name."""

    def __init__(self, command: str, sources: Mapping[str, object], options: Mapping[str, object]) -> None:
        self._command = command
        self._sources = sources
        self._options = {keyword: value for keyword, value in options.items() if value is not None}

    def run(self, **more: object) -> Reply:
        lent: dict[str, Cells] = {}

        def name_of(role: str, source: Any) -> str:
            if is_path(source):
                return os.fsdecode(source)
            lent[f"<{role}>"] = cells_of(source)
            return f"<{role}>"

        sources = [name_of(role, source) for role, source in self._sources.items()]
        options: list[str] = []
        for keyword, value in {**self._options, **more}.items():
            options += _words_of(keyword, name_of(keyword, value) if keyword in _SOURCE_OPTIONS else value)
        return _library.run(self._command, [*options, "--", *sources] if sources else options, lent)

    def run_and_warn(self, **more: object) -> Reply:
        reply = self.run(**more)
        for message in reply.warnings[:_MOST_WARNINGS]:
            warn(message)
        if len(reply.warnings) > _MOST_WARNINGS:
            warn(f"and {len(reply.warnings) - _MOST_WARNINGS} more warnings")
        return reply
