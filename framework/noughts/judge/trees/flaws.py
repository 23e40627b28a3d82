"""A search's flaw on one tree, and what the trial of a search needs to know of its algorithm."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from math import inf
from typing import ClassVar, NamedTuple

from noughts.core.chance import is_equal
from noughts.core.wording import counted, listed
from noughts.judge.observation import Observation
from noughts.judge.report import Criterion, Finding
from noughts.judge.trees.pruning import Preview
from noughts.search.reference import MissedCutoff, ReferenceSearch
from noughts.search.tree_families import FULL_SEARCH, Family
from noughts.search.tree_games import TreeGame


class Case(NamedTuple):
    game: TreeGame
    depth: int | None  # how many moves ahead the search should look
    option: int | None = None  # the bot's `depth` for that. The trial fills it in.

    @property
    def options(self) -> dict[str, int]:
        return {} if self.option is None else {"depth": self.option}


Observe = Callable[[Case], Observation]


@dataclass(frozen=True)
class Flaw:
    """What a search does wrong on one tree."""

    message: str  # to follow the bot's name
    mistake: str | None = None
    hint: str = ""
    right: list[str] = field(default_factory=list)
    cutoff: MissedCutoff | None = None
    unread: str = ""  # the way to a leaf that it should have read


class Algorithm:
    title: ClassVar[str]
    right_bot: ClassVar[str]
    reading: ClassVar[str]  # what it must read, as a criterion
    families: ClassVar[tuple[Family, ...]] = FULL_SEARCH
    depths: ClassVar[tuple[int | None, ...]] = (None,)

    def flaw_in_move(self, case: Case, seen: Observation) -> Flaw | None:
        game, depth, _ = case
        reference = ReferenceSearch()
        values = reference.move_values(game, depth or inf)
        best = reference.value(game, depth or inf)
        right = [move for move in values if is_equal(values[move], best)]
        if seen.fault:
            return Flaw(seen.fault.sentence("").strip(), right=right)
        if seen.move in right:
            return None
        limit = "" if depth is None else f", looking {counted(depth, 'move')} ahead"
        return Flaw(
            f"plays {seen.move} for {game.mark(game.player)}{limit}, which is worth "
            f"{values[seen.move or '']:g} to MAX, and not {listed(right, ' or ')}, worth {best:g}.",
            hint=self.hint(case, seen),
            right=right,
        )

    def may_skip_the_root(self) -> bool:
        """Whether the bot's `depth` may leave out the root's own move."""
        return False

    def advice_on_reading(self, case: Case, seen: Observation, preview: Preview) -> str:
        return ""

    def further_criteria(self, observe: Observe) -> Iterator[tuple[Criterion, Finding]]:
        """Yield what else is asked, each with the finding to report if it is not met."""
        yield from ()

    def hint(self, case: Case, seen: Observation) -> str:
        return ""

    def flaw_in_reading(self, case: Case, seen: Observation, preview: Preview) -> Flaw | None:
        raise NotImplementedError
