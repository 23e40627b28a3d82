"""Its own list of lines has the bottom row twice and lacks the right column."""

import noughts

LINES = [
    "a1 b1 c1",
    "a2 b2 c2",
    "a3 b3 c3",
    "a1 a2 a3",
    "b1 b2 b3",
    "a3 b3 c3",
    "a1 b2 c3",
    "c1 b2 a3",
]


def three(cells):
    for line in LINES:
        a, b, c = (cells[name] for name in line.split())
        if a and a == b == c:
            return a


def worth(state, me):
    mark = three(state.cells)
    if mark:
        return 1 if mark == state.mark(me) else -1
    if state.is_over:
        return 0
    scores = [worth(state.play(move), me) for move in state.legal_moves]
    return max(scores) if state.player == me else min(scores)


@noughts.bot
def choose(state):
    return max(state.legal_moves, key=lambda move: worth(state.play(move), state.player))
