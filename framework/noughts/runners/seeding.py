"""Seeds the random generators that a bot uses or makes, so that it repeats its games."""

import random
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from noughts.runners import entropy

Seed = int | float | str
NUMPY = "numpy.random"


class GlobalGenerators:
    """A bot's own state of `random` and of NumPy's global generator. The caller's is left alone.

    A generator that the bot makes without a seed, such as `random.Random()`, is seeded too.
    """

    def __init__(self, seed: Seed) -> None:
        self._seed = seed
        self._python = random.Random(seed).getstate()
        self._numpy: Any = None  # until NumPy is in use
        self._seeds = entropy.Seeds(f"running {seed}")

    @contextmanager
    def active(self) -> Iterator[None]:
        callers = random.getstate(), _numpy_state()
        random.setstate(self._python)
        if numpy := sys.modules.get(NUMPY):
            self._resume(numpy)
        sys.meta_path.insert(0, self)
        try:
            with entropy.drawn_from(self._seeds):
                yield
        finally:
            sys.meta_path.remove(self)
            self._python, self._numpy = random.getstate(), _numpy_state()
            random.setstate(callers[0])
            if numpy := sys.modules.get(NUMPY):
                numpy.set_state(callers[1]) if callers[1] else numpy.seed()

    def loading(self) -> AbstractContextManager[None]:
        """Give the generators that a file makes as it loads other seeds than a move's will get."""
        return entropy.drawn_from(entropy.Seeds(f"loading {self._seed}"))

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
                entropy.include_numpy()

            spec.loader.exec_module = execute_and_seed  # type: ignore[method-assign]
        return spec


@contextmanager
def while_loading(seed: Seed) -> Iterator[None]:
    """Seed what a bot's file draws or makes as it is loaded in the caller's process."""
    with GlobalGenerators(f"loading {seed}").active():
        yield


def _numpy_state() -> Any:
    numpy = sys.modules.get(NUMPY)
    return numpy and numpy.get_state(legacy=False)
