"""A network's weights: how they are laid out, and the table that the search makes from them.

The weights are a matrix with a column for each hidden unit. Its rows are, in this order:

- a row for each bit of the inputs;
- for each area of the board, a row for each trait;
- the traits of every pattern, packed side by side;
- the biases, and then the weights of the output.

Traits are an embedding: a few numbers that training finds for each whole pattern, and that all the
areas share. A game without patterns has none.
"""

from functools import lru_cache
from typing import Any

import numpy

from noughts import NoughtsError
from noughts.kernels import compiled, lowest_bit
from noughts_bots.compiled.game import AREAS, INPUT_WORDS, PATTERNS, CompiledGame, Words
from noughts_bots.compiled.vectors import WIDTH, add, load, store

ONE = 255  # what stands for 1 in a file and in play
OUTPUT_ONE = 128  # and among the output's weights, which stay below it
BIASES, OUTPUT = -2, -1  # the last rows
TRAITS = 4  # for each pattern
Matrix = Any  # a NumPy array with WIDTH columns


def aligned(rows: int, kind: Any) -> Matrix:
    """Return a matrix of zeros that starts on a cache line, which makes vector loads faster."""
    size = rows * WIDTH * numpy.dtype(kind).itemsize
    memory = numpy.zeros(size + 64, dtype=numpy.uint8)
    return memory[-memory.ctypes.data % 64 :][:size].view(kind).reshape(rows, WIDTH)


def row_count(game: CompiledGame) -> int:
    words, areas, patterns = game.array[[INPUT_WORDS, AREAS, PATTERNS]].tolist()
    return int(64 * words + TRAITS * areas + (TRAITS * patterns + WIDTH - 1) // WIDTH + 2)


def weights_of(game: CompiledGame, content: bytes) -> Matrix:
    """Return a file's weights. Inputs that the game has added since get weights of 0."""
    weights = aligned(row_count(game), numpy.int16)
    given = numpy.frombuffer(content, "<i2").reshape(-1, WIDTH)
    is_earlier = 2 < len(given) == 64 * game.earlier_inputs + 2 < len(weights)
    if len(given) != len(weights) and not is_earlier:
        raise NoughtsError("The network was trained with other inputs than this game now gives.")
    weights[: len(given) + BIASES], weights[BIASES:] = given[:BIASES], given[BIASES:]
    return weights


@compiled
def traits_at(game: Words, pattern: int) -> tuple[int, int]:
    """Return the row and the first column of a pattern's traits."""
    row, column = divmod(TRAITS * pattern, WIDTH)
    return 64 * game[INPUT_WORDS] + TRAITS * game[AREAS] + row, column


@compiled
def add_bits(hidden: Any, weights: Matrix, word: int, bits: int, sign: int) -> Any:
    """Add the row of each bit that is set in one word of the inputs."""
    while bits:
        hidden = add(hidden, load(weights, 64 * word + lowest_bit(bits)), sign)
        bits &= bits - 1
    return hidden


@compiled
def add_traits(hidden: Any, game: Words, weights: Matrix, area: int, pattern: int) -> Any:
    """Add an area's row for each trait, times the amount of that trait in the pattern."""
    first, (row, column) = 64 * game[INPUT_WORDS] + TRAITS * area, traits_at(game, pattern)
    for trait in range(TRAITS):
        hidden = add(hidden, load(weights, first + trait), weights[row, column + trait])
    return hidden


def table_of(game: CompiledGame, weights: Matrix) -> Matrix:
    """Return the weights with a single row, summed in advance, for each pattern in each area.

    Those rows follow the rows of the bits. The biases include pattern 0 in every area.
    """
    if not game.array[AREAS]:
        return weights
    return _shared_table(*(part.tobytes() for part in (game.sizes, game.patterns, weights)))


@lru_cache(maxsize=2)  # a table is large, so the bots of one process share it
def _shared_table(sizes: bytes, pattern_bits: bytes, content: bytes) -> Matrix:
    game, patterns = numpy.frombuffer(sizes, numpy.int64), numpy.frombuffer(pattern_bits, "i8")
    weights = numpy.frombuffer(content, numpy.int16).reshape(-1, WIDTH)
    first, floats = 64 * game[INPUT_WORDS], aligned(len(weights), numpy.float32)
    table = aligned(first + game[AREAS] * len(patterns) + 2, numpy.int16)
    table[:first], table[BIASES:], floats[:] = weights[:first], weights[BIASES:], weights / ONE
    _sum_patterns(game, patterns, floats, aligned(2, numpy.float32), table[first:BIASES])
    table[BIASES] += table[first : BIASES : len(patterns)].sum(0, numpy.int16)
    return table


@compiled
def _sum_patterns(game: Words, patterns: Words, weights: Matrix, room: Matrix, out: Matrix) -> None:
    for row in range(len(out)):
        area, pattern = divmod(row, len(patterns))
        hidden = add_bits(load(room, 0), weights, area, patterns[pattern], 1)
        store(room, 1, add_traits(hidden, game, weights, area, pattern))
        for unit in range(WIDTH):
            out[row, unit] = numpy.int32(numpy.rint(room[1, unit] * numpy.float32(ONE)))
