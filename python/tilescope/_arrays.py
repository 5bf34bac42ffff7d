"""From NumPy's and PyTorch's arrays to cells, and back. Bits stay as they are if both sides have the type."""

from __future__ import annotations

import importlib.util
import sys
from typing import Any

import numpy as np
import numpy.typing as npt

from . import _library
from ._errors import warn
from ._library import Cells

RESULT = "<result>"

# The library's names, where PyTorch and ml_dtypes have another.
_THEIR_NAMES = {"float4_e2m1": "float4_e2m1fn", "float8_e8m0": "float8_e8m0fnu"}
_PLAIN = frozenset(
    "bool int8 uint8 int16 uint16 int32 uint32 int64 uint64 float16 float32 float64 complex64 complex128".split()
)
_SMALL = frozenset(["bfloat16", "float8_e4m3fn", "float8_e5m2", "float8_e8m0fnu"])
# ml_dtypes gives each of these a byte of its own, and the library packs two into one.
_NIBBLES = {"int4": "int8", "float4_e2m1fn": "float32"}
# The library has no such type, but float32 holds each of their values.
_WIDENED = frozenset(["float8_e4m3fnuz", "float8_e5m2fnuz", "float8_e4m3b11fnuz", "float8_e4m3", "float8_e3m4"])


def is_torch(value: object) -> bool:
    torch = sys.modules.get("torch")
    return torch is not None and isinstance(value, torch.Tensor)


def _cast(cells: Cells, dtype: str) -> Cells:
    result = _library.run("convert", ["<array>", f"--cast={dtype}", f"--output={RESULT}"], {"<array>": cells}).result
    assert result is not None
    return result


def _note_widening(dtype: str) -> None:
    warn(f"{dtype} is read as float32, which holds its values exactly; give rtol= for a comparison")


def _cells_of_torch(tensor: Any) -> Cells:
    torch = sys.modules["torch"]
    dtype = str(tensor.dtype).removeprefix("torch.")
    if dtype in _WIDENED:
        _note_widening(dtype)
        return _cells_of_torch(tensor.float())
    if dtype not in _PLAIN and dtype not in _SMALL:
        raise TypeError(f"expected a tensor of numbers, found one of {tensor.dtype}")
    try:
        dense = tensor.detach() if tensor.layout == torch.strided else tensor.detach().to_dense()
        flat = dense.cpu().resolve_conj().resolve_neg().contiguous().view(-1)
        # A tensor of one element or none counts as contiguous whatever its stride is.
        data = flat.as_strided(flat.shape, (1,)).view(torch.uint8).numpy()
    except (RuntimeError, NotImplementedError) as error:
        raise TypeError(f"cannot read the values of this {type(tensor).__name__}: {error}") from error
    return Cells(dtype, tuple(tensor.shape), data)


def cells_of(value: object) -> Cells:
    """Copies only what is not contiguous in main memory."""
    if is_torch(value):
        return _cells_of_torch(value)
    if isinstance(value, getattr(sys.modules.get("numpy.ma"), "MaskedArray", ())):
        raise TypeError("a masked array's mask would be ignored; pass its .filled() or its .data")
    if isinstance(value, (tuple, list)) and any(map(is_torch, value)):
        raise TypeError(f"expected one tensor, found a {type(value).__name__} of them; pass each on its own")
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise TypeError(f"expected an array of numbers: {error}") from error
    dtype = array.dtype.name
    if dtype in _WIDENED:
        _note_widening(dtype)
        return cells_of(array.astype(np.float32))
    if dtype in _NIBBLES:
        return _cast(cells_of(array.astype(_NIBBLES[dtype])), dtype)
    if dtype not in _PLAIN and dtype not in _SMALL:
        found = f"an array of {array.dtype}" if isinstance(value, np.ndarray) else type(value).__name__
        raise TypeError(f"expected a path or an array of numbers, found {found}")
    native = array if array.dtype.isnative else array.astype(array.dtype.newbyteorder("="))
    return Cells(dtype, array.shape, np.require(native, requirements=["C", "A"]).reshape(-1).view(np.uint8))


def _widened(cells: Cells, reason: str) -> Cells:
    wide = "int8" if cells.dtype == "int4" else "float32"
    warn(f"{reason}, so the result is {wide} with the same values; bits=True gives their codes")
    return _cast(cells, wide)


def numpy_of(cells: Cells) -> npt.NDArray[Any]:
    if cells.dtype in _PLAIN:
        return cells.data.view(cells.dtype).reshape(cells.shape)
    name = _THEIR_NAMES.get(cells.dtype, cells.dtype)
    ml_dtypes = importlib.import_module("ml_dtypes") if importlib.util.find_spec("ml_dtypes") else None
    dtype = getattr(ml_dtypes, name, None)
    if dtype is None:
        unless = " unless ml_dtypes is installed" if name in _SMALL or name in _NIBBLES else ""
        return numpy_of(_widened(cells, f"NumPy has no {cells.dtype}{unless}"))
    values: npt.NDArray[Any] = (
        numpy_of(_cast(cells, _NIBBLES[name])).astype(dtype) if name in _NIBBLES else cells.data.view(dtype)
    )
    return values.reshape(cells.shape)


def torch_of(cells: Cells, device: Any) -> Any:
    torch = sys.modules["torch"]
    name = _THEIR_NAMES.get(cells.dtype, cells.dtype)
    dtype = getattr(torch, name, None) if name in _PLAIN or name in _SMALL else None
    if dtype is None:
        return torch_of(_widened(cells, f"this PyTorch has no {cells.dtype}"), device)
    if cells.data.size == 0:
        return torch.empty(cells.shape, dtype=dtype, device=device)
    return torch.from_numpy(cells.data).view(dtype).view(cells.shape).to(device)
