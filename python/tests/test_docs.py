"""The examples in the manual and the docstrings, executed."""

import doctest
import re
from pathlib import Path

import pytest

import magicboard

MANUAL = Path(__file__).parents[2] / "docs" / "python.md"
BLOCKS = re.findall(r"```pycon\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)


def check(blocks):
    parser = doctest.DocTestParser()
    test = parser.get_doctest("".join(blocks), {"magicboard": magicboard}, "manual", None, 0)
    failed, tried = doctest.DocTestRunner().run(test)
    assert failed == 0 and tried > 0


def test_the_manual():
    check([block for block in BLOCKS if "cayleypy" not in block])


def test_the_way_from_cayleypy():
    pytest.importorskip("cayleypy")
    check([block for block in BLOCKS if "cayleypy" in block])


def test_the_docstring():
    check([magicboard.__doc__])
