infinity = float("inf")


class AlphaBetaSearch:
    def __init__(self, game, player):
        self.game = game
        self.player = player

    def children(self, state):
        for action in self.game.actions(state):
            yield action, self.game.result(state, action)

    def highest(self, state, a, b):
        if self.game.terminal_test(state):
            return self.game.utility(state, self.player)
        v = -infinity
        for _, child in self.children(state):
            v = max(v, self.lowest(child, a, b))
            if v >= b:
                return v
            a = max(a, v)
        return v

    def lowest(self, state, a, b):
        if self.game.terminal_test(state):
            return self.game.utility(state, self.player)
        v = 0
        for _, child in self.children(state):
            v = min(v, self.highest(child, a, b))
            if v <= a:
                return v
            b = min(b, v)
        return v

    def decide(self, state):
        best_score, best_action = -infinity, None
        for action, child in self.children(state):
            v = self.lowest(child, best_score, infinity)
            if v > best_score:
                best_score, best_action = v, action
        return best_action


def choose(state, game):
    return AlphaBetaSearch(game, game.to_move(state)).decide(state)
