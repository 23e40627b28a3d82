"""The same rules for the compiled searches. A position is the player, the result and the discs."""

from noughts.kernels import DRAW, PLAYER, RESULT, Kernels, Row, bit_count, kernel
from noughts_connect_four.game import COLUMNS, STEPS, TOP, ConnectFour

DISCS = 2  # player 1's are here, and player 2's next


@kernel
def legal(rules: Row, position: Row, out: Row) -> int:
    taken, count = position[DISCS] | position[DISCS + 1], 0
    for column in range(7):
        if not taken & TOP << 7 * column:
            out[count] = column
            count += 1
    return count


@kernel
def play(rules: Row, position: Row, move: int) -> int:
    player, taken = position[PLAYER], position[DISCS] | position[DISCS + 1]
    discs = position[DISCS + player - 1] | (taken + (1 << 7 * move)) & ~taken
    position[DISCS + player - 1], position[PLAYER] = discs, 3 - player
    position[RESULT] = DRAW if bit_count(taken) == 41 else 0
    for step in STEPS:
        pairs = discs & discs >> step
        if pairs & pairs >> 2 * step:
            position[RESULT] = player
    return 0


def kernels_for(state: ConnectFour) -> Kernels:
    result = state.winner or (DRAW if state.is_over else 0)
    position, mirror = [state.player, result, *state.discs], range(6, -1, -1)
    return Kernels(position, list(COLUMNS), legal, play, symmetries=[mirror])
