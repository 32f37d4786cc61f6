"""The plain data that goes to the native module and to other machines, and comes back."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias


class Array(Protocol):
    """A NumPy array or a PyTorch tensor."""

    def tolist(self) -> Any: ...


Board: TypeAlias = str | Sequence[int] | Sequence[str] | Sequence[Sequence[int]] | Array
Metric: TypeAlias = Literal["given", "inverses", "powers"]
Order: TypeAlias = Literal["rows", "clockwise"]
Status: TypeAlias = Literal["solved", "bounded", "unreachable", "too-far", "stopped"]
# The status, the moves' indices, a length that nothing is shorter than, and the count in decimal.
Answer: TypeAlias = tuple[Status, list[int] | None, int | None, str | None]


class Limits(NamedTuple):
    timeout: float | None
    memory: int | None
    threads: int | None


class Options(NamedTuple):
    origin: list[int]
    restore: bool = False
    scramble: str | None = None
    at_least: int = 0
    max_moves: int | None = None
    best_effort: float | None = None
    counts: bool = False

    def ends(self, board: list[int]) -> tuple[list[int], list[int]]:
        """Where the way for this board begins, and where it ends."""
        return (board, self.origin) if self.restore else (self.origin, board)


def unwrapped(value: Any) -> Any:
    """An array as lists, and anything else as it is."""
    return value.tolist() if hasattr(value, "tolist") else value


def as_list(values: Any, what: str) -> list[Any]:
    if isinstance(values, str | bytes):
        raise ValueError(f"{what} must be a list, not text")
    try:
        return list(unwrapped(values))
    except TypeError as error:
        raise ValueError(f"{what} must be a list, not {type(values).__name__}") from error
