"""Remembers how each starting position was made, since an outside program has to be told."""

from collections import OrderedDict
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from noughts.core import optional
from noughts.core.state import State

KEPT = 500  # positions


class Lineage(NamedTuple):
    variant: str  # a spec
    moves: Sequence[str] = ()

    def then(self, moves: Sequence[str]) -> "Lineage":
        return Lineage(self.variant, [*self.moves, *moves])


_known = OrderedDict[State, Lineage]()


def remember(state: State, lineage: Lineage) -> State:
    with suppress(Exception):  # a variant that is still being written may not be hashable yet
        _known[state] = lineage
        _known.move_to_end(state)
    if len(_known) > KEPT:
        _known.popitem(last=False)
    return state


def of(state: State) -> Lineage:
    """Return a position's lineage. For one that noughts did not make, the moves are unknown."""
    with suppress(Exception):
        return _known[state]
    spec, _ = optional.origin(state) or (type(state).__name__, None)
    return Lineage(spec)
