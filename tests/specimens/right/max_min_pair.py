"""A MAX and MIN pair of functions with alpha-beta pruning."""

import math

import noughts


def max_value(state, me, alpha, beta):
    if state.is_over:
        return state.utility(me)
    v = -math.inf
    for move in state.legal_moves:
        v = max(v, min_value(state.play(move), me, alpha, beta))
        if v >= beta:
            return v
        alpha = max(alpha, v)
    return v


def min_value(state, me, alpha, beta):
    if state.is_over:
        return state.utility(me)
    v = math.inf
    for move in state.legal_moves:
        v = min(v, max_value(state.play(move), me, alpha, beta))
        if v <= alpha:
            return v
        beta = min(beta, v)
    return v


@noughts.bot
def max_min_pair(state):
    alpha = -math.inf
    choice = None
    for move in state.legal_moves:
        v = min_value(state.play(move), state.player, alpha, math.inf)
        if v > alpha:
            alpha = v
            choice = move
    return choice
