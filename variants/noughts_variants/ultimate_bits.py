"""How the compiled rules of `ultimate` store a position.

A 3×3 grid is nine bits for each player. Player 1's start at bit 0, and player 2's at bit 16.
"""

import numpy

from noughts.kernels import Row, compiled
from noughts_variants import ultimate_tables
from noughts_variants.ultimate_tables import FULL

TARGET, CLOSED, WON, BOARDS = 2, 3, 4, 5
ANYWHERE = 9

GRIDS = range(FULL + 1)
HAS_LINE = numpy.array(ultimate_tables.HAS_LINE, dtype=numpy.uint8)
FINISHERS = numpy.array(  # the cells that would complete a line
    [
        sum(1 << n for n in range(9) if ultimate_tables.HAS_LINE[grid | 1 << n]) & ~grid
        for grid in GRIDS
    ],
    dtype=numpy.int16,
)


@compiled
def free_cells(grid: int) -> int:
    return ~(grid | grid >> 16) & FULL


@compiled
def open_boards(position: Row) -> int:
    return FULL & ~position[CLOSED] if position[TARGET] == ANYWHERE else 1 << position[TARGET]
