"""`compare`: two searches of one position, and the first place where they part."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest
from math import inf

from noughts.arena.trace import trace
from noughts.core.arguments import checked
from noughts.core.display import Shown
from noughts.core.optional import is_numeric
from noughts.core.wording import printable
from noughts.loading.bots import BotLike
from noughts.loading.variants import VariantLike, require_a_turn
from noughts.plugins.built_in import ALPHA_BETA
from noughts.search.narration import Narration
from noughts.search.trace import Trace, for_whom, summary
from noughts.search.tree import Node
from noughts.search.values import sign, with_bound

Side = tuple[Trace, Node]


@dataclass(frozen=True)
class Divergence:
    nodes: tuple[Node, Node]  # the same position in each tree
    reason: str
    is_wrong_call: bool = False  # which a check has found, and not just the first difference


@dataclass(frozen=True, eq=False)
class Comparison(Shown):
    traces: tuple[Trace, Trace]
    divergence: Divergence | None

    @property
    def moves(self) -> list[str] | None:
        """The moves that lead to where the searches part; None if they never do."""
        return (
            [node.label for node in self.divergence.nodes[0].path[1:]] if self.divergence else None
        )

    @property
    def explanation(self) -> str:
        if self.divergence is None:
            shed = any(node.hidden for tree in self.traces for node in tree.root.walk())
            depth = " as deep as both trees are kept" if shed else ""
            alike = f"They visit the same positions in the same order{depth}"
            return f"{alike}, and play the same move."
        where = f"after {' '.join(self.moves)}" if self.moves else "at the root"
        what = "The first wrong call is" if self.divergence.is_wrong_call else "They first differ"
        return f"{what} {where}. {self.divergence.reason}"

    def __str__(self) -> str:
        return printable("\n".join([*map(summary, self.traces), self.explanation]))


@checked
def compare(
    state: VariantLike,
    first: BotLike,
    second: BotLike = ALPHA_BETA,
    seconds: float | None = None,
    seed: int = 0,
) -> Comparison:
    """Trace two bots on one position, and find the first place where their searches differ.

    Args:
        state: A position, or a variant for its opening.
        first: One bot.
        second: The other bot.
        seconds: The time that each bot is told it has.
        seed: Fixes all random choices.

    Returns:
        The two `traces`, the `moves` that lead to the first difference, and an `explanation`.
    """
    state = require_a_turn(state)
    return side_by_side(trace(state, first, seconds, seed), trace(state, second, seconds, seed))


def side_by_side(one: Trace, other: Trace) -> Comparison:
    if one.bot == other.bot:
        other.bot += " (2)"
    divergence = _first_divergence(one, other)
    if divergence is None and one.move != other.move:
        plays = (t.error or f"{t.bot} plays {t.state.notation(t.move)}." for t in (one, other))
        reason = f"They search alike, but choose differently. {' '.join(plays)}"
        divergence = Divergence((one.root, other.root), reason)
    return Comparison((one, other), divergence)


def _first_divergence(one: Trace, other: Trace) -> Divergence | None:
    """Walk both trees in the order of the search."""
    grade = _rounded if is_numeric(one.state) else sign
    waiting = [(one.root, other.root, zip_longest(one.root.children, other.root.children))]
    while waiting:
        left, right, pairs = waiting[-1]
        a, b = next(pairs, (None, None)) if not (left.hidden or right.hidden) else (None, None)
        if a and b and a.move == b.move:
            waiting.append((a, b, zip_longest(a.children, b.children)))
            continue
        if a and b:
            tries = f"{one.bot} tries {a.label or 'a move'} next"
            reason = f"{tries}, where {other.bot} tries {b.label}."
        elif a:
            reason = _one_stops((other, right), (one, a))
        elif b:
            reason = _one_stops((one, left), (other, b))
        elif _disagree(grade, (one, left), (other, right)):
            reason = f"{_valued(one, left)}, but {_valued(other, right)}."
        else:
            waiting.pop()
            continue
        return Divergence((left, right), reason)
    return None


def _one_stops(stopped: Side, going: Side) -> str:
    (tree, node), (other, child) = stopped, going
    goes_on = f"{other.bot} goes on to {child.label or 'another move'}"
    if node.unfinished:
        return f"{goes_on}, but the other fails: {tree.error}"
    if node.noted("cache"):
        return f"{goes_on}, but {tree.bot} finds the position in its cache."
    if not node.children:
        return f"{goes_on}, but {tree.bot} looks no further ahead."
    return f"{goes_on}, but {tree.bot} stops. {Narration(tree).why_cut(node)}"


def _rounded(value: float) -> float:
    return round(value, 9)


def _disagree(grade: Callable[[float], float], *sides: Side) -> bool:
    """Whether the values contradict each other. Scales of a win differ, so only its sign counts."""
    ranges = []
    for tree, node in sides:
        low, high = (node.low, node.high) if node.value is not None else (-inf, inf)
        low, high = (low, high) if tree.maximiser == tree.state.player else (-high, -low)
        ranges.append((grade(low), grade(high)))
    return max(low for low, _ in ranges) > min(high for _, high in ranges)


def _valued(tree: Trace, node: Node) -> str:
    return f"{tree.bot} finds the value {with_bound(node, tree.state)}{for_whom(tree)}"
