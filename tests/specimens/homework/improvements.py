"""Searches with a table, with move ordering and with a clock, and more kinds of MCTS."""

import functools
import math
import random
import time
from math import inf


def _searcher(key=None, order=None, prunes=True, root_window=True, trusts_bounds=False, most=None):
    def bot(state, depth=3):
        me, table, history = state.player, {}, {}

        def moves_of(node):
            moves = list(node.legal_moves)
            moves.sort(key=lambda move: order(node, move, me, history) if order else 0)
            return moves[:most]

        def value(node, left, alpha, beta):
            if node.is_over:
                return node.utility(me)
            if not left:
                return node.evaluate(me)
            name = key and key(node, left)
            low, high, reach = table.get(name, (-inf, inf, 0))
            if reach >= (0 if trusts_bounds else left) and (low == high or low >= beta):
                return low
            if reach >= left and high <= alpha:
                return high
            window, is_max = (alpha, beta), node.player == me
            best = -inf if is_max else inf
            for move in moves_of(node):
                found = value(node.play(move), left - 1, alpha, beta)
                best = max(best, found) if is_max else min(best, found)
                if prunes:
                    alpha, beta = (max(alpha, best), beta) if is_max else (alpha, min(beta, best))
                if alpha >= beta:
                    history[move] = history.get(move, 0) + left * left
                    break
            if key:
                table[name] = (
                    best if best > window[0] else -inf,
                    best if best < window[1] else inf,
                    left,
                )
            return best

        best, choice = -inf, None
        for move in moves_of(state):
            found = value(
                state.play(move), depth - 1, best if root_window and prunes else -inf, inf
            )
            if found > best:
                best, choice = found, move
        return choice

    return bot


def _by_estimate(node, move, me, history):
    return -node.play(move).evaluate(node.player)


table_by_state = _searcher(lambda node, left: node)
table_by_text = _searcher(lambda node, left: (str(node), left), prunes=False)
table_by_hash = _searcher(lambda node, left: (hash(node), left), _by_estimate)
table_without_depth = _searcher(lambda node, left: node, prunes=False, trusts_bounds=True)
table_by_identity = _searcher(lambda node, left: object())
no_table = _searcher()
best_first = _searcher(order=_by_estimate)
best_five_only = _searcher(order=_by_estimate, most=5)
best_first_fresh_root = _searcher(order=_by_estimate, root_window=False)
by_history = _searcher(order=lambda node, move, me, history: -history.get(move, 0))
worst_first = _searcher(order=lambda *given: -_by_estimate(*given))
best_for_max_only = _searcher(order=lambda node, move, me, _: -node.play(move).evaluate(me))
reversed_moves = _searcher(order=lambda node, move, me, _: -list(node.legal_moves).index(move))
sorted_without_pruning = _searcher(order=_by_estimate, prunes=False)


@functools.cache
def _windowed(node, me, left, alpha, beta):
    if node.is_over or not left:
        return node.utility(me) if node.is_over else node.evaluate(me)
    for move in node.legal_moves:
        found = _windowed(node.play(move), me, left - 1, alpha, beta)
        alpha, beta = (max(alpha, found), beta) if node.player == me else (alpha, min(beta, found))
        if alpha >= beta:
            break
    return alpha if node.player == me else beta


def table_by_window(state, depth=3):
    def worth(move):
        return _windowed(state.play(move), state.player, depth - 1, -inf, inf)

    return max(state.legal_moves, key=worth)


def _deepener(wall_clock=False, keeps_partial=False, looks_inside=True, deepest=50):
    def bot(state, turn):
        me, deadline = state.player, time.time() + 0.8 * turn.seconds_left

        def is_late():
            return time.time() > deadline if wall_clock else turn.seconds_left < 0.05

        def value(node, left):
            if looks_inside and is_late():
                raise TimeoutError
            if node.is_over or not left:
                stopped.append(not node.is_over)
                return node.utility(me) if node.is_over else node.evaluate(me)
            best = max if node.player == me else min
            return best(value(node.play(move), left - 1) for move in node.legal_moves)

        choice = state.legal_moves[0]
        for depth in range(deepest):
            values, stopped = {}, []
            try:
                for move in state.legal_moves:
                    values[move] = value(state.play(move), depth)
            except TimeoutError:
                return max(values, key=values.get) if keeps_partial and values else choice
            choice = max(values, key=values.get)
            if is_late() or not any(stopped):
                break
        return choice

    return bot


by_the_turn = _deepener()
by_the_wall_clock = _deepener(wall_clock=True)
keeps_a_partial_pass = _deepener(keeps_partial=True)
only_between_passes = _deepener(looks_inside=False)
never_deeper = _deepener(deepest=2)


def _uct(c=1.4, expands_ends=False, final=None, from_parent=False, flips=False):
    def bot(state):
        root = {"state": state, "children": {}, "n": 0, "total": 0}

        def ucb(parent, child):
            return child["total"] / child["n"] + c * math.sqrt(math.log(parent["n"]) / child["n"])

        for _ in range(400):
            path = [node := root]
            while node["children"] and len(node["children"]) == len(node["state"].legal_moves):
                path.append(
                    node := max(node["children"].values(), key=functools.partial(ucb, node))
                )
            end = node["state"]
            if expands_ends or not end.is_over:
                move = random.choice([m for m in end.legal_moves if m not in node["children"]])
                child = {"state": end.play(move), "children": {}, "n": 0, "total": 0}
                path.append(node["children"].setdefault(move, child))
                end = end if from_parent else child["state"]
            while not end.is_over:
                end = end.play(random.choice(end.legal_moves))
            root["n"] += 1
            for depth, child in enumerate(path[1:]):
                by_turns = state.opponent if depth % 2 else state.player
                child["n"] += 1
                child["total"] += end.utility(by_turns if flips else path[depth]["state"].player)
        merit = functools.partial(ucb, root) if final else lambda child: child["n"]
        return max(root["children"], key=lambda move: merit(root["children"][move]))

    return bot


large_constant = _uct(c=20)
flips_each_level = _uct(flips=True)
expands_a_finished_game = _uct(expands_ends=True)
plays_the_highest_ucb = _uct(final="ucb")
simulates_from_the_parent = _uct(from_parent=True)
