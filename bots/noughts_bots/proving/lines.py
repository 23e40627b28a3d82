"""Games of lines: the players take turns to mark any free cell, and the first to fill a line wins.

In these, and only these, a proof may rest on symmetries and on forced blocks.
"""

from collections.abc import Iterator
from operator import itemgetter

from noughts import State, optional


class Symmetries:
    """The symmetries of a board, which is written as a string of 1, 2 or a dot for each cell."""

    def __init__(self, opening: State, symmetries: list[list[str]]) -> None:
        self.cells = [*optional.cells(opening)]
        self.numbers = {cell: number for number, cell in enumerate(self.cells)}
        self.all = symmetries or [self.cells]
        self._pickers = [itemgetter(*(self.numbers[cell] for cell in one)) for one in self.all]

    def board(self, state: State) -> str:
        digits = {state.mark(1): "1", state.mark(2): "2", None: "."}
        return "".join(digits[mark] for mark in optional.cells(state).values())

    def images(self, board: str) -> Iterator[str]:
        """Yield the board as each symmetry rearranges it."""
        return ("".join(pick(board)) for pick in self._pickers)
