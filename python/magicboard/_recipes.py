"""How a puzzle was made, as plain data. That is what a pickle holds, and what a worker is sent."""

import operator
import os
import string
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

from . import _native
from ._options import as_list, unwrapped


class Loaded(NamedTuple):
    """A puzzle by name or from a file. It keeps the file's bytes, which another machine may lack."""

    name: str
    contents: bytes
    order: str | None
    start: str | None
    moves: str | None
    metric: str | None

    def build(self) -> _native.Puzzle:
        return _native.Puzzle.load(*self)


class Generated(NamedTuple):
    gathers: tuple[tuple[int, ...], ...]
    names: tuple[str, ...]
    start: tuple[int, ...]
    metric: str

    def build(self) -> _native.Puzzle:
        return _native.Puzzle.from_generators(*self)


Recipe: TypeAlias = Loaded | Generated


def file_contents(name: str) -> bytes:
    """Nothing for a name such as `lrx:8`, which has no extension."""
    if not os.path.splitext(name)[1]:
        return b""
    try:
        with open(name, "rb") as file:
            # One byte past the limit is enough for the library to refuse it.
            return file.read(_native.MAX_FILE_BYTES + 1)
    except OSError as error:
        raise ValueError(f"cannot read {name}: {error.strerror}") from error


def start_text(start: Any) -> str:
    """A new start has tiles of its own, so it goes to the library by their names."""
    if isinstance(start, str):
        return start
    tiles = [unwrapped(tile) for tile in as_list(start, "start")]
    if all(isinstance(row, list | tuple) for row in tiles):
        return " / ".join(map(start_text, tiles))
    # With tabs between the items, two that are each a row long stay rows.
    return "\t".join(map(str, tiles))


def generated(generators: Any, names: Iterable[str] | None, start: Any, metric: str) -> Generated:
    rows = as_list(generators, "generators")
    gathers = tuple(_whole_numbers(row, "a generator") for row in rows)
    if not gathers:
        raise ValueError("a puzzle needs at least one generator")
    names = _usual_names(len(gathers)) if names is None else as_list(names, "names")
    if len(names) != len(gathers):
        raise ValueError(f"there are {len(gathers)} generators, but {len(names)} names")
    tiles = range(len(gathers[0])) if start is None else start
    return Generated(gathers, tuple(map(str, names)), _whole_numbers(tiles, "start"), metric)


def _usual_names(count: int) -> list[str]:
    letters = string.ascii_uppercase
    # A name that ended in a digit would be taken for a power of another.
    return list(letters[:count]) if count <= len(letters) else [f"m{i}_" for i in range(count)]


def _whole_numbers(values: Any, what: str) -> tuple[int, ...]:
    try:
        numbers = tuple(map(operator.index, as_list(values, what)))
    except TypeError as error:
        raise ValueError(f"{what} must be a list of whole numbers") from error
    if not all(0 <= number < 2**32 for number in numbers):
        raise ValueError(f"{what} has a number that is negative or too large")
    return numbers
