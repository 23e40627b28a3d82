MAX_PLIES = 9


def backup(game, state, plies):
    """Negamax value of state for whoever is to move."""
    if game.terminal_test(state):
        return game.utility(state, game.to_move(state))
    if plies <= 0:
        return 0
    values = []
    for action in game.actions(state):
        plies -= 1
        values.append(-backup(game, game.result(state, action), plies))
    return max(values)


def choose(state, game):
    decision, record = None, None
    for action in game.actions(state):
        value = -backup(game, game.result(state, action), MAX_PLIES - 1)
        if record is None or value > record:
            decision, record = action, value
    return decision
