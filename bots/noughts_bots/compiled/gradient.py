"""Fitting the network of `evaluation` to targets, in floats: backpropagation and Adam."""

from math import sqrt
from typing import Any

import numpy

from noughts.kernels import PLAYER, below, call, compiled, lowest_bit, offset, pointer
from noughts_bots.compiled.evaluation import read_inputs, squash
from noughts_bots.compiled.game import AREAS, INPUT_WORDS, PLAY, RULES, SIZE, Words
from noughts_bots.compiled.self_play import END
from noughts_bots.compiled.vectors import WIDTH, add, dot, load, output, store
from noughts_bots.compiled.weights import (
    BIASES,
    OUTPUT,
    TRAITS,
    Matrix,
    add_bits,
    add_traits,
    traits_at,
)

BATCH = 512  # examples for each step
LARGEST, LARGEST_OUTPUT = 2, 0.99  # of a weight, so that the integers of play cannot overflow
DECAY = 0.08  # without it, half the hidden units end up always at 0
_F = numpy.float32


@compiled
def make_examples(
    game: Words,
    start: Words,
    position: Words,
    symmetries: Words,
    rng: Words,
    moves: Words,
    targets: Any,
    inputs: Words,
    values: Any,
) -> int:
    """Replay games, each under a random symmetry, into inputs and values for the player to move."""
    row, count, symmetry = pointer(position.ctypes.data), 0, 0
    for index in range(len(moves)):
        if index == 0 or moves[index - 1] == END:
            symmetry = below(pointer(rng.ctypes.data), len(symmetries))
            for word in range(game[SIZE]):
                position[word] = start[word]
        if moves[index] != END:
            read_inputs(game, row, offset(pointer(inputs.ctypes.data), count * game[INPUT_WORDS]))
            values[count] = targets[index] * (1 if position[PLAYER] == 1 else -1)
            call(game[PLAY], pointer(game[RULES]), row, symmetries[symmetry, moves[index]])
            count += 1
    return count


@compiled
def _hidden_layer(game: Words, patterns: Words, weights: Matrix, inputs: Words) -> Any:
    hidden = load(weights, len(weights) + BIASES)
    for word in range(len(inputs)):
        bits = inputs[word]
        if word < game[AREAS]:
            hidden, bits = add_traits(hidden, game, weights, word, bits), patterns[bits]
        hidden = add_bits(hidden, weights, word, bits, 1)
    return hidden


@compiled
def _add_to_row(gradient: Matrix, row: int, change: Any, factor: Any) -> None:
    store(gradient, row, add(load(gradient, row), change, factor))


@compiled
def _spread_back(
    game: Words, patterns: Words, weights: Matrix, gradient: Matrix, inputs: Words, change: Any
) -> None:
    """Pass the hidden layer's gradient to every weight that `_hidden_layer` used."""
    _add_to_row(gradient, len(weights) + BIASES, change, 1)
    for word in range(len(inputs)):
        bits = inputs[word]
        if word < game[AREAS]:
            first, (row, column) = 64 * len(inputs) + TRAITS * word, traits_at(game, bits)
            for trait in range(TRAITS):
                _add_to_row(gradient, first + trait, change, weights[row, column + trait])
                gradient[row, column + trait] += dot(change, load(weights, first + trait))
            bits = patterns[bits]
        while bits:
            _add_to_row(gradient, 64 * word + lowest_bit(bits), change, 1)
            bits &= bits - 1


@compiled
def backpropagate(
    game: Words,
    patterns: Words,
    weights: Matrix,
    gradient: Matrix,
    units: Matrix,
    inputs: Words,
    target: Any,
) -> Any:
    """Add the gradient of half one example's squared error, and return the error."""
    hidden, last = _hidden_layer(game, patterns, weights, inputs), len(weights) + OUTPUT
    total = output(hidden, load(weights, last), 1)
    error, stretch = squash(total) - target, _F(1) + total * total
    slope = error / (stretch * sqrt(stretch))

    store(units, 0, hidden)
    for unit in range(WIDTH):
        clipped = min(max(units[0, unit], _F(0)), _F(1))
        gradient[last, unit] += slope * clipped * clipped
        units[0, unit] = _F(2) * slope * clipped * weights[last, unit] * _F(clipped < 1)
    _spread_back(game, patterns, weights, gradient, inputs, load(units, 0))
    return error


@compiled
def _step(weights: Matrix, gradient: Matrix, means: Matrix, squares: Matrix, rate: Any) -> None:
    """Take one step of Adam with weight decay, skipping inputs that the batch never set."""
    for row in range(len(weights)):
        changes = 0
        for unit in range(WIDTH):
            changes += gradient[row, unit] != 0
        if not changes:
            continue
        limit = _F(LARGEST_OUTPUT if row == len(weights) + OUTPUT else LARGEST)
        for unit in range(WIDTH):
            slope, gradient[row, unit] = gradient[row, unit] + _F(1e-12), 0
            mean = means[row, unit] = _F(0.9) * means[row, unit] + _F(0.1) * slope
            square = squares[row, unit] = _F(0.995) * squares[row, unit] + _F(0.005) * slope * slope
            moved = weights[row, unit] * (_F(1) - rate * _F(DECAY)) - rate * mean / (
                sqrt(square) + _F(1e-3)
            )
            weights[row, unit] = min(max(moved, -limit), limit)


@compiled
def fit(
    game: Words,
    patterns: Words,
    weights: Matrix,
    means: Matrix,
    squares: Matrix,
    gradient: Matrix,
    units: Matrix,
    inputs: Words,
    values: Any,
    rate: float,
) -> float:
    """Train on some examples once, and return the sum of their squared errors."""
    total = 0.0
    for index in range(len(values)):
        example, target = inputs[index], values[index]
        total += backpropagate(game, patterns, weights, gradient, units, example, target) ** 2
        if index % BATCH == BATCH - 1:
            _step(weights, gradient, means, squares, _F(rate))
    return total
