"""Writes one step of one process in the form of msprobe's level L0. It is imported only once PyTorch is."""

from __future__ import annotations

import contextlib
import dataclasses
import json
import linecache
import os
import traceback
from collections.abc import Iterator, Mapping
from typing import Any

import torch

from ._errors import Error, is_own

_TENSORS = "dump_tensor_data"
_DEEPEST = 16
_LONGEST_NAME = 240


def _statistics_of(tensor: torch.Tensor) -> dict[str, object]:
    figures: dict[str, object] = dict.fromkeys(["Max", "Min", "Mean", "Norm"])
    if tensor.numel() == 0:
        return figures
    values = tensor.abs() if tensor.is_complex() else tensor
    if values.is_floating_point():
        values = values if values.dtype == torch.float64 else values.float()
        # A sum in float32 loses digits over millions of elements.
        wide = values.double() if values.device.type == "cpu" else values
        figures.update(Mean=wide.mean().item(), Norm=torch.linalg.vector_norm(wide).item())
    # PyTorch has no extremes of its wider unsigned types.
    with contextlib.suppress(RuntimeError):
        figures.update(Max=values.max().item(), Min=values.min().item())
    return figures


def _frames() -> tuple[str, ...]:
    """The innermost first."""
    return tuple(
        f"File {frame.f_code.co_filename}, line {line}, in {frame.f_code.co_name}, \n "
        + linecache.getline(frame.f_code.co_filename, line or 0).strip()
        for frame, line in traceback.walk_stack(None)
        if not is_own(frame)
    )


class Step:
    def __init__(self, folder: str, statistics: bool) -> None:
        self._folder = folder
        self._statistics = statistics
        self._calls: dict[str, dict[str, Any]] = {}  # In the order in which they end.
        self._parents: dict[str, str | None] = {}
        self._stacks: dict[tuple[str, ...], list[str]] = {}
        self._renamed = 0
        with self._writing():
            os.makedirs(folder if statistics else os.path.join(folder, _TENSORS), exist_ok=True)

    @staticmethod
    def name_of(path: str, kind: str, occurrence: int) -> str:
        return ".".join(part for part in ["Module", path, kind, "forward", str(occurrence)] if part)

    def begin(self, name: str, parent: str | None, args: object, kwargs: object) -> dict[str, Any]:
        """Inputs are saved before the call, which may change them."""
        self._parents[name] = parent
        self._stacks.setdefault(_frames(), []).append(name)
        return {
            "input_args": self._describe(args, f"{name}.input"),
            "input_kwargs": self._describe(kwargs, f"{name}.kwargs"),
        }

    def end(self, name: str, entry: dict[str, Any], output: object, parameters: Mapping[str, object]) -> None:
        entry["output"] = self._describe(output if isinstance(output, tuple) else (output,), f"{name}.output")
        if parameters:
            entry["parameters"] = self._describe(parameters, f"{name}.parameters")
        self._calls[name] = entry

    def finish(self) -> None:
        dump = {
            "task": "statistics" if self._statistics else "tensor",
            "level": "L0",
            "framework": "pytorch",
            "dump_data_dir": None if self._statistics else os.path.join(self._folder, _TENSORS),
            "data": self._calls,
        }
        stacks = {str(number): [names, frames] for number, (frames, names) in enumerate(self._stacks.items())}
        for name, content in [("construct.json", self._parents), ("stack.json", stacks), ("dump.json", dump)]:
            with self._writing(name) as path, open(path, "w", encoding="utf-8") as file:
                json.dump(content, file, indent=1)

    @contextlib.contextmanager
    def _writing(self, name: str = "") -> Iterator[str]:
        """Leaves no half-written file."""
        path = os.path.join(self._folder, name)
        try:
            yield path
        except BaseException as error:
            with contextlib.suppress(OSError):
                os.remove(path)
            if isinstance(error, (OSError, RuntimeError)):
                raise Error(f"{path}: cannot write it: {getattr(error, 'strerror', error)}") from error
            raise

    def _describe(self, value: object, name: str, depth: int = 0) -> object:
        if isinstance(value, torch.Tensor):
            return self._describe_tensor(value, name)
        if isinstance(value, (torch.dtype, torch.device)):
            return {"type": f"torch.{type(value).__name__}", "value": str(value)}
        if isinstance(value, torch.Size):
            return {"type": "torch.Size", "value": list(value)}
        for kind in bool, int, float, str:
            if isinstance(value, kind):
                return {"type": kind.__name__, "value": value}
        if depth == _DEEPEST:
            return None
        if isinstance(value, (tuple, list)):
            return [self._describe(each, f"{name}.{place}", depth + 1) for place, each in enumerate(value)]
        if not isinstance(value, (Mapping, type)) and dataclasses.is_dataclass(value):
            value = {field.name: getattr(value, field.name, None) for field in dataclasses.fields(value)}
        if isinstance(value, Mapping):
            return {str(key): self._describe(each, f"{name}.{key}", depth + 1) for key, each in value.items()}
        return None

    def _describe_tensor(self, tensor: torch.Tensor, name: str) -> dict[str, object]:
        values = tensor.detach()
        if hasattr(values, "to_local"):  # This rank's shard of a DTensor.
            values = values.to_local()
        if values.is_quantized:
            values = values.dequantize()
        if values.layout != torch.strided:
            values = values.to_dense()
        described = {
            "type": "torch.Tensor",
            "dtype": str(values.dtype),
            "shape": list(values.shape),
            **_statistics_of(values.new_empty(0) if values.is_meta else values),
            "requires_grad": tensor.requires_grad,
        }
        if self._statistics or values.numel() == 0 or values.is_meta:
            return described
        file = f"{name}.pt"
        if "/" in file or len(os.fsencode(file)) > _LONGEST_NAME:
            self._renamed += 1
            file = f"{self._renamed}.pt"
        # A view would bring its whole storage into the file.
        whole = values.cpu().resolve_conj().resolve_neg().clone(memory_format=torch.contiguous_format)
        with self._writing(os.path.join(_TENSORS, file)) as path, open(path, "wb") as opened:
            torch.save(whole, opened)
        return {**described, "data_name": file}
