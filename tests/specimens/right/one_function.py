"""One minimax function on noughts states."""

import math

import noughts


def minimax(state, me):
    if state.is_over:
        return state.utility(me)
    values = []
    for move in state.legal_moves:
        values.append(minimax(state.play(move), me))
    if state.player == me:
        return max(values)
    return min(values)


@noughts.bot
def one_function(state):
    best_move = None
    best_value = -math.inf
    for move in state.legal_moves:
        value = minimax(state.play(move), state.player)
        if value > best_value:
            best_value = value
            best_move = move
    return best_move
