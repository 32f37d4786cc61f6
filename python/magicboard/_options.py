"""The plain data that goes to the native module and to other machines, and comes back."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias


class Array(Protocol):
    """A NumPy array or a PyTorch tensor."""

    def tolist(self) -> Any: ...


class Table(Protocol):
    """A DataFrame."""

    def to_numpy(self) -> Any: ...


Tiles: TypeAlias = Sequence[int] | Sequence[str]
Board: TypeAlias = str | Tiles | Sequence[Tiles] | Array | Table
# A board as it comes back: its two rows on a clockwise puzzle with no `order`, and otherwise flat.
BoardList: TypeAlias = list[Any]
Metric: TypeAlias = Literal["given", "inverses", "powers"]
Order: TypeAlias = Literal["rows", "clockwise"]
Status: TypeAlias = Literal["solved", "bounded", "unreachable", "too-far", "stopped"]
# The status, the moves' indices, a length that nothing is shorter than, and the count in decimal.
Answer: TypeAlias = tuple[Status, list[int] | None, int | None, str | None]
# A census's counts, whether they are complete, its farthest boards, and why it stopped.
Counted: TypeAlias = tuple[list[int], bool, list[BoardList], str | None]
# The number of boards that each shard gained, or else the limit that ended the work on them.
ShardResults: TypeAlias = list[int] | Literal["timeout", "memory", "memory-refused"]


class Limits(NamedTuple):
    timeout: float | None
    memory: int | None
    threads: int | None


class CensusOptions(NamedTuple):
    max_moves: int | None
    farthest: int


class Options(NamedTuple):
    # The end that every path shares. As a target it may be text, with blanks.
    origin: Board
    restore: bool = False
    # The scramble that made each board, if any did.
    scrambles: Sequence[str] = ()
    at_least: int = 0
    max_moves: int | None = None
    best_effort: float | None = None
    counts: bool = False
    others: Sequence[Board] = ()
    free: str | None = None
    extra: int = 0
    canonical: bool = False

    def ends(self, board: Board) -> tuple[Board, Board]:
        """Where the way for this board begins, and where it ends."""
        return (board, self.origin) if self.restore else (self.origin, board)


def unwrapped(value: Any) -> Any:
    """An array or a DataFrame's rows as lists, and anything else as it is."""
    if hasattr(value, "to_numpy"):
        value = value.to_numpy()
    return value.tolist() if hasattr(value, "tolist") else value


def as_list(values: Any, what: str) -> list[Any]:
    if isinstance(values, str | bytes):
        raise ValueError(f"{what} must be a list, not text")
    try:
        return list(unwrapped(values))
    except TypeError as error:
        raise ValueError(f"{what} must be a list, not {type(values).__name__}") from error
