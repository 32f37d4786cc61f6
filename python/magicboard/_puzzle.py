"""The class that users call. It gathers their arguments, and leaves every search to the library."""

from __future__ import annotations

import array
import itertools
import os
import warnings
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from . import _census, _distances, _native, _recipes, _spread
from ._options import (
    Answer,
    Array,
    Board,
    BoardList,
    CensusOptions,
    Limits,
    Metric,
    Options,
    Order,
    Table,
    as_list,
    unwrapped,
)
from ._results import Census, Result
from ._tasks import Call

if TYPE_CHECKING:
    from concurrent.futures import Executor

_USUAL_BEST_EFFORT_SECONDS = 10


class Puzzle:
    """A start, and the moves that permute its tiles.

    A board is text, as on the command line, or a list or NumPy row. A list of lists is by rows.
    On the magic boards a flat list could be by rows or clockwise, so unless `order` is given it is
    refused, and boards come back as two rows. Otherwise they come back flat.

    Every search takes three limits: `timeout` in seconds, `memory` in bytes, and `threads`. By
    default it may use any time, three quarters of the free memory, and every core. A puzzle keeps
    the tables that its searches build, for as long as it exists. Bad input raises `ValueError`.

    Attributes:
        move_names: The moves that are searched, in the order that breaks ties.
    """

    move_names: tuple[str, ...]

    def __init__(
        self,
        name_or_path: str | os.PathLike[str] = "magic:2x4",
        *,
        metric: Metric | None = None,
        moves: str | Iterable[str] | None = None,
        start: Board | None = None,
        order: Order | None = None,
    ) -> None:
        """Loads a puzzle by name, such as `lrx:12`, or from a .toml, .tws, .def or .json file.

        Args:
            metric: Whether the inverses or all powers of the moves are moves too.
            moves: Search only these, such as `"U,R2"`.
            start: Another start, whose tiles may be new and may repeat.
            order: How to read a board that has no rows, and to list one that comes back.
        """
        if not isinstance(name_or_path, str | os.PathLike):
            raise ValueError("give a name or a path; for generators, use Puzzle.from_generators")
        name = os.fspath(name_or_path)
        moves = _list_text(moves, "moves")
        if start is not None and not isinstance(start, str):
            start = as_list(start, "start")
        text = None if start is None else _recipes.start_text(start)
        contents = _recipes.file_contents(name)
        order_name, metric_name = (None if word is None else str(word) for word in (order, metric))
        self.__setstate__(_recipes.Loaded(name, contents, order_name, text, moves, metric_name))
        if isinstance(start, list) and len(start) != 2:
            # It is not the two rows of a board.
            self._native.check_takes_flat_lists()
        for warning in self._native.warnings():
            warnings.warn(f"{name}: {warning}", stacklevel=2)

    @classmethod
    def from_generators(
        cls,
        generators: Iterable[Sequence[int] | Array] | Array,
        names: Iterable[str] | None = None,
        start: Sequence[int] | Array | None = None,
        *,
        metric: Metric = "given",
    ) -> Puzzle:
        """Makes a puzzle of gathers from 0, as in CayleyPy: `after[i] = before[generator[i]]`.

        Args:
            names: Letters, digits, `_` and `'`. By default they are A, B, C and so on.
            start: Whole numbers, which may repeat. By default it is 0, 1, 2 and so on.
        """
        puzzle = cls.__new__(cls)
        puzzle.__setstate__(_recipes.generated(generators, names, start, str(metric)))
        return puzzle

    @property
    def name(self) -> str:
        """What the puzzle is called."""
        return self._native.name()

    @property
    def start(self) -> BoardList:
        """The board that distances are measured from."""
        return self._native.start()

    @property
    def generators(self) -> list[list[int]]:
        """A gather for each of `move_names`, on a flat board, or its rows laid end to end."""
        return self._native.generators()

    def format(self, board: Board) -> str:
        """The board as text, with its tiles' names and a `/` between rows."""
        return self._native.board_text(unwrapped(board))

    def apply(
        self, moves: str | Iterable[str] | Iterable[int] | Array, board: Board | None = None
    ) -> BoardList:
        """The board that some moves make of `board`, or of the start.

        The moves are a scramble such as `"R U' (F R)2"`, or a list of names or of indices.
        """
        if isinstance(moves, str):
            return self._native.apply(moves, self._read(board))
        listed = as_list(moves, "moves")
        are_names = all(isinstance(move, str) for move in listed)
        return self._native.apply(" ".join(listed) if are_names else listed, self._read(board))

    def solve(
        self,
        board: Board | None = None,
        *,
        origin: Board | None = None,
        restore: bool = False,
        scramble: str | None = None,
        or_: Iterable[Board] | Array | Table = (),
        free: str | Iterable[str] | None = None,
        max_moves: int | None = None,
        at_least: int = 0,
        count: bool = False,
        extra: int = 0,
        canonical: bool = False,
        best_effort: bool | float = False,
        timeout: float | None = None,
        memory: int | None = None,
        threads: int | None = None,
        executor: Executor | None = None,
        shares: int = 8,
    ) -> Result:
        """The shortest sequence from the start to a board, and among those the first.

        Args:
            board: The target, in which `?` is any tile.
            origin: Use this board in place of the start.
            restore: Go from the board back to the start.
            scramble: Go from where these moves lead back to the start, or to the board.
            or_: Other targets that will do.
            free: End on any board that these moves make of the target, such as `"U"`.
            max_moves: Look no further.
            at_least: Take it as known that nothing is shorter, to resume a stopped search.
            count: Also count the shortest sequences.
            extra: With `count`, also those that are up to this many moves longer.
            canonical: With `count`, only the first of those that differ by swapping neighbouring
                moves that commute.
            best_effort: Where the shortest is out of reach, give a short sequence and a proven
                bound, after about this many seconds. True means 10.
            executor: Spread the search over its workers. The limits on memory and threads are then
                for each task.
            shares: How many tasks each length is cut into. Make it a multiple of the workers.
        """
        if not isinstance(shares, int) or shares < 1:
            raise ValueError(f"shares must be a whole number from 1, not {shares!r}")
        options = self._route(origin, restore, or_, free)
        options = _searching(options, at_least, max_moves, best_effort, count, extra, canonical)
        board, options = self._one_path(board, scramble, options)

        limits = Limits(timeout, memory, threads)
        if executor is None:
            [answer] = self._native.solve([board], options, limits)
        else:
            call = self._call(executor, options, limits)
            answer = _spread.solve_in_shares(call, self._native, board, options, shares)
        return self._results([answer], [board], options)[0]

    def solve_many(
        self,
        boards: Iterable[Board] | Array | Table | None = None,
        *,
        origin: Board | None = None,
        restore: bool = False,
        scrambles: Iterable[str] | Array | Table | None = None,
        or_: Iterable[Board] | Array | Table = (),
        free: str | Iterable[str] | None = None,
        max_moves: int | None = None,
        at_least: int = 0,
        count: bool = False,
        extra: int = 0,
        canonical: bool = False,
        best_effort: bool | float = False,
        timeout: float | None = None,
        memory: int | None = None,
        threads: int | None = None,
        executor: Executor | None = None,
    ) -> list[Result]:
        """The result of `solve` for each board, or for each of `scrambles`, in order.

        An array or a DataFrame has one in each row. The timeout is for the whole batch, and a best
        effort's time for each board. An executor's workers get some boards each.
        """
        if (boards is None) == (scrambles is None):
            raise ValueError("give either boards or scrambles")
        options = self._route(origin, restore, or_, free)
        options = _searching(options, at_least, max_moves, best_effort, count, extra, canonical)
        if scrambles is None:
            listed = as_list(boards, "boards")
        else:
            texts = [_only_cell(row) for row in as_list(scrambles, "scrambles")]
            listed = self._scrambled(texts, options.origin)
            options = options._replace(restore=True, scrambles=texts)

        limits = Limits(timeout, memory, threads)
        if executor is None:
            answers = self._native.solve(listed, options, limits)
        else:
            call = self._call(executor, options, limits)
            answers = _spread.solve_batch(call, self._native.read_boards(listed), options)
        return self._results(answers, listed, options)

    def all_shortest(
        self,
        board: Board | None = None,
        *,
        origin: Board | None = None,
        restore: bool = False,
        scramble: str | None = None,
        or_: Iterable[Board] | Array | Table = (),
        free: str | Iterable[str] | None = None,
        extra: int = 0,
        canonical: bool = False,
        limit: int | None = None,
        timeout: float | None = None,
        memory: int | None = None,
        threads: int | None = None,
    ) -> list[list[str]]:
        """Every shortest sequence, and any `extra` ones, by length and then in order.

        The arguments are those of `solve`, and `limit` keeps only the first few. It raises
        `TimeoutError` or `MemoryError` at a limit. By default the list may take 1 GiB.
        """
        options = self._route(origin, restore, or_, free)._replace(extra=extra, canonical=canonical)
        board, options = self._one_path(board, scramble, options)
        found = self._native.all_shortest(board, options, limit, Limits(timeout, memory, threads))
        return [[self.move_names[index] for index in indices] for indices in found]

    def census(
        self,
        max_moves: int | None = None,
        *,
        farthest: int = 0,
        store: str | os.PathLike[str] | None = None,
        timeout: float | None = None,
        memory: int | None = None,
        threads: int | None = None,
        executor: Executor | None = None,
    ) -> Census:
        """Counts the boards at each distance, and lists up to `farthest` at the last one.

        At a limit it keeps the finished levels. With distinct tiles, a whole census that would not
        fit raises `MemoryError` at once.

        Args:
            store: Keep the work in this folder, so that it need not fit the memory. The same call
                again resumes it. A disk that fails or is too small raises `OSError`.
            executor: Spread each level over its workers, which must all see `store` at the same
                path. The limit on memory is then for each task, and a task uses one thread.
        """
        options = CensusOptions(max_moves, farthest)
        limits = Limits(timeout, memory, threads)
        if store is None:
            if executor is not None:
                raise ValueError("an executor needs a shared folder for its workers: give store=")
            return Census(*_native.census(self._native, options, limits), self)
        folder = _census.absolute_folder(store)
        call = None if executor is None else Call(executor, self._recipe, limits)
        return Census(*_census.take_stored(self._native, folder, options, limits, call), self)

    def distances(
        self,
        boards: Iterable[Board] | Array | Table,
        *,
        max_moves: int | None = None,
        store: str | os.PathLike[str] | None = None,
        timeout: float | None = None,
        memory: int | None = None,
        threads: int | None = None,
    ) -> array.array[int]:
        """The fewest moves from the start to each board: -1 if unreachable, -2 if past `max_moves`.

        The boards are as for `solve_many`, but have no `?`. Many boards share one census, which
        may use a `store`. `numpy.asarray` takes the result without copying it. It raises
        `TimeoutError` or `MemoryError` at a limit.
        """
        folder = None if store is None else _census.absolute_folder(store)
        batch = _distances.read_batch(self._native, boards)
        found = batch.distances(max_moves, folder, Limits(timeout, memory, threads))
        return array.array("i", found)

    def count_boards(
        self, *, timeout: float | None = None, memory: int | None = None, threads: int | None = None
    ) -> int | None:
        """The exact number of reachable boards, or None where identical tiles leave it uncertain.

        It raises `TimeoutError` or `MemoryError` at a limit.
        """
        boards = self._native.count_boards(Limits(timeout, memory, threads))
        return None if boards is None else int(boards)

    def __repr__(self) -> str:
        return f"<Puzzle {self.name}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self._recipe == other._recipe

    def __hash__(self) -> int:
        return hash(self._recipe)

    def __getstate__(self) -> _recipes.Recipe:
        return self._recipe

    def __setstate__(self, recipe: _recipes.Recipe) -> None:
        self._recipe = recipe
        self._native = recipe.build()
        self.move_names = tuple(self._native.move_names())

    def _read(self, board: Board | None) -> BoardList | str:
        return self.start if board is None else self._native.read_boards([unwrapped(board)])[0]

    def _route(
        self,
        origin: Board | None,
        restore: bool,
        others: Iterable[Board] | Array | Table,
        free: str | Iterable[str] | None,
    ) -> Options:
        read = self._native.read_boards(as_list(others, "or_"))
        return Options(self._read(origin), restore, others=read, free=_list_text(free, "free"))

    def _one_path(
        self, board: Board | None, scramble: str | None, options: Options
    ) -> tuple[Board, Options]:
        """The board to give the library, and options that hold the other end of its path."""
        if scramble is None:
            if board is None:
                raise ValueError("give a board or a scramble")
            return self._read(board), options
        if not isinstance(scramble, str):
            raise ValueError("a scramble is text")
        home = options.origin if board is None else self._read(board)
        scrambled = self.apply(scramble, options.origin)
        return scrambled, options._replace(origin=home, restore=True, scrambles=[scramble])

    def _scrambled(self, scrambles: list[Any], origin: Board) -> list[BoardList]:
        boards = []
        for index, scramble in enumerate(scrambles):
            if not isinstance(scramble, str):
                raise ValueError(f"scrambles[{index}]: a scramble is text")
            try:
                boards.append(self._native.apply(scramble, origin))
            except ValueError as error:
                raise ValueError(f"scrambles[{index}]: {error}") from None
        return boards

    def _call(self, executor: Executor, options: Options, limits: Limits) -> Call:
        # An empty batch checks the options here, and not in a worker.
        self._native.solve([], options, limits)
        return Call(executor, self._recipe, limits)

    def _results(
        self, answers: list[Answer], boards: Sequence[Board], options: Options
    ) -> list[Result]:
        firsts: Iterable[Board] = itertools.repeat(options.origin)
        if options.restore:
            firsts = self._native.read_boards(boards)
        has_extra = options.extra > 0
        return [
            Result(status, indices, at_least, int(count) if count else None, self, first, has_extra)
            for (status, indices, at_least, count), first in zip(answers, firsts, strict=False)
        ]


def _only_cell(row: Any) -> Any:
    """A table with one column has a list of one scramble in each row."""
    return row[0] if isinstance(row, list) and len(row) == 1 else row


def _list_text(moves: str | Iterable[str] | None, what: str) -> str | None:
    if moves is None or isinstance(moves, str):
        return moves
    return ",".join(map(str, as_list(moves, what)))


def _searching(
    route: Options,
    at_least: int,
    max_moves: int | None,
    best_effort: bool | float,
    count: bool,
    extra: int,
    canonical: bool,
) -> Options:
    if (extra or canonical) and not count:
        raise ValueError("extra and canonical go with count=True, or with all_shortest")
    return route._replace(
        at_least=at_least,
        max_moves=max_moves,
        best_effort=_seconds(best_effort),
        counts=count,
        extra=extra,
        canonical=canonical,
    )


def _seconds(best_effort: bool | float) -> float | None:
    if isinstance(best_effort, bool):
        return _USUAL_BEST_EFFORT_SECONDS if best_effort else None
    return best_effort
