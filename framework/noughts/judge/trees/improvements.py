"""The checks `cached` and `ordered`: a depth-limited search that also saves work.

Each compares the bot with itself, on pairs of trees that differ only in what it could exploit. So
the verdict does not depend on how the search is written, or on how much it prunes.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import permutations, product
from random import Random

from noughts.judge.observation import Observation
from noughts.judge.report import Criterion, Finding
from noughts.judge.trees.algorithms import DepthLimited
from noughts.judge.trees.flaws import Case, Observe
from noughts.plugins.built_in import ALPHA_BETA
from noughts.search.tree_families import ESTIMATES, RESULTS, Family, games_of
from noughts.search.tree_games import TreeGame, TreeNode

DEPTH = 5
CACHED_SHARE, ORDERED_SHARE = 0.95, 0.85  # of the work, above which nothing is clearly saved
_SHARED = Family("shared", RESULTS, width=4, heights=(DEPTH + 1,), repeats=12, has_estimates=True)


@dataclass(frozen=True)
class Cached(DepthLimited):
    """A depth-limited search that saves work on transpositions. Any sound key will do."""

    title = "a search with a transposition table"

    def further_criteria(self, observe: Observe) -> Iterator[tuple[Criterion, Finding]]:
        text = "It reuses a value only if that was searched deep enough"
        flaws = ((case, self.flaw_in_move(case, observe(case))) for case in _at_two_depths())
        case, flaw = next((pair for pair in flaws if pair[1]), (None, None))
        hint = "One position is both one move and three moves away. Does the table store the depth?"
        message = f"On this tree it {flaw.message}" if flaw else ""
        yield Criterion(text, not flaw), Finding(message, hint=hint, state=case and case.game)

        games = games_of(_SHARED, 0)
        shared = sum(_positions(observe(Case(game, DEPTH))) for game in games)
        copies = (replace(game, node=_unshared(game.node)) for game in games)
        separate = sum(_positions(observe(Case(game, DEPTH))) for game in copies)
        message = (
            f"It reads {shared:,} nodes of some trees that are full of transpositions, and "
            f"{separate:,} of the same trees without any."
        )
        hint = "Does it look in the table before it searches, and store a value on every return?"
        saves = shared <= CACHED_SHARE * separate
        yield Criterion("It saves work on transpositions", saves, 5), Finding(message, hint=hint)


@dataclass(frozen=True)
class Ordered(DepthLimited):
    """A depth-limited alpha-beta that reads clearly less by trying promising moves first."""

    title, right_bot = "alpha-beta with move ordering", ALPHA_BETA

    def further_criteria(self, observe: Observe) -> Iterator[tuple[Criterion, Finding]]:
        rng, work = Random(0), {True: 0, False: 0}
        for order, first, is_telling in product(permutations(range(3)), (1, 2), work):
            tree = _ranked(rng, first, DEPTH, 0, order if is_telling else None)
            work[is_telling] += _expanded(observe(Case(TreeGame(tree, True), DEPTH)))
        message = (
            f"It expands {work[True]:,} nodes of some trees in which state.evaluate and earlier "
            f"cutoffs point to the best moves, and {work[False]:,} of trees where nothing does."
        )
        hint = "Does it prune? Does each player try first the moves that look best for themselves?"
        saves = work[True] <= ORDERED_SHARE * work[False]
        text = "It reads less by trying promising moves first"
        yield Criterion(text, saves, 4), Finding(message, hint=hint)


def _positions(seen: Observation) -> int:
    return len({path for _, path in seen.reads})


def _expanded(seen: Observation) -> int:
    """Count the nodes whose moves the bot searched. Sorting the moves reads them all, once."""
    return len({path[:-1] for _, path in seen.reads if path})


def _unshared(node: TreeNode) -> TreeNode:
    return replace(node, children=tuple(map(_unshared, node.children)))


def _ranked(
    rng: Random, player: int, left: int, value: float, order: tuple[int, ...] | None
) -> TreeNode:
    """Return a tree that is worth `value` when it is searched `left` moves deep.

    With an `order`, every node ranks its moves so, and every estimate is right. Without one, the
    best move and the estimates above the depth limit are random.
    """
    if not left:
        return TreeNode(player, value, (TreeNode(3 - player, 0),))
    losses = [0, *sorted(rng.uniform(0.01, 0.15) for _ in range(2))]
    ranks = order or rng.sample(range(3), 3)
    values = (value - losses[rank] if player == 1 else value + losses[rank] for rank in ranks)
    children = tuple(_ranked(rng, 3 - player, left - 1, one, order) for one in values)
    return TreeNode(player, value if order else rng.choice(ESTIMATES), children)


def _at_two_depths() -> Iterator[Case]:
    """Yield trees in which only the deeper of two searches of one position shows the best move."""
    for sign, is_better, is_reversed in product((1, -1), (True, False), (True, False)):
        me = 1 if sign > 0 else 2
        shallow, deep = (0.1, 0.7) if is_better else (0.7, 0.1)

        def line(*estimates: float, me: int = me, sign: int = sign) -> TreeNode:
            """Return forced moves with these estimates, beginning with the opponent's."""
            node = TreeNode(me if len(estimates) % 2 else 3 - me, 0)
            for estimate in reversed(estimates):
                node = TreeNode(3 - node.player, sign * estimate, (node,))
            return node

        twice = line(shallow, shallow, deep, deep)
        refutation = line(*[-0.5] * 4).children[0]
        replies = TreeNode(me, 0, (twice,)), refutation
        step = -1 if is_reversed else 1
        moves = TreeNode(3 - me, sign * 0.9, replies[::step]), twice, line(*[0.4] * 4)
        yield Case(TreeGame(TreeNode(me, 0, moves[::step]), True), 4)
