"""Generates different game-tree questions of equal difficulty, with their answers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import count, groupby, islice, pairwise, repeat
from math import comb, prod
from random import Random
from typing import Any

from noughts.arena.trace import trace
from noughts.core import solver
from noughts.core.errors import NoughtsError
from noughts.core.leaves import from_leaves, player_named
from noughts.core.optional import has_chance
from noughts.core.state import State
from noughts.core.typed_trees import chance
from noughts.core.wording import counted, listed, quoted
from noughts.exams.pruning_patterns import Shape, pattern_counts, tree_for
from noughts.plugins.built_in import exact_search
from noughts.search.trace import Trace, unread_names

SHAPE = 3, 2, 2
VARIED_SHAPE = 3, 3, 2  # with a quarter of the leaves unread, it has 30 patterns of cutoffs
MOST_LEAVES, MOST_BRANCHES, MOST_QUESTIONS = 100, 26, 1000


@dataclass(frozen=True)
class Question:
    leaves: Any  # in the format that `from_leaves` takes
    first: str

    @cached_property
    def tree(self) -> State:
        return from_leaves(self.leaves, self.first)

    @property
    def has_chance(self) -> bool:
        return has_chance(self.tree)

    @cached_property
    def answer(self) -> Trace:
        return trace(self.tree, exact_search(self.tree))

    def as_dict(self) -> dict[str, Any]:
        key = {"value": round(self.answer.value or 0, 9), "move": self.answer.move}
        unread = unread_names(self.answer)
        return {"leaves": self.leaves, "first": self.first, **key, "unread": unread}


def deal(
    number: int,
    shape: str | Sequence[int] = SHAPE,
    unread: int | None = None,
    first: str = "MAX",
    with_chance: bool = False,
    seed: object = 0,
) -> list[Question]:
    """Return `number` different questions. An impossible request raises an error at once.

    No pattern of cutoffs is used again until every other pattern has been used as often.
    """
    levels, player, rng = _read_shape(shape), player_named(first), Random(repr(seed))
    if not 1 <= number <= MOST_QUESTIONS:
        raise NoughtsError(f"count goes from 1 to {MOST_QUESTIONS:,}, not {number}.")
    size = prod(levels)
    highest = next(n for n in count(max(20, size + size // 2)) if comb(n, size) > 4 * number)
    if with_chance:
        _require_room_for_chance(levels, unread)
        supplies: Iterator[Iterator[Any]] = repeat(_with_chance(levels, highest, rng))
    else:
        unread = _unread_count(levels, unread)
        patterns = _in_rounds(pattern_counts(levels)[unread], rng)
        supplies = (_with_pruning(levels, unread, one, player, highest, rng) for one in patterns)
    dealt: dict[str, Question] = {}
    for trees in islice(supplies, number):
        unused = (leaves for leaves in trees if repr(leaves) not in dealt)
        candidates = (Question(leaves, "MAX" if player == 1 else "MIN") for leaves in unused)
        question = next(filter(_has_a_clear_answer, candidates))
        dealt[repr(question.leaves)] = question
    return list(dealt.values())


def _read_shape(typed: str | Sequence[int]) -> Shape:
    words = re.split(r"[\s,;x×]+", str(typed).strip(" ()[],"))
    if not all(re.fullmatch(r"[0-9]{1,3}", word) for word in words):
        raise NoughtsError(f"shape is the branches at each level, as 3,2,2, not {quoted(typed)}.")
    shape = tuple(map(int, words))
    if not all(2 <= branches <= MOST_BRANCHES for branches in shape):
        raise NoughtsError(f"Each level of shape has from 2 to {MOST_BRANCHES} branches.")
    if prod(shape) > MOST_LEAVES:
        raise NoughtsError(f"A question has from 2 to {MOST_LEAVES} leaves, and that shape more.")
    return shape


def _unread_count(shape: Shape, unread: int | None) -> int:
    """Return `unread` if the shape allows it. The default is about a quarter of the leaves."""
    counts = sorted(pattern_counts(shape))
    if unread is None:
        return min(counts, key=lambda one: abs(one - prod(shape) / 4))
    if unread not in counts:
        runs = [[n for _, n in run] for _, run in groupby(enumerate(counts), lambda p: p[1] - p[0])]
        ranges = (f"{run[0]} to {run[-1]}" if run[1:] else f"{run[0]}" for run in runs)
        raise NoughtsError(
            f"Of the {counted(prod(shape), 'leaf', 'leaves')} of that shape, alpha-beta can leave "
            f"{listed(ranges, ' or ')} unread, and not {unread}."
        )
    return unread


def _require_room_for_chance(shape: Shape, unread: int | None) -> None:
    if unread:
        raise NoughtsError("Expectimax reads every leaf, so with chance, unread can only be 0.")
    if len(shape) < 2:
        raise NoughtsError("With chance, shape needs 2 levels or more: every second is chance's.")
    if max(shape[1::2]) > 10:
        raise NoughtsError("Probabilities are in tenths, so chance has from 2 to 10 branches.")


def _in_rounds(total: int, rng: Random) -> Iterator[int]:
    """Yield all the numbers below `total` in a random order, again and again."""
    while True:
        used = set[int]()  # there may be far too many numbers to shuffle
        while len(used) < total:
            if (number := rng.randrange(total)) not in used:
                used.add(number)
                yield number


def _with_pruning(
    shape: Shape, unread: int, pattern: int, player: int, highest: int, rng: Random
) -> Iterator[Any]:
    is_for_min = (player + len(shape)) % 2 == 0  # who would move at the leaves
    while True:
        tree = tree_for(shape, unread, pattern, rng)
        ranked = sorted(_flat(tree), reverse=is_for_min)
        numbers = sorted(rng.sample(range(1, highest + 1), len(ranked)))
        yield _replaced(tree, dict(zip(ranked, numbers, strict=True)))


def _flat(tree: Any) -> list[Fraction]:
    return [leaf for child in tree for leaf in _flat(child)] if isinstance(tree, list) else [tree]


def _replaced(tree: Any, numbers: dict[Fraction, int]) -> Any:
    return [_replaced(one, numbers) for one in tree] if isinstance(tree, list) else numbers[tree]


def _with_chance(shape: Shape, highest: int, rng: Random) -> Iterator[Any]:
    def node(level: int, numbers: Iterator[int]) -> Any:
        if level == len(shape):
            return next(numbers)
        children = [node(level + 1, numbers) for _ in range(shape[level])]
        if level % 2 == 0:
            return children
        cuts = [0, *sorted(rng.sample(range(1, 10), len(children) - 1)), 10]
        return chance(children, [(high - low) / 10 for low, high in pairwise(cuts)])

    while True:
        yield node(0, iter(rng.sample(range(1, highest + 1), prod(shape))))


def _has_a_clear_answer(question: Question) -> bool:
    return len(solver.solve_afresh(question.tree, solver.LIMIT).best) == 1
