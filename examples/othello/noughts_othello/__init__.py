"""Othello for noughts."""

from collections.abc import Callable

import noughts
from noughts_othello.game import othello


@noughts.hookimpl
def noughts_variants() -> dict[str, Callable[..., noughts.State]]:
    return {"othello": othello}
