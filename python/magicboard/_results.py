"""What a search and a census give."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from . import _native
from ._options import Board, BoardList, Status

if TYPE_CHECKING:
    from ._puzzle import Puzzle

# A notebook draws no more boards or bars than this, as it would take long to show them.
_MOST_DRAWN = 2000


@dataclass(slots=True, repr=False)
class Result:
    """The answer for one board.

    Attributes:
        status: `solved` for the shortest and first sequence; `bounded` for a best effort that is
            not proved to be; `unreachable`; `too-far`, past `max_moves`; or `stopped`, by a limit.
        indices: The moves' places in `Puzzle.move_names`, or None if there is no sequence.
        at_least: No sequence is shorter. It is None for `unreachable` and `too-far`.
        count: The number of shortest sequences, and of any `extra` ones, if it was asked for.
    """

    status: Status
    indices: list[int] | None
    at_least: int | None
    count: int | None
    _puzzle: Puzzle
    _first_board: Board
    _has_extra: bool

    @property
    def moves(self) -> list[str] | None:
        """The moves' names, or None if there is no sequence."""
        if self.indices is None:
            return None
        names = self._puzzle.move_names
        return [names[index] for index in self.indices]

    @property
    def to(self) -> BoardList | None:
        """The board that the moves reach, or None if there is no sequence."""
        if self.indices is None:
            return None
        return self._puzzle.apply(self.indices, self._first_board)

    def __str__(self) -> str:
        """As the command line prints it."""
        if self.indices is None:
            return f"stopped: at least {self.at_least}" if self.status == "stopped" else self.status
        text = f"{len(self.indices)} {self._puzzle._native.moves_text(self.indices)}".rstrip()
        if self.status == "bounded":
            return f"{text} (at least {self.at_least})"
        counted = "in all" if self._has_extra else "shortest"
        return text if self.count is None else f"{text} ({self.count} {counted})"

    def __repr__(self) -> str:
        return f"<Result {self}>"

    def _repr_svg_(self) -> str | None:
        if self.indices is None or len(self.indices) > _MOST_DRAWN:
            return None
        return self._puzzle._native.draw_way(self._first_board, self.indices)


@dataclass(slots=True)
class Census:
    """How many boards lie at each distance from the start.

    Attributes:
        counts: By distance, from 0. Only finished levels are here.
        complete: Whether every reachable board is known to be counted.
        farthest: The lowest boards at the last distance counted, if they were asked for.
        stopped: Why it ended early, if a limit on time or memory was the reason.
    """

    counts: list[int]
    complete: bool
    farthest: list[BoardList]
    stopped: str | None
    _puzzle: Puzzle = field(repr=False)

    def _repr_svg_(self) -> str | None:
        if len(self.counts) > _MOST_DRAWN:
            return None
        return _native.draw_census(self._puzzle._native, self.counts, self.complete)
