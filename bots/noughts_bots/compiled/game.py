"""A variant's kernels as the compiled searches take them."""

from typing import Any

import numpy

from noughts import Move, NoughtsError
from noughts.kernels import RESULT, Kernels, call, compiled, pointer

Words = Any  # an array of 64-bit integers, or a pointer into one
# What the `game` array holds: five sizes, then the addresses of the rules and of each kernel.
SIZE, MOST_MOVES, INPUT_WORDS, AREAS, PATTERNS, RULES = range(6)
LEGAL, PLAY, ROLLOUT, PLAYOUT, CANDIDATES, THREATS, INPUTS = range(6, 13)
MOST_INPUT_WORDS = 1024


def words(numbers: Any) -> Words:
    if isinstance(numbers, numpy.ndarray):
        return numpy.ascontiguousarray(numbers, dtype=numpy.int64)
    return numpy.array([n & 2**64 - 1 for n in numbers], dtype=numpy.uint64).view(numpy.int64)


def unshared(numbers: Any) -> Words:
    """Return a padded copy, so that writing to it causes no false sharing between threads."""
    return numpy.pad(words(numbers), 64)[64:-64]


class CompiledGame:
    def __init__(self, kernels: Kernels) -> None:
        self.position, self._rules = words(kernels.position), words(kernels.rules)
        self._kernels = k = kernels
        self.patterns, self.earlier_inputs = words(k.patterns), k.earlier_inputs
        offered = (
            k.legal,
            k.play,
            k.rollout,
            k.playout or k.rollout,
            k.candidates or k.legal,
            k.threats,
            k.inputs,
        )
        addresses = [kernel.address if kernel else 0 for kernel in offered]
        size = len(self.position)
        sizes = size, len(k.moves) + 1, 2 * size, k.areas, len(k.patterns)
        self.array = words([*sizes, self._rules.ctypes.data, *addresses])
        if k.inputs and not self.position[RESULT]:
            out = numpy.empty(MOST_INPUT_WORDS, dtype=numpy.int64)
            self.array[INPUT_WORDS] = _list(self.array, INPUTS, self.position, out)

    @property
    def sizes(self) -> Words:
        return self.array[:RULES]

    @property
    def symmetries(self) -> Words:
        """Return a row for each symmetry, including the identity."""
        same = [*range(len(self._kernels.moves))]
        if any(sorted(one) != same for one in self._kernels.symmetries):
            raise NoughtsError("Each of Kernels.symmetries must hold every move's number once.")
        return numpy.unique(numpy.array([same, *self._kernels.symmetries], numpy.int64), axis=0)

    def name(self, move: int) -> Move:
        return self._kernels.moves[move]

    def moves(self, position: Words, kind: int = CANDIDATES) -> list[int]:
        out = numpy.empty(self.array[MOST_MOVES], dtype=numpy.int64)
        count = 0 if position[RESULT] else _list(self.array, kind, position, out)
        return list(out[:count].tolist())

    def after(self, position: Words, move: int) -> Words:
        # numba would compile `_play` again, on the clock, for one of NumPy's integer types.
        _play(self.array, position := position.copy(), int(move))
        return position


@compiled
def _list(game: Words, kind: int, position: Words, out: Words) -> Any:
    return call(
        game[kind], pointer(game[RULES]), pointer(position.ctypes.data), pointer(out.ctypes.data)
    )


@compiled
def _play(game: Words, position: Words, move: int) -> None:
    call(game[PLAY], pointer(game[RULES]), pointer(position.ctypes.data), move)
