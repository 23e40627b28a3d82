"""Fail-hard negamax, which never returns a value outside its window."""

import noughts

INF = float("inf")


def negamax(state, alpha, beta):
    if state.is_over:
        return state.utility(state.player)
    for move in state.legal_moves:
        score = -negamax(state.play(move), -beta, -alpha)
        if score >= beta:
            return beta
        if score > alpha:
            alpha = score
    return alpha


@noughts.bot
def fail_hard(state):
    alpha = -INF
    best = None
    for move in state.legal_moves:
        score = -negamax(state.play(move), -INF, -alpha)
        if score > alpha:
            alpha, best = score, move
    return best
