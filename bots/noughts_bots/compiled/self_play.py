"""Games of a network against itself, and what each of their positions should have been worth."""

from typing import Any

import numpy

from noughts.kernels import DRAW, PLAYER, RESULT, below, call, compiled, pointer
from noughts_bots.compiled import uct
from noughts_bots.compiled.game import PLAY, RULES, SIZE, Words
from noughts_bots.compiled.guided import best_child, make_root, simulate
from noughts_bots.compiled.uct import COUNTS, FIRST, MEAN, MOVE, PROOF, USED, VISITS

LONGEST_GAME = 1000  # moves, after which it counts as a draw
END = -1  # in place of a move, after a game's last
IDEAS = uct.PROOFS | uct.PLAYOUTS
EXPLORATION = 0.25
OPENING = 8  # a game begins with fewer random moves than this
RANDOM_MOVES = 16  # and after them, one move in so many is random
LAMBDA = 0.6


@compiled
def _random_child(nodes: Words, rng: Words) -> Any:
    return nodes[0, FIRST] + below(rng, nodes[0, COUNTS] >> 16)


@compiled
def _play_game(
    game: Words,
    nodes: Words,
    terms: Words,
    work: Words,
    position: Words,
    network: Any,
    rng: Words,
    simulations: int,
    moves: Words,
    targets: Any,
) -> int:
    """Write the moves from a position on, and a target for player 1 before each. Returns how many.

    The target is that of TD(λ): the search's value, mixed with the next position's target. A move
    made at random says nothing of the position before it, so there the search's value stands alone.
    """
    rules, row, rng = pointer(game[RULES]), pointer(position.ctypes.data), pointer(rng.ctypes.data)
    length, opening, has_tree = 0, below(rng, OPENING), False
    ideas: Any = numpy.int64(IDEAS)
    while not position[RESULT] and length < LONGEST_GAME:
        if not has_tree:
            nodes[0, VISITS], nodes[0, PROOF], nodes[0, COUNTS], work[USED] = 0, 0, 0, 1
        simulate(game, nodes, terms, work, position, work, network, EXPLORATION, ideas, simulations)
        if not nodes[0, COUNTS]:
            break
        child = best = best_child(nodes, terms, 0)
        if length < opening or not below(rng, RANDOM_MOVES):
            child = _random_child(nodes, rng)
        targets[length] = terms[best, MEAN] * (1 if position[PLAYER] == 1 else -1)
        # Until the game is over, a move made at random is marked by its complement.
        moves[length] = nodes[child, MOVE] if child == best else ~nodes[child, MOVE]
        call(game[PLAY], rules, row, nodes[child, MOVE])
        length, has_tree = length + 1, make_root(nodes, terms, work, child, len(nodes))

    target = 0.0 if position[RESULT] in (0, DRAW) else 1.0 if position[RESULT] == 1 else -1.0
    for index in range(length - 1, -1, -1):
        share = LAMBDA if moves[index] >= 0 else 0
        target = targets[index] = share * target + (1 - share) * targets[index]
        moves[index] = max(moves[index], ~moves[index])
    moves[length] = END
    return length + 1


@compiled
def play_games(
    game: Words,
    nodes: Words,
    terms: Words,
    work: Words,
    start: Words,
    position: Words,
    network: Any,
    rng: Words,
    simulations: int,
    moves: Words,
    targets: Any,
) -> int:
    """Play for as long as `moves` has room for the longest game. Returns how much is filled."""
    count = 0
    while count + LONGEST_GAME < len(moves):
        for word in range(game[SIZE]):
            position[word] = start[word]
        rest = moves[count:], targets[count:]
        count += _play_game(
            game, nodes, terms, work, position, network, rng, simulations, rest[0], rest[1]
        )
    return count
