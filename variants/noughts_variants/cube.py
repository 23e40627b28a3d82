"""Tic-tac-toe in three dimensions."""

from noughts import NoughtsError
from noughts_variants.board import Board, opening
from noughts_variants.marks import order_of_marks
from noughts_variants.rules import Rules
from noughts_variants.shapes import Shape

SIZES = range(2, 9)


def cube(
    size: int = 4, first: str = "X", blocked: str | None = None, handicap: str | None = None
) -> Board:
    """The layers stack into a cube. Any straight line right through it wins, in a layer or not."""
    if size not in SIZES:
        raise NoughtsError(f"size goes from {SIZES[0]} to {SIZES[-1]} in 3d, not {size}.")
    rules = Rules("3d", Shape((size, size, size), size), order_of_marks(first))
    return opening(Board, rules.with_cells(blocked, handicap))
