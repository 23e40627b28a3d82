"""What a network is told of a position of `ultimate`: its marks, and what they threaten."""

from typing import Any

import numpy

from noughts.kernels import PLAYER, Row, bit_count, compiled, kernel, lowest_bit
from noughts_variants import ultimate_tables
from noughts_variants.ultimate_bits import (
    ANYWHERE,
    BOARDS,
    CLOSED,
    FINISHERS,
    GRIDS,
    HAS_LINE,
    TARGET,
    WON,
    free_cells,
    open_boards,
)
from noughts_variants.ultimate_tables import FULL

OPEN_LINES = numpy.array(  # the lines that none of these cells blocks, a bit each
    [
        sum(1 << n for n, line in enumerate(ultimate_tables.SMALL.masks) if not line & grid)
        for grid in GRIDS
    ]
)
TERNARY = numpy.array([int(f"{grid:b}", 3) for grid in GRIDS], dtype=numpy.int16)
MY_TAKE, THEIR_TAKE, MY_BOARD, THEIR_BOARD, DRAWN = range(59, 64)  # bits of a board's inputs


def _board_inputs() -> Any:
    """Return the inputs of every 3×3 grid, indexed by the grid's number in base 3.

    An open grid's inputs are each player's marks, their winning cells, and how many marks they
    still need. A closed grid's input is its result.
    """
    digits = numpy.arange(3**9)[:, None] // 3 ** numpy.arange(9) % 3
    mine, theirs = ((digits == n) @ (1 << numpy.arange(9)) for n in (1, 2))
    free, lines = FULL & ~(mine | theirs), digits[:, numpy.array(ultimate_tables.TRIPLES)]
    takers = [FINISHERS[marks] & free for marks in (mine, theirs)]
    needs = [  # 1, 2 or 3 marks, or 4 where no line is open
        numpy.where((lines == 3 - n).any(2), 4, (lines == 0).sum(2)).min(1).clip(1) for n in (1, 2)
    ]
    bits = mine | theirs << 9 | takers[0] << 18 | takers[1] << 27
    bits |= 1 << 36 + 4 * (needs[0] - 1) + needs[1] - 1
    bits |= (takers[0] > 0) * (1 << MY_TAKE) | (takers[1] > 0) * (1 << THEIR_TAKE)
    closed = [HAS_LINE[mine] == 1, HAS_LINE[theirs] == 1, free == 0]
    return numpy.select(closed, [1 << MY_BOARD, 1 << THEIR_BOARD, -(1 << DRAWN)], bits)


# A pattern is an open grid, or the result of a closed one.
PATTERNS, _INDEXES = numpy.unique(_board_inputs(), return_inverse=True)
PATTERN_OF_GRID = _INDEXES.astype(numpy.int16)
TAKES = (PATTERNS >> MY_TAKE & 1 | (PATTERNS >> THEIR_TAKE & 1) << 16).astype(numpy.int32)


@compiled
def _choices(position: Row, patterns: Row, mine: int, theirs: int, fatal: int) -> int:
    """Describe the cells that the mover can choose: what they take, and where they lead.

    A cell has the same bits in every board, so what the network learns of one holds for all.
    """
    boards, closed, cells, bits = open_boards(position), position[CLOSED], 0, 0
    while boards:
        board, boards = lowest_bit(boards), boards & boards - 1
        cells |= free_cells(position[BOARDS + board])
        bits |= PATTERNS[numpy.uint64(patterns[board])]
    takes, blocks = bits >> 18 & FULL, bits >> 27 & FULL
    safe = cells & ~(closed | theirs)
    playable = cells & ~(fatal | closed) if fatal else cells  # the others lose at once
    return (
        takes
        | blocks << 9
        | (cells & closed) << 18
        | (cells & theirs) << 27
        | (cells & mine) << 36
        | 1 << 45 + min(bit_count(playable), 5)
        | (takes & playable != 0) << 51
        | (takes & safe != 0) << 52
        | (blocks & safe != 0) << 53
        | (position[TARGET] == ANYWHERE) << 54 + min(bit_count(safe), 4)
    )


@kernel
def inputs(rules: Row, position: Row, out: Row) -> int:
    """Write each board's pattern, then the big board and the next move, from the mover's side."""
    shift, takes = 16 * (position[PLAYER] - 1), 0
    for board in range(9):
        grid = position[BOARDS + board]
        number = TERNARY[grid >> shift & FULL] + 2 * TERNARY[grid >> (shift ^ 16) & FULL]
        out[board] = pattern = PATTERN_OF_GRID[numpy.uint64(number)]
        takes |= TAKES[numpy.uint64(pattern)] << board
    mine, theirs = takes & FULL, takes >> 16  # the boards that each player could take in one move

    closed, won, lost = (
        position[CLOSED],
        position[WON] >> shift & FULL,
        position[WON] >> (shift ^ 16) & FULL,
    )
    winners, losers = FINISHERS[won] & ~closed, FINISHERS[lost] & ~closed
    out[9] = (
        winners
        | losers << 9
        | (winners & mine) << 18
        | (losers & theirs) << 27
        | OPEN_LINES[closed & ~won & FULL] << 36
        | OPEN_LINES[closed & ~lost & FULL] << 44
    )

    target, allowed = position[TARGET], open_boards(position)
    sends = 0 if target == ANYWHERE else free_cells(position[BOARDS + target])
    safe = sends & ~(closed | theirs)  # the opponent can then neither take a board nor choose one
    out[10] = (
        1 << target
        | (mine & allowed) << 10
        | (theirs & allowed) << 19
        | safe << 28
        | 1 << 37 + min(bit_count(safe), 4)
        | (winners & mine & allowed != 0) << 42
        | (losers & theirs != 0) << 43 + (target == ANYWHERE)
    )
    out[11] = _choices(position, out, mine, theirs, losers & theirs)
    return 12
