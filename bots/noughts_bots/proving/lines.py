"""Games of lines: the players take turns to mark any free cell, and the first to fill a line wins.

In these, and only these, a proof may rest on symmetries and on forced blocks.
"""

from collections.abc import Iterator
from operator import itemgetter
from random import Random

from noughts import State, optional

SAMPLES = 200  # random games


def is_game_of_lines(opening: State) -> bool:
    """Whether random games all keep to those rules."""
    rng, lines = Random(0), [set(line) for line in optional.lines(opening)]
    marks = opening.mark(1), opening.mark(2)
    if not (lines and all(marks)) or marks[0] == marks[1]:
        return False
    through = {cell: [line for line in lines if cell in line] for cell in optional.cells(opening)}
    for _ in range(SAMPLES):
        state, cells = opening, optional.cells(opening)
        held = {mark: {cell for cell in cells if cells[cell] == mark} for mark in (*marks, None)}
        while held[None] and not state.winner:
            moves, mover = {state.notation(move): move for move in state.legal_moves}, state.player
            if moves.keys() != held[None]:
                return False
            state = state.play(moves[cell := rng.choice([*moves])])
            held[None].remove(cell)
            (own := held[marks[mover - 1]]).add(cell)
            winner = mover if any(line <= own for line in through[cell]) else None
            if state.winner != winner or (state.player == mover and not state.is_over):
                return False
    return True


class Symmetries:
    """A board is a string here, with 1, 2 or a dot for each cell."""

    def __init__(self, opening: State, symmetries: list[list[str]]) -> None:
        self.cells = [*optional.cells(opening)]
        self.numbers = {cell: number for number, cell in enumerate(self.cells)}
        self.all = symmetries or [self.cells]
        self._pickers = [itemgetter(*(self.numbers[cell] for cell in one)) for one in self.all]

    def board(self, state: State) -> str:
        digits = {state.mark(1): "1", state.mark(2): "2", None: "."}
        return "".join(digits[mark] for mark in optional.cells(state).values())

    def images(self, board: str) -> Iterator[str]:
        """One for each symmetry. Its nth cell holds what the board has in that symmetry's nth."""
        return ("".join(pick(board)) for pick in self._pickers)
