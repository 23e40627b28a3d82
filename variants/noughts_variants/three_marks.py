"""Two games in which each player has only three marks, so that positions can repeat."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Self

import noughts
from noughts_variants.board import SOLVED_LEVELS
from noughts_variants.marks import DECIDED, squash
from noughts_variants.shapes import Shape

SHAPE = Shape((3, 3), 3)
LINES = frozenset(map(frozenset, SHAPE.lines))
STEPS = {step for line in SHAPE.lines for a, b in pairwise(line) for step in [(a, b), (b, a)]}
Cells = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ThreeMarks(noughts.State):
    mine: Cells = ()  # the marks of the player to move
    theirs: Cells = ()
    player: int = 1

    can_repeat = True
    layout = SHAPE.layout
    lines = SHAPE.lines
    levels = SOLVED_LEVELS

    @property
    def cells(self) -> dict[str, str | None]:
        marks = dict.fromkeys(self.mine, self.mark(self.player))
        marks |= dict.fromkeys(self.theirs, self.mark(self.opponent))
        return {name: marks.get(name) for name in SHAPE.names}

    @property
    def _free(self) -> list[str]:
        """The empty cells, or none if the last move has made a line."""
        taken = self.mine + self.theirs
        return [] if _is_line(self.theirs) else [name for name in SHAPE.names if name not in taken]

    def _checked(self, move: str) -> str:
        return move if move in self.legal_moves else str(self.parse(str(move)))

    def evaluate(self, player: int) -> float:
        """Return the balance of open lines, as in classic."""
        if self.is_over:
            return DECIDED * self.utility(player)
        lead = _promise(self.mine, self.theirs) - _promise(self.theirs, self.mine)
        return squash(lead if player == self.player else -lead, 30)


class Morris(ThreeMarks):
    """A player's cells are kept sorted, since their order makes no difference."""

    __slots__ = ()

    @property
    def legal_moves(self) -> list[str]:
        free = self._free
        if len(self.mine) < 3:
            return free
        return [f"{start}-{end}" for start in self.mine for end in free if (start, end) in STEPS]

    @property
    def winner(self) -> int | None:
        return None if self.legal_moves else self.opponent

    def play(self, move: str) -> Self:
        start, _, end = self._checked(move).rpartition("-")
        moved = sorted({*self.mine, end} - {start})
        return type(self)(self.theirs, tuple(moved), self.opponent)


class Vanishing(ThreeMarks):
    """A player's cells are kept in the order of their age, the oldest first."""

    __slots__ = ()

    @property
    def legal_moves(self) -> list[str]:
        return self._free

    @property
    def winner(self) -> int | None:
        return self.opponent if _is_line(self.theirs) else None

    def play(self, move: str) -> Self:
        if move in self.mine or move in self.theirs or move not in SHAPE.bits or self.winner:
            move = self._checked(move)
        return type(self)(self.theirs, (*self.mine[-2:], move), 3 - self.player)

    @property
    def cell_shapes(self) -> dict[str, str]:
        full = (cells for cells in (self.mine, self.theirs) if len(cells) == 3)
        return {} if self.winner else {cells[0]: "faint" for cells in full}


@cache
def _is_line(cells: Cells) -> bool:
    return frozenset(cells) in LINES


def _promise(mine: Cells, theirs: Cells) -> int:
    counts = (len(line.intersection(mine)) for line in LINES if line.isdisjoint(theirs))
    return sum((0, 1, 10, 100)[count] for count in counts)


def morris() -> Morris:
    """Place three marks. Then slide one along a line, to an empty cell next to it. A line wins."""
    return Morris()


def vanishing() -> Vanishing:
    """Take turns to mark a cell. Your fourth mark removes your oldest. A line wins."""
    return Vanishing()
