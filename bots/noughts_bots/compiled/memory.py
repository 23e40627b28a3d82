"""Lends memory to the compiled searches, one move at a time.

A process keeps two blocks between moves, however many bots it has. They are reused because touching
new pages is slow, and because a bot that gets its last block back can reuse its last tree.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Lock
from weakref import ref

import numpy

from noughts_bots.compiled.game import Words

KEPT = 2  # blocks: one for each side of a game


@dataclass(eq=False)
class Block:
    words: Words
    _owner: "ref[object] | None" = None

    @property
    def owner(self) -> object:
        """Return the object whose trees are in this block, or None."""
        return self._owner and self._owner()


_idle: list[Block] = []  # least recently used first
_lock = Lock()


@contextmanager
def borrowed(megabytes: int, owner: object = None) -> Iterator[Block]:
    """Lend a block. If its `owner` is the one given, nothing else has used it in between."""
    with _lock:
        block = _take(megabytes * 2**20 // 8, owner)
    try:
        yield block
    finally:
        block._owner = None if owner is None else ref(owner)
        with _lock:
            _idle[:] = [*_idle, block][-KEPT:]


def _take(size: int, owner: object) -> Block:
    _idle[:] = [block for block in _idle if len(block.words) == size or block.owner]
    fitting = [block for block in _idle if len(block.words) == size]
    free = [block for one in (owner, None) for block in fitting if block.owner is one]
    if not free and len(fitting) < KEPT:
        try:
            return Block(numpy.zeros(size, dtype=numpy.int64))
        except MemoryError:
            if not fitting:
                raise
    _idle.remove(block := (free or fitting)[0])
    return block
