"""A network's guess at the value of a position, in integers and updated move by move.

An input is a bit. The network has a row of weights for each, then a row of biases, then a row for
the output. Its hidden layer is the sum of the rows of the bits that are set, so from one position
to the next only the rows of the bits that change are added or taken away.
"""

from typing import Any

import numpy

from noughts import NoughtsError
from noughts.kernels import PLAYER, call, compiled, lowest_bit, offset, pointer
from noughts_bots.compiled.game import (
    INPUT_WORDS,
    INPUTS,
    RULES,
    SIZE,
    CompiledGame,
    Words,
    unshared,
)
from noughts_bots.compiled.vectors import WIDTH, add, load, output, store

ONE = 255  # what stands for 1 in the hidden layer
OUTPUT_ONE = 128  # and among the output's weights, which stay below it
BIASES, OUTPUT = -2, -1  # the last rows
Matrix = Any  # a NumPy array with WIDTH columns


def aligned(rows: int, kind: Any) -> Matrix:
    """Return a matrix of zeros that starts on a cache line, which makes vector loads faster."""
    size = rows * WIDTH * numpy.dtype(kind).itemsize
    memory = numpy.zeros(size + 64, dtype=numpy.uint8)
    return memory[-memory.ctypes.data % 64 :][:size].view(kind).reshape(rows, WIDTH)


def weights_of(game: CompiledGame, content: bytes) -> Matrix:
    weights = aligned(64 * game.array[INPUT_WORDS] + 2, numpy.int16)
    if len(content) != weights.nbytes:
        raise NoughtsError("The network was trained with other inputs than this game now gives.")
    weights.flat = numpy.frombuffer(content, "<i2")
    return weights


def evaluator(game: CompiledGame, weights: Matrix) -> tuple[Matrix, Matrix, Words]:
    """Return the weights, and working memory for each player's last hidden layer and inputs."""
    sums = aligned(3, numpy.int16)
    sums[:] = weights[BIASES]
    return weights, sums, unshared(numpy.zeros(3 * game.array[INPUT_WORDS]))


@compiled
def read_inputs(game: Words, position: Words, out: Words) -> None:
    """Write the network's inputs to `out`. By default, they are the bits of the position."""
    if game[INPUTS]:
        call(game[INPUTS], pointer(game[RULES]), position, out)
        return
    size, player = game[SIZE], position[PLAYER]
    for word in range(size):
        out[size * (player - 1) + word], out[size * (2 - player) + word] = position[word], 0


@compiled
def squash(number: Any) -> Any:
    """Map a number to between -1 and 1. This is like tanh, but quicker."""
    return number / numpy.sqrt(numpy.float32(1) + number * number)


@compiled
def evaluate(game: Words, network: Any, position: Words) -> Any:
    """Return the network's value for the player to move."""
    weights, sums, bits = network
    player, words, new = position[PLAYER], game[INPUT_WORDS], pointer(bits.ctypes.data)
    old, hidden = offset(new, player * words), load(sums, player)
    read_inputs(game, position, new)
    for word in range(words):
        now = new[word]
        changed, old[word] = now ^ old[word], now
        while changed:
            bit, changed = lowest_bit(changed), changed & changed - 1
            hidden = add(hidden, load(weights, 64 * word + bit), 2 * (now >> bit & 1) - 1)
    store(sums, player, hidden)
    total = output(hidden, load(weights, len(weights) + OUTPUT), ONE)
    return squash(numpy.float32(total) * numpy.float32(1 / (ONE * ONE * OUTPUT_ONE)))


def inputs_of(game: CompiledGame, position: Words) -> Words:
    _read_arrays(game.array, position, out := numpy.empty(game.array[INPUT_WORDS], numpy.int64))
    return out


@compiled
def _read_arrays(game: Words, position: Words, out: Words) -> None:
    read_inputs(game, pointer(position.ctypes.data), pointer(out.ctypes.data))
