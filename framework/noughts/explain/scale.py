"""What a bot's numbers mean: whose side they are for, and which of them are wins and losses."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from math import inf

from noughts.core.chance import expectation, is_equal
from noughts.core.optional import chances
from noughts.explain.visits import Visit
from noughts.search.values import sign
from noughts.search.windows import WIDE, Window

# The player whom a high number favours, by each convention; the plainest come first.
OWNERS: dict[str, Callable[[Visit], int]] = {
    "root": lambda visit: visit.run.me,
    "first": lambda visit: 1,
    "second": lambda visit: 2,
    "mover": lambda visit: visit.state.player,
    "opponent": lambda visit: 3 - visit.run.me,
    "last mover": lambda visit: visit.run.after((visit.moves or ())[:-1]).player,
}


@dataclass(frozen=True)
class Scale:
    """Converts a bot's numbers to values for the player at the root, with a draw at 0."""

    convention: str
    draw: float = 0  # a search may score 0, ½ and 1
    margin: float = 0  # what is this near to a draw is neither a win nor a loss
    reach: float = inf  # what is beyond this stands for infinity
    exact: bool = False  # values are scores or expectations, and not just wins, draws and losses
    scores: dict[float, float] = field(default_factory=dict)  # the game's, by the bot's own

    def owner(self, visit: Visit) -> int:
        return OWNERS[self.convention](visit)

    @property
    def alternates(self) -> bool:
        return self.convention in ("mover", "last mover")

    def for_root(self, visit: Visit, number: float) -> float:
        return (number - self.draw) * (1 if self.owner(visit) == visit.run.me else -1)

    def value(self, visit: Visit) -> float | None:
        return None if visit.value is None else self.for_root(visit, visit.value)

    def window(self, visit: Visit) -> Window | None:
        if visit.window is None:
            return None
        window = Window(*(bound - self.draw for bound in visit.window))
        return window if self.owner(visit) == visit.run.me else window.negated()

    @cached_property
    def unit(self) -> float:
        """The bot's number for a result of 1, if the bot multiplies each result by a constant."""
        ratios = {own / score for own, score in self.scores.items() if score}
        return ratios.pop() if len(ratios) == 1 else 1

    def grade(self, value: float) -> float:
        """Return a value on the solver's scale, where sooner and later wins are equal."""
        if abs(value) > self.reach:
            return sign(value) * inf
        if self.exact:
            return self.scores.get(value, value / self.unit)
        return sign(value) * (abs(value) > self.margin)

    def agrees(self, value: float, right: float, window: Window = WIDE) -> bool:
        """Return whether a value matches the `right` grade, or is a bound outside the window."""
        alpha, beta = window
        return (
            is_equal(self.grade(value), right)
            or (value <= alpha and right <= self.grade(alpha))
            or (value >= beta and right >= self.grade(beta))
        )

    def best(self, visit: Visit) -> float | None:
        """Return the best child's value for the player to move, or the mean at a chance node."""
        if visit.children and (odds := chances(visit.state)):
            by_name = {visit.state.notation(move): odds[move] for move in odds}
            return expectation((by_name[c.move], self.value(c) or 0) for c in visit.children)
        values = [value for value in map(self.value, visit.children) if value is not None]
        return (max if visit.is_max else min)(values, default=None)

    def narrowed(self, window: Window, visit: Visit, child: Visit) -> Window:
        """Return the window that a visit may pass down once it has this child's value."""
        return WIDE if visit.is_chance else window.narrowed(self.value(child) or 0, visit.is_max)

    def passes_fair_windows(self, visit: Visit) -> bool:
        allowed = self.window(visit) or WIDE
        for child in visit.children:
            alpha, beta = map(self.grade, self.window(child) or WIDE)
            if alpha > max(-1, self.grade(allowed[0])) or beta < min(1, self.grade(allowed[1])):
                return self.exact
            allowed = self.narrowed(allowed, visit, child)
        return True

    def backs_up(self, visit: Visit, window: Window) -> bool:
        value, best = self.value(visit), self.best(visit)
        return best is None or (value is not None and self.agrees(value, self.grade(best), window))
