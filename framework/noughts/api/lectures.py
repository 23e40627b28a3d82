"""The public `practice` and `mcts_slides` calls. Their views are slow, so are imported on use."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, count
from math import inf
from numbers import Integral, Real
from random import getrandbits
from typing import TYPE_CHECKING, Any

from noughts.arena.trace import trace
from noughts.core import layout, optional, walks
from noughts.core.arguments import checked
from noughts.core.errors import NoughtsError
from noughts.core.leaves import from_leaves
from noughts.core.state import State
from noughts.core.wording import quoted
from noughts.exams import monte_carlo, questions
from noughts.loading.variants import VariantLike, require_a_turn
from noughts.plugins.built_in import CLASSIC, MCTS
from noughts.search.samples import Replay

if TYPE_CHECKING:
    from noughts.views.mcts_slides import MctsSlides
    from noughts.views.widgets.practice import Practice

MOST_SIMULATIONS = 20_000


@checked
def practice(
    tree: State | Sequence[Any] | None = None,
    *,
    shape: str | Sequence[int] = questions.SHAPE,
    unread: int | None = None,
    first: str = "MAX",
    seed: int | None = None,
) -> Practice:
    """Return a widget for practising alpha-beta by hand.

    Args:
        tree: Nested lists of numbers. By default, the widget makes random trees.
        shape: The number of branches at each level of a random tree.
        unread: The number of leaves that alpha-beta prunes in a random tree.
        first: The player at the root, "MAX" or "MIN".
        seed: Fixes the random trees.

    Returns:
        The widget. Its `tree` is the tree on show.
    """
    from noughts.views.widgets.practice import Practice

    if tree is not None:
        own = tree if isinstance(tree, State) else from_leaves(tree, first)
        return Practice(iter([_validated(own)]), has_more=False)
    return Practice(
        _random_trees(shape, unread, first, getrandbits(32) if seed is None else seed), True
    )


def _random_trees(
    shape: str | Sequence[int], unread: int | None, first: str, seed: int
) -> Iterator[State]:
    for number in count():
        yield questions.deal(1, shape, unread, first, seed=(seed, number))[0].tree


def _validated(tree: State) -> State:
    if not layout.is_bare_tree(tree):
        raise NoughtsError("Practice is on a tree of numbers, such as [[3, 12], [2, 4]].")
    for number, state in enumerate(chain.from_iterable(walks.plies(require_a_turn(tree)))):
        if optional.chances(state):
            raise NoughtsError("Practice is on alpha-beta, which needs a tree with no chance.")
        if number > 2 * questions.MOST_LEAVES:
            raise NoughtsError(f"Practice takes a tree of up to {2 * questions.MOST_LEAVES} nodes.")
    return tree


@checked
def mcts_slides(
    start: VariantLike | Sequence[Any] = CLASSIC,
    after: int = 20,
    *,
    exploration: float = 1.4,
    result: str = "win",
    seed: int = 0,
) -> MctsSlides:
    """Draw the four phases of one MCTS simulation, with wins, visits and UCB values.

    Args:
        start: A position, or typed counts such as `["4/7", "2/4", "1/3"]`.
        after: For a position, the number of simulations to run first.
        exploration: The constant C in the UCB formula.
        result: For typed counts, the simulation's result for the player at the root.
        seed: Fixes all random choices.

    Returns:
        The slides, with their `sentences` and `save_steps(path)`.
    """
    from noughts.views.mcts_slides import MctsSlides

    if not (isinstance(exploration, Real) and 0 <= exploration < inf):
        raise NoughtsError(f"exploration must be 0 or more, not {quoted(exploration)}.")
    if isinstance(start, list | tuple):
        root = monte_carlo.typed(start)
        playout = monte_carlo.playout_of_typed(root, exploration, result)
        return MctsSlides(root, playout, exploration, is_score=False)
    if not (isinstance(after, Integral) and 0 <= after <= MOST_SIMULATIONS):
        raise NoughtsError(f"after goes from 0 to {MOST_SIMULATIONS:,}, not {quoted(after)}.")
    is_score = optional.has_score(state := require_a_turn(start))
    # The bot's results range from -1 to 1, which is twice the range of a win rate.
    weight = exploration / optional.stakes(state) if is_score else 2 * exploration
    search = trace(state, f"{MCTS}:simulations={after + 1},exploration={weight}", seed=seed)
    if search.error:
        raise NoughtsError(search.error)
    replay, (*earlier, last) = Replay(state), search.simulations
    for simulation in earlier:
        replay.back_up(simulation)
    return MctsSlides(*monte_carlo.recorded(replay, last), exploration, is_score)
