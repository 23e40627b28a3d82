"""The rules. A set of cells is an int, with a bit for each cell in reading order."""

from dataclasses import dataclass
from functools import cache, cached_property
from string import ascii_lowercase
from typing import TYPE_CHECKING

import noughts

if TYPE_CHECKING:
    from noughts.kernels import Kernels

SIZES = range(4, 21, 2)


class Grid:
    """The tables for a board of one size."""

    def __init__(self, size: int) -> None:
        self.layout = [[f"{c}{r + 1}" for c in ascii_lowercase[:size]] for r in range(size)]
        self.names = [name for row in self.layout for name in row]
        self.bits = {name: 1 << number for number, name in enumerate(self.names)}
        self.all = (1 << size * size) - 1
        self.corners = sum(self.bits[self.layout[r][c]] for r in (0, -1) for c in (0, -1))
        left, right = (sum(self.bits[row[c]] for row in self.layout) for c in (0, -1))
        # For each direction: a shift of the bits, and the cells from which it stays on the board.
        starts = {1: ~right, size - 1: ~left, size: -1, size + 1: ~right}
        self.steps = [(step, ok & self.all >> step) for step, ok in starts.items()]
        self.steps += [(-step, ok << step) for step, ok in self.steps]

    def runs(self, start: int, theirs: int) -> list[tuple[int, int]]:
        """Return for each direction the opposing discs next to `start`, and the cells beyond."""
        found = []
        for step, ok in self.steps:
            run, beyond, front = 0, 0, start
            while front:
                front = (front & ok) << step if step > 0 else (front & ok) >> -step
                beyond |= front & ~theirs if run else 0
                run |= (front := front & theirs)
            found.append((run, beyond))
        return found

    def moves(self, mine: int, theirs: int) -> int:
        ends = 0
        for _, beyond in self.runs(mine, theirs):
            ends |= beyond
        return ends & ~mine


grid = cache(Grid)


@dataclass(frozen=True)
class Othello(noughts.State):
    size: int
    mine: int  # the discs of the player to move
    theirs: int
    player: int = 1

    has_score = True
    side_names = ("Black", "White")
    side_colours = ("black", "white")

    @cached_property
    def _moves(self) -> tuple[str, ...]:
        board = grid(self.size)
        if cells := board.moves(self.mine, self.theirs):
            return tuple(name for name, bit in board.bits.items() if cells & bit)
        return ("pass",) if board.moves(self.theirs, self.mine) else ()

    @property
    def legal_moves(self) -> list[str]:
        return list(self._moves)

    def play(self, move: str) -> "Othello":
        board, mine = grid(self.size), self.mine
        if move != "pass":
            runs = board.runs(board.bits[move], self.theirs)
            mine |= board.bits[move] | sum(run for run, beyond in runs if beyond & mine)
        return Othello(self.size, self.theirs & ~mine, mine, self.opponent)

    @property
    def discs(self) -> tuple[int, int]:
        """Black's discs, then White's."""
        return (self.mine, self.theirs) if self.player == 1 else (self.theirs, self.mine)

    @property
    def points(self) -> list[int]:
        return [discs.bit_count() for discs in self.discs]

    def utility(self, player: int) -> int:
        lead = self.mine.bit_count() - self.theirs.bit_count()
        return lead if player == self.player else -lead

    @property
    def winner(self) -> int | None:
        lead = 0 if self._moves else self.utility(1)
        return None if lead == 0 else 1 if lead > 0 else 2

    def evaluate(self, player: int) -> float:
        """Estimate the final lead in discs, from each side's corners and choice of moves."""
        board = grid(self.size)

        def worth(mine: int, theirs: int) -> float:
            return (
                4 * (mine & board.corners).bit_count() + board.moves(mine, theirs).bit_count() / 2
            )

        lead = worth(self.mine, self.theirs) - worth(self.theirs, self.mine)
        return lead if player == self.player else -lead

    @property
    def layout(self) -> list[list[str]]:
        return grid(self.size).layout

    @property
    def cells(self) -> dict[str, str | None]:
        (black, white), bits = self.discs, grid(self.size).bits.items()
        return {name: "X" if black & bit else "O" if white & bit else None for name, bit in bits}

    @property
    def levels(self) -> dict[str, str]:
        return {"medium": "alpha-beta:depth=2", "hard": "alpha-beta:seconds=1,order"}

    @property
    def has_kernels(self) -> bool:
        return self.size <= 8  # a kernel's integers have 64 bits

    def kernels(self) -> "Kernels":
        from noughts_othello.compiled import kernels_for  # numba is slow to import

        return kernels_for(self)


def othello(size: int = 8) -> Othello:
    """Place a disc so that it encloses a run of the other colour, which flips. Most discs wins."""
    if size not in SIZES:
        raise noughts.NoughtsError(f"size is an even number from 4 to 20, not {size}.")
    upper = (size // 2 - 1) * (size + 1)  # the top left one of the four central cells
    return Othello(size, (2 | 1 << size) << upper, (1 | 2 << size) << upper)
