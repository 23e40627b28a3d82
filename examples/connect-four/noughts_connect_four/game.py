"""The rules. A player's discs are bits: each column has seven, from the bottom up.

The seventh always stays empty, so that no line runs on into the next column.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING

import noughts

if TYPE_CHECKING:
    from noughts.kernels import Kernels

COLUMNS, ROWS = "abcdefg", 6
TOP = 1 << ROWS - 1  # of the first column
STEPS = (1, 7, 6, 8)  # to the next disc of a line: up, across, and along each diagonal
LAYOUT = tuple(tuple(f"{column}{row + 1}" for column in COLUMNS) for row in range(ROWS))
BITS = {name: TOP >> r << 7 * c for r, row in enumerate(LAYOUT) for c, name in enumerate(row)}
LINES = tuple(
    tuple(LAYOUT[row + n * down][column + n * across] for n in range(4))
    for row, column in product(range(ROWS), range(len(COLUMNS)))
    for down, across in [(0, 1), (1, 0), (1, 1), (1, -1)]
    if row + 3 * down < ROWS and 0 <= column + 3 * across < len(COLUMNS)
)
MASKS = [sum(BITS[name] for name in line) for line in LINES]


def has_four(discs: int) -> bool:
    pairs = [(discs & discs >> step, step) for step in STEPS]
    return any(pair & pair >> 2 * step for pair, step in pairs)


def promise(discs: int, others: int) -> int:
    """Each line that is still open counts for 1, 4, 16… by the discs in it."""
    return sum(1 << 2 * (discs & line).bit_count() for line in MASKS if not others & line)


@dataclass(frozen=True)
class ConnectFour(noughts.State):
    discs: tuple[int, int] = (0, 0)  # player 1's, then player 2's
    player: int = 1
    layout = LAYOUT
    lines = LINES
    cell_shapes = dict.fromkeys(BITS, "disc")

    @cached_property
    def winner(self) -> int | None:
        return self.opponent if has_four(self.discs[self.opponent - 1]) else None

    @property
    def legal_moves(self) -> list[str]:
        taken = sum(self.discs)
        return [] if self.winner else [c for c in COLUMNS if not taken & BITS[f"{c}1"]]

    def play(self, move: str) -> "ConnectFour":
        # Adding a column's lowest bit carries up to its first empty place.
        one, two = self.discs
        disc = ((one | two) + BITS[f"{move}{ROWS}"]) & ~(one | two)
        discs = (one | disc, two) if self.player == 1 else (one, two | disc)
        return ConnectFour(discs, self.opponent)

    def evaluate(self, player: int) -> float:
        mine, theirs = self.discs[player - 1], self.discs[2 - player]
        lead = promise(mine, theirs) - promise(theirs, mine)
        return lead / (abs(lead) + 100)

    @property
    def cells(self) -> dict[str, str | None]:
        one, two = self.discs
        return {
            name: "X" if one & bit else "O" if two & bit else None for name, bit in BITS.items()
        }

    @property
    def levels(self) -> dict[str, str]:
        return {"easy": "rule-based", "medium": "stacker", "hard": "alpha-beta:seconds=1,order"}

    def kernels(self) -> "Kernels":
        from noughts_connect_four.compiled import kernels_for  # numba is slow to import

        return kernels_for(self)


def connect_four() -> ConnectFour:
    """Drop a disc into a column. Four in a line, across, down or diagonally, wins."""
    return ConnectFour()
