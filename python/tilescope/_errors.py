"""What the package raises and warns of."""

from __future__ import annotations

import os
import sys
import warnings
from types import FrameType


class Error(Exception):
    """Bad input, with the message that tilescope-cli would print."""

    __module__ = "tilescope"


class ReadingWarning(UserWarning):
    """Something to know although the work succeeded, such as an assumed type or values lost in a cast."""

    __module__ = "tilescope"


def is_own(frame: FrameType) -> bool:
    return os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__)


def warn(message: str) -> None:
    """Points at the user's line."""
    level, frame = 1, sys._getframe()
    while is_own(frame) and frame.f_back is not None:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, ReadingWarning, stacklevel=level)
