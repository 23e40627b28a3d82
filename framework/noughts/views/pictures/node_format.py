"""Chooses how a tree draws a game's positions, which decides how many of them fit."""

from dataclasses import dataclass

from noughts.core import layout
from noughts.core.state import State


@dataclass(frozen=True)
class NodeFormat:
    shows_position: bool  # if false, only the value is shown, in a triangle or a box
    density: int  # how many nodes fit in the space of one board
    most_pruned: int  # more pruned moves than this are drawn as a count


BOARDS = NodeFormat(shows_position=True, density=1, most_pruned=2)
SHAPES = NodeFormat(shows_position=False, density=2, most_pruned=12)


def node_format(state: State) -> NodeFormat:
    """Return `SHAPES` for a game that has a score and no board, and otherwise `BOARDS`."""
    return SHAPES if layout.is_bare_tree(state) else BOARDS
