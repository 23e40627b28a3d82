"""Fitting the network of `evaluation` to targets, in floats: backpropagation and Adam."""

from math import sqrt
from typing import Any

import numpy

from noughts.kernels import PLAYER, below, call, compiled, lowest_bit, offset, pointer
from noughts_bots.compiled.evaluation import BIASES, OUTPUT, Matrix, read_inputs, squash
from noughts_bots.compiled.game import INPUT_WORDS, PLAY, RULES, SIZE, Words
from noughts_bots.compiled.self_play import END
from noughts_bots.compiled.vectors import WIDTH, add, load, output, store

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
def backpropagate(
    weights: Matrix, gradient: Matrix, units: Matrix, bits: Words, target: Any, rows: Words
) -> Any:
    """Add the gradient of half one example's squared error, and return the error."""
    count, last = 1, len(weights) + OUTPUT
    rows[0] = len(weights) + BIASES
    for word in range(len(bits)):
        left = bits[word]
        while left:
            rows[count], left, count = 64 * word + lowest_bit(left), left & left - 1, count + 1
    hidden = load(weights, rows[0])
    for index in range(1, count):
        hidden = add(hidden, load(weights, rows[index]), 1)
    total = output(hidden, load(weights, last), 1)
    error, stretch = squash(total) - target, _F(1) + total * total
    slope = error / (stretch * sqrt(stretch))

    store(units, 0, hidden)
    for unit in range(WIDTH):
        clipped = min(max(units[0, unit], _F(0)), _F(1))
        gradient[last, unit] += slope * clipped * clipped
        units[0, unit] = _F(2) * slope * clipped * weights[last, unit] * _F(clipped < 1)
    change = load(units, 0)
    for index in range(count):
        store(gradient, rows[index], add(load(gradient, rows[index]), change, 1))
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
    weights: Matrix,
    means: Matrix,
    squares: Matrix,
    gradient: Matrix,
    units: Matrix,
    rows: Words,
    inputs: Words,
    values: Any,
    rate: float,
) -> float:
    """Train on some examples once, and return the sum of their squared errors."""
    total = 0.0
    for index in range(len(values)):
        total += backpropagate(weights, gradient, units, inputs[index], values[index], rows) ** 2
        if index % BATCH == BATCH - 1:
            _step(weights, gradient, means, squares, _F(rate))
    return total
