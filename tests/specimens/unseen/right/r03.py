EXACT, LOWER, UPPER = range(3)
INF = float("inf")


class Agent:
    """Negamax with pruning and a transposition table."""

    def __init__(self):
        self.table = {}
        self.nodes = 0

    def _value(self, node, lo, hi):
        self.nodes += 1
        if node.is_over:
            return node.utility(node.player)

        if node in self.table:
            kind, stored = self.table[node]
            if kind == EXACT:
                return stored
            if kind == LOWER and stored >= hi:
                return stored
            if kind == UPPER and stored <= lo:
                return stored

        start = lo
        value = -INF
        for move in node.legal_moves:
            value = max(value, -self._value(node.play(move), -hi, -lo))
            if value >= hi:
                self.table[node] = (LOWER, value)
                return value
            lo = max(lo, value)

        self.table[node] = (UPPER if value <= start else EXACT, value)
        return value

    def best_move(self, node):
        scores = {}
        for move in node.legal_moves:
            scores[move] = -self._value(node.play(move), -INF, INF)
        return max(scores, key=scores.get)


def choose(state):
    return Agent().best_move(state)
