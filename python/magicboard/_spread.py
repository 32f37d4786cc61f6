"""Spreading searches over an executor. The functions `_work_on_…` run in workers."""

import math
from collections.abc import Sequence

from . import _native
from ._options import Answer, Board, Limits, Options
from ._tasks import Call

# A batch is cut into this many tasks, so that workers which draw easy boards get more of them.
_TASKS_PER_BATCH = 128
# A board that takes no longer than this is solved on the spot. For any other, it settles the
# lengths that are too short to be worth sending.
_SECONDS_ALONE = 0.25


def solve_batch(call: Call, boards: Sequence[Board], options: Options) -> list[Answer]:
    size = max(1, math.ceil(len(boards) / _TASKS_PER_BATCH))
    parts = [slice(first, first + size) for first in range(0, len(boards), size)]
    tasks = [(boards[part], options._replace(scrambles=options.scrambles[part])) for part in parts]
    stopped: Answer = ("stopped", None, options.at_least or 0, None)
    answers: list[Answer] = []
    for part, found in zip(parts, call.run(_work_on_boards, tasks), strict=True):
        answers += [stopped] * len(boards[part]) if found is None else found
    return answers


def solve_in_shares(
    call: Call, puzzle: _native.Puzzle, board: Board, options: Options, shares: int
) -> Answer:
    """Tries one length after another, each in shares. The first sequence of any share wins."""
    has_blanks = any(isinstance(end, str) for end in options.ends(board))
    is_set = has_blanks or options.others or options.free is not None
    if (
        options.best_effort is not None
        or options.counts
        or is_set
        or not puzzle.tells_tiles_apart()
    ):
        # These searches have no shares.
        return solve_batch(call, [board], options)[0]

    answer = _begin_alone(puzzle, board, options, call.limits_now())
    status, _, length, _ = answer
    if status != "stopped" or length is None:
        return answer
    # With no length to try, the library only proves whether the board can be reached.
    no_length = options._replace(at_least=1, max_moves=0)
    [(proved, *_)] = puzzle.solve([board], no_length, call.limits_now())
    if proved != "too-far":
        return ("unreachable", None, None, None) if proved == "unreachable" else answer

    while options.max_moves is None or length <= options.max_moves:
        tasks = [(board, options, length, (index, shares)) for index in range(shares)]
        results = [result or (False, None) for result in call.run(_work_on_share, tasks)]
        if not all(is_finished for is_finished, _ in results):
            return "stopped", None, length, None
        if found := [indices for _, indices in results if indices is not None]:
            return "solved", min(found), length, None
        length += 1
    return "too-far", None, None, None


def _begin_alone(puzzle: _native.Puzzle, board: Board, options: Options, limits: Limits) -> Answer:
    seconds = _SECONDS_ALONE if limits.timeout is None else min(limits.timeout, _SECONDS_ALONE)
    return puzzle.solve([board], options, limits._replace(timeout=seconds))[0]


def _work_on_boards(
    puzzle: _native.Puzzle, limits: Limits, boards: Sequence[Board], options: Options
) -> list[Answer]:
    return puzzle.solve(boards, options, limits)


def _work_on_share(
    puzzle: _native.Puzzle,
    limits: Limits,
    board: Board,
    options: Options,
    length: int,
    share: tuple[int, int],
) -> tuple[bool, list[int] | None]:
    start, end = options.ends(board)
    return puzzle.solve_share(start, end, length, share, limits)
