"""aima-python's style: a function of a state and a game, with the search nested in it."""

import math

import noughts


@noughts.bot
def aima_style(state, game):
    player = game.to_move(state)

    def best_for_me(state):
        if game.terminal_test(state):
            return game.utility(state, player)
        v = -math.inf
        for action in game.actions(state):
            v = max(v, best_for_them(game.result(state, action)))
        return v

    def best_for_them(state):
        if game.terminal_test(state):
            return game.utility(state, player)
        v = math.inf
        for action in game.actions(state):
            v = min(v, best_for_me(game.result(state, action)))
        return v

    return max(game.actions(state), key=lambda action: best_for_them(game.result(state, action)))
