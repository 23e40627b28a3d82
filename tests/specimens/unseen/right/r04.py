import math


def choose(state, game):
    """Minimax decision, following the pseudocode in chapter 5."""
    player = game.to_move(state)

    def max_value(s):
        if game.terminal_test(s):
            return game.utility(s, player)
        v = -math.inf
        for a in game.actions(s):
            v = max(v, min_value(game.result(s, a)))
        return v

    def min_value(s):
        if game.terminal_test(s):
            return game.utility(s, player)
        v = math.inf
        for a in game.actions(s):
            v = min(v, max_value(game.result(s, a)))
        return v

    return max(game.actions(state), key=lambda a: min_value(game.result(state, a)))
