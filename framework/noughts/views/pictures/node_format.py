"""How a game's positions are drawn in a tree, and so how many of them there is room for."""

from dataclasses import dataclass

from noughts.core import layout
from noughts.core.state import State


@dataclass(frozen=True)
class NodeFormat:
    shows_position: bool  # or else just the value, in one of the textbook's triangles and boxes
    density: int  # how many fit where one board would
    most_pruned: int  # moves that are drawn one by one, and not as a count


BOARDS = NodeFormat(shows_position=True, density=1, most_pruned=2)
SHAPES = NodeFormat(shows_position=False, density=2, most_pruned=12)


def node_format(state: State) -> NodeFormat:
    """A game with a score and no board has nothing to show but its numbers."""
    return SHAPES if layout.is_bare_tree(state) else BOARDS
