
def value(state, alpha, beta):
    if state.is_over:
        return state.utility(state.player)
    for move in state.legal_moves:
        alpha = max(alpha, -value(state.play(move), -beta, -alpha))
        if alpha >= beta:
            break
    return alpha

def MyBot(state):
    return min(state.legal_moves, key=lambda move: value(state.play(move), -1, 1))
