"""Threads, signals, forks and executors."""

import _thread
import multiprocessing
import random
import signal
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from magicboard import Puzzle, _spread, _tasks


def random_boards(puzzle, count):
    chance = random.Random(1)
    tiles = puzzle.format(puzzle.start).replace("/", "").split()
    return [" ".join(chance.sample(tiles, len(tiles))) for _ in range(count)]


@pytest.mark.parametrize(
    "endless",
    [
        lambda puzzle, board: puzzle.solve(board),
        lambda puzzle, board: puzzle.solve(board, best_effort=1e6),
        lambda puzzle, board: puzzle.solve_many([board] * 1000),
        lambda puzzle, board: puzzle.all_shortest(board),
        lambda puzzle, board: puzzle.census(99),
    ],
)
def test_ctrl_c_interrupts_and_leaves_the_puzzle_usable(endless):
    puzzle = Puzzle("magic:2x24")
    # A shell starts a background job with Ctrl-C ignored, and then the search would never end.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer is Python code, so it fires only if the search has released the GIL.
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        endless(puzzle, *random_boards(puzzle, 1))
    assert puzzle.solve(puzzle.apply("BCA")).moves == ["B", "C", "A"]


def test_threads_may_share_a_puzzle():
    puzzle = Puzzle("magic:2x6")
    boards = random_boards(puzzle, 12)
    with ThreadPoolExecutor(4) as executor:
        assert list(executor.map(puzzle.solve, boards)) == puzzle.solve_many(boards)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="no fork")
def test_a_forked_process_may_use_its_parents_puzzle():
    puzzle = Puzzle("magic:2x7")
    first, second = random_boards(puzzle, 2)
    puzzle.solve(first, threads=2)
    child = multiprocessing.get_context("fork").Process(
        target=lambda: puzzle.solve(second, threads=2), daemon=True
    )
    child.start()
    child.join(120)
    assert child.exitcode == 0


class CountingExecutor(ProcessPoolExecutor):
    tasks = 0

    def submit(self, *task):
        self.tasks += 1
        return super().submit(*task)


@pytest.fixture
def executor(monkeypatch):
    # With no time alone, even an easy board is sent to the workers.
    monkeypatch.setattr(_spread, "_SECONDS_ALONE", 0)
    with CountingExecutor(2, multiprocessing.get_context("spawn")) as executor:
        yield executor


def test_a_spread_batch_has_the_same_results(executor):
    puzzle = Puzzle("magic:2x5")
    boards = random_boards(puzzle, 300)
    options = {"restore": True, "max_moves": 21, "count": True}
    spread = puzzle.solve_many(boards, executor=executor, **options)
    assert spread == puzzle.solve_many(boards, **options)
    assert executor.tasks == 100
    assert puzzle.solve_many([], executor=executor) == []


@pytest.mark.parametrize("name", ["magic:2x4", "magic:2x7", "pancake:12"])
def test_a_board_in_shares_has_the_same_result(executor, name):
    puzzle = Puzzle(name)
    for board in random_boards(puzzle, 2):
        alone = puzzle.solve(board, restore=True)
        bound = puzzle.solve(board, restore=True, timeout=0).at_least
        executor.tasks = 0
        assert puzzle.solve(board, restore=True, executor=executor, shares=3) == alone
        # Each length from the bound up to the answer's is sent as three tasks.
        assert executor.tasks == 3 * (len(alone.moves) - bound + 1) > 0


def test_every_other_outcome_in_shares(executor):
    puzzle = Puzzle("magic:2x6")
    [board] = random_boards(puzzle, 1)
    assert puzzle.solve(board, executor=executor, max_moves=5).status == "too-far"
    assert puzzle.solve(board, executor=executor, timeout=0).status == "stopped"
    assert Puzzle("magic:2x6", moves="A,B").solve(board, executor=executor).status == "unreachable"
    coloured = Puzzle("lrx:6", start="0 0 0 1 1 1")
    assert coloured.solve("0 1 0 1 0 1", executor=executor) == coloured.solve("0 1 0 1 0 1")


def test_a_worker_keeps_its_puzzle():
    puzzle = Puzzle("lx:7")
    _tasks._kept_puzzle.cache_clear()
    with ThreadPoolExecutor(1) as executor:
        puzzle.solve_many(random_boards(puzzle, 5), executor=executor)
    assert _tasks._kept_puzzle.cache_info()[:2] == (4, 1)


def test_dask(monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(_spread, "_SECONDS_ALONE", 0)
    puzzle = Puzzle("magic:2x5")
    boards = random_boards(puzzle, 3)
    with distributed.Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        executor = client.get_executor()
        assert puzzle.solve_many(boards, executor=executor) == puzzle.solve_many(boards)
        assert puzzle.solve(boards[0], executor=executor, shares=2) == puzzle.solve(boards[0])
