"""Alpha-beta in three families that share no code, each with a choice of mistakes."""

import random
from math import inf

import noughts


def negamax(bug=None, depth=9):
    """Scores of 1, 0 and -1; the root is inside the recursion; the first of equal moves."""

    def search(state, alpha, beta, depth, table, root=False):
        if bug == "draw-before-win" and not state.legal_moves:
            return 0, None
        if state.winner is not None:
            return state.utility(state.player), None
        if not state.legal_moves or depth == 0:
            return 0, None
        if bug == "cache-without-bounds" and state in table:
            return table[state]
        best, choice = {"best-starts-at-zero": 0, "no-move-when-lost": -1}.get(bug, -inf), None
        for move in state.legal_moves:
            window = (-alpha, -beta) if bug == "window-not-swapped" else (-beta, -alpha)
            if bug == "no-deep-cutoffs":
                window = -inf, -best
            value = search(state.play(move), *window, depth - 1, table)[0]
            value = value if bug == "unnegated" else -value
            if value > best or (root and bug == "bound-as-tie" and value == best):
                best, choice = value, move
            alpha = max(alpha, best)
            if alpha >= beta:
                break
        table[state] = best, choice
        return best, choice

    return lambda state: search(state, -inf, inf, depth, {}, root=True)[1]


def pair(bug=None, depth=9):
    """max_value and min_value, with scores of ±(100 - ply), trying the centre and corners first."""
    order = ["b2", "c3", "a3", "c1", "a1", "b3", "c2", "a2", "b1"]

    def moves(state):
        return [move for move in order if move in state.legal_moves]

    def result(state, me, ply):
        if bug == "draw-before-win" and all(state.cells.values()):
            return 0
        if state.is_over:
            return state.utility(1 if bug == "wrong-side" else me) * (100 - ply)
        return 0 if ply >= depth else None

    @noughts.traced
    def max_value(state, me, a, b, ply, seen):
        if (known := result(state, me, ply)) is not None:
            return known
        v = 0 if bug == "best-starts-at-zero" else -1000
        for move in moves(state):
            low = v if bug == "no-deep-cutoffs" else max(a, v)
            v = max(
                v,
                min_value(
                    state.play(move),
                    me,
                    low,
                    1000 if bug == "no-deep-cutoffs" else b,
                    ply + 1,
                    seen,
                ),
            )
            if v >= b:
                break
        return v

    @noughts.traced
    def min_value(state, me, a, b, ply, seen):
        if (known := result(state, me, ply)) is not None:
            return known
        key = tuple(state.cells.values())
        if bug == "cache-without-bounds" and key in seen:
            return seen[key]
        v = 0 if bug == "best-starts-at-zero" else 1000
        for move in moves(state):
            v = min(
                v,
                max_value(
                    state.play(move),
                    me,
                    -1000 if bug == "no-deep-cutoffs" else a,
                    min(b, v),
                    ply + 1,
                    seen,
                ),
            )
            if v <= a:
                break
        seen[key] = v
        return v

    def bot(state, turn):
        best, ties, seen = -1000, [], {}
        for move in moves(state):
            value = min_value(state.play(move), state.player, best, 1000, 1, seen)
            if value > best:
                best, ties = value, [move]
            elif value == best and bug == "bound-as-tie":
                ties.append(move)
        return turn.rng.choice(ties)

    return bot


def flagged(bug=None):
    """One function with a flag, failing hard, with scores of ±10; the last move comes first."""

    def search(state, me, alpha, beta, maximising):
        if state.is_over:
            return 10 * state.utility(2 if bug == "wrong-side" else me)
        for move in reversed(state.legal_moves):
            value = search(state.play(move), me, alpha, beta, bug == "optimist" or not maximising)
            alpha, beta = (max(alpha, value), beta) if maximising else (alpha, min(beta, value))
            if (alpha < beta) if bug == "inverted-cut" else (alpha > beta):
                break
        return alpha if maximising else beta

    def bot(state):
        best = -10 if bug == "no-move-when-lost" else -99
        for move in reversed(state.legal_moves):
            if (value := search(state.play(move), state.player, -99, 99, False)) > best:
                best, choice = value, move
        return (
            random.choice(state.legal_moves) if bug == "slips" and random.random() < 0.1 else choice
        )

    return bot


class Unswapped:
    def value(self, s, lo, hi):
        if s.is_over:
            return s.utility(s.player) * (1 + len(s.legal_moves))
        for m in sorted(s.legal_moves, reverse=True):
            lo = max(lo, -self.value(s.play(m), -lo, -hi))
            if lo >= hi:
                return hi
        return lo

    def __call__(self, state):
        return min(state.legal_moves, key=lambda m: self.value(state.play(m), -50, 50))
