"""The built-in variants. They register just as any other package's do."""

from collections.abc import Callable

import noughts
from noughts_variants import classic, cube, slippery, ultimate, wild


@noughts.hookimpl
def noughts_variants() -> dict[str, Callable[..., noughts.State]]:
    return {
        "classic": classic.classic,
        "misere": classic.misere,
        "wild": wild.wild,
        "wild-misere": wild.wild_misere,
        "3d": cube.cube,
        "ultimate": ultimate.ultimate,
        "slippery": slippery.slippery,
    }
