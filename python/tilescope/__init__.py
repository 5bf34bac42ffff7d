"""Loads, converts and compares tensors in the tiled layouts of Ascend NPUs.

A source is a NumPy array, a PyTorch tensor, or a path as tilescope-cli takes it. Keywords are that program's options,
with `_` for `-`.
"""

from ._capture import Capture, capture
from ._capture_onnx import capture_onnx
from ._commands import assert_close, check, convert, diff, guess, img2col, info, load, locate
from ._errors import Error, ReadingWarning
from ._report import Finding, Report
from ._show import show

__version__ = "0.1.0"

__all__ = [
    "Capture",
    "Error",
    "Finding",
    "ReadingWarning",
    "Report",
    "assert_close",
    "capture",
    "capture_onnx",
    "check",
    "convert",
    "diff",
    "guess",
    "img2col",
    "info",
    "load",
    "locate",
    "show",
]
