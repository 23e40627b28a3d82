"""The same rules for the compiled searches. A position is the player, the result and the discs."""

from functools import cache
from typing import Any

from noughts.kernels import DRAW, PLAYER, RESULT, Kernels, Row, bit_count, kernel
from noughts_connect_four.game import ConnectFour, grid

DISCS = 2  # player 1's are here, and player 2's next


@cache
def compile_for(rows: int, columns: int) -> tuple[Any, Any]:
    """Return the two kernels. The board's numbers are compiled into them as constants."""
    board = grid(rows, columns)
    top, height, steps = board.top, board.height, board.steps

    @kernel
    def legal(rules: Row, position: Row, out: Row) -> int:
        taken, count = position[DISCS] | position[DISCS + 1], 0
        for column in range(columns):
            if not taken & top << height * column:
                out[count] = column
                count += 1
        return count

    @kernel
    def play(rules: Row, position: Row, move: int) -> int:
        player, taken = position[PLAYER], position[DISCS] | position[DISCS + 1]
        discs = position[DISCS + player - 1] | (taken + (1 << height * move)) & ~taken
        position[DISCS + player - 1], position[PLAYER] = discs, 3 - player
        position[RESULT] = DRAW if bit_count(taken) == rows * columns - 1 else 0
        for step in steps:
            pairs = discs & discs >> step
            if pairs & pairs >> 2 * step:
                position[RESULT] = player
        return 0

    return legal, play


def kernels_for(state: ConnectFour) -> Kernels:
    result, (rows, columns) = state.winner or (DRAW if state.is_over else 0), state.size
    position, mirror = [state.player, result, *state.discs], range(columns)[::-1]
    moves, (legal, play) = list(grid(rows, columns).columns), compile_for(rows, columns)
    # A network knows its game by `moves` and `rules`, so a board of unusual height must say so.
    return Kernels(position, moves, legal, play, rules=[rows] * (rows != 6), symmetries=[mirror])
