"""A search's flaw on one tree, and what the trial of a search needs to know of its algorithm."""

from dataclasses import dataclass, field
from math import inf
from typing import ClassVar, NamedTuple

from noughts.core.chance import is_equal
from noughts.core.wording import listed
from noughts.judge.observation import Observation
from noughts.judge.trees.pruning import Preview
from noughts.search.reference import MissedCutoff, ReferenceSearch
from noughts.search.tree_families import FULL_SEARCH, Family
from noughts.search.tree_games import TreeGame


class Case(NamedTuple):
    game: TreeGame
    depth: int | None

    @property
    def options(self) -> dict[str, int]:
        return {} if self.depth is None else {"depth": self.depth}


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
        game, depth = case
        reference = ReferenceSearch()
        values = reference.move_values(game, depth or inf)
        best = reference.value(game, depth or inf)
        right = [move for move in values if is_equal(values[move], best)]
        if seen.fault:
            return Flaw(seen.fault.sentence("").strip(), right=right)
        if seen.move in right:
            return None
        limit = "" if depth is None else f" with depth={depth}"
        return Flaw(
            f"plays {seen.move} for {game.mark(game.player)}{limit}, which is worth "
            f"{values[seen.move or '']:g} to MAX, and not {listed(right, ' or ')}, worth {best:g}.",
            hint=self.hint(case, seen),
            right=right,
        )

    def hint(self, case: Case, seen: Observation) -> str:
        return ""

    def flaw_in_reading(self, case: Case, seen: Observation, preview: Preview) -> Flaw | None:
        raise NotImplementedError
