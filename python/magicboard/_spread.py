"""Spreading work over a `concurrent.futures` executor. The functions `_work_on_…` run in workers."""

from __future__ import annotations

import functools
import math
import time
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from . import _native
from ._options import Answer, Board, Limits, Options
from ._recipes import Recipe

if TYPE_CHECKING:
    from concurrent.futures import Executor

T = TypeVar("T")

# A batch is cut into this many tasks, so that workers which draw easy boards get more of them.
_TASKS_PER_BATCH = 128
# A board that takes no longer than this is solved on the spot. For any other, it settles the
# lengths that are too short to be worth sending.
_SECONDS_ALONE = 0.25


class Job(NamedTuple):
    """What every task of one call needs."""

    recipe: Recipe
    options: Options
    limits: Limits
    # By the wall clock, which is the only one that machines share.
    began: float

    def for_boards(self, part: slice) -> Job:
        options = self.options._replace(scrambles=self.options.scrambles[part])
        return self._replace(options=options)

    def limits_now(self) -> Limits:
        if self.limits.timeout is None:
            return self.limits
        left = self.limits.timeout - (time.time() - self.began)
        return self.limits._replace(timeout=max(left, 0))


def solve_batch(executor: Executor, job: Job, boards: Sequence[Board]) -> list[Answer]:
    size = max(1, math.ceil(len(boards) / _TASKS_PER_BATCH))
    parts = [slice(first, first + size) for first in range(0, len(boards), size)]
    tasks = [(job.for_boards(part), boards[part]) for part in parts]
    return [answer for part in _run(executor, _work_on_boards, tasks) for answer in part]


def solve_in_shares(
    executor: Executor, job: Job, puzzle: _native.Puzzle, board: Board, shares: int
) -> Answer:
    """Tries one length after another, each in shares. The first sequence of any share wins."""
    options = job.options
    has_blanks = any(isinstance(end, str) for end in options.ends(board))
    is_set = has_blanks or options.others or options.free is not None
    if (
        options.best_effort is not None
        or options.counts
        or is_set
        or not puzzle.tells_tiles_apart()
    ):
        # These searches have no shares.
        return solve_batch(executor, job, [board])[0]

    answer = _begin_alone(job, puzzle, board)
    status, _, length, _ = answer
    if status != "stopped" or length is None:
        return answer
    # With no length to try, the library only proves whether the board can be reached.
    no_length = options._replace(at_least=1, max_moves=0)
    [(proved, *_)] = puzzle.solve([board], no_length, job.limits_now())
    if proved != "too-far":
        return ("unreachable", None, None, None) if proved == "unreachable" else answer

    while options.max_moves is None or length <= options.max_moves:
        tasks = [(job, board, length, (index, shares)) for index in range(shares)]
        results = _run(executor, _work_on_share, tasks)
        if not all(is_finished for is_finished, _ in results):
            return "stopped", None, length, None
        if found := [indices for _, indices in results if indices is not None]:
            return "solved", min(found), length, None
        length += 1
    return "too-far", None, None, None


def _begin_alone(job: Job, puzzle: _native.Puzzle, board: Board) -> Answer:
    timeout = job.limits.timeout
    seconds = _SECONDS_ALONE if timeout is None else min(timeout, _SECONDS_ALONE)
    return puzzle.solve([board], job.options, job.limits._replace(timeout=seconds))[0]


def _run(executor: Executor, work: Callable[..., T], tasks: Iterable[tuple[Any, ...]]) -> list[T]:
    futures = []
    try:
        for task in tasks:
            futures.append(executor.submit(work, *task))
        return [future.result() for future in futures]
    finally:
        # After Ctrl-C or a failure, the tasks that have not begun are not wanted.
        for future in futures:
            future.cancel()


@functools.lru_cache(maxsize=1)
def _kept_puzzle(recipe: Recipe) -> _native.Puzzle:
    """A worker keeps its last puzzle, and with it the tables that earlier tasks built."""
    return recipe.build()


def _work_on_boards(job: Job, boards: Sequence[Board]) -> list[Answer]:
    return _kept_puzzle(job.recipe).solve(boards, job.options, job.limits_now())


def _work_on_share(
    job: Job, board: Board, length: int, share: tuple[int, int]
) -> tuple[bool, list[int] | None]:
    start, end = job.options.ends(board)
    return _kept_puzzle(job.recipe).solve_share(start, end, length, share, job.limits_now())
