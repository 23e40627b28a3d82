# Homework 2: minimax. Quick wins and slow losses are preferred.


def choose(state):
    me = state.player

    def score(position, depth):
        if position.winner is None:
            return 0
        if position.winner == me:
            return 10 - depth
        return -10 + depth

    def explore(position, depth):
        if position.is_over:
            return score(position, depth)
        results = [explore(position.play(m), depth + 1) for m in position.legal_moves]
        if position.player == me:
            return max(results)
        else:
            return min(results)

    ranked = [(explore(state.play(m), 1), m) for m in state.legal_moves]
    ranked.sort(reverse=True)
    return ranked[0][1]
