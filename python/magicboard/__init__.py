"""The exact solver for the Magic Board (IOI 1996), and for any permutation puzzle.

>>> import magicboard
>>> magicboard.Puzzle("magic:2x4").solve([[2, 6, 8, 4], [1, 3, 7, 5]])
<Result 7 BCABCCB>
"""

from ._judge import judge
from ._native import VERSION as __version__
from ._options import Board, Status
from ._puzzle import Puzzle
from ._results import Census, Result

__all__ = ["Board", "Census", "Puzzle", "Result", "Status", "__version__", "judge"]
