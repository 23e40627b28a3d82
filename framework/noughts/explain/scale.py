"""What a bot's numbers mean: whose side they are for, and which of them are wins and losses."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import inf, nextafter

from noughts.core.chance import expectation, is_equal
from noughts.core.optional import chances, is_numeric
from noughts.explain.visits import Name, Run, Visit, name_of
from noughts.search.values import sign

Window = tuple[float, float]
WIDE: Window = -inf, inf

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
    """Its methods give numbers for the player at the root, with a draw at 0."""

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
        bounds = [visit.call.arguments[name] for name in visit.call.function.window or ()]
        if not bounds or not all(type(bound) in (int, float) for bound in bounds):
            return None
        alpha, beta = (self.for_root(visit, bound) for bound in bounds)
        return (alpha, beta) if self.owner(visit) == visit.run.me else (beta, alpha)

    @cached_property
    def unit(self) -> float:
        """What the bot gives for a result of 1, if it just multiplies each result by that."""
        ratios = {own / score for own, score in self.scores.items() if score}
        return ratios.pop() if len(ratios) == 1 else 1

    def grade(self, value: float) -> float:
        """On the solver's scale, where sooner and later wins are alike."""
        if abs(value) > self.reach:
            return sign(value) * inf
        if self.exact:
            return self.scores.get(value, value / self.unit)
        return sign(value) * (abs(value) > self.margin)

    def agrees(self, value: float, right: float, window: Window = WIDE) -> bool:
        """Whether a value serves for the `right` grade: outside the window, any bound will do."""
        alpha, beta = window
        return (
            is_equal(self.grade(value), right)
            or (value <= alpha and right <= self.grade(alpha))
            or (value >= beta and right >= self.grade(beta))
        )

    def best(self, visit: Visit) -> float | None:
        """The best of its children's values for whoever is to move, or for chance their mean."""
        if visit.children and (odds := chances(visit.state)):
            by_name = {visit.state.notation(move): odds[move] for move in odds}
            return expectation((by_name[c.move], self.value(c) or 0) for c in visit.children)
        values = [value for value in map(self.value, visit.children) if value is not None]
        return (max if visit.state.player == visit.run.me else min)(values, default=None)

    def narrowed(self, window: Window, visit: Visit, child: Visit) -> Window:
        """The window that a visit may pass down once it has this child's value."""
        if visit.is_chance:
            return WIDE
        (alpha, beta), value = window, self.value(child) or 0
        is_max = visit.state.player == visit.run.me
        return (max(alpha, value), beta) if is_max else (alpha, min(beta, value))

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


def scale_of(runs: Sequence[Run], estimates: Sequence[Visit]) -> Scale:
    """The scale by which the bot makes the fewest kinds of mistake, since most bots make one.

    `estimates` are the visits at a depth limit.
    """
    visits = [v for run in runs for v in run.visits if v.moves and v.value is not None]
    leaves = [visit for visit in visits if visit.state.is_over and not visit.calls]
    if any(is_numeric(run.state) for run in runs):
        scales = [Scale(name, exact=True, scores=_own_scores(name, leaves)) for name in OWNERS]
    else:
        scales = [_fitted(convention, leaves, estimates) for convention in OWNERS]
    visits = visits[:: 1 + len(visits) // 3000]

    def misfit(scale: Scale) -> tuple[int, int]:
        mistakes = list(_mistakes(scale, visits, runs))
        return len({kind for kind, _ in mistakes}), len({*mistakes})

    return min(scales, key=misfit)


def _fitted(convention: str, leaves: list[Visit], estimates: Sequence[Visit]) -> Scale:
    scores: dict[float, list[float]] = {1: [], 0: [], -1: []}
    for leaf in leaves:
        scores[sign(leaf.state.utility(OWNERS[convention](leaf)))].append(leaf.value or 0)
    wins, draws, losses = scores.values()
    level = draws + [visit.value for visit in estimates if visit.value is not None]
    reach = 2 * max(map(abs, wins + level + losses), default=inf) or inf
    # What a draw gets, if beyond every real score, is a best value that was never updated.
    unset, real = max(map(abs, draws), default=0), {*wins, *losses} - {*draws}
    if unset == inf or unset > max(map(abs, {1, *real})):
        return Scale(convention, reach=nextafter(unset, 0))
    if wins and losses and level and max(losses) < min(level) <= max(level) < min(wins):
        middle = (min(level) + max(level)) / 2
        draw = (
            0
            if min(level) <= 0 <= max(level)
            and min(wins) > -min(level)
            and -max(losses) > max(level)
            else middle
        )
        return Scale(convention, draw, max(abs(value - draw) for value in level), reach)
    decisive = [abs(value) for value in wins + losses if value]
    below = [abs(value) for value in level[len(draws) :] if abs(value) < min(decisive, default=inf)]
    is_unsigned = 0.5 in draws and all(0 <= value <= 1 for value in wins + losses)
    return Scale(convention, 0.5 * is_unsigned, max(below, default=0), reach)


def _own_scores(convention: str, leaves: list[Visit]) -> dict[float, float]:
    """Nothing, unless the bot's numbers keep the signs of the game's scores, and their order."""
    pairs = {(leaf.value or 0, leaf.state.utility(OWNERS[convention](leaf))) for leaf in leaves}
    scores = dict(ordered := sorted(pairs | {(-own, -score) for own, score in pairs}))
    is_faithful = len(scores) == len(ordered) and list(scores.values()) == sorted(scores.values())
    is_linear = len({round(own / score, 9) for own, score in ordered if score}) < 2
    has_means = any(visit.is_chance for leaf in leaves for visit in leaf.path)
    return scores if is_faithful and (is_linear or not has_means) else {}


def _mistakes(scale: Scale, visits: list[Visit], runs: Sequence[Run]) -> Iterator[tuple[str, Name]]:
    for visit in visits:
        if visit.children:
            if not scale.passes_fair_windows(visit):
                yield "call", name_of(visit.call)
            if not (
                scale.backs_up(visit, scale.window(visit) or WIDE) or _may_be_cached(scale, visit)
            ):
                yield "backup", name_of(visit.call)
        elif visit.state.is_over and not visit.calls:
            right = visit.state.utility(visit.run.me)
            if not scale.agrees(scale.value(visit) or 0, right):
                yield "leaf", name_of(visit.call)
    for run in runs:
        chooser = next((v for v in reversed(run.visits) if v.moves == () and v.children), None)
        if chooser and not scale.passes_fair_windows(chooser):
            yield "call", name_of(chooser.call)
        for child in chooser.children if chooser else ():
            value, best = scale.value(child), scale.best(chooser or child)
            if (
                child.move == run.log.played
                and value is not None
                and not is_equal(scale.grade(value), scale.grade(best or 0))
            ):
                yield "choice", ("", 0)


def _may_be_cached(scale: Scale, visit: Visit) -> bool:
    """A move that a cache answers makes no call, and yet may be the best."""
    gain = (scale.value(visit) or 0) - (scale.best(visit) or 0)
    is_better = gain > 0 if visit.state.player == visit.run.me else gain < 0
    afters = (visit.run.after((*(visit.moves or ()), move)) for move in visit.skipped)
    return is_better and not visit.run.states.isdisjoint(afters)
