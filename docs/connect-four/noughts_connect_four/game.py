from dataclasses import dataclass
from functools import cached_property
from itertools import product

import noughts

COLUMNS, ROWS = "abcdefg", 6
LAYOUT = tuple(tuple(f"{column}{row + 1}" for column in COLUMNS) for row in range(ROWS))
LINES = tuple(
    tuple(LAYOUT[row + n * down][column + n * across] for n in range(4))
    for row, column in product(range(ROWS), range(len(COLUMNS)))
    for down, across in [(0, 1), (1, 0), (1, 1), (1, -1)]
    if row + 3 * down < ROWS and 0 <= column + 3 * across < len(COLUMNS)
)


def has_four(discs: int) -> bool:
    """Each column is seven bits from the bottom up; the seventh stays empty, to end a line."""
    pairs = [(discs & discs >> step, step) for step in (1, 6, 7, 8)]
    return any(pair & pair >> 2 * step for pair, step in pairs)


@dataclass(frozen=True)
class ConnectFour(noughts.State):
    discs: tuple[int, int] = (0, 0)  # each player's, as bits
    player: int = 1
    layout = LAYOUT
    lines = LINES

    @cached_property
    def winner(self) -> int | None:
        return self.opponent if has_four(self.discs[self.opponent - 1]) else None

    @property
    def legal_moves(self) -> list[str]:
        taken = sum(self.discs)
        return [] if self.winner else [c for n, c in enumerate(COLUMNS) if not taken >> 7 * n & 32]

    def play(self, move: str) -> "ConnectFour":
        # Adding a column's lowest bit carries up to its first empty place.
        disc = (sum(self.discs) + (1 << 7 * COLUMNS.index(move))) & ~sum(self.discs)
        one, two = self.discs
        return ConnectFour(
            (one | disc, two) if self.player == 1 else (one, two | disc), self.opponent
        )

    @property
    def cells(self) -> dict[str, str | None]:
        one, two = self.discs
        bits = {
            name: 1 << 7 * c + ROWS - 1 - r
            for r, row in enumerate(LAYOUT)
            for c, name in enumerate(row)
        }
        return {
            name: "X" if one & bit else "O" if two & bit else None for name, bit in bits.items()
        }

    def kernels(self):
        from noughts_connect_four.compiled import kernels_for  # numba is slow to import

        return kernels_for(self)


def connect_four() -> ConnectFour:
    """Drop a disc into a column. Four in a line, across, down or diagonally, wins."""
    return ConnectFour()
