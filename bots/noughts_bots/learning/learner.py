"""A network in training: its weights as floats, and the games that it learns from."""

from collections import deque
from math import isqrt
from random import Random
from typing import Any

import numpy

from noughts.kernels import RESULT
from noughts_bots.compiled import evaluation, gradient, parallel_uct, self_play
from noughts_bots.compiled.game import (
    AREAS,
    INPUT_WORDS,
    LEGAL,
    MOST_MOVES,
    CompiledGame,
    Words,
    unshared,
)
from noughts_bots.compiled.self_play import LONGEST_GAME
from noughts_bots.compiled.weights import (
    BIASES,
    ONE,
    OUTPUT,
    OUTPUT_ONE,
    TRAITS,
    Matrix,
    aligned,
    row_count,
)

MOST_SIMULATIONS = 100  # for each move of self-play
BUNDLE = 1000  # moves, at least, in the games that are stored together
WINDOW = 0.4  # the share of this run's games, the latest, that it learns from
MOST_BUNDLES = 15_000
MOST_EXAMPLES, MOST_WORDS = 20_000, 250_000  # that are shuffled together
Games = tuple[Any, Any]  # moves and targets, as `self_play` writes them


class Learner:
    def __init__(self, game: CompiledGame, start: Matrix | None, games: int, rng: Random) -> None:
        rows = row_count(game)
        self.game, self.games, self._bundles = game, games, 0
        self._symmetries, self._window = _symmetries_from_the_start(game, rng), deque[Games]()
        self._weights, self._means, self._squares = (aligned(rows, numpy.float32) for _ in range(3))
        self._scales = numpy.array([*[ONE] * (rows - 1), OUTPUT_ONE])[:, None]
        noise = numpy.random.default_rng(rng.getrandbits(62)).normal(size=self._weights.shape)
        self._weights[:] = noise * self._spreads(rng) if start is None else start / self._scales
        # Traits start at 0. If the areas' rows for them were 0 too, neither would get a gradient.
        of_areas = self._weights[64 * game.array[INPUT_WORDS] :][: TRAITS * game.array[AREAS]]
        if not of_areas.any():
            of_areas[:] = 0.05 * noise[: len(of_areas)]

    def _spreads(self, rng: Random) -> Matrix:
        """Return the size of each row's first weights. Unused bits get 0, to keep files small."""
        game, seen = self.game, list[Words]()
        for _ in range(100):
            position = game.position
            while len(seen) < 20_000 and (moves := game.moves(position)):
                seen.append(evaluation.inputs_of(game, position))
                position = game.after(position, rng.choice(moves))
        inputs, areas = numpy.array(seen), game.array[AREAS]
        inputs[:, :areas] = game.patterns[inputs[:, :areas]]
        bits = numpy.unpackbits(inputs.view(numpy.uint8), axis=1, bitorder="little")
        spreads = numpy.zeros(len(self._weights))
        spreads[: bits.shape[1]] = bits.any(0) * 0.3 / (1 + bits.sum(1).mean()) ** 0.5
        spreads[[BIASES, OUTPUT]] = 0.1, 0.05
        return spreads[:, None]

    def quantised(self) -> Matrix:
        whole = aligned(len(self._weights), numpy.int16)
        whole[:] = (self._weights * self._scales).round()
        return whole

    def play(self, table: Matrix, rng: Random) -> Games:
        """Play games of self-play. Early games are quick, and later games search for longer."""
        game, simulations = self.game, min(12 + isqrt(self.games) // 16, MOST_SIMULATIONS)
        pool = numpy.empty(16 * simulations * game.array[MOST_MOVES], dtype=numpy.int64)
        nodes, terms = parallel_uct.as_nodes(pool)
        arrays = game.array, nodes, terms, parallel_uct.new_work(game, rng)
        network, rows = evaluation.evaluator(game, table), (game.position, unshared(game.position))
        moves = numpy.empty(BUNDLE + LONGEST_GAME + 1, dtype=numpy.int16)
        targets = numpy.empty(len(moves), dtype=numpy.float32)
        count = self_play.play_games(
            *arrays, *rows, network, _row_of(rng), simulations, moves, targets
        )
        return moves[:count].copy(), targets[:count].copy()

    def remember(self, played: list[Games]) -> None:
        self.games += sum(int((moves == self_play.END).sum()) for moves, _ in played)
        self._bundles += len(played)
        self._window += played
        while len(self._window) > min(MOST_BUNDLES, max(len(played), WINDOW * self._bundles)):
            self._window.popleft()

    def learn(self, rate: float, rng: Random) -> float:
        """Fit some positions of recent games, and return their mean squared error.

        Threads do this side by side with no lock, as in Hogwild: a step that is lost does no harm.
        """
        game, size = self.game, self.game.array[INPUT_WORDS]
        drawn = rng.choices(self._window, k=1 + min(MOST_WORDS // size, MOST_EXAMPLES) // BUNDLE)
        moves, targets = map(numpy.concatenate, zip(*drawn, strict=True))
        inputs = numpy.empty((len(moves), size), dtype=numpy.int64)
        values = numpy.empty(len(moves), dtype=numpy.float32)
        rows = game.position, unshared(game.position), self._symmetries, _row_of(rng)
        count = gradient.make_examples(game.array, *rows, moves, targets, inputs, values)
        order = numpy.random.default_rng(rng.getrandbits(62)).permutation(count)
        room = aligned(len(self._weights), numpy.float32), aligned(1, numpy.float32)
        state = game.array, game.patterns, self._weights, self._means, self._squares
        return gradient.fit(*state, *room, inputs[order], values[order], float(rate)) / count


def _row_of(rng: Random) -> Words:
    """Return a random generator for compiled code."""
    return unshared([rng.getrandbits(62)])


def _symmetries_from_the_start(game: CompiledGame, rng: Random) -> Words:
    """Return the symmetries that keep a random game legal. From a set position, few may."""

    def fits(symmetry: Words) -> bool:
        position = image = game.position
        for _ in range(LONGEST_GAME):
            moves = game.moves(position, LEGAL)
            if sorted(symmetry[moves]) != sorted(game.moves(image, LEGAL)):
                return False
            if not moves:
                break
            move = rng.choice(moves)
            position, image = game.after(position, move), game.after(image, symmetry[move])
        return bool(position[RESULT] == image[RESULT])

    return numpy.array([symmetry for symmetry in game.symmetries if fits(symmetry)])
