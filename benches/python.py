"""The Python package beside the command line and CayleyPy, and on a Dask cluster.

Run it where the package is installed, with any of the parts `overhead`, `cayleypy`, `beams`,
`dask`, `cluster` and `distances`.
"""

import heapq
import os
import random
import shutil
import signal
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import threading
import time
from pathlib import Path

from magicboard import Puzzle

PROGRAM = shutil.which("magicboard", path=sysconfig.get_path("scripts"))
BATCH_SCRIPT = """
import sys, magicboard
results = magicboard.Puzzle().solve_many(open(sys.argv[1]).read().splitlines())
assert len(results) == 100_000
"""
CENSUS_SCRIPT = "import magicboard; assert magicboard.Puzzle('magic:2x6').census().complete"


def timed(work):
    began = time.perf_counter()
    result = work()
    return time.perf_counter() - began, result


def random_boards(puzzle, count):
    chance = random.Random(1)
    if isinstance(puzzle.start[0], int):
        return [chance.sample(puzzle.start, len(puzzle.start)) for _ in range(count)]
    # The start of a magic board is two rows, and text is read clockwise.
    top, bottom = puzzle.start
    tiles = [str(tile) for tile in top + bottom[::-1]]
    return [" ".join(chance.sample(tiles, len(tiles))) for _ in range(count)]


def compare(what, in_python, by_program):
    """The two take turns, so that a slow spell of the machine falls on both."""
    rounds = [[timed(work)[0] for work in (in_python, by_program)] for _ in range(21)]
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    print(f"{what}: Python {ours:.3f} s, the program {theirs:.3f} s: {ours / theirs:.2f} times")


def compare_processes(what, script, arguments, output):
    def run(*command):
        with open(output, "w") as file:
            subprocess.run(command, stdout=file, check=True)

    compare(what, lambda: run(sys.executable, "-c", *script), lambda: run(PROGRAM, *arguments))


def overhead():
    puzzle = Puzzle()
    with tempfile.TemporaryDirectory() as folder:
        boards, output = Path(folder, "boards.txt"), Path(folder, "output")
        boards.write_text("\n".join(map(puzzle.format, random_boards(puzzle, 100_000))))
        solve = ["solve", "--input", boards]
        compare_processes("100,000 boards", [BATCH_SCRIPT, boards], solve, output)
        census = ["census", "--puzzle", "magic:2x6"]
        compare_processes("the 2×6 census", [CENSUS_SCRIPT], census, output)

    def run_program():
        subprocess.run([PROGRAM, *census], stdout=subprocess.DEVNULL, check=True)

    compare("the same, once Python has started", Puzzle("magic:2x6").census, run_program)


def puzzle_of(graph):
    return Puzzle.from_generators(graph.generators, start=graph.central_state)


def cayleypy():
    """Both sides have two threads, and the median leaves out CayleyPy's slow first run."""
    import torch
    from cayleypy import CayleyGraph, PermutationGroups

    def measure(name, graph):
        ours = [timed(lambda: puzzle_of(graph).census(threads=2)) for _ in range(5)]
        theirs = [timed(lambda: CayleyGraph(graph, device="cpu").bfs()) for _ in range(5)]
        assert ours[0][1].counts == theirs[0][1].layer_sizes
        our, their = (statistics.median(run[0] for run in runs) for runs in (ours, theirs))
        print(f"{name}: {our:.3f} s, CayleyPy {their:.2f} s: {their / our:.0f} times faster")

    torch.set_num_threads(2)
    measure("lrx:10", PermutationGroups.lrx(10))
    coset = PermutationGroups.lrx(24).with_central_state([0] * 12 + [1] * 12)
    measure("lrx:24, two colours", coset)


def beams():
    import torch
    from cayleypy import CayleyGraph, PermutationGroups

    torch.set_num_threads(2)
    for name, graph in [
        ("lrx:16", PermutationGroups.lrx(16)),
        ("pancake:20", PermutationGroups.pancake(20)),
    ]:
        puzzle, peer = puzzle_of(graph), CayleyGraph(graph, device="cpu")
        for board in random_boards(puzzle, 3):
            ours = puzzle.solve(board, restore=True, best_effort=1, threads=2)
            began = time.perf_counter()
            beam = peer.beam_search(start_state=board, beam_width=10_000, max_steps=300)
            seconds = time.perf_counter() - began
            theirs = f"{beam.path_length} moves" if beam.path_found else "no path"
            print(f"{name}: {len(ours.moves)} moves ({ours.status}) within a second; ", end="")
            print(f"CayleyPy {theirs} in {seconds:.1f} s")


def kill_a_worker(client, seconds):
    """Returns at once, with the timer that will do it."""
    victim = min(client.run(os.getpid).values())
    timer = threading.Timer(seconds, os.kill, [victim, signal.SIGKILL])
    timer.start()
    return timer


def dask():
    from distributed import Client

    limits = {"threads": 1, "memory": 1 << 30}

    def solve(puzzle, board, kill_after=None):
        with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
            if kill_after is not None:
                kill_a_worker(client, kill_after)
            executor = client.get_executor()
            return timed(lambda: Puzzle(puzzle).solve(board, executor=executor, **limits))

    def measure_the_hardest(puzzle, kept, count):
        def solve_alone(board):
            return *timed(lambda: Puzzle(puzzle).solve(board, **limits)), board

        runs = map(solve_alone, random_boards(Puzzle(puzzle), count))
        for alone, expected, board in heapq.nlargest(kept, runs, key=lambda run: run[0]):
            two, on_two = solve(puzzle, board)
            survived, after_kill = solve(puzzle, board, kill_after=two / 2)
            assert expected == on_two == after_kill
            print(f"{puzzle}, {len(expected.moves)} moves: {alone:.1f} s with no executor")
            print(f"{two:.1f} s on two workers: {alone / two:.2f} times faster")
            print(f"{survived:.1f} s with a worker killed half-way")

    measure_the_hardest("magic:2x11", 2, 10)
    measure_the_hardest("magic:2x12", 1, 3)
    measure_the_hardest("lrx:17", 1, 5)


def cluster(name="lrx:13"):
    """The store is in the temporary folder, which `TMPDIR` chooses."""
    from distributed import Client

    puzzle = Puzzle(name)
    expected = puzzle.census()

    def take(workers, kill_after=None):
        with (
            tempfile.TemporaryDirectory() as store,
            Client(n_workers=workers, threads_per_worker=1, dashboard_address=None) as client,
        ):
            timer = None if kill_after is None else kill_a_worker(client, kill_after)
            executor = client.get_executor()
            seconds, census = timed(lambda: puzzle.census(store=store, executor=executor))
            if timer is not None:
                was_killed = timer.finished.is_set()
                timer.cancel()
                assert was_killed, "the census ended before a worker was killed"
        assert census == expected
        return seconds

    one = take(1)
    print(f"{name} with a store: {one:.1f} s on one worker")
    two = take(2)
    print(f"{two:.1f} s on two workers: {one / two:.2f} times faster")
    print(f"{take(2, kill_after=two / 2):.1f} s with a worker killed half-way")


def distances(name="lrx:12", count=1_000_000, sample=1000):
    import numpy

    puzzle = Puzzle(name)
    boards = numpy.random.default_rng(1).permuted(numpy.tile(puzzle.start, (count, 1)), axis=1)
    solved = [len(result.moves) for result in puzzle.solve_many(boards[:sample])]
    assert list(puzzle.distances(boards)[:sample]) == solved

    # The two take turns, so that a slow spell of the machine falls on both.
    works = [lambda: numpy.asarray(Puzzle(name).distances(boards)), lambda: Puzzle(name).census()]
    rounds = [[timed(work)[0] for work in works] for _ in range(11)]
    ours, census = map(statistics.median, zip(*rounds, strict=True))
    print(f"the distances of {count:,} boards of {name}: {ours:.3f} s")
    print(f"its census: {census:.3f} s: they take {ours / census:.2f} times as long")


if __name__ == "__main__":
    parts = {part.__name__: part for part in [overhead, cayleypy, beams, dask, cluster, distances]}
    for part in sys.argv[1:] or parts:
        parts[part]()
