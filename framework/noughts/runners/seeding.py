"""Seeding the global random generators, so that a bot that uses them repeats its games too."""

import random
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

Seed = int | float | str
NUMPY = "numpy.random"


class GlobalGenerators:
    """A bot's own state of `random` and of NumPy's global generator. The caller's is left alone."""

    def __init__(self, seed: Seed) -> None:
        self._seed = seed
        self._python = random.Random(seed).getstate()
        self._numpy: Any = None  # until NumPy is in use

    @contextmanager
    def active(self) -> Iterator[None]:
        callers = random.getstate(), _numpy_state()
        random.setstate(self._python)
        if numpy := sys.modules.get(NUMPY):
            self._resume(numpy)
        sys.meta_path.insert(0, self)
        try:
            yield
        finally:
            sys.meta_path.remove(self)
            self._python, self._numpy = random.getstate(), _numpy_state()
            random.setstate(callers[0])
            if numpy := sys.modules.get(NUMPY):
                numpy.set_state(callers[1]) if callers[1] else numpy.seed()

    def _resume(self, numpy: ModuleType) -> None:
        if self._numpy:
            numpy.set_state(self._numpy)
        else:
            numpy.seed(random.Random(f"numpy {self._seed}").getrandbits(32))

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """An import hook. NumPy is slow to import, so it is seeded only if a bot brings it in."""
        spec = PathFinder.find_spec(name, path) if name == NUMPY else None
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_seed(module: ModuleType) -> None:
                execute(module)
                self._resume(module)

            spec.loader.exec_module = execute_and_seed  # type: ignore[method-assign]
        return spec


def _numpy_state() -> Any:
    numpy = sys.modules.get(NUMPY)
    return numpy and numpy.get_state(legacy=False)
