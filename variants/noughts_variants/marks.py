"""What the built-in variants share: cells that hold X or O, and moves that name them."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, NoReturn, Self

import noughts
from noughts import IllegalMove, NoughtsError

DECIDED = 0.999  # what `evaluate` gives a game that is won


class Marked(noughts.State):
    """A state in which a move is the name of a cell."""

    __slots__ = ("_cells",)

    _cells: dict[str, str | None]
    chances: Mapping[str, float] = {}  # quicker than the default, and MCTS asks at every node
    has_chance = False

    @property
    def cells(self) -> dict[str, str | None]:
        """Return each cell's mark. This is cached, since an evaluation may read it in a loop."""
        if not hasattr(self, "_cells"):
            self._cells = self._read_cells()
        return self._cells.copy()

    if TYPE_CHECKING:

        def _read_cells(self) -> dict[str, str | None]: ...

        @property
        def origin(self) -> tuple[str, str]: ...

    def parse(self, text: str) -> str:
        move = re.sub(r"\s", "", text).lower()
        return move if move in self.legal_moves else self._refuse(text, move)

    def _refuse(self, text: str, cell: str) -> NoReturn:
        """Raise the error that says why a cell cannot be played."""
        if self.is_over:
            super().parse(text)
        free = list(dict.fromkeys(move.partition("=")[0] for move in self.legal_moves))
        more = f" and {len(free) - 30} more" if len(free) > 30 else ""
        if cell not in self.cells:
            first, *_, last = self.cells
            fault = f"{text[:40]!r} is not a cell: they go from {first} to {last}"
        elif self.cells[cell] == noughts.optional.BLOCKED:
            fault = f"{cell} is blocked"
        elif self.cells[cell]:
            fault = f"{cell} is taken by {self.cells[cell]}"
        else:
            fault = f"{cell} is not in a board where you may play"
        raise IllegalMove(f"{fault}. Free cells: {' '.join(free[:30])}{more}.")

    @property
    def _result(self) -> int:
        """Return the result as kernels store it: 0 while playing, the winner, or 3 for a draw."""
        return self.winner or 3 * self.is_over

    def __repr__(self) -> str:
        spec, board = self.origin
        return f"noughts.position({spec!r}, board={board!r})"

    # A state never changes, so it can stand for its own copy.
    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


def order_of_marks(first: str) -> str:
    """Return player 1's mark, then player 2's."""
    if first.upper() not in ("X", "O", "0"):
        raise NoughtsError(f"first is the mark that opens the game, X or O, not {first!r}.")
    return "XO" if first.upper() == "X" else "OX"


def squash(total: float, scale: float) -> float:
    """Map a sum to between -0.99 and 0.99. A sum equal to `scale` gives about a half."""
    return 0.99 * total / (abs(total) + scale)
