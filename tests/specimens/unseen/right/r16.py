import sys


def minimax(state, ai_player, maximizing):
    # base case
    if state.is_over:
        if state.winner == ai_player:
            return 1
        elif state.winner == None:
            return 0
        else:
            return -1

    # recursive case
    if maximizing:
        max_eval = -sys.maxsize
        for m in state.legal_moves:
            ev = minimax(state.play(m), ai_player, False)
            if ev > max_eval:
                max_eval = ev
        return max_eval
    else:
        min_eval = sys.maxsize
        for m in state.legal_moves:
            ev = minimax(state.play(m), ai_player, True)
            if ev < min_eval:
                min_eval = ev
        return min_eval


def choose(state):
    moves = state.legal_moves
    evals = []
    for m in moves:
        evals.append(minimax(state.play(m), state.player, False))
    return moves[evals.index(max(evals))]
