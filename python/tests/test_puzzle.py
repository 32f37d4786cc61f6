"""Puzzles, boards, searches and their results."""

import pickle
import random
import shutil
import subprocess
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import numpy
import pytest

import magicboard
from magicboard import Puzzle

PUZZLES = Path(__file__).parents[2] / "puzzles"
MAGIC = Puzzle()
CLOCKWISE = Puzzle(order="clockwise")


def naive_search(generators, start):
    """The first shortest sequence to each board."""
    ways = {tuple(start): []}
    queue = [tuple(start)]
    for board in queue:
        for index, gather in enumerate(generators):
            child = tuple(board[source] for source in gather)
            if child not in ways:
                ways[child] = [*ways[board], index]
                queue.append(child)
    return ways


@pytest.mark.parametrize("seed", range(20))
def test_random_generators_agree_with_a_naive_search(seed):
    chance = random.Random(seed)
    generators = [chance.sample(range(6), 6) for _ in range(chance.randint(1, 3))]
    start = chance.choices(range(4), k=6) if seed % 2 else chance.sample(range(50), 6)
    ways = naive_search(generators, start)
    puzzle = Puzzle.from_generators(numpy.array(generators), start=start)

    assert [result.indices for result in puzzle.solve_many(ways)] == list(ways.values())
    assert puzzle.count_boards() == len(ways)
    lengths = [len(way) for way in ways.values()]
    assert puzzle.census().counts == [lengths.count(length) for length in range(lengths[-1] + 1)]


@pytest.mark.parametrize(("puzzle", "shape"), [(MAGIC, (-1, 2, 4)), (CLOCKWISE, (-1, 8))])
def test_a_clockwise_puzzles_generators_fit_its_lists(puzzle, shape):
    ways = naive_search(puzzle.generators, numpy.ravel(puzzle.start).tolist())
    results = puzzle.solve_many(numpy.array(list(ways), dtype=numpy.int8).reshape(shape))
    assert [result.indices for result in results] == list(ways.values())


@pytest.mark.parametrize(
    "board",
    [
        "2 6 8 4 5 7 3 1",
        "2684/1375",
        ["2 6 8 4", "1 3 7 5"],
        [list("2684"), list("1375")],
        numpy.array([[2, 6, 8, 4], [1, 3, 7, 5]]),
        numpy.array([[2, 6, 8, 4], [1, 3, 7, 5]], dtype=float),
    ],
)
def test_a_board_may_be_given_in_many_ways(board):
    assert MAGIC.solve(board).moves == list("BCABCCB")
    assert MAGIC.solve_many([board])[0].moves == list("BCABCCB")


@pytest.mark.parametrize(
    "board",
    [
        (2, 6, 8, 4, 5, 7, 3, 1),
        list("26845731"),
        numpy.array([2, 6, 8, 4, 5, 7, 3, 1], dtype=numpy.uint8),
        numpy.array([2, 6, 8, 4, 5, 7, 3, 1], dtype=float),
        numpy.array([[2, 6, 8, 4, 5, 7, 3, 1]]),
    ],
)
def test_a_flat_list_needs_an_order_on_a_clockwise_puzzle(board):
    assert CLOCKWISE.solve(board).moves == list("BCABCCB")
    assert Puzzle(order="rows").format(board) == "2 6 8 4 / 5 7 3 1"
    assert Puzzle(order="rows", start=board).start == [2, 6, 8, 4, 5, 7, 3, 1]
    for call in [MAGIC.solve, MAGIC.format, lambda board: Puzzle(start=board)]:
        with pytest.raises(ValueError, match='order="rows" or order="clockwise"'):
            call(board)


def test_boards_come_back_as_they_may_be_given():
    assert MAGIC.apply("AB") == [[5, 8, 7, 6], [4, 1, 2, 3]]
    assert MAGIC.census(0, farthest=1).farthest == [MAGIC.start] == [[[1, 2, 3, 4], [8, 7, 6, 5]]]
    assert CLOCKWISE.apply("AB") == [5, 8, 7, 6, 3, 2, 1, 4]
    for name in ["colours.toml", "cube.tws", "loopover.toml"]:
        puzzle = Puzzle(PUZZLES / name)
        board = puzzle.apply([0])
        assert puzzle.solve(board).indices == [0]
        assert puzzle.solve(numpy.array(board, dtype=float)).indices == [0]


def test_a_dataframe_has_a_board_in_each_row():
    pandas = pytest.importorskip("pandas")
    assert str(MAGIC.solve(pandas.DataFrame([[5, 8, 7, 6], [4, 1, 2, 3]]))) == "2 AB"
    assert MAGIC.solve_many(scrambles=pandas.DataFrame(["C"])) == [MAGIC.solve(scramble="C")]
    ring = Puzzle("lrx:3", start=[0.0, 1, 2])
    table = pandas.DataFrame([[1, 0, 2], [1, 2, 0]])
    assert [result.moves for result in ring.solve_many(table)] == [["X"], ["L"]]
    for table in [{"board": ["5876/4123"]}, {"board": [58763214]}, {"a": [5876], "b": [4123]}]:
        assert [str(result) for result in MAGIC.solve_many(pandas.DataFrame(table))] == ["2 AB"]


def test_many_scrambles():
    scrambles = ["C", "A . B", ""]
    expected = [MAGIC.solve(scramble=scramble) for scramble in scrambles]
    assert [str(result) for result in expected] == ["3 ACA", "4 ABBB", "0"]
    assert MAGIC.solve_many(scrambles=scrambles) == expected

    large, scrambles = Puzzle("lrx:40"), ["(LX)9 (RRX)9", "(RX)12 (LLX)7"]
    with ThreadPoolExecutor(2) as executor:
        results = large.solve_many(scrambles=scrambles, best_effort=0.01, executor=executor)
    for scramble, result in zip(scrambles, results, strict=True):
        assert large.apply(result.moves, large.apply(scramble)) == large.start
        assert len(result.moves) <= 45


def test_the_options_of_solve():
    assert str(MAGIC.solve("5876/4123", restore=True)) == "4 ABBB"
    assert str(MAGIC.solve("5876/4123", origin="8765/1234")) == "1 B"
    assert str(MAGIC.solve(scramble="C")) == "3 ACA"
    assert MAGIC.solve(MAGIC.start).moves == []
    assert Puzzle(order="rows").solve([5, 8, 7, 6, 4, 1, 2, 3]).moves == ["A", "B"]
    assert Puzzle(moves=["A", "B"]).solve("2684/1375").status == "unreachable"
    assert Puzzle(metric="inverses").solve(scramble="C").moves == ["C'"]

    large = Puzzle("lrx:24")
    board = random.Random(1).sample(large.start, 24)
    # With no time at all, a stop gives the better of the caller's bound and the crossings'.
    for given, reported in [(9, 167), (170, 170)]:
        stopped = large.solve(board, timeout=0, at_least=given)
        assert (stopped.status, stopped.moves, stopped.at_least) == ("stopped", None, reported)
    bounded = large.solve(board, best_effort=0.1)
    assert bounded.status == "bounded" and bounded.at_least < len(bounded.moves)
    assert large.apply(bounded.moves) == large.apply(bounded.indices) == board


def test_a_pickle_needs_no_file(tmp_path):
    path = Path(shutil.copy(PUZZLES / "cube.tws", tmp_path / "魔方.tws"))
    cube = Puzzle(path, moves="R,U")
    path.unlink()
    result, census = cube.solve(scramble="R U2"), cube.census(3)
    copies = pickle.loads(pickle.dumps((cube, result, census)))
    assert copies == (cube, result, census)
    assert copies[0].solve(scramble="R U2").moves == copies[1].moves == ["U2", "R'"]


def test_results_and_censuses_draw_themselves():
    def text_of(drawn):
        return "".join(ElementTree.fromstring(drawn._repr_svg_()).itertext())

    assert "2 moves: AB" in text_of(MAGIC.solve("5876/4123"))
    assert "17: 6240" in text_of(MAGIC.census())
    assert MAGIC.solve("5876/4123", max_moves=1)._repr_svg_() is None


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Puzzle("magic:3x3"), "magic"),
        (lambda: Puzzle("missing.toml"), "cannot read missing.toml"),
        (lambda: Puzzle([[1, 0]]), "from_generators"),
        (lambda: Puzzle(metric="half"), "given, inverses or powers"),
        (lambda: Puzzle(order=1), "rows or clockwise"),
        (lambda: Puzzle(start=[1, 2, 3]), "has 3 tiles, but needs 8"),
        (lambda: Puzzle.from_generators([]), "at least one"),
        (lambda: Puzzle.from_generators([1, 0]), "must be a list"),
        (lambda: Puzzle.from_generators([[1, 1]]), "A"),
        (lambda: Puzzle.from_generators([[0, -1]]), "negative"),
        (lambda: Puzzle.from_generators([[0.0, 1.0]]), "whole numbers"),
        (lambda: Puzzle.from_generators([[1, 0]], ["A", "B"]), "2 names"),
        (lambda: Puzzle.from_generators([range(300)]), "256"),
        (lambda: MAGIC.solve(), "a board or a scramble"),
        (lambda: CLOCKWISE.solve([1, 2, 3]), "8 cells"),
        (lambda: CLOCKWISE.solve([1, 2, 3, 4, 5, 6, 7, -8]), "`-` is not a tile"),
        (lambda: MAGIC.solve([[1, 2], [3, 4], [5, 6], [7, 8]]), "has 4 rows"),
        (lambda: MAGIC.solve(12345678), "a board is text"),
        (lambda: MAGIC.solve(MAGIC.start, max_moves=-1), "max_moves must be"),
        (lambda: MAGIC.solve(MAGIC.start, timeout=float("nan")), "timeout must be"),
        (lambda: MAGIC.solve(MAGIC.start, memory="2G"), "memory must be"),
        (lambda: MAGIC.solve(MAGIC.start, threads=0), "threads must be"),
        (lambda: MAGIC.solve(MAGIC.start, best_effort=1, count=True), "neither"),
        (lambda: MAGIC.solve_many([MAGIC.start, "1 1"]), r"boards\[1\]"),
        (lambda: MAGIC.solve_many("12345678"), "not text"),
        (lambda: MAGIC.solve_many(), "either boards or scrambles"),
        (lambda: MAGIC.solve_many(scrambles="AB"), "not text"),
        (lambda: MAGIC.solve_many(scrambles=["A", "D"]), r"scrambles\[1\]: no move fits"),
        (lambda: MAGIC.solve_many(scrambles=[[0, 1]]), "a scramble is text"),
        (lambda: MAGIC.apply("AD"), "D"),
        (lambda: MAGIC.apply([0, 3]), "3 is not a move"),
        (lambda: MAGIC.census(-1), "max_moves must be"),
        (lambda: magicboard.judge("poj", ""), "unknown format"),
        (lambda: magicboard.judge("sicily1151", "4\n1 2 x"), "line 2"),
    ],
)
def test_bad_input_raises_value_error_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_limits():
    with pytest.raises(MemoryError, match="GiB of memory"):
        Puzzle("magic:2x7").census(memory=1 << 30)
    stopped = Puzzle("magic:2x9").census(99, memory=8 << 20)
    assert stopped.counts[:3] == [1, 3, 7] and "memory" in stopped.stopped
    swaps = [[cell ^ 1 if cell // 2 == pair else cell for cell in range(24)] for pair in range(12)]
    with pytest.raises(MemoryError):
        Puzzle.from_generators(swaps).all_shortest([cell ^ 1 for cell in range(24)], memory=1 << 20)
    with pytest.raises(TimeoutError):
        Puzzle("magic:2x6", order="clockwise").all_shortest([2, 1, *range(3, 13)], timeout=0)
    assert MAGIC.solve("5876/4123", timeout=float("inf")).status == "solved"


def test_the_program_is_installed_and_agrees():
    program = shutil.which("magicboard", path=sysconfig.get_path("scripts"))
    text = "2 6 8 4 5 7 3 1\n"
    printed = subprocess.check_output([program, "judge", "acwing1107"], input=text, text=True)
    assert printed == magicboard.judge("acwing1107", text) == "7\nBCABCCB\n"
    classroom = PUZZLES / "classroom.toml"
    assert magicboard.judge("acwing1107", "4 1 2 3 5 6 7 8", puzzle=classroom) == "1\nB\n"
