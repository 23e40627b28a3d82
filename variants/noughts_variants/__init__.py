"""The built-in variants. They register just as any other package's do."""

from collections.abc import Callable

import noughts
from noughts_variants import classic, cube, open_spiel, slippery, three_marks, ultimate, wild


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
        "morris": three_marks.morris,
        "vanishing": three_marks.vanishing,
        "openspiel": open_spiel.openspiel,
    }
