"""Handing many boards to the library, with no Python loop over those in a numeric array.

The module is built for Python's stable ABI of 3.10, which cannot read an array's buffer. So the
numbers go as bytes, a chunk at a time.
"""

import math
import sys
from collections.abc import Sequence
from typing import Any

from . import _native
from ._options import as_list

# The copies of a chunk are then small enough to stay in the processor's cache.
_NUMBERS_PER_CHUNK = 1 << 17


def read_batch(puzzle: _native.Puzzle, boards: Any) -> _native.Batch:
    """Reads whatever `solve_many` takes."""
    is_array = hasattr(boards, "tolist") or hasattr(boards, "to_numpy")
    shape: Sequence[int] = getattr(boards, "shape", ()) if is_array else ()
    if len(shape) < 2 or 0 in shape:
        listed = as_list(boards, "boards")
        batch = _native.Batch(puzzle, len(listed))
        batch.push_boards(listed)
        return batch

    board_count, *board_shape = shape
    batch = _native.Batch(puzzle, board_count)
    # A DataFrame's `iloc` takes rows by their position, whatever its index is.
    rows = getattr(boards, "iloc", boards)
    size = math.ceil(_NUMBERS_PER_CHUNK / math.prod(board_shape))
    for first in range(0, board_count, size):
        chunk = rows[first : first + size]
        pushed = batch.push_numbers(_as_uint32(chunk), board_shape)
        if pushed < len(chunk):
            # The reader of lists also takes names, and says what is wrong with a board.
            batch.push_boards(as_list(chunk, "boards")[pushed:])
    return batch


def _as_uint32(chunk: Any) -> bytes:
    """The numbers by rows, in this machine's byte order, or none unless all convert exactly."""
    # NumPy is no dependency, but whatever made the array has most likely imported it.
    numpy = sys.modules.get("numpy")
    if numpy is None or hasattr(chunk, "recordmask"):
        # The second is a masked array, whose hidden numbers `asarray` would bring back.
        return b""
    try:
        numbers = numpy.asarray(chunk)
        # Booleans, integers, floats, and the objects that pandas gives for its nullable integers.
        if numbers.dtype.kind not in "biufO":
            return b""
        with numpy.errstate(invalid="ignore"):
            converted = numbers.astype(numpy.uint32, order="C")
    except (TypeError, ValueError, OverflowError, RuntimeError):
        # An object that is no number, or a tensor that NumPy cannot read.
        return b""
    return bytes(converted.data) if (converted == numbers).all() else b""
