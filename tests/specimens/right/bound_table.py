"""Alpha-beta with a transposition table that flags bounds."""

import math

import noughts

EXACT, LOWER, UPPER = "exact", "lower", "upper"


def alphabeta(state, alpha, beta, table):
    original_alpha = alpha
    if state in table:
        value, flag = table[state]
        if flag == EXACT:
            return value
        if flag == LOWER and value >= beta:
            return value
        if flag == UPPER and value <= alpha:
            return value
    if state.is_over:
        return state.utility(state.player)

    best = -math.inf
    for move in state.legal_moves:
        best = max(best, -alphabeta(state.play(move), -beta, -alpha, table))
        alpha = max(alpha, best)
        if alpha >= beta:
            break

    if best <= original_alpha:
        flag = UPPER
    elif best >= beta:
        flag = LOWER
    else:
        flag = EXACT
    table[state] = (best, flag)
    return best


@noughts.bot
def bound_table(state):
    table = {}
    best_value, best_move = -math.inf, None
    for move in state.legal_moves:
        value = -alphabeta(state.play(move), -math.inf, -best_value, table)
        if value > best_value:
            best_value, best_move = value, move
    return best_move
