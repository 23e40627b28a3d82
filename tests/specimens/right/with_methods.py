"""A class whose methods share the search."""

import noughts


@noughts.bot
class WithMethods:
    def __init__(self):
        self.me = None

    def __call__(self, state):
        self.me = state.player
        scores = {}
        for move in state.legal_moves:
            scores[move] = self.value(state.play(move))
        return max(scores, key=scores.get)

    def score(self, state):
        if state.winner is None:
            return 0
        return 1 if state.winner == self.me else -1

    def value(self, state):
        if state.is_over:
            return self.score(state)
        if state.player == self.me:
            return self.maximize(state)
        return self.minimize(state)

    def maximize(self, state):
        best = -2
        for move in state.legal_moves:
            best = max(best, self.value(state.play(move)))
        return best

    def minimize(self, state):
        best = 2
        for move in state.legal_moves:
            best = min(best, self.value(state.play(move)))
        return best
