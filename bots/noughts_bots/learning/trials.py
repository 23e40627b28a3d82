"""Quick games that measure a network, against another or against rollouts."""

from copy import copy
from random import Random

import numpy

from noughts.kernels import DRAW, PLAYER, RESULT
from noughts_bots.compiled.game import LEGAL, MOST_MOVES, CompiledGame
from noughts_bots.compiled.guided_tree import GuidedTree
from noughts_bots.compiled.parallel_uct import Tree
from noughts_bots.compiled.self_play import IDEAS, LONGEST_GAME
from noughts_bots.compiled.weights import Matrix

SIMULATIONS = 50
ROLLOUTS = 10 * SIMULATIONS
EXPLORATION = 0.9
OPENING = 4  # random moves, at most


def pair_of_games(game: CompiledGame, ours: Matrix, theirs: Matrix | None, rng: Random) -> float:
    """Return our share of the points from one opening, played with each side.

    The networks are given as tables. If `theirs` is None, the opponent uses rollouts.
    """
    game, start, points = copy(game), game.position, 0.0
    for _ in range(rng.randint(0, OPENING)):
        if moves := game.moves(start, LEGAL):
            start = game.after(start, rng.choice(moves))
    block = numpy.empty(4 * (ROLLOUTS + 2) * game.array[MOST_MOVES], dtype=numpy.int64)
    for me in (1, 2):
        game.position = start
        for _ in range(LONGEST_GAME):
            if not (moves := game.moves(game.position)):
                break
            table = ours if game.position[PLAYER] == me else theirs
            parts = game, moves, block, block, rng  # with no threat search, no stack is touched
            tree = Tree(*parts) if table is None else GuidedTree(*parts, table)
            tree.simulate(EXPLORATION, IDEAS, ROLLOUTS if table is None else SIMULATIONS)
            game.position = game.after(game.position, tree.best_move())
        result = int(game.position[RESULT])
        points += 0.5 if result in (0, DRAW) else result == me
    return points / 2
