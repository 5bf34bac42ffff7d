"""Records each call of a PyTorch model's modules."""

from __future__ import annotations

import fnmatch
import inspect
import os
import sys
import threading
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ._errors import Error, warn
from ._request import Path

if TYPE_CHECKING:
    import torch

    from ._msprobe import Step


class _OpenCall(NamedTuple):
    module: torch.nn.Module
    name: str
    entry: dict[str, Any]


def _chosen_modules(model: torch.nn.Module, patterns: str | Sequence[str] | None) -> dict[torch.nn.Module, str]:
    # msprobe leaves the root out, and a run with it would not pair with one of msprobe's.
    paths = {module: path for path, module in model.named_modules() if path} or {model: ""}
    if patterns is None:
        return paths
    chosen: dict[torch.nn.Module, str] = {}
    for pattern in [patterns] if isinstance(patterns, str) else patterns:
        matching = {module: path for module, path in paths.items() if fnmatch.fnmatchcase(path, pattern)}
        if not matching:
            raise Error(f"no module matches {pattern!r}; the first ones are {', '.join(list(paths.values())[:5])}")
        chosen.update(matching)
    return chosen


def _place_in(folder: str) -> str:
    """msprobe's name for this process. Older files would be taken for part of the run."""
    distributed = sys.modules["torch"].distributed
    is_rank = distributed.is_available() and distributed.is_initialized()
    place = f"rank{distributed.get_rank()}" if is_rank else f"proc{os.getpid()}"
    taken = os.path.join(folder, "step0", place) if is_rank else folder
    if os.path.exists(taken) and (not os.path.isdir(taken) or os.listdir(taken)):
        raise Error(f"{taken}: expected a new or empty folder; remove it or choose another name")
    return place


class Capture:
    """What capture() returns, for a `with` statement."""

    __module__ = "tilescope"

    def __init__(self, modules: dict[torch.nn.Module, str], folder: str, statistics: bool) -> None:
        self._modules = modules
        self._folder = folder
        self._statistics = statistics
        self._hooks: list[Any] = []
        self._open: dict[int, list[_OpenCall]] = {}  # By thread.
        self._counts: Counter[torch.nn.Module] = Counter()
        self._step: Step | None = None
        self._steps = 0

    def __enter__(self) -> Capture:
        self._place = _place_in(self._folder)
        try:
            for module in self._modules:
                # PyTorch shows its hooks the keyword arguments since version 2.
                shows_keywords = "with_kwargs" in inspect.signature(module.register_forward_pre_hook).parameters
                how = {"with_kwargs": True} if shows_keywords else {}
                self._hooks.append(module.register_forward_pre_hook(self._before, **how))
                self._hooks.append(module.register_forward_hook(self._after))
        except RuntimeError as error:
            self._remove_hooks()
            raise Error(f"cannot watch the module {self._modules[module]!r}: {error}") from error
        return self

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        self._remove_hooks()
        self.step()
        if kind is None and self._steps == 0:
            warn(f"none of the modules was called, so nothing was written to {self._folder}")

    def step(self) -> None:
        """Ends a step, as msprobe's step() does. The calls that follow go into the next one."""
        step, self._step = self._step, None
        self._open.clear()
        self._counts.clear()
        if step is not None:
            self._steps += 1
            step.finish()

    def _remove_hooks(self) -> None:
        while self._hooks:
            self._hooks.pop().remove()

    def _before(self, module: torch.nn.Module, args: tuple[Any, ...], kwargs: dict[str, Any] | None = None) -> None:
        from ._msprobe import Step

        if module not in self._modules:  # A copy of the model has copies of the hooks.
            return
        if self._step is None:
            self._step = Step(os.path.join(self._folder, f"step{self._steps}", self._place), self._statistics)
        calls = self._open.setdefault(threading.get_ident(), [])
        name = self._step.name_of(self._modules[module], type(module).__name__, self._counts[module])
        self._counts[module] += 1
        entry = self._step.begin(name, calls[-1].name if calls else None, args, kwargs or {})
        calls.append(_OpenCall(module, name, entry))

    def _after(self, module: torch.nn.Module, args: object, output: object) -> None:
        calls = self._open.get(threading.get_ident(), [])
        if self._step is None or not any(call.module is module for call in calls):
            return
        # A call that raised, and was caught inside the model, never ended.
        while (call := calls.pop()).module is not module:
            pass
        self._step.end(call.name, call.entry, output, dict(module.named_parameters(recurse=False)))


def capture(
    model: torch.nn.Module, folder: Path, *, modules: str | Sequence[str] | None = None, statistics: bool = False
) -> Capture:
    """Saves the inputs, parameters and outputs of each module inside `model`, as msprobe does at its level L0.

    `modules` holds patterns such as "model.layers.3.*". With `statistics`, it saves four numbers for each tensor.

    >>> with capture(model, "run/"):
    ...     model(ids)
    """
    torch = sys.modules.get("torch")
    if torch is None or not isinstance(model, torch.nn.Module):
        raise TypeError(f"expected a torch.nn.Module, found {type(model).__name__}")
    return Capture(_chosen_modules(model, modules), os.path.abspath(folder), statistics)
