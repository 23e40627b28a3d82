"""Tree search guided by a network, compiled. It has the nodes of `uct`, and no rollouts.

A simulation selects a leaf by UCB, scores all its children with the network, and backs up
much as minimax does.
"""

from math import sqrt
from typing import Any

import numpy

from noughts.kernels import DRAW, PLAYER, RESULT, below, call, compiled, offset, pointer
from noughts_bots.compiled import uct
from noughts_bots.compiled.evaluation import evaluate
from noughts_bots.compiled.game import CANDIDATES, LEGAL, MOST_MOVES, PLAY, RULES, SIZE, Words
from noughts_bots.compiled.uct import (
    COUNTS,
    FIRST,
    LONGEST,
    MEAN,
    MOVE,
    PROOF,
    ROOM,
    SPREAD,
    USED,
    VISITS,
    has_forced_win,
    root_of_log,
    select,
    settled,
)

NOISE = 0.01  # added to each guess, at most, so that games differ
CAUTION = 1.7  # how far a value is lowered, at one visit, when a move is chosen
MEAN_SHARE, GUESS_SHARE = 0.45, 0.6  # in a node's value
ERROR_BONUS = 2.3  # how much more a node is explored, for each unit by which its guess was out
ROOT_FACTOR = 1.5  # times as much exploration, since only the final choice counts there
GUESS, WHOLE = uct.TOTAL, 10_000  # where a node keeps the network's guess, and what stands for 1
CLOSED = -1e6  # the spread of a proven node, which there is no use in selecting
_F = numpy.float32


@compiled
def _spread(visits: int) -> Any:
    """Return UCB's exploration term, counting the network's estimate as two extra visits."""
    return _F(1) / sqrt(_F(visits + 2))


@compiled
def _record(nodes: Words, terms: Words, node: int, result: int, chooser: int, ideas: int) -> None:
    """Store a node's known result."""
    terms[node, MEAN] = 0 if result == DRAW else 1 if result == chooser else -1
    terms[node, SPREAD] = CLOSED if ideas & uct.PROOFS else 0
    nodes[node, PROOF] = result if ideas & uct.PROOFS else 0


@compiled
def _score_children(
    game: Words,
    network: Any,
    nodes: Words,
    terms: Words,
    node: int,
    position: Words,
    rng: Words,
    ideas: int,
) -> None:
    mover, after, count = position[PLAYER], offset(rng, 1), nodes[node, COUNTS]
    for child in range(nodes[node, FIRST], nodes[node, FIRST] + count):
        for index in range(game[SIZE]):
            after[index] = position[index]
        call(game[PLAY], pointer(game[RULES]), after, nodes[child, MOVE])
        nodes[child, VISITS], nodes[child, PROOF], nodes[child, COUNTS] = 1, 0, 0
        if after[RESULT]:
            _record(nodes, terms, child, after[RESULT], mover, ideas)
            continue
        guess = evaluate(game, network, after) * (1 if after[PLAYER] == mover else -1)
        terms[child, MEAN] = guess * (1 - 2 * NOISE) + (below(rng, 201) - 100) * (NOISE / 100)
        terms[child, SPREAD], nodes[child, GUESS] = _spread(1), terms[child, MEAN] * WHOLE
    nodes[node, COUNTS] += count << 16


@compiled
def _back_up(nodes: Words, terms: Words, node: int, sign: int) -> None:
    """Update a node's value from its best child.

    The best child is often just the luckiest estimate. So its value is mixed with the children's
    mean and, while the node has few visits, with the network's estimate for the node.
    """
    best, total, visits, first = _F(-1), _F(0), 0, numpy.uint64(nodes[node, FIRST])
    for child in range(first, first + numpy.uint64(nodes[node, COUNTS] >> 16)):
        best = max(best, terms[child, MEAN])
        total += terms[child, MEAN] * _F(nodes[child, VISITS] - 1)
        visits += nodes[child, VISITS] - 1
    value = _F(sign) * (best + _F(MEAN_SHARE) * ((total + best) / _F(visits + 1) - best))
    guess, spread = _F(nodes[node, GUESS]) * _F(1 / WHOLE), _spread(nodes[node, VISITS])
    terms[node, MEAN] = value + _F(GUESS_SHARE) * spread * (guess - value)
    terms[node, SPREAD] = spread * (_F(1) + _F(ERROR_BONUS) * abs(guess - value))


@compiled
def _list_moves(game: Words, nodes: Words, work: Words, node: int, ideas: int, out: Words) -> int:
    """Give the leaf a child for each of its moves, and return how many."""
    lister, first = game[CANDIDATES if ideas & uct.PLAYOUTS else LEGAL], work[USED]
    count = call(lister, pointer(game[RULES]), pointer(work.ctypes.data + 8 * ROOM), out)
    for index in range(count):
        nodes[first + index, MOVE] = out[index]
    nodes[node, FIRST], nodes[node, COUNTS], work[USED] = first, count, first + count
    return count


@compiled
def simulate(
    game: Words,
    nodes: Words,
    terms: Words,
    work: Words,
    start: Words,
    stack: Words,
    network: Any,
    weight: float,
    ideas: int,
    rounds: int,
) -> int:
    """Run simulations from node 0, and return how many ran before a proof or a full pool."""
    size, rules = game[SIZE], pointer(game[RULES])
    position = pointer(work.ctypes.data + 8 * ROOM)
    path = offset(position, size)
    movers, rng = offset(path, LONGEST), offset(path, 2 * LONGEST)
    for done in range(rounds):
        if nodes[0, PROOF] or work[USED] + game[MOST_MOVES] > len(nodes):
            return done
        for index in range(size):
            position[index] = start[index]
        node = depth = 0
        while nodes[node, COUNTS] >> 16 and depth < LONGEST - 1:
            path[depth], movers[depth] = node, position[PLAYER]
            factor = 1 if depth else ROOT_FACTOR
            scale = _F(weight * factor) * root_of_log(nodes[node, VISITS] + 1)
            node = select(terms, nodes[node, FIRST], nodes[node, COUNTS] >> 16, scale)
            depth += 1
            call(game[PLAY], rules, position, nodes[node, MOVE])
        path[depth], movers[depth] = node, position[PLAYER]

        result = position[RESULT] or nodes[node, PROOF]
        if not (result or nodes[node, COUNTS]):
            if ideas & uct.THREAT_SEARCH and has_forced_win(game, stack, work, depth):
                result = position[PLAYER]
            elif not _list_moves(game, nodes, work, node, ideas, offset(rng, 1)):
                result = DRAW
        if not (result or nodes[node, COUNTS] >> 16):
            _score_children(game, network, nodes, terms, node, position, rng, ideas)

        for step in range(depth, -1, -1):
            node, mover, chooser = path[step], movers[step], movers[max(0, step - 1)]
            nodes[node, VISITS] += 1
            if step < depth or not result:
                result = settled(nodes, node, mover) if result or step == depth else 0
            if result:
                _record(nodes, terms, node, result, chooser, ideas)
            else:
                _back_up(nodes, terms, node, 1 if mover == chooser else -1)
    return rounds


@compiled
def best_child(nodes: Words, terms: Words, node: int) -> int:
    """Return the best child, after lowering each value by a penalty for having few visits."""
    best, chosen = -1e9, 0
    for child in range(nodes[node, FIRST], nodes[node, FIRST] + (nodes[node, COUNTS] >> 16)):
        doubt = CAUTION / sqrt(nodes[child, VISITS]) if terms[child, SPREAD] > 0 else 0
        bound = terms[child, MEAN] - doubt
        if abs(terms[child, MEAN]) == 1:  # a known result; a later loss is better
            bound = terms[child, MEAN] * (9 + 1 / nodes[child, VISITS])
        if bound > best:
            best, chosen = bound, child
    return chosen


@compiled
def _copy(nodes: Words, terms: Words, source: int, target: int) -> None:
    for field in range(6):
        nodes[target, field] = nodes[source, field]
    terms[target, MEAN], terms[target, SPREAD] = terms[source, MEAN], terms[source, SPREAD]


@compiled
def make_root(nodes: Words, terms: Words, work: Words, node: int, most: int) -> bool:
    """Keep only a node's subtree, with the node as 0. False if it has over `most` nodes.

    The subtree is copied breadth first to the free end of the pool, and from there to the front.
    """
    base, kept, at = work[USED], 1, 0
    most = min(most, len(nodes) - base)
    if most < 1:
        return False
    _copy(nodes, terms, node, base)
    while at < kept:
        first, count = nodes[base + at, FIRST], nodes[base + at, COUNTS] >> 16
        if kept + count > most:
            return False
        for index in range(count):
            _copy(nodes, terms, first + index, base + kept + index)
        nodes[base + at, FIRST], kept, at = kept, kept + count, at + 1
    for index in range(kept):
        _copy(nodes, terms, base + index, index)
    work[USED] = kept
    return True
