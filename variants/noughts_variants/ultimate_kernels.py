"""Compiled rules for `ultimate`, on the bits of `ultimate_bits`. A move is 9 × board + cell."""

from typing import Any

import numpy

from noughts.kernels import (
    DRAW,
    PLAYER,
    RESULT,
    Kernels,
    Row,
    below,
    bit_count,
    compiled,
    kernel,
    lowest_bit,
    offset,
)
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
from noughts_variants.ultimate_inputs import PATTERNS, inputs
from noughts_variants.ultimate_tables import FULL

SEVENS = sum(1 << 7 * board for board in range(9))
MOVES = [name for board in ultimate_tables.NAMES for name in board]
SYMMETRIES = [  # the boards and the cells of each turn alike
    [9 * board + cell for board in turned for cell in turned]
    for turned in ultimate_tables.SMALL.symmetries
]

NTH_BIT = numpy.array(
    [([n for n in range(9) if grid >> n & 1] + [0] * 16)[:16] for grid in GRIDS], dtype=numpy.uint8
).ravel()


def kernels_for(
    ones: int, twos: int, big: tuple[int, int, int], head: list[int], tiebreak: bool
) -> Kernels:
    """Return a position's kernels. `head` is the player, the result and the board to play in."""
    boards = [ones >> 9 * n & FULL | (twos >> 9 * n & FULL) << 16 for n in range(9)]
    position = [*head, big[0] | big[1] | big[2], big[0] | big[1] << 16, *boards]
    return Kernels(
        position,
        MOVES,
        legal,
        play,
        [tiebreak],
        rollout,
        playout,
        candidates,
        None,
        inputs,
        SYMMETRIES,
        areas=9,
        patterns=PATTERNS,
        earlier_inputs=11,
    )


@compiled
def _result_with_no_line(rules: Row, won: int) -> int:
    lead = rules[0] * (bit_count(won & FULL) - bit_count(won >> 16))
    return 1 if lead > 0 else 2 if lead < 0 else DRAW


@compiled
def _place(rules: Row, position: Row, shift: int, board: int, cell: int) -> int:
    """Mark a cell, and return the result. It leaves the player and the target to the caller."""
    grid = position[BOARDS + board] | 1 << shift + cell
    position[BOARDS + board] = grid
    if HAS_LINE[grid >> shift & FULL]:
        position[WON] |= 1 << shift + board
        if HAS_LINE[position[WON] >> shift & FULL]:
            return 1 + (shift >> 4)
    elif free_cells(grid):
        return 0
    position[CLOSED] |= 1 << board
    return _result_with_no_line(rules, position[WON]) if position[CLOSED] == FULL else 0


@compiled
def _any_board(position: Row, rng: Row) -> Any:
    """Return a random open board, weighted by its number of free cells."""
    while True:
        pick = below(rng, 16 * bit_count(FULL & ~position[CLOSED]))
        board = NTH_BIT[16 * (FULL & ~position[CLOSED]) + (pick >> 4)]
        if below(rng, 9) < bit_count(free_cells(position[BOARDS + board])):
            return numpy.int64(board)


@compiled
def _any_cell(cells: int, rng: Row) -> Any:
    return numpy.int64(NTH_BIT[(16 * cells + below(rng, bit_count(cells))) & 8191])


@compiled
def _takers(position: Row, shift: int, board: int) -> Any:
    """Return the cells with which a player would win a board."""
    grid = position[BOARDS + board]
    return FINISHERS[grid >> shift & FULL] & free_cells(grid)


@compiled
def _winnable(position: Row, shift: int) -> int:
    """Return the open boards that a player could win with one move."""
    boards = 0
    for board in range(9):
        boards |= (_takers(position, shift, board) != 0) << board
    return boards & ~position[CLOSED]


@kernel
def legal(rules: Row, position: Row, out: Row) -> int:
    boards, count = open_boards(position), 0
    while boards:
        board, boards = lowest_bit(boards), boards & boards - 1
        cells = free_cells(position[BOARDS + board])
        for cell in range(9):  # always nine, since the end of a loop that varies is mispredicted
            out[count] = 9 * board + cell
            count += cells >> cell & 1
    return count


@kernel
def play(rules: Row, position: Row, move: int) -> int:
    board = move * 57 >> 9  # which is move // 9, for moves below 81
    cell = move - 9 * board
    position[RESULT] = _place(rules, position, 16 * (position[PLAYER] - 1), board, cell)
    position[PLAYER] = 3 - position[PLAYER]
    position[TARGET] = ANYWHERE if position[CLOSED] >> cell & 1 else cell
    return 0


@compiled
def _weighted_board(counts: int, rng: Row) -> Any:
    """Return a random board, weighted by `counts`, which has seven bits for each board."""
    totals: Any = numpy.int64(numpy.uint64(counts) * numpy.uint64(SEVENS))
    pick, board = below(rng, totals >> 56 & 127), 0
    for earlier in range(8):
        board += totals >> 7 * earlier & 127 <= pick
    return board


@kernel
def rollout(rules: Row, position: Row, rng: Row) -> int:
    """Play at random. Each board's next cell is drawn in advance, which keeps the CPU busy."""
    shift, board, ahead = 16 * (position[PLAYER] - 1), position[TARGET], offset(rng, 1)
    closed, won, counts = position[CLOSED] | 1 << ANYWHERE, position[WON], 0
    for one in range(9):
        free = free_cells(position[BOARDS + one])
        ahead[one] = _any_cell(free, rng)
        counts |= bit_count(free) * (~closed >> one & 1) << 7 * one
    while counts:
        if closed >> board & 1:
            board = _weighted_board(counts, rng)
        cell = ahead[board]
        grid = position[BOARDS + board] = position[BOARDS + board] | 1 << shift + cell
        free = free_cells(grid)
        is_taken: Any = numpy.int64(HAS_LINE[grid >> shift & FULL])
        ahead[board] = _any_cell(free, rng)
        won |= is_taken << shift + board
        if HAS_LINE[won >> shift & FULL]:
            return 1 + (shift >> 4)
        closed |= (is_taken | (free == 0)) << board
        counts -= 1 + is_taken * bit_count(free) << 7 * board
        shift, board = shift ^ 16, cell
    return _result_with_no_line(rules, won)


@kernel
def playout(rules: Row, position: Row, rng: Row) -> int:
    """Win the game, and try not to hand over a win, a free move or, now and then, a board.

    Only a free move is spent on taking a board: playouts that always take one lose their matches.
    """
    shift, board = 16 * (position[PLAYER] - 1), position[TARGET]
    mine, theirs = _winnable(position, shift), _winnable(position, shift ^ 16)
    while True:
        closed = position[CLOSED]
        is_free = (closed | 1 << ANYWHERE) >> board & 1
        allowed = FULL if is_free else 1 << board
        if FINISHERS[position[WON] >> shift & FULL] & mine & allowed:
            return 1 + (shift >> 4)
        if is_free:
            board = _any_cell(mine, rng) if mine else _any_board(position, rng)
        fatal = FINISHERS[position[WON] >> (shift ^ 16) & FULL] & theirs
        cells = free_cells(position[BOARDS + board])
        cells = cells & ~(fatal | closed * (fatal != 0)) or cells
        if is_free:
            cells = cells & _takers(position, shift, board) or cells
        cells = cells & ~closed or cells
        if not below(rng, 4):
            cells = cells & ~theirs or cells
        cell = _any_cell(cells, rng)
        result = _place(rules, position, shift, board, cell)
        if result:
            return result
        live, others = ~position[CLOSED], ~(1 << board)
        next_mine = (theirs & others | (_takers(position, shift ^ 16, board) != 0) << board) & live
        theirs = (mine & others | (_takers(position, shift, board) != 0) << board) & live
        shift, board, mine = shift ^ 16, cell, next_mine


@kernel
def candidates(rules: Row, position: Row, out: Row) -> int:
    """List only a winning move if there is one. Otherwise list the likeliest moves first."""
    shift, boards, count = 16 * (position[PLAYER] - 1), open_boards(position), 0
    closed, theirs = position[CLOSED], _winnable(position, shift ^ 16)
    fatal = FINISHERS[position[WON] >> (shift ^ 16) & FULL] & theirs
    while boards:
        board, boards = lowest_bit(boards), boards & boards - 1
        cells, takers = free_cells(position[BOARDS + board]), _takers(position, shift, board)
        if takers and FINISHERS[position[WON] >> shift & FULL] >> board & 1:
            out[0] = 9 * board + lowest_bit(takers)
            return 1
        elsewhere = fatal & ~(1 << board)  # a win for them that this move cannot spoil
        losing = elsewhere | closed * (elsewhere != 0)
        while cells:
            cell, cells = lowest_bit(cells), cells & cells - 1
            worth = (
                8 + 4 * (takers >> cell & 1) - 3 * (closed >> cell & 1) - 2 * (theirs >> cell & 1)
            )
            ranked, at = (0 if losing >> cell & 1 else worth) << 7 | 9 * board + cell, count
            while at and out[at - 1] < ranked:
                out[at], at = out[at - 1], at - 1
            out[at], count = ranked, count + 1
    while count > 1 and out[count - 1] < 128:
        count -= 1
    for index in range(count):
        out[index] &= 127
    return count
