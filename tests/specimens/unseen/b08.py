NEG = -1000
POS = 1000


def alphabeta(state, me, alpha, beta):
    if state.is_over:
        return state.utility(me)

    if state.player == me:
        for move in state.legal_moves:
            val = alphabeta(state.play(move), me, alpha, beta)
            if val >= beta:
                return beta
            if val > alpha:
                alpha = val
        return alpha

    for move in state.legal_moves:
        val = alphabeta(state.play(move), me, alpha, beta)
        if val <= alpha:
            return alpha
        if val < beta:
            beta = val
    return beta


def choose(state):
    alpha = NEG
    chosen = None
    for move in state.legal_moves:
        val = alphabeta(state.play(move), state.player, alpha, POS)
        if val >= alpha:
            alpha = val
            chosen = move
    return chosen
