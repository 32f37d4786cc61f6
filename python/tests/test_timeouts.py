"""A timeout covers a whole call, whatever its workers' clocks say. The clocks here are simulated."""

import time
from concurrent.futures import Executor, Future, ThreadPoolExecutor

import pytest

from magicboard import Puzzle, _spread, _tasks
from magicboard._options import Limits

HOUR = 3600
PUZZLE = Puzzle("magic:2x6")
BOARD = "7 2 11 4 9 12 1 6 3 10 5 8"


@pytest.fixture(autouse=True)
def no_time_alone(monkeypatch):
    monkeypatch.setattr(_spread, "_SECONDS_ALONE", 0)


class SkewedExecutor(Executor):
    """Runs each task at once, on clocks that are ahead by the next of `skews`, in seconds."""

    def __init__(self, *skews):
        self.skews = list(skews)

    def submit(self, work, *arguments):
        skew = self.skews.pop(0) if len(self.skews) > 1 else self.skews[0]
        future = Future()
        with pytest.MonkeyPatch.context() as patch:
            for name in ["time", "monotonic", "perf_counter"]:
                reading = getattr(time, name)() + skew
                patch.setattr(time, name, lambda reading=reading: reading)
            future.set_result(work(*arguments))
        return future


class StuckExecutor(Executor):
    """Answers only its first few tasks."""

    def __init__(self, answered):
        self.answered = answered
        self.futures = []

    def submit(self, work, *arguments):
        future = Future()
        if len(self.futures) < self.answered:
            future.set_result(work(*arguments))
        self.futures.append(future)
        return future


def timeouts_seen(executor, timeout, task_count):
    call = _tasks.Call(executor, PUZZLE._recipe, Limits(timeout, None, None))
    return call.run(lambda _, limits: limits.timeout, [()] * task_count)


@pytest.mark.parametrize("skew", [-9 * HOUR, 9 * HOUR])
def test_a_workers_clocks_may_be_hours_off(skew):
    executor = SkewedExecutor(skew)
    expected = PUZZLE.solve(BOARD)
    assert PUZZLE.solve(BOARD, executor=executor, timeout=HOUR, shares=2) == expected
    assert PUZZLE.solve_many([BOARD], executor=executor, timeout=HOUR) == [expected]
    assert Puzzle("magic:2x6").solve(BOARD, executor=executor, timeout=0).status == "stopped"
    [seen] = timeouts_seen(executor, 2 * HOUR, 1)
    assert HOUR < seen <= 2 * HOUR


def test_time_in_a_workers_queue_counts():
    executor = SkewedExecutor(0, 4 * HOUR, 11 * HOUR)
    hours = [round(seconds / HOUR) for seconds in timeouts_seen(executor, 10 * HOUR, 3)]
    assert hours == [10, 6, 0]
    # The next call has a deadline of its own.
    assert timeouts_seen(executor, 10 * HOUR, 1)[0] > 9 * HOUR


def test_the_caller_gives_up_on_tasks_that_do_not_answer(monkeypatch):
    monkeypatch.setattr(_tasks, "_GRACE_SECONDS", 0)
    executor = StuckExecutor(answered=1)
    first, *others = PUZZLE.solve_many([BOARD] * 3, executor=executor, timeout=0, at_least=2)
    assert first.at_least >= 2
    assert [str(result) for result in others] == ["stopped: at least 2"] * 2
    assert [future.cancelled() for future in executor.futures] == [False, True, True]


def test_the_caller_gives_up_on_shares_that_do_not_answer(monkeypatch):
    monkeypatch.setattr(_tasks.Call, "_ends_in_time", lambda _, future: future.done())
    executor = StuckExecutor(answered=3)
    puzzle = Puzzle("magic:2x6")
    bound = puzzle.solve(BOARD, timeout=0).at_least
    result = puzzle.solve(BOARD, executor=executor, timeout=HOUR, shares=2)
    assert (result.status, result.at_least) == ("stopped", bound + 1)


@pytest.mark.parametrize("timeout", [1e30, float("inf")])
def test_a_timeout_may_be_endless(timeout):
    with ThreadPoolExecutor(1) as executor:
        assert PUZZLE.solve_many([BOARD], executor=executor, timeout=timeout)[0].status == "solved"
