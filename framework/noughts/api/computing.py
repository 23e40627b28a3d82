"""The public `train` and `prove` calls. They prepare the arguments, and a plugin does the work."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from noughts.core import paths
from noughts.core.arguments import checked, positive
from noughts.core.display import FilePath
from noughts.core.errors import NoughtsError
from noughts.core.progress import say
from noughts.core.state import State
from noughts.loading.variants import VariantLike, require_unfinished, set_up
from noughts.plugins.registry import registry
from noughts.system import capabilities, locks


@checked
def train(variant: VariantLike, out: FilePath, minutes: float = 10, seed: int = 0) -> Any:
    """Train a network for the `engine` bot by self-play.

    Args:
        variant: The game. It needs compiled rules.
        out: The network's file. If the file exists, training continues from it.
        minutes: The time to train for.
        seed: Fixes the first weights and the games.

    Returns:
        The network's `path`, its total `minutes` and `games`, and its learning `curve`.
    """
    setup, seconds = set_up(variant), 60 * positive("minutes", minutes)
    game = {"opening": require_unfinished(setup.opening), "variant": setup.spec, "say": say}
    path, cores = paths.typed(out), capabilities.cores() if capabilities.has_threads() else 1
    with _saving_to(path) as save:
        work = {"seconds": seconds, "seed": seed, "cores": cores}
        return registry.hooks.noughts_train(**game, **work, path=path, save=save)


@checked
def prove(
    variant: VariantLike,
    out: FilePath | None = None,
    verify: FilePath | None = None,
    minutes: float = 15,
) -> Any:
    """Prove who wins a game with best play, or check an existing proof.

    Args:
        variant: The game, or a position.
        out: A file in which to write the strategy.
        verify: A strategy file to check, in place of searching.
        minutes: The time after which the search gives up.

    Returns:
        A result with `passed`. A proof has the `value` for the player to move, and its numbers of
        `positions` and `replies`. A failure has the `flaw`.
    """
    setup, seconds = set_up(variant), 60 * positive("minutes", minutes)
    name = f"{setup.spec}, from a given position" if isinstance(variant, State) else setup.spec
    game = {"opening": require_unfinished(setup.opening), "variant": name, "say": say}
    if verify is not None:
        if out is not None:
            raise NoughtsError("Give either out, to write a strategy, or verify, to check one.")
        return registry.hooks.noughts_verify_proof(**game, path=paths.typed(verify))
    if out is None:
        return registry.hooks.noughts_prove(**game, seconds=seconds, path=None, save=None)
    with _saving_to(path := paths.typed(out)) as save:
        return registry.hooks.noughts_prove(**game, seconds=seconds, path=path, save=save)


@contextmanager
def _saving_to(path: Path) -> Iterator[Callable[[bytes], None]]:
    """Lock the file, and yield a function that saves to it.

    A file that is in use or cannot be written is refused now, and not after minutes of work.
    """
    paths.require_writable(path)
    with locks.locked_file(path):
        yield partial(paths.write_atomically, path)
