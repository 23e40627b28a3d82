"""UCT, compiled. With no ideas switched on it is the textbook's, as in `noughts_bots.mcts`.

A node's children stand side by side in one pool. Their two UCB terms are kept ready in an array of
their own, so that selecting is one pass over a few cache lines.
"""

from math import log, sqrt
from typing import Any

import numpy

from noughts.kernels import DRAW, PLAYER, RESULT, below, call, compiled, offset, pointer
from noughts_bots.compiled.game import (
    CANDIDATES,
    LEGAL,
    MOST_MOVES,
    PLAY,
    PLAYOUT,
    ROLLOUT,
    RULES,
    SIZE,
    Words,
)
from noughts_bots.compiled.proof import wins_by_threats
from noughts_bots.mcts import LONGEST_ROLLOUT

VISITS, TOTAL, MOVE, PROOF, FIRST, COUNTS = range(6)  # a node; COUNTS is tried << 16 | children
MEAN, SPREAD = range(2)
PROOFS, PLAYOUTS, THREAT_SEARCH = 1, 2, 4  # ideas
LEAF_BUDGET = 4000  # nodes of threat search at a leaf, halved for each move from the root
LONGEST = 1000  # moves down the tree
USED, ROOM = range(2)  # the work array: how full the pool is, then a position, a path and the rng
WIDE = 20  # with more moves than this, the likelier ones are tried first
LOST = -1e30
_ROOTS_OF_LOGS = numpy.sqrt(numpy.log(numpy.arange(4096).clip(1)), dtype=numpy.float32)


@compiled
def root_of_log(visits: int) -> Any:
    return (
        _ROOTS_OF_LOGS[visits] if visits < len(_ROOTS_OF_LOGS) else numpy.float32(sqrt(log(visits)))
    )


@compiled
def select(terms: Words, first: int, count: int, scale: Any) -> int:
    best, chosen = numpy.float32(LOST), first
    for child in range(first, first + count):
        bound = terms[numpy.uint64(child), MEAN] + scale * terms[numpy.uint64(child), SPREAD]
        if bound > best:
            best, chosen = bound, child
    return chosen


@compiled
def settled(nodes: Words, node: int, mover: int) -> int:
    """Return a node's result if its children's results prove it, and otherwise 0."""
    result, first = 3 - mover, nodes[node, FIRST]
    for child in range(first, first + (nodes[node, COUNTS] & 0xFFFF)):
        if nodes[child, PROOF] == mover:
            return mover
        if nodes[child, PROOF] != 3 - mover and result:
            result = nodes[child, PROOF]
    return result


@compiled
def has_forced_win(game: Words, stack: Words, work: Words, depth: int) -> Any:
    """Return whether the player to move at a simulation's leaf wins by threats."""
    return wins_by_threats(
        game, stack, work[ROOM : ROOM + game[SIZE]], LEAF_BUDGET >> min(depth, 4)
    )


@compiled
def _next_child(
    nodes: Words, terms: Words, node: int, weight: float, ideas: int, rng: Words
) -> Any:
    first, counts = nodes[node, FIRST], nodes[node, COUNTS]
    count, tried = counts & 0xFFFF, counts >> 16
    visits, ranked = nodes[node, VISITS], ideas & PLAYOUTS
    if tried == count or (ranked and count > WIDE and tried * tried > 25 + visits):
        child = select(terms, first, tried, numpy.float32(weight) * root_of_log(visits))
        if tried == count or terms[child, MEAN] > LOST:
            return child
    child = first + tried
    other = child if ranked else child + below(rng, count - tried)
    nodes[child, MOVE], nodes[other, MOVE] = nodes[other, MOVE], nodes[child, MOVE]
    nodes[node, COUNTS] += 1 << 16
    return child


@compiled
def simulate(
    game: Words,
    nodes: Words,
    terms: Words,
    work: Words,
    start: Words,
    stack: Words,
    weight: float,
    ideas: int,
    rounds: int,
) -> int:
    """Run simulations from node 0, and return how many: fewer once the root is proven."""
    size, rules = game[SIZE], pointer(game[RULES])
    position = pointer(work.ctypes.data + 8 * ROOM)
    path = offset(position, size)
    choosers, rng = offset(path, LONGEST), offset(path, 2 * LONGEST)
    moves = offset(rng, 1)
    for done in range(rounds):
        if nodes[0, PROOF]:
            return done
        for index in range(size):
            position[index] = start[index]
        node = depth = 0
        while not (position[RESULT] or nodes[node, PROOF]) and depth < LONGEST - 1:
            if node and not nodes[node, VISITS]:
                break
            if not nodes[node, COUNTS]:
                first = work[USED]
                if first + game[MOST_MOVES] > len(nodes):  # the pool is full, so the tree stays
                    break
                lister = game[CANDIDATES if ideas & PLAYOUTS else LEGAL]
                count = call(lister, rules, position, moves)
                if not count:  # as for a state, no move and no winner is a draw
                    position[RESULT] = DRAW
                    break
                for index in range(count):
                    for field in range(6):
                        nodes[first + index, field] = 0
                    nodes[first + index, MOVE] = moves[index]
                nodes[node, FIRST], nodes[node, COUNTS], work[USED] = first, count, first + count
            node, depth = _next_child(nodes, terms, node, weight, ideas, rng), depth + 1
            path[depth], choosers[depth] = node, position[PLAYER]
            call(game[PLAY], rules, position, nodes[node, MOVE])

        result = position[RESULT] or nodes[node, PROOF]
        is_new = not (result or nodes[node, VISITS])
        if ideas & THREAT_SEARCH and is_new and has_forced_win(game, stack, work, depth):
            result = position[PLAYER]
        proof = result if ideas & PROOFS else 0
        if not result and game[ROLLOUT + (ideas & PLAYOUTS != 0)]:
            result = call(game[PLAYOUT if ideas & PLAYOUTS else ROLLOUT], rules, position, rng)
        length = 0
        while not result:
            count, length = call(game[LEGAL], rules, position, moves), length + 1
            if not count or length > LONGEST_ROLLOUT:
                result = DRAW
                break
            call(game[PLAY], rules, position, moves[below(rng, count)])
            result = position[RESULT]

        for step in range(depth, 0, -1):
            node, chooser = path[step], choosers[step]
            nodes[node, VISITS] += 1
            nodes[node, TOTAL] += (result == chooser) - (result == 3 - chooser)
            share = numpy.float32(1) / numpy.float32(nodes[node, VISITS])
            terms[node, MEAN] = numpy.float32(nodes[node, TOTAL]) * share
            terms[node, SPREAD] = sqrt(share)
            if proof:
                nodes[node, PROOF], terms[node, MEAN] = proof, 0 if proof == DRAW else LOST
                proof = settled(nodes, path[step - 1] if step > 1 else 0, chooser)
        nodes[0, VISITS] += 1
        nodes[0, PROOF] = proof
    return rounds
