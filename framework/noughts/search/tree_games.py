"""Games that are just a tree of numbers, on which a search can be tried unseen."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from string import ascii_lowercase
from typing import Self

from noughts.core.state import State, validate_move


@dataclass(frozen=True, eq=False)
class TreeNode:
    """A node of a generated tree. A child that two nodes share is a transposition."""

    player: int
    score: float  # for MAX: a leaf's utility, or the estimate of any other node
    children: tuple[TreeNode, ...] = ()
    weights: tuple[int, ...] = ()  # if chance moves here; `player` is then whoever moved last

    @cached_property
    def branches(self) -> dict[str, TreeNode]:
        return dict(zip(ascii_lowercase, self.children, strict=False))

    @property
    def probabilities(self) -> list[float]:
        weights = self.weights[: len(self.children)]
        return [weight / sum(weights) for weight in weights]

    def walk(self, path: str = "") -> Iterator[tuple[str, TreeNode]]:
        """Yield each node with the letters of its path, a parent before its children."""
        yield path, self
        for letter, child in self.branches.items():
            yield from child.walk(path + letter)

    @cached_property
    def leaf_paths(self) -> dict[str, TreeNode]:
        """Each leaf by the way to it, from left to right."""
        return {path: node for path, node in self.walk() if not node.children}

    @cached_property
    def size(self) -> int:
        return 1 + sum(child.size for child in self.children)

    @cached_property
    def has_chance(self) -> bool:
        return bool(self.weights) or any(child.has_chance for child in self.children)

    @cached_property
    def alternates(self) -> bool:
        """Whether the turn passes with every player's move, even one that ends the game."""
        return all(
            child.alternates and (child.player == self.player) == bool(child.weights)
            for child in self.children
        )

    @cached_property
    def has_extra_turns(self) -> bool:
        return any(
            child.has_extra_turns or (child.player == self.player and not child.weights)
            for child in self.children
            if child.children
        )


@dataclass(frozen=True)
class TreeGame(State):
    node: TreeNode
    has_winners: bool = False  # or else, as in `from_leaves`, a game ends in a score alone
    path: str = field(default="", compare=False)
    root: TreeNode | None = field(default=None, compare=False)  # set once a move is played

    stakes = 1

    @property
    def has_chance(self) -> bool:
        return (self.root or self.node).has_chance

    @property
    def has_extra_turns(self) -> bool:
        return (self.root or self.node).has_extra_turns

    @property
    def player(self) -> int:
        return self.node.player

    @property
    def legal_moves(self) -> list[str]:
        return list(self.node.branches)

    @property
    def chances(self) -> dict[str, float]:
        return dict(zip(ascii_lowercase, self.node.probabilities, strict=False))

    @property
    def is_over(self) -> bool:
        return not self.node.children

    @property
    def winner(self) -> int | None:
        is_decided = self.has_winners and not self.node.children and self.node.score
        return (1 if self.node.score > 0 else 2) if is_decided else None

    def play(self, move: str) -> Self:
        letter = move if move in self.legal_moves else validate_move(self, move)
        root = self.root or self.node
        return type(self)(self.node.branches[letter], self.has_winners, self.path + letter, root)

    def utility(self, player: int) -> float:
        return 0 if self.node.children else self._score_for(player)

    def evaluate(self, player: int) -> float:
        return self._score_for(player)

    @property
    def estimate(self) -> float | None:
        return (self.node.score or None) if self.node.children else None

    def _score_for(self, player: int) -> float:
        return self.node.score if player == 1 else -self.node.score

    def mark(self, player: int) -> str:
        return "MAX" if player == 1 else "MIN"

    def notation(self, move: str) -> str:
        return self.path + move

    def __repr__(self) -> str:
        """Return the tree as `from_leaves` takes it, with labels where that form is not enough."""
        inner = [(path, node) for path, node in self.node.walk() if node.children]
        is_plain = all(n.player == 1 + len(path) % 2 and not n.score for path, n in inner)
        return _written(self.node, is_plain and not any(node.weights for _, node in inner))


def _written(node: TreeNode, is_plain: bool) -> str:
    if not node.children:
        return f"{node.score:g}"
    label = ("MAX" if node.player == 1 else "MIN") + (f"({node.score:g})" if node.score else "")
    written = [_written(child, is_plain) for child in node.children]
    if node.weights:
        terms = zip(node.probabilities, written, strict=True)
        return f"CHANCE[{', '.join(f'{odds:.3g}: {text}' for odds, text in terms)}]"
    below = ", ".join(written)
    return f"{'' if is_plain else label}[{below}]"
