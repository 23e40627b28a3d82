"""Values that the window cut off are cached as exact."""

from math import inf

import noughts

memo = {}


@noughts.traced
def alpha_beta(state, me, alpha=-inf, beta=inf):
    if state.is_over:
        return state.utility(me)
    if state in memo:
        return memo[state]
    if state.player == me:
        v = -inf
        for m in state.legal_moves:
            v = max(v, alpha_beta(state.play(m), me, alpha, beta))
            alpha = max(alpha, v)
            if alpha >= beta:
                break
        memo[state] = v
        return v
    v = inf
    for m in state.legal_moves:
        v = min(v, alpha_beta(state.play(m), me, alpha, beta))
        beta = min(beta, v)
        if alpha >= beta:
            break
    memo[state] = v
    return v


def mine(state):
    memo.clear()
    best, choice = -inf, None
    for move in state.legal_moves:
        value = alpha_beta(state.play(move), state.player, best, inf)
        if value > best:
            best, choice = value, move
    return choice
