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
    """Train a network for `engine` by self-play at `variant`, and save it in the file `out`.

    Training lasts for `minutes`, and continues from the network in `out` if there is one. `seed`
    fixes the first weights and the games.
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
    """Prove the result of `variant`, or check an existing proof.

    The search gives up after `minutes`, and writes its strategy to the file `out` if given. With
    `verify`, the strategy in that file is checked instead.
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
