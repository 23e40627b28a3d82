"""A network's guess at the value of a position, in integers and updated move by move.

The hidden layer is a sum of rows from `weights.table_of`: one for the pattern in each area, and one
for each bit that is set. From one position to the next, only the rows that change are added or
taken away.
"""

from typing import Any

import numpy

from noughts.kernels import PLAYER, call, compiled, lowest_bit, offset, pointer
from noughts_bots.compiled.game import (
    AREAS,
    INPUT_WORDS,
    INPUTS,
    PATTERNS,
    RULES,
    SIZE,
    CompiledGame,
    Words,
    unshared,
)
from noughts_bots.compiled.vectors import add, load, output, store
from noughts_bots.compiled.weights import BIASES, ONE, OUTPUT, OUTPUT_ONE, Matrix, add_bits, aligned


def evaluator(game: CompiledGame, table: Matrix) -> tuple[Matrix, Matrix, Words]:
    """Return the table, and working memory for each player's last hidden layer and inputs."""
    sums = aligned(3, numpy.int16)
    sums[:] = table[BIASES]
    return table, sums, unshared(numpy.zeros(3 * game.array[INPUT_WORDS]))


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
    table, sums, bits = network
    player, words, new = position[PLAYER], game[INPUT_WORDS], pointer(bits.ctypes.data)
    old, hidden = offset(new, player * words), load(sums, player)
    read_inputs(game, position, new)
    changed = 0
    for area in range(game[AREAS]):
        changed |= (new[area] != old[area]) << area
    while changed:
        area, changed = lowest_bit(changed), changed & changed - 1
        first = 64 * words + area * game[PATTERNS]
        hidden = add(hidden, load(table, first + new[area]), 1)
        hidden, old[area] = add(hidden, load(table, first + old[area]), -1), new[area]
    for word in range(game[AREAS], words):
        now, was = new[word], old[word]
        hidden = add_bits(hidden, table, word, now & ~was, 1)
        hidden, old[word] = add_bits(hidden, table, word, was & ~now, -1), now
    store(sums, player, hidden)
    total = output(hidden, load(table, len(table) + OUTPUT), ONE)
    return squash(numpy.float32(total) * numpy.float32(1 / (ONE * ONE * OUTPUT_ONE)))


def inputs_of(game: CompiledGame, position: Words) -> Words:
    _read_arrays(game.array, position, out := numpy.empty(game.array[INPUT_WORDS], numpy.int64))
    return out


@compiled
def _read_arrays(game: Words, position: Words, out: Words) -> None:
    read_inputs(game, pointer(position.ctypes.data), pointer(out.ctypes.data))
