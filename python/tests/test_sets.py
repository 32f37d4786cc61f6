"""Targets that are sets, and sequences above the shortest."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

from magicboard import Puzzle

MAGIC = Puzzle()
CROSS = "?????????/????R??R?/????F??F?/?D?DDD?D?/????L??L?/????B??B?"


def test_blanks_are_read_in_text_and_in_rows():
    for target in ["58??/????", [[5, 8, "?", "?"], ["?"] * 4]]:
        result = MAGIC.solve(target)
        assert (str(result), result.to) == ("2 AB", [[5, 8, 7, 6], [4, 1, 2, 3]])
        assert pickle.loads(pickle.dumps(result)).to == result.to
    assert MAGIC.format("58??/????") == "5 8 ? ? / ? ? ? ?"


def test_other_targets_and_free_moves_apply_to_every_board():
    assert str(MAGIC.solve("2684/1375", or_=["5876/4123"])) == "2 AB"
    results = MAGIC.solve_many(["5876/4123", "4123/5876"], free=["B"])
    assert [result.moves for result in results] == [["A"], []]


def test_a_scramble_is_solved_to_a_board_or_to_the_start():
    cube = Puzzle("cube:3")
    assert cube.solve(CROSS, scramble="R F U").moves == ["F'", "R'"]
    assert cube.solve(CROSS, scramble="R F U", best_effort=0).moves is not None
    results = cube.solve_many(scrambles=["U", "x R"], or_=[CROSS])
    assert [result.moves for result in results] == [[], ["R'"]]


def test_longer_sequences_are_listed_and_counted():
    listed = MAGIC.all_shortest("5876/4123", extra=2, canonical=True)
    assert ["".join(moves) for moves in listed] == ["AB", "BCAC", "CACB"]
    assert str(MAGIC.solve("5876/4123", count=True, extra=2)) == "2 AB (4 in all)"
    assert MAGIC.all_shortest(scramble="B A", free="B") == [["A"]]


def test_an_executor_gives_the_same_answers():
    boards, flags = ["26??/????", "2684/1375"], {"or_": ["7???/???1"], "free": "A"}
    with ThreadPoolExecutor(2) as executor:
        expected = MAGIC.solve_many(boards, **flags)
        assert MAGIC.solve_many(boards, executor=executor, **flags) == expected
        assert MAGIC.solve(boards[0], executor=executor, **flags) == expected[0]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: MAGIC.solve("12??/????", restore=True), "only a target"),
        (lambda: MAGIC.solve("5876/4123", origin="12??/????"), "only a target"),
        (lambda: MAGIC.solve("5876/4123", or_="2684/1375"), "or_ must be a list"),
        (lambda: MAGIC.solve("5876/4123", free="Z"), "no move fits"),
        (lambda: MAGIC.solve("5876/4123", extra=2), "count=True"),
        (lambda: MAGIC.all_shortest("5876/4123", extra=-1), "extra"),
    ],
)
def test_mistakes_are_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
