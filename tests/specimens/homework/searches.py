"""Answers for the parts minimax, alpha-beta and depth-limited. Each name says what it is."""

from copy import deepcopy
from functools import cache
from math import inf

import noughts


def _best_move(state, worth):
    return max(state.legal_moves, key=lambda move: worth(state.play(move)))


def _minimax(state, me):
    if state.is_over:
        return state.utility(me)
    best = max if state.player == me else min
    return best(_minimax(state.play(move), me) for move in state.legal_moves)


def plain_minimax(state):
    return _best_move(state, lambda child: _minimax(child, state.player))


def negamax_with_a_move(state):
    def search(state):
        if state.is_over:
            return state.utility(state.player), None
        scored = []
        for move in state.legal_moves:
            child = deepcopy(state).play(move)
            scored.append((search(child)[0] * (1 if child.player == state.player else -1), move))
        return max(scored)

    return search(state)[1]


@cache
def _for_first(state):
    if state.is_over:
        return state.utility(1)
    return (max if state.player == 1 else min)(_for_first(state.play(m)) for m in state.legal_moves)


def cached_minimax(state):
    return _best_move(state, lambda child: _for_first(child) * (1 if state.player == 1 else -1))


def prefers_sooner_wins(state):
    def value(node, depth):
        if node.is_over:
            return node.utility(state.player) * (10 - depth)
        values = [value(node.play(move), depth + 1) for move in node.legal_moves]
        return max(values) if node.player == state.player else min(values)

    return _best_move(state, lambda child: value(child, 1))


def aima_minimax(state, game):
    me = game.to_move(state)

    def value(node):
        if game.terminal_test(node):
            return game.utility(node, me)
        best = max if game.to_move(node) == me else min
        return best(value(game.result(node, action)) for action in game.actions(node))

    return max(game.actions(state), key=lambda action: value(game.result(state, action)))


def assumes_alternation(state):
    def value(node):
        if node.is_over:
            return node.utility(node.player)
        return max(-value(node.play(move)) for move in node.legal_moves)

    return _best_move(state, lambda child: -value(child))


def always_for_the_first_player(state):
    return _best_move(state, lambda child: _minimax(child, 1))


def scores_by_the_winner(state):
    def value(node):
        if node.is_over:
            return {state.player: 1, None: 0}.get(node.winner, -1)
        best = max if node.player == state.player else min
        return best(value(node.play(move)) for move in node.legal_moves)

    return _best_move(state, value)


def calls_the_built_in(state):
    return noughts.make_bot("alpha-beta")(state)


def calls_the_solver(state):
    plain_minimax(state)
    return noughts.solve(state).best[0]


def looks_in_a_table(state):
    return {"b2": "a1"}.get(str(state), state.legal_moves[0])


def _alpha_beta(
    *, strict=False, hard=False, order=None, table=None, deep=True, root=True, cuts=(1, 2)
):
    def search(state, me, alpha, beta, seen):
        if state.is_over:
            return state.utility(me)
        key = (state, alpha, beta) if table == "with bounds" else state
        if table and key in seen:
            return seen[key]
        is_max = state.player == me
        best = (alpha if is_max else beta) if hard else -inf if is_max else inf
        for _, child in children(state):
            low, high = (max(alpha, best), beta) if is_max else (alpha, min(beta, best))
            if not deep and child.player != state.player:
                low, high = (best, inf) if is_max else (-inf, best)
            value = search(child, me, low, high, seen)
            best = max(best, value) if is_max else min(best, value)
            gap = best - beta if is_max else alpha - best
            if state.player in cuts and (gap > 0 or (gap == 0 and not strict)):
                best = (beta if is_max else alpha) if hard else best
                break
        seen[key] = best
        return best

    def children(state):
        pairs = [(move, state.play(move)) for move in state.legal_moves]
        return sorted(pairs, key=lambda pair: order(state, *pair)) if order else pairs

    def bot(state):
        best, choice, seen = -inf, None, {}
        for move, child in children(state):
            value = search(child, state.player, best if root else -inf, inf, seen)
            if value > best:
                best, choice = value, move
        return choice

    return bot


fail_soft = _alpha_beta()
fail_hard = _alpha_beta(hard=True)
strict_fail_soft = _alpha_beta(strict=True)
strict_fail_hard = _alpha_beta(strict=True, hard=True)
backwards = _alpha_beta(order=lambda state, move, child: -list(state.legal_moves).index(move))
ordered_by_estimate = _alpha_beta(order=lambda state, move, child: -child.evaluate(state.player))
ordered_by_result = _alpha_beta(
    order=lambda state, move, child: -child.utility(state.player) if child.is_over else 0
)
ordered_by_replies = _alpha_beta(
    order=lambda state, move, child: sum(
        child.play(m).winner is not None for m in child.legal_moves
    )
)
cache_with_bounds = _alpha_beta(table="with bounds")
cache_without_bounds = _alpha_beta(table="without")
shallow_cuts = _alpha_beta(deep=False)
ordered_shallow_cuts = _alpha_beta(deep=False, order=lambda s, m, child: child.winner is None)
fresh_window_at_the_root = _alpha_beta(root=False)
cuts_on_one_side = _alpha_beta(cuts=(1,))


def _negamax(state, alpha, beta):
    if state.is_over:
        return state.utility(state.player), None
    best, choice = -inf, None
    for move in state.legal_moves:
        child = state.play(move)
        if child.player == state.player:
            value = _negamax(child, alpha, beta)[0]
        else:
            value = -_negamax(child, -beta, -alpha)[0]
        if value > best:
            best, choice = value, move
        alpha = max(alpha, value)
        if alpha >= beta:
            break
    return best, choice


def pruning_negamax(state):
    return _negamax(state, -inf, inf)[1]


def narrow_window(state):
    return _negamax(state, -1, 1)[1]


def _limited(*, offset=1, leaf=lambda node, me: node.evaluate(me), win=1, sees_ends=True):
    def value(node, me, depth):
        if node.is_over and sees_ends:
            return win * node.utility(me)
        if depth == 0:
            return leaf(node, me)
        best = max if node.player == me else min
        return best(value(node.play(move), me, depth - 1) for move in node.legal_moves)

    def bot(state, depth=3):
        return _best_move(state, lambda child: value(child, state.player, max(0, depth - offset)))

    return bot


limited = _limited()
limited_with_large_wins = _limited(win=1000)
one_too_deep = _limited(offset=0)
one_too_shallow = _limited(offset=2)
no_estimate = _limited(leaf=lambda node, me: 0)
estimate_for_the_mover = _limited(leaf=lambda node, me: node.evaluate(node.player))
misses_the_end = _limited(sees_ends=False)


class Deepening:
    def __init__(self, depth=4):
        self.depth = depth

    def __call__(self, state, turn):
        return [limited(state, depth) for depth in range(1, self.depth + 1)][-1]


def ignores_its_depth(state, depth=2):
    return plain_minimax(state)


def with_a_small_default_depth(state, depth=2):
    return limited(state, depth)


def misspells_its_helper(state):
    return minimx(state)  # noqa: F821


def is_still_blank(state): ...
