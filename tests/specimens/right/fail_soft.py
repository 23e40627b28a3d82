"""Fail-soft negamax that returns a value and a move."""

import noughts


def search(state, alpha, beta):
    if state.winner is not None:
        return -1, None  # the player who just moved has won
    if len(state.legal_moves) == 0:
        return 0, None

    best_value, best_move = float("-inf"), None
    for move in state.legal_moves:
        value, _ = search(state.play(move), -beta, -alpha)
        value = -value
        if value > best_value:
            best_value, best_move = value, move
        alpha = max(alpha, best_value)
        if alpha >= beta:
            break
    return best_value, best_move


@noughts.bot
def fail_soft(state):
    _, move = search(state, float("-inf"), float("inf"))
    return move
