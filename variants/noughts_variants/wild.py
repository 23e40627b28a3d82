"""The wild variants, in which either player places either mark."""

import re
from typing import Self

from noughts import IllegalMove
from noughts_variants.board import Board, opening
from noughts_variants.marks import DECIDED, squash
from noughts_variants.rules import Rules
from noughts_variants.shapes import flat


class Wild(Board):
    __slots__ = ("_ends",)

    _ends: tuple[int, int]  # the cells in which an X would complete a line, and an O

    @classmethod
    def holding(cls, rules: Rules, x: int = 0, o: int = 0) -> Self:
        board = super().holding(rules, x, o)
        board._ends = _ends(x, rules.shape.masks), _ends(o, rules.shape.masks)
        return board

    def _place(self, move: str) -> Self:
        after = super()._place(move)
        _, lines, mark = self._tables.moves[move]
        x, o = self._ends
        after._ends = (
            (x | _ends(after._x, lines), o) if mark == "X" else (x, o | _ends(after._o, lines))
        )
        return after

    def evaluate(self, player: int) -> float:
        """Estimate by whose turn it is when a line lacks one mark, since nobody owns a line."""
        if self.is_over:
            return DECIDED * self.utility(player)
        taken = self._x | self._o
        x_ends, o_ends = (ends & ~taken for ends in self._ends)
        if not self._tables.rules.misere:
            value = 0.99 if x_ends | o_ends else 0.0
        else:
            # A cell that completes a line with either mark is left for whoever runs out of others.
            deadly = (x_ends & o_ends).bit_count()
            spare = len(self._moves) // 2 - deadly
            pressure = 10 * deadly + (x_ends ^ o_ends).bit_count()
            parity = spare if deadly else spare + 1
            value = -0.99 if not spare else squash(pressure if parity % 2 else -pressure, 10)
        return value if player == self.player else -value

    def parse(self, text: str) -> str:
        squeezed = re.sub(r"\s", "", text).lower()
        if squeezed + "=X" in self._moves:
            raise IllegalMove(f"Say which mark goes in {squeezed}: {squeezed}=X or {squeezed}=O.")
        cell, equals, mark = squeezed.partition("=")
        if not equals and squeezed.endswith(("x", "o")):
            cell, mark = squeezed[:-1], squeezed[-1]
        move = f"{cell}={mark.upper().replace('0', 'O')}"
        if move in self._moves:
            return move
        if cell + "=X" in self._moves:
            raise IllegalMove(f"{mark[:40]!r} is not a mark. Play {cell}=X or {cell}=O.")
        return self._refuse(text, cell)


def _ends(marks: int, lines: tuple[int, ...]) -> int:
    """Return the cells in which one more mark would complete a line."""
    ends = 0
    for line in lines:
        if (line & ~marks).bit_count() == 1:
            ends |= line & ~marks
    return ends


def wild(
    size: int = 3,
    rows: int | None = None,
    columns: int | None = None,
    line: int | None = None,
    blocked: str | None = None,
    handicap: str | None = None,
) -> Board:
    """On your turn place an X or an O, as you like. Whoever completes a line of one mark wins."""
    rules = Rules("wild", flat(size, rows, columns, line), order="")
    return opening(Wild, rules.with_cells(blocked, handicap))


def wild_misere(
    size: int = 3,
    rows: int | None = None,
    columns: int | None = None,
    line: int | None = None,
    blocked: str | None = None,
    handicap: str | None = None,
) -> Board:
    """On your turn place an X or an O, as you like. Whoever completes a line of one mark loses."""
    rules = Rules("wild-misere", flat(size, rows, columns, line), order="", misere=True)
    return opening(Wild, rules.with_cells(blocked, handicap))
