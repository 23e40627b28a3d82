"""Training a network and proving a game. A plugin does the work, and is given what it needs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from noughts.core import optional, paths
from noughts.core.arguments import checked, positive
from noughts.core.display import FilePath
from noughts.core.errors import NoughtsError
from noughts.core.progress import say
from noughts.core.state import State
from noughts.loading.variants import Setup, VariantLike, require_unfinished, set_up
from noughts.plugins.registry import registry
from noughts.system import capabilities, locks


@checked
def train(variant: VariantLike, out: FilePath, minutes: float = 10, seed: int = 0) -> Any:
    """Teach `engine` a game by self-play. If `out` holds a network already, go on from there."""
    setup, seconds = _win_draw_or_loss(variant, "train"), 60 * positive("minutes", minutes)
    if not optional.has_kernels(setup.opening):
        raise NoughtsError(
            f"{setup.spec} has no kernels, the compiled rules that training needs. "
            "The manual's page on the engine says how to write them."
        )
    if not capabilities.has_numba():
        raise NoughtsError("Training needs numba, which this Python does not have.")
    path, cores = paths.typed(out), capabilities.cores() if capabilities.has_threads() else 1
    with _saving_to(path) as save:
        return _tool("train")(setup.opening, setup.spec, path, seconds, seed, cores, say, save)


@checked
def prove(
    variant: VariantLike,
    out: FilePath | None = None,
    verify: FilePath | None = None,
    minutes: float = 15,
) -> Any:
    """Find a game's result and write the strategy to `out`, or check the strategy in `verify`."""
    setup, seconds = _win_draw_or_loss(variant, "prove"), 60 * positive("minutes", minutes)
    name = f"{setup.spec}, from a given position" if isinstance(variant, State) else setup.spec
    if verify is not None:
        if out is not None:
            raise NoughtsError("Give either out, to write a strategy, or verify, to check one.")
        return _tool("verify")(setup.opening, name, paths.typed(verify), say)
    if out is None:
        return _tool("prove")(setup.opening, name, seconds, say, None, None)
    with _saving_to(path := paths.typed(out)) as save:
        return _tool("prove")(setup.opening, name, seconds, say, path, save)


def _tool(name: str) -> Callable[..., Any]:
    return registry.find("tool", name).source


def _win_draw_or_loss(variant: VariantLike, verb: str) -> Setup:
    setup = set_up(variant)
    if optional.is_surely_numeric(require_unfinished(setup.opening)):
        raise NoughtsError(
            f"{setup.spec} has chance or a score, and {verb} is for games without either."
        )
    return setup


@contextmanager
def _saving_to(path: Path) -> Iterator[Callable[[bytes], None]]:
    """Lock the file, and yield a function that saves to it.

    A file that is in use or cannot be written is refused now, and not after minutes of work.
    """
    paths.require_writable(path)
    with locks.locked_file(path):
        yield partial(paths.write_atomically, path)
