"""Replaces the system's entropy for generators that a bot makes or reseeds without a seed.

This covers `random.Random()`, `random.seed()` and all of NumPy's generators. `secrets`,
`os.urandom` and `random.SystemRandom` stay random. Everything is put back after the last block.
"""

import hashlib
import os
import random
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count, islice
from typing import Any

NUMPY_ENTROPY = "numpy.random.bit_generator"  # whose `randbits` seeds every unseeded generator
BITS = 128


class Seeds:
    """A series of different seeds, which is the same whenever the `name` is."""

    def __init__(self, name: str) -> None:
        self._name, self._numbers = name, count()

    def draw(self, bits: int = BITS) -> int:
        digest = hashlib.shake_256(ascii([self._name, next(self._numbers)]).encode())
        return int.from_bytes(digest.digest(bits // 8))


_in_use: list[Seeds] = []  # the last is drawn from
_replaced = ExitStack()
_lock = threading.RLock()
_pythons_seed = random.Random.seed
_global_seed = random.seed
_system = random.SystemRandom()
_childs_seed = 0


@contextmanager
def drawn_from(seeds: Seeds) -> Iterator[None]:
    """In this block, a generator that is given no seed gets the next of `seeds`."""
    with _lock:
        if not _in_use:
            _replace(random.Random, "seed", _seed_generator)
            _replace(random, "seed", _seed_global)
        _in_use.append(seeds)
        include_numpy()
    try:
        yield
    finally:
        with _lock:
            _in_use.remove(seeds)  # which is not the last, if another thread has a bot running
            if not _in_use:
                _replaced.close()


def include_numpy() -> None:
    """Replace NumPy's entropy too, if NumPy has been imported."""
    with _lock:
        module = sys.modules.get(NUMPY_ENTROPY)
        if _in_use and module and getattr(module, "randbits", _draw) is not _draw:
            _replace(module, "randbits", _draw)


def _replace(owner: object, name: str, replacement: object) -> None:
    _replaced.callback(setattr, owner, name, getattr(owner, name))
    setattr(owner, name, replacement)


def _draw(bits: int = BITS) -> int:
    """A bot may keep one of these replacements, so they also work outside any block."""
    latest = _in_use[-1:]
    return latest[0].draw(bits) if latest else _system.getrandbits(bits)


def _seed_generator(self: random.Random, a: Any = None, version: int = 2) -> None:
    _pythons_seed(self, _draw() if a is None and not _is_for_tempfile() else a, version)


def _seed_global(a: Any = None, version: int = 2) -> None:
    _global_seed(_draw() if a is None else a, version)


def _is_for_tempfile() -> bool:
    """Return whether `tempfile` wants the seed. Its names must differ between processes."""
    callers = islice(traceback.walk_stack(sys._getframe()), 4)
    return any(frame.f_globals.get("__name__") == "tempfile" for frame, _ in callers)


def _before_fork() -> None:
    global _childs_seed
    _childs_seed = _draw()


def _after_fork() -> None:
    """Give each process that a bot forks its own seeds, so that their generators differ."""
    if _in_use:
        _in_use.append(Seeds(f"child {_childs_seed}"))
        _global_seed(_draw())


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork, after_in_child=_after_fork)
