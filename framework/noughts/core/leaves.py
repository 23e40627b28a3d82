"""A game made from the numbers at the bottom of a tree, as in a textbook or an exam."""

from __future__ import annotations

import ast
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from numbers import Real
from string import ascii_lowercase
from typing import Any

from noughts.core.errors import NoughtsError
from noughts.core.state import State
from noughts.core.wording import clipped, quoted

LARGEST = 10**12  # well short of the scores that mean "win in n"
DEEPEST = 50
_BRANCHES = [*ascii_lowercase, *map("".join, product(ascii_lowercase, repeat=2))]


@dataclass(frozen=True)
class Leaves(State):
    """A place in the tree. MAX moves first, and a move is a branch's letter: a, b, c…"""

    below: Any = field(hash=False)  # a number, or a tuple of what lies down each branch
    path: tuple[str, ...] = ()

    @property
    def player(self) -> int:
        return 1 + len(self.path) % 2

    @property
    def legal_moves(self) -> list[str]:
        return _BRANCHES[: len(self.below)] if isinstance(self.below, tuple) else []

    @property
    def winner(self) -> None:
        return None

    def play(self, move: str) -> Leaves:
        move = move if move in self.legal_moves else self.parse(str(move))
        return Leaves(self.below[_BRANCHES.index(move)], (*self.path, move))

    def notation(self, move: str) -> str:
        """With the letters of the way here before it, so that each node has a name of its own."""
        return "".join((*self.path, move))

    def parse(self, text: str) -> str:
        named = any(text == self.notation(move) for move in self.legal_moves)
        return text if text in self.legal_moves and not named else str(super().parse(text))

    def utility(self, player: int) -> float:
        """A leaf's own number for MAX, and its negative for MIN."""
        number: float = self.below if self.is_over else 0
        return number if player == 1 else -number

    def evaluate(self, player: int) -> float:
        return self.utility(player)

    def mark(self, player: int) -> str:
        return "MAX" if player == 1 else "MIN"

    @cached_property
    def stakes(self) -> float:
        """Half the gap between the best leaf and the worst, as 1 is in a game won or lost."""
        numbers = _flat(self.below)
        return (max(numbers) - min(numbers)) / 2

    def __repr__(self) -> str:
        return repr(self.below).replace(",)", ")").translate(str.maketrans("()", "[]"))


def from_leaves(leaves: object) -> State:
    """A game from nested lists of numbers, such as `[[3, 12, 8], [2, 4, 6], [14, 5, 2]]`."""
    if isinstance(leaves, str):
        try:
            leaves = ast.literal_eval(leaves.strip().replace("−", "-"))
        except (ValueError, SyntaxError, MemoryError, RecursionError):
            raise NoughtsError(
                f"Cannot read {clipped(leaves)!r} as leaves. Write them as [[3, 12], [2, 4]]."
            ) from None
    tree = _checked(leaves, "leaves")
    if not isinstance(tree, tuple):
        raise NoughtsError(f"A tree needs a list of branches, such as [{tree}, 5].")
    return Leaves(tree)


def _checked(item: object, where: str) -> Any:
    item = item.tolist() if hasattr(item, "tolist") else item  # from NumPy
    if isinstance(item, list | tuple | range):
        if not 0 < len(item) <= len(_BRANCHES):
            raise NoughtsError(f"{where} has {len(item)} branches; give 1 to {len(_BRANCHES)}.")
        if where.count("[") >= DEEPEST:
            raise NoughtsError(f"The tree is over {DEEPEST} levels deep.")
        return tuple(_checked(inner, f"{where}[{n}]") for n, inner in enumerate(item))
    if isinstance(item, bool) or not isinstance(item, Real):
        raise NoughtsError(f"{where} is {quoted(item)}, not a number or a list of them.")
    number = item if isinstance(item, int) else float(item)
    if not abs(number) <= LARGEST:
        raise NoughtsError(f"{where} is {quoted(item)}; a leaf lies within ±{LARGEST:.0e}.")
    return number


def _flat(tree: Any) -> list[float]:
    if not isinstance(tree, tuple):
        return [tree]
    return [leaf for branch in tree for leaf in _flat(branch)]
