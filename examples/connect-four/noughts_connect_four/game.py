"""The rules. A player's discs are bits, column by column, and each column from the bottom up.

Each column has one more bit, which stays empty, so that no line runs on into the next column.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from string import ascii_lowercase
from typing import TYPE_CHECKING

import noughts

if TYPE_CHECKING:
    from noughts.kernels import Kernels

SIDES = range(4, 21)


class Grid:
    """The tables for a board of one size."""

    def __init__(self, rows: int, columns: int) -> None:
        self.columns, self.height = ascii_lowercase[:columns], rows + 1
        self.top = 1 << rows - 1  # of the first column
        # To the next disc of a line: up, across, and along each diagonal.
        self.steps = 1, self.height, self.height - 1, self.height + 1
        self.layout = [[f"{column}{row + 1}" for column in self.columns] for row in range(rows)]
        self.bits = {
            name: self.top >> r << self.height * c
            for r, row in enumerate(self.layout)
            for c, name in enumerate(row)
        }
        self.lines = [
            tuple(self.layout[row + n * down][column + n * across] for n in range(4))
            for row, column in product(range(rows), range(columns))
            for down, across in [(0, 1), (1, 0), (1, 1), (1, -1)]
            if row + 3 * down < rows and 0 <= column + 3 * across < columns
        ]
        self.masks = [sum(self.bits[name] for name in line) for line in self.lines]

    def has_four(self, discs: int) -> bool:
        pairs = [(discs & discs >> step, step) for step in self.steps]
        return any(pair & pair >> 2 * step for pair, step in pairs)

    def promise(self, discs: int, others: int) -> int:
        """Each line that is still open counts for 1, 4, 16… by the discs in it."""
        return sum(1 << 2 * (discs & line).bit_count() for line in self.masks if not others & line)


grid = cache(Grid)


@dataclass(frozen=True)
class ConnectFour(noughts.State):
    discs: tuple[int, int] = (0, 0)  # player 1's, then player 2's
    player: int = 1
    size: tuple[int, int] = (6, 7)  # rows and columns

    @cached_property
    def winner(self) -> int | None:
        return self.opponent if grid(*self.size).has_four(self.discs[self.opponent - 1]) else None

    @property
    def legal_moves(self) -> list[str]:
        board, taken = grid(*self.size), sum(self.discs)
        return [] if self.winner else [c for c in board.columns if not taken & board.bits[f"{c}1"]]

    def play(self, move: str) -> "ConnectFour":
        # Adding a column's lowest bit carries up to its first empty place.
        one, two = self.discs
        disc = ((one | two) + grid(*self.size).bits[f"{move}{self.size[0]}"]) & ~(one | two)
        discs = (one | disc, two) if self.player == 1 else (one, two | disc)
        return ConnectFour(discs, self.opponent, self.size)

    def evaluate(self, player: int) -> float:
        board, mine, theirs = grid(*self.size), self.discs[player - 1], self.discs[2 - player]
        lead = board.promise(mine, theirs) - board.promise(theirs, mine)
        return lead / (abs(lead) + 100)

    @property
    def cells(self) -> dict[str, str | None]:
        (one, two), bits = self.discs, grid(*self.size).bits.items()
        return {name: "X" if one & bit else "O" if two & bit else None for name, bit in bits}

    @property
    def layout(self) -> list[list[str]]:
        return grid(*self.size).layout

    @property
    def lines(self) -> list[tuple[str, ...]]:
        return grid(*self.size).lines

    @property
    def cell_shapes(self) -> dict[str, str]:
        return dict.fromkeys(grid(*self.size).bits, "disc")

    @property
    def levels(self) -> dict[str, str]:
        return {"easy": "rule-based", "medium": "stacker", "hard": "alpha-beta:seconds=1,order"}

    @property
    def has_kernels(self) -> bool:
        rows, columns = self.size
        return (rows + 1) * columns <= 64  # the bits in a kernel's integer

    def kernels(self) -> "Kernels":
        from noughts_connect_four.compiled import kernels_for  # numba is slow to import

        return kernels_for(self)


def connect_four(rows: int = 6, columns: int = 7) -> ConnectFour:
    """Drop a disc into a column. Four in a line, across, down or diagonally, wins."""
    if rows not in SIDES or columns not in SIDES:
        raise noughts.NoughtsError("rows and columns each go from 4 to 20.")
    return ConnectFour(size=(rows, columns))
