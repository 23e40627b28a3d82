"""Alpha-beta as different people write it. Each maker takes a decorator for its recursion."""

from math import inf


def with_a_flag(decorate, visited=None):
    @decorate
    def search(state, alpha, beta, maximising, me):
        if visited is not None:
            visited.append(1)
        if state.is_over:
            return state.utility(me), None
        best, choice = (-inf if maximising else inf), None
        for move in state.legal_moves:
            value, _ = search(state.play(move), alpha, beta, not maximising, me)
            if value > best if maximising else value < best:
                best, choice = value, move
            alpha, beta = (max(alpha, best), beta) if maximising else (alpha, min(beta, best))
            if alpha >= beta:
                break
        return best, choice

    def flag(state):
        return search(state, -inf, inf, True, state.player)[1]

    return flag


def as_negamax(decorate):
    @decorate
    def search(state, depth=0, *, a=-inf, b=inf):
        if state.is_over:
            return None, state.utility(state.player)
        best, choice = -inf, None
        for move in state.legal_moves:
            value = -search(state.play(move), depth + 1, a=-b, b=-max(a, best))[1]
            if value > best:
                best, choice = value, move
            if best >= b:
                break
        return choice, best

    def negamax(state):
        return search(state)[0]

    return negamax


def as_a_pair(decorate):
    """The root is a loop of its own, outside the decorated functions."""

    @decorate
    def max_value(state, α, β, me):
        if state.is_over:
            return state.utility(me)
        v = -inf
        for move in state.legal_moves:
            v = max(v, min_value(state.play(move), max(α, v), β, me))
            if v >= β:
                break
        return v

    @decorate
    def min_value(state, α, β, me):
        if state.is_over:
            return state.utility(me)
        v = inf
        for move in state.legal_moves:
            v = min(v, max_value(state.play(move), α, min(β, v), me))
            if v <= α:
                break
        return v

    def pair(state):
        best, choice = -inf, None
        for move in state.legal_moves:
            if (value := min_value(state.play(move), best, inf, state.player)) > best:
                best, choice = value, move
        return choice

    return pair


def undecorated(function):
    return function
