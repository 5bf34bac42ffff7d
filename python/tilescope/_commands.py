"""One function for each command of tilescope-cli."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any, cast, overload

from ._arrays import RESULT, is_torch, numpy_of, torch_of
from ._library import Reply
from ._report import Report
from ._request import Path, Request, Source, is_path

if TYPE_CHECKING:
    import numpy.typing as npt
    import torch


def _fields_of(reply: Reply) -> dict[str, Any]:
    fields: dict[str, Any] = json.loads(reply.json)
    return fields


def _tensor_from(command: str, source: Source, output: Path | None, options: dict[str, object]) -> Any:
    reply = Request(command, {"array": source}, options).run_and_warn(output=RESULT if output is None else output)
    if reply.result is None:
        return _fields_of(reply)
    return torch_of(reply.result, cast(Any, source).device) if is_torch(source) else numpy_of(reply.result)


def _report_from(request: Request) -> Report:
    return Report(request, request.run_and_warn())


def load(source: Path, /, **options: object) -> npt.NDArray[Any]:
    """Reads one tensor of any file that Tilescope opens, without its tiles and padding.

    >>> load("npu/Conv2D.conv1.3.5.17::output.0")
    >>> load("out.bin", dtype="float16", layout="FRACTAL_NZ", shape=(300, 520))
    """
    if not is_path(source):
        raise TypeError(f"expected a path, found {type(source).__name__}; convert() takes arrays")
    array: npt.NDArray[Any] = _tensor_from("convert", source, None, options)
    return array


@overload
def convert(source: Source, /, *, output: Path, **options: object) -> dict[str, Any]: ...
@overload
def convert(source: Path | npt.NDArray[Any], /, *, output: None = None, **options: object) -> npt.NDArray[Any]: ...
@overload
def convert(source: torch.Tensor, /, *, output: None = None, **options: object) -> torch.Tensor: ...
def convert(source: Source, /, *, output: Path | None = None, **options: object) -> Any:
    """Returns a new tensor in the layout `to=`, or the logical one. A PyTorch tensor gives one on the same device.

    With `output=` it writes a file, and returns what `--json` prints.

    >>> nz = convert(weight, to="FRACTAL_NZ")
    >>> convert(nz, layout="FRACTAL_NZ", shape=(300, 520))
    """
    return _tensor_from("convert", source, output, options)


def img2col(source: Source, /, *, output: Path | None = None, **options: object) -> Any:
    """Unfolds feature maps into the matrix of a convolution, and returns it as convert() does.

    >>> img2col(x, layout="NCHW", kernel=3, pad=1, to="ND")
    """
    return _tensor_from("img2col", source, output, options)


def diff(actual: Source, expected: Source, /, **options: object) -> Report:
    """Compares two tensors or two runs, and says what the error looks like."""
    return _report_from(Request("diff", {"actual": actual, "expected": expected}, options))


def assert_close(actual: Source, expected: Source, /, **options: object) -> None:
    """Raises an AssertionError with the report's text unless diff() passes."""
    __tracebackhide__ = True  # pytest then shows the caller's line.
    report = diff(actual, expected, **options)
    if not report.passed:
        raise AssertionError(str(report))


def check(dump: Path, /, **options: object) -> Report:
    """Recomputes each operator of a dump or a run from its own inputs. It needs no golden."""
    return _report_from(Request("check", {"dump": dump}, options))


def info(source: Source, /, **options: object) -> dict[str, Any]:
    """Lists the tensors of a file or a folder, as `--json` does. `stats=True` reads their values too."""
    return _fields_of(Request("info", {"array": source}, options).run_and_warn())


def guess(source: Source, /, **options: object) -> dict[str, Any]:
    """Ranks the types, layouts and shapes that fit some bytes. `like=` is a tensor that should hold the same values."""
    return _fields_of(Request("guess", {"array": source}, options).run_and_warn())


def locate(**options: object) -> dict[str, Any]:
    """Finds where the element `index=` lies, or what lies at `offset=`.

    >>> locate(layout="NC1HWC0", dtype="float16", shape=(1, 20, 14, 14), index=(0, 17, 1, 2))["byte_offset"]
    """
    return _fields_of(Request("locate", {}, options).run_and_warn())
