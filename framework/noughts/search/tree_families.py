"""The kinds of tree that a search is tried on, each generated from a seed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

from noughts.search.tree_games import TreeGame, TreeNode

RESULTS = (-1, 0, 1)
SCORES = range(-99, 100)
# In an uneven tree, these keep their order when a search prefers a sooner win.
SPREAD_SCORES = (-81, -9, -1, 0, 1, 9, 81)
ESTIMATES = [hundredths / 100 for hundredths in range(-90, 91) if hundredths]
MANY_MOVES = 9


@dataclass(frozen=True)
class Family:
    name: str
    scores: Sequence[float]
    early_ends: float = 0  # the chance that a game ends before the tree's last level
    extra_turns: float = 0  # the chance that a player moves again
    width: int = 0  # if set, a level has only so many positions, each reached in several ways
    heights: Sequence[int] = (1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 7)
    repeats: int = 4
    has_estimates: bool = False
    has_many_moves: bool = False  # at one of the top two levels, to show a search that drops some
    chance: float = 0  # the share of the inner nodes, below the root, at which chance moves
    weights: Sequence[int] = (1,)  # of its moves

    @property
    def hint(self) -> str:
        """The hint for a search that fails in this family, but not in simpler games."""
        if self.chance:
            return "Where state.chances is not empty nobody chooses. What is such a position worth?"
        if self.extra_turns:
            return "A player may move twice in a row. Does it ask state.player at every node?"
        if self.width:
            return "A position can be reached in two ways. Is what it has cached still true then?"
        if self.scores == SCORES:
            return "A game's result may be any number. Does it take that from state.utility?"
        return ""


MANY_SCORES = Family("with many different scores", SCORES)
EXTRA_TURNS = Family("with extra turns", SCORES, extra_turns=0.35, repeats=2)
FULL_SEARCH = (
    Family("won, drawn or lost", RESULTS, repeats=2),
    MANY_SCORES,
    Family("of uneven depth", SPREAD_SCORES, early_ends=0.25),
    EXTRA_TURNS,
    Family("with transpositions", SCORES, width=4, heights=(4, 5, 6), repeats=50),
)
WITH_CHANCE = tuple(
    replace(family, heights=(2, 2, 3, 3, 3, 4, 4, 5), repeats=12)
    for family in (
        Family("where chance's moves are alike", SCORES, chance=0.5),
        Family("with unequal probabilities", SCORES, chance=0.5, weights=(1, 1, 2, 3, 7)),
        Family("with chance, and uneven", SCORES, 0.2, 0.3, chance=0.4, weights=(1, 2, 5)),
    )
)
LIMITED_SEARCH = (
    Family(
        "that go on past the limit",
        RESULTS,
        heights=(5,),
        repeats=40,
        has_estimates=True,
        has_many_moves=True,
    ),
    Family("that may end sooner", RESULTS, 0.25, heights=(5,), repeats=60, has_estimates=True),
    Family("with extra turns", RESULTS, 0, 0.35, heights=(5,), repeats=40, has_estimates=True),
    Family("with transpositions", RESULTS, width=4, heights=(5,), repeats=40, has_estimates=True),
)


@lru_cache(maxsize=32)
def games_of(family: Family, seed: int) -> list[TreeGame]:
    """Return a family's games, the smallest first. MIN moves first in half of them."""
    rng = Random(f"{family.name} {seed}")
    heights = [*family.heights] * family.repeats
    games = [
        TreeGame(_tree(family, rng, 1 + number % 2, height), family.scores == RESULTS)
        for number, height in enumerate(heights)
    ]
    return sorted(games, key=lambda game: game.node.size)


def _tree(family: Family, rng: Random, first: int, height: int) -> TreeNode:
    levels: dict[int, list[TreeNode]] = {}
    crowded = height - rng.randrange(2) if family.has_many_moves else None

    def node(player: int, left: int, is_chance: bool = False) -> TreeNode:
        if not left or (left < height and rng.random() < family.early_ends):
            return TreeNode(player, rng.choice(family.scores))
        count = rng.choice((2, 3) if height < 6 or family.width else (2, 2, 2, 3))
        count = MANY_MOVES if left == crowded else count
        children = [child(player, left - 1) for _ in range(count)]
        if is_chance:
            return TreeNode(player, 0, tuple(children), tuple(rng.choices(family.weights, k=count)))
        estimate = rng.choice(ESTIMATES) if family.has_estimates and left < height else 0
        return TreeNode(player, estimate, tuple(children))

    def child(mover: int, left: int) -> TreeNode:
        level = levels.setdefault(left, [])
        if family.chance and left and rng.random() < family.chance:
            return node(mover, left, is_chance=True)
        if family.width and len(level) >= family.width:
            level.append(level.pop(rng.randrange(family.width - 1)))  # never the same twice running
        else:
            level.append(
                node(mover if left and rng.random() < family.extra_turns else 3 - mover, left)
            )
        return level[-1]

    return node(first, height)
