"""A variant's kernels as the compiled searches take them, and memory for those to work in."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy

from noughts import Move
from noughts.kernels import RESULT, Kernels, call, compiled, pointer

Words = Any  # an array of 64-bit integers, or a pointer into one
# What the `game` array holds: two sizes, then the addresses of the rules and of each kernel.
SIZE, MOST_MOVES, RULES, LEGAL, PLAY, ROLLOUT, PLAYOUT, CANDIDATES, THREATS = range(9)


def words(numbers: Any) -> Words:
    if isinstance(numbers, numpy.ndarray):
        return numpy.ascontiguousarray(numbers, dtype=numpy.int64)
    return numpy.array([n & 2**64 - 1 for n in numbers], dtype=numpy.uint64).view(numpy.int64)


class CompiledGame:
    def __init__(self, kernels: Kernels) -> None:
        self.position, self._rules = words(kernels.position), words(kernels.rules)
        self._kernels = k = kernels
        offered = (
            k.legal,
            k.play,
            k.rollout,
            k.playout or k.rollout,
            k.candidates or k.legal,
            k.threats,
        )
        addresses = [kernel.address if kernel else 0 for kernel in offered]
        self.array = words(
            [len(self.position), len(k.moves) + 1, self._rules.ctypes.data, *addresses]
        )

    def name(self, move: int) -> Move:
        return self._kernels.moves[move]

    def moves(self, position: Words, kind: int = CANDIDATES) -> list[int]:
        out = numpy.empty(self.array[MOST_MOVES], dtype=numpy.int64)
        count = 0 if position[RESULT] else _list(self.array, kind, position, out)
        return list(out[:count].tolist())

    def after(self, position: Words, move: int) -> Words:
        _play(self.array, position := position.copy(), move)
        return position


@compiled
def _list(game: Words, kind: int, position: Words, out: Words) -> Any:
    return call(
        game[kind], pointer(game[RULES]), pointer(position.ctypes.data), pointer(out.ctypes.data)
    )


@compiled
def _play(game: Words, position: Words, move: int) -> None:
    call(game[PLAY], pointer(game[RULES]), pointer(position.ctypes.data), move)


_spare: list[Words] = []


@contextmanager
def borrowed(megabytes: int) -> Iterator[Words]:
    """The system gives pages only as they are touched, and that is slow, so one block is kept."""
    wanted = megabytes * 2**20 // 8
    try:
        block = _spare.pop()
    except IndexError:
        block = None
    if block is None or len(block) != wanted:
        block = numpy.zeros(wanted, dtype=numpy.int64)
    try:
        yield block
    finally:
        _spare[:] = [block]
