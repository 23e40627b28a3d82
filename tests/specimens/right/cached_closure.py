"""Plain minimax in a closure, with a dict as its cache."""

import noughts


@noughts.bot
def cached_closure(state):
    me = state.player
    cache = {}

    def value(position):
        if position in cache:
            return cache[position]
        if position.is_over:
            result = position.utility(me)
        else:
            children = [value(position.play(move)) for move in position.legal_moves]
            result = max(children) if position.player == me else min(children)
        cache[position] = result
        return result

    def value_after(move):
        return value(state.play(move))

    return max(state.legal_moves, key=value_after)
