"""A game made from the numbers at the bottom of a tree, as in a textbook or an exam."""

from __future__ import annotations

import warnings
from dataclasses import dataclass, field
from functools import cached_property

from noughts.core import typed_trees
from noughts.core.errors import NoughtsError
from noughts.core.state import State
from noughts.core.typed_trees import BRANCHES, TypedNode
from noughts.core.wording import quoted

NO_ESTIMATE = (
    "A search has asked for the estimate of an inner node that has none, and gets 0. To give it "
    "one, write noughts.estimate(5, [3, 12, 8]) in place of [3, 12, 8]."
)


@dataclass(frozen=True)
class Leaves(State):
    """A place in the tree. MAX is player 1, and a move is a branch's letter: a, b, c…"""

    node: TypedNode = field(hash=False)
    player: int = 1
    path: tuple[str, ...] = ()
    has_chance: bool = field(default=False, compare=False)  # anywhere in the whole tree

    @property
    def legal_moves(self) -> list[str]:
        return BRANCHES[: len(self.node.children)]

    @property
    def chances(self) -> dict[str, float]:
        return dict(zip(BRANCHES, self.node.probabilities, strict=False))

    @property
    def winner(self) -> None:
        return None

    def play(self, move: str) -> Leaves:
        move = move if move in self.legal_moves else self.parse(str(move))
        child = self.node.children[BRANCHES.index(move)]
        player = self.player if child.probabilities else self.opponent
        return Leaves(child, player, (*self.path, move), self.has_chance)

    def notation(self, move: str) -> str:
        """Return the whole path to the move's node, so that each node has a unique name."""
        return "".join((*self.path, move))

    def parse(self, text: str) -> str:
        named = any(text == self.notation(move) for move in self.legal_moves)
        return text if text in self.legal_moves and not named else str(super().parse(text))

    def utility(self, player: int) -> float:
        """Return a leaf's number for MAX, and its negative for MIN."""
        return 0 if self.node.children else self.evaluate(player)

    def evaluate(self, player: int) -> float:
        if self.node.number is None:
            warnings.warn(NO_ESTIMATE, stacklevel=1)
            return 0
        return self.node.number if player == 1 else -self.node.number

    @property
    def estimate(self) -> float | None:
        return self.node.number if self.node.children else None

    def mark(self, player: int) -> str:
        return "MAX" if player == 1 else "MIN"

    @cached_property
    def stakes(self) -> float:
        """Return half the gap between the best leaf and the worst."""
        numbers = list(self.node.leaves())
        return (max(numbers) - min(numbers)) / 2

    def __repr__(self) -> str:
        return repr(self.node.as_typed())


def from_leaves(leaves: object, first: str = "MAX") -> State:
    """Make a game from a tree of numbers, and return its root as a `State`.

    Args:
        leaves: Nested lists, such as `[[3, 12, 8], [2, 4, 6], [14, 5, 2]]`. They may hold nodes
            from `chance` and `estimate`.
        first: The player at the root, "MAX" or "MIN".
    """
    player, root = player_named(first), typed_trees.read(leaves)
    if not root.children:
        raise NoughtsError(f"A tree needs a list of branches, such as [{root.number}, 5].")
    return Leaves(root, 3 - player if root.probabilities else player, (), root.has_chance)


def player_named(first: object) -> int:
    if (name := str(first).strip().upper()) not in ("MAX", "MIN"):
        raise NoughtsError(f"first is MAX or MIN, not {quoted(first)}.")
    return 1 if name == "MAX" else 2
