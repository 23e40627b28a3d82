import utils
def MyBot(state):
    return state.legal_moves[utils.AT]
