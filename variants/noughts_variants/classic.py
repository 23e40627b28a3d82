"""Tic-tac-toe on any rectangle, and its misère form."""

from noughts_variants.board import Board, opening
from noughts_variants.marks import order_of_marks
from noughts_variants.rules import Rules
from noughts_variants.shapes import flat


def classic(
    size: int = 3,
    rows: int | None = None,
    columns: int | None = None,
    line: int | None = None,
    first: str = "X",
    blocked: str | None = None,
    handicap: str | None = None,
) -> Board:
    """Take turns to mark a cell. The first to complete a line across, down or diagonally wins."""
    rules = Rules("classic", flat(size, rows, columns, line), order_of_marks(first))
    return opening(Board, rules.with_cells(blocked, handicap))


def misere(
    size: int = 3,
    rows: int | None = None,
    columns: int | None = None,
    line: int | None = None,
    first: str = "X",
    blocked: str | None = None,
    handicap: str | None = None,
) -> Board:
    """Take turns to mark a cell. Whoever completes a line of their own marks loses."""
    rules = Rules("misere", flat(size, rows, columns, line), order_of_marks(first), misere=True)
    return opening(Board, rules.with_cells(blocked, handicap))
