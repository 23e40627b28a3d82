def MyBot(state):
    return {}[state]
