"""Answering an online judge's input."""

import os
import warnings

from . import _native
from ._puzzle import Puzzle


def judge(
    format: str, input: str | bytes, *, puzzle: Puzzle | str | os.PathLike[str] | None = None
) -> str:
    """What an accepted submission prints for this input.

    Args:
        format: The judge, such as `sicily1151` or `acwing1107`.
        puzzle: Another 2×4 puzzle on the tiles 1–8, in place of the judge's own.
    """
    if not isinstance(format, str) or not isinstance(input, str | bytes):
        raise ValueError("give the judge's name, and its input as text or bytes")
    if puzzle is not None and not isinstance(puzzle, Puzzle):
        puzzle = Puzzle(puzzle)
    data = input.encode() if isinstance(input, str) else input
    output, complaints = _native.judge(format, data, None if puzzle is None else puzzle._native)
    for complaint in complaints:
        warnings.warn(complaint, stacklevel=2)
    return output
