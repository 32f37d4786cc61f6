"""The distances of many boards, and the forms that the boards may come in."""

import itertools
import re
from pathlib import Path

import numpy
import pytest

from magicboard import Puzzle, _distances

PUZZLES = Path(__file__).parents[2] / "puzzles"
MAGIC = Puzzle()
RING = Puzzle("lrx:5", start=range(5))
BOARDS = numpy.array(list(itertools.permutations(range(5))))
EXPECTED = [len(result.moves) for result in RING.solve_many(BOARDS)]


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch):
    monkeypatch.setattr(_distances, "_NUMBERS_PER_CHUNK", 35)


@pytest.fixture
def no_lists(monkeypatch):
    monkeypatch.setattr(_distances, "as_list", lambda *_: pytest.fail("a list was made"))


class Tensor:
    """What matters here of a PyTorch tensor. NumPy cannot read one that is on a GPU."""

    def __init__(self, numbers, is_on_cpu):
        self.numbers, self.is_on_cpu = numbers, is_on_cpu
        self.shape, self.tolist = numbers.shape, numbers.tolist

    def __len__(self):
        return len(self.numbers)

    def __getitem__(self, rows):
        return Tensor(self.numbers[rows], self.is_on_cpu)

    def __array__(self, dtype=None, copy=None):
        if not self.is_on_cpu:
            raise TypeError("copy the tensor to host memory first")
        return self.numbers


def lengths(puzzle, boards):
    return [len(result.moves) for result in puzzle.solve_many(boards)]


@pytest.mark.parametrize(
    "boards",
    [
        *(BOARDS.astype(kind) for kind in ["i1", "u1", ">i2", "<u4", ">u8", "f2", ">f4", "f8"]),
        numpy.asfortranarray(BOARDS),
        BOARDS.repeat(2, axis=0).repeat(3, axis=1)[::2, ::3],
        BOARDS[::-1, ::-1].copy()[::-1, ::-1],
        BOARDS.reshape(-1, 1, 5),
        Tensor(BOARDS, is_on_cpu=True),
    ],
)
def test_a_numeric_array_is_never_made_a_list(no_lists, boards):
    assert list(RING.distances(boards)) == EXPECTED


@pytest.mark.parametrize("kind", ["int64", "Int64", {0: float, 1: "uint8"}])
def test_nor_is_a_dataframe(no_lists, kind):
    pandas = pytest.importorskip("pandas")
    table = pandas.DataFrame(BOARDS, index=numpy.arange(len(BOARDS))[::-1] / 2).astype(kind)
    assert list(RING.distances(table)) == EXPECTED


def test_boards_may_come_in_any_other_form():
    texts = [RING.format(board) for board in BOARDS]
    arrays = [BOARDS.astype(str), numpy.array(texts), Tensor(BOARDS, is_on_cpu=False)]
    for boards in [BOARDS.tolist(), list(BOARDS), iter(texts), *arrays]:
        assert list(RING.distances(boards)) == EXPECTED
    assert list(MAGIC.distances(numpy.array([[5876, 4123], [8765, 1234]]))) == [2, 1]
    assert list(RING.distances([])) == list(RING.distances(BOARDS[:0])) == []


def test_rows_and_orders():
    rows = numpy.array([MAGIC.apply(moves) for moves in ["", "AB", "BCABCCB"]])
    flat = rows.reshape(-1, 8)
    clockwise = numpy.hstack([rows[:, 0], rows[:, 1, ::-1]])
    for order, boards in [
        (None, rows),
        ("clockwise", rows),
        ("rows", flat),
        ("clockwise", clockwise),
    ]:
        assert list(Puzzle(order=order).distances(boards)) == [0, 2, 7]


@pytest.mark.parametrize("name", ["colours.toml", "cube.tws", "loopover.toml"])
def test_tiles_with_names_or_orientations(name):
    puzzle = Puzzle(PUZZLES / name)
    boards = numpy.array([puzzle.apply(moves) for moves in [[0], [0, 1]]])
    assert list(puzzle.distances(boards)) == lengths(puzzle, boards)


def spoilt(value, kind):
    """Board 17 has this in place of its tile 1."""
    boards = BOARDS.astype(kind)
    boards[17, BOARDS[17] == 1] = value
    return boards


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("puzzle", "boards"),
    [
        *((RING, spoilt(value, "i8")) for value in [0, 5, -1, 257, 2**32 + 1, 1 - 2**32]),
        *((RING, spoilt(value, "f8")) for value in [1.5, -1, numpy.nan, numpy.inf, 1e30]),
        (RING, spoilt(2**63 + 1, "u8")),
        (RING, spoilt(None, object)),
        (RING, spoilt(1j, complex)),
        (RING, numpy.ma.masked_equal(BOARDS, 1)),
        (RING, spoilt(0, "i8")[17:18]),
        (RING, BOARDS[:, :4]),
        (RING, BOARDS[:, :0]),
        (RING, BOARDS[0]),
        (RING, "0 1 2 3 4"),
        (MAGIC, numpy.array([MAGIC.start] * 2).reshape(2, 8)),
        (MAGIC, numpy.array([MAGIC.start] * 2).reshape(2, 1, 8)),
        (MAGIC, numpy.array([MAGIC.start] * 2).reshape(2, 4, 2)),
    ],
)
def test_bad_boards_raise_what_solve_many_does(puzzle, boards):
    with pytest.raises(ValueError) as expected:
        puzzle.solve_many(boards)
    with pytest.raises(ValueError, match=f"^{re.escape(str(expected.value))}$"):
        puzzle.distances(boards)


def test_a_board_may_have_no_blanks():
    with pytest.raises(ValueError, match=r"boards\[1\]"):
        MAGIC.distances(["5876/4123", "58??/????"])


def test_unreachable_and_too_far():
    boards = ["8765/1234", "5876/4123", "2684/1375"]
    assert list(Puzzle(moves="A,B").distances(boards, max_moves=1)) == [1, -2, -1]


def test_numpy_takes_the_result_without_copying():
    found = RING.distances(BOARDS)
    numpy.asarray(found)[0] = 99
    assert found[0] == 99


def test_every_board_with_a_store(tmp_path):
    puzzle = Puzzle("lrx:7")
    boards = numpy.array(list(itertools.permutations(puzzle.start)))
    found = puzzle.distances(boards, store=tmp_path / "store")
    assert numpy.bincount(found).tolist() == puzzle.census().counts


def test_a_timeout_raises():
    with pytest.raises(TimeoutError):
        Puzzle("magic:2x9", order="clockwise").distances([[2, 1, *range(3, 19)]], timeout=0)
