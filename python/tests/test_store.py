"""A census with a store on disk, alone and on executors."""

import logging
import os
import signal
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from magicboard import Puzzle, _census, _tasks

# The smallest ring that has several shards. Only its first levels are counted, to save time.
PUZZLE = Puzzle("lrx:11")
LEVELS = 4
EXPECTED = PUZZLE.census(LEVELS, farthest=2)
SMALL = Puzzle("lrx:6")
# A smaller ring's shards fit the margin that any limit on memory has.
LARGE = Puzzle("lrx:14")


class InlineExecutor(Executor):
    """Runs each task at once, after calling `before` with the number of tasks so far.

    If that gives False, the task never answers.
    """

    def __init__(self, before=lambda count: None):
        self.before = before
        self.tasks = []

    def submit(self, work, *arguments):
        future = Future()
        if work is int:
            # It only starts a pool's workers.
            return future
        answers = self.before(len(self.tasks)) is not False
        self.tasks.append(lambda: work(*arguments))
        if answers:
            future.set_result(self.tasks[-1]())
        return future


def take(store, executor=None, **limits):
    return PUZZLE.census(LEVELS, farthest=2, store=store, executor=executor, **limits)


def test_a_store_gives_the_same_census_and_states_its_size(tmp_path, caplog):
    with caplog.at_level(logging.INFO, "magicboard"):
        assert SMALL.census(farthest=3, store=tmp_path) == SMALL.census(farthest=3)
        assert list(SMALL.distances([SMALL.start, [2, 1, 3, 4, 5, 6]], store=tmp_path / "2")) == [
            0,
            1,
        ]
    assert caplog.text.count("bytes of disk") == 2


def test_a_thread_pool(tmp_path):
    with ThreadPoolExecutor(2) as executor:
        assert take(tmp_path / "part", executor) == EXPECTED
        assert SMALL.census(store=tmp_path / "whole", executor=executor) == SMALL.census()


def test_a_process_pool_does_not_keep_the_store_locked(tmp_path):
    with ProcessPoolExecutor(2) as executor:
        assert SMALL.census(3, store=tmp_path, executor=executor) == SMALL.census(3)
        assert SMALL.census(store=tmp_path, executor=executor) == SMALL.census()


def test_workers_may_have_another_working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    executor = InlineExecutor(lambda _: os.chdir(tmp_path.parent))
    assert SMALL.census(3, store="store", executor=executor) == SMALL.census(3)


def test_tasks_may_run_twice_and_late(tmp_path):
    def replay(count):
        # The task before, one of a recent level, and the very first.
        for index in {count - 1, count // 2, 0} if count else ():
            executor.tasks[index]()

    executor = InlineExecutor(replay)
    assert take(tmp_path, executor) == EXPECTED
    for task in executor.tasks:
        task()
    assert PUZZLE.census(LEVELS + 1, store=tmp_path) == PUZZLE.census(LEVELS + 1)


def test_it_resumes_after_tasks_that_never_answer(tmp_path, monkeypatch):
    monkeypatch.setattr(_tasks.Call, "_ends_in_time", lambda _, future: future.done())
    stopped = take(tmp_path, InlineExecutor(lambda count: count < 5))
    assert stopped.stopped == "the time is up" and not stopped.complete
    assert 1 < len(stopped.counts) <= LEVELS
    assert stopped.counts == EXPECTED.counts[: len(stopped.counts)]
    assert take(tmp_path) == EXPECTED


@pytest.mark.parametrize(("limit", "reason"), [("timeout", "time"), ("memory", "memory")])
def test_a_workers_limit_ends_it_with_the_finished_levels(tmp_path, monkeypatch, limit, reason):
    work = _census._work_on_shards

    def work_until_level_3(puzzle, limits, folder, distance, shards):
        if distance == 3:
            limits = limits._replace(**{limit: 0})
            puzzle = LARGE._native if limit == "memory" else puzzle
        return work(puzzle, limits, folder, distance, shards)

    with monkeypatch.context() as patch:
        patch.setattr(_census, "_work_on_shards", work_until_level_3)
        stopped = take(tmp_path, InlineExecutor())
    assert stopped.counts == EXPECTED.counts[:3] and reason in stopped.stopped
    assert take(tmp_path, InlineExecutor()) == EXPECTED


@pytest.mark.parametrize("executor", [None, InlineExecutor()])
def test_no_time_at_all(tmp_path, executor):
    stopped = take(tmp_path, executor, timeout=0)
    assert (stopped.counts, stopped.stopped) == ([1], "the time is up")


def test_a_second_run_is_refused_but_a_failed_one_frees_the_folder(tmp_path):
    executor = InlineExecutor(lambda _: SMALL.census(store=tmp_path))
    with pytest.raises(ValueError, match=tmp_path.name) as refusal:
        SMALL.census(store=tmp_path, executor=executor)
    assert refusal.tb is not None and SMALL.census(store=tmp_path).complete


def test_ctrl_c_frees_the_folder(tmp_path):
    def interrupt(count):
        if count == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        SMALL.census(store=tmp_path, executor=InlineExecutor(interrupt))
    assert SMALL.census(store=tmp_path) == SMALL.census()


def test_refusals(tmp_path):
    with pytest.raises(ValueError, match="shared folder"):
        SMALL.census(executor=InlineExecutor())
    for store in ["", 3, b"store"]:
        with pytest.raises(ValueError, match="store must be"):
            SMALL.census(store=store)
    with pytest.raises(ValueError, match="timeout must be"):
        SMALL.census(store=tmp_path, executor=InlineExecutor(), timeout="soon")
    with pytest.raises(MemoryError, match="store="):
        Puzzle("magic:2x7").census(memory=1 << 30)
    with pytest.raises(MemoryError, match="raise memory$"):
        LARGE.census(store=tmp_path, memory=1 << 20)

    SMALL.census(2, store=tmp_path / "ring")
    with pytest.raises(ValueError, match="another puzzle"):
        Puzzle("lx:6").census(store=tmp_path / "ring")
    (tmp_path / "file").touch()
    with pytest.raises(OSError, match="file"):
        SMALL.census(store=tmp_path / "file" / "store")


def test_dask_with_a_worker_killed(tmp_path):
    distributed = pytest.importorskip("distributed")
    marker = tmp_path / "killed"

    def die_once_after(work, *arguments):
        result = work(*arguments)
        try:
            marker.touch(exist_ok=False)
        except FileExistsError:
            return result
        os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))

    class DeadlyExecutor(Executor):
        """The worker of the sixth task dies with its shard written, but before it can answer."""

        def __init__(self):
            # Dask gives a call the result of an equal one for as long as its future is kept.
            self.futures = []

        def submit(self, *task):
            wrapper = [die_once_after] if len(self.futures) == 5 else []
            self.futures.append(client.submit(*wrapper, *task))
            return client.get_executor().submit(*wrapper, *task)

    with distributed.Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        executor = DeadlyExecutor()
        store = tmp_path / "store"
        assert take(store, executor) == EXPECTED
        assert marker.exists()
        # The same census at the same path must write its shards anew.
        store.rename(tmp_path / "old")
        assert take(store, executor) == EXPECTED
