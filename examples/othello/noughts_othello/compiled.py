"""The same rules for the compiled searches. `rules` holds the number of cells, then the steps."""

from functools import cache
from pathlib import Path

from noughts.kernels import (
    DRAW,
    PLAYER,
    RESULT,
    Kernels,
    Row,
    bit_count,
    compiled,
    kernel,
    lowest_bit,
)
from noughts_othello.game import Othello, grid

MINE, THEIRS = 2, 3
NETWORK = Path(__file__).with_name("othello.network")  # for 8×8


@compiled
def shifted(rules: Row, direction: int, cells: int) -> int:
    step, cells = rules[1 + 2 * direction], cells & rules[2 + 2 * direction]
    # A shift to the right copies the sign bit, so the mask clears those copies.
    return cells << step if step > 0 else cells >> -step & ~(-1 << 64 + step)


@compiled
def run_from(rules: Row, direction: int, start: int, theirs: int) -> int:
    run = shifted(rules, direction, start) & theirs
    for _ in range(5):
        run |= shifted(rules, direction, run) & theirs
    return run


@compiled
def moves_of(rules: Row, mine: int, theirs: int) -> int:
    ends = 0
    for direction in range(8):
        ends |= shifted(rules, direction, run_from(rules, direction, mine, theirs))
    return ends & ~(mine | theirs)


@kernel
def legal(rules: Row, position: Row, out: Row) -> int:
    cells, count = moves_of(rules, position[MINE], position[THEIRS]), 0
    out[0] = rules[0]  # the pass, which stays if there is no other move
    while cells:
        out[count], cells, count = lowest_bit(cells), cells & cells - 1, count + 1
    return max(count, 1)


@kernel
def play(rules: Row, position: Row, move: int) -> int:
    player, mine, theirs = position[PLAYER], position[MINE], position[THEIRS]
    if move != rules[0]:
        gained = 1 << move
        for direction in range(8):
            run = run_from(rules, direction, 1 << move, theirs)
            gained |= run if shifted(rules, direction, run) & mine else 0
        mine, theirs = mine | gained, theirs & ~gained
    position[PLAYER], position[MINE], position[THEIRS] = 3 - player, theirs, mine
    if not (moves_of(rules, theirs, mine) or moves_of(rules, mine, theirs)):
        lead = bit_count(mine) - bit_count(theirs)
        position[RESULT] = DRAW if lead == 0 else player if lead > 0 else 3 - player
    return 0


@kernel
def inputs(rules: Row, position: Row, out: Row) -> int:
    """The network sees each side's discs, and where each side could move."""
    mine, theirs = position[MINE], position[THEIRS]
    out[0], out[1] = mine, theirs
    out[2], out[3] = moves_of(rules, mine, theirs), moves_of(rules, theirs, mine)
    return 4


@cache
def symmetries(size: int) -> list[list[int]]:
    """Return the reflections in the two diagonals, and the half turn. They keep the opening."""
    count = size * size
    across = [cell % size * size + cell // size for cell in range(count)]
    turned = [[count - 1 - cell for cell in cells] for cells in (range(count), across)]
    return [[*cells, count] for cells in (across, *turned)]


def kernels_for(state: Othello) -> Kernels:
    board, result = grid(state.size), state.winner or (DRAW if state.is_over else 0)
    return Kernels(
        position=[state.player, result, state.mine, state.theirs],
        moves=[*board.names, "pass"],
        legal=legal,
        play=play,
        rules=[len(board.names), *(number for step in board.steps for number in step)],
        inputs=inputs,
        symmetries=symmetries(state.size),
        network=NETWORK if state.size == 8 else None,
    )
