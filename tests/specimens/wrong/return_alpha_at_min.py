"""MIN returns alpha in place of its own value."""

from math import inf

import noughts


@noughts.traced
def alpha_beta(state, me, alpha=-inf, beta=inf):
    if state.is_over:
        return state.utility(me)
    if state.player == me:
        v = -inf
        for m in state.legal_moves:
            v = max(v, alpha_beta(state.play(m), me, alpha, beta))
            alpha = max(alpha, v)
            if alpha >= beta:
                break
        return v
    v = inf
    for m in state.legal_moves:
        v = min(v, alpha_beta(state.play(m), me, alpha, beta))
        beta = min(beta, v)
        if alpha >= beta:
            break
    return alpha


def mine(state):
    best, choice = -inf, None
    for move in state.legal_moves:
        value = alpha_beta(state.play(move), state.player, best, inf)
        if value > best:
            best, choice = value, move
    return choice
