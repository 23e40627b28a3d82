"""Infers the scale of a bot's numbers, by trying each convention against its recorded calls."""

from collections.abc import Iterator, Sequence
from math import inf, nextafter

from noughts.core.chance import is_equal
from noughts.core.optional import is_numeric
from noughts.explain.scale import OWNERS, Scale
from noughts.explain.visits import Name, Run, Visit, name_of
from noughts.search.values import sign
from noughts.search.windows import WIDE

MOST_VISITS = 3000  # that each scale is tried on


def scale_of(runs: Sequence[Run], estimates: Sequence[Visit]) -> Scale:
    """Return the scale on which the bot makes the fewest kinds of mistake. Most bots make one.

    `estimates` are the visits at a depth limit.
    """
    visits = [v for run in runs for v in run.visits if v.moves and v.value is not None]
    leaves = [visit for visit in visits if visit.state.is_over and not visit.calls]
    if any(is_numeric(run.state) for run in runs):
        scales = [Scale(name, exact=True, scores=_own_scores(name, leaves)) for name in OWNERS]
    else:
        scales = [_fitted(convention, leaves, estimates) for convention in OWNERS]
    sample = visits[:: 1 + len(visits) // MOST_VISITS]

    def misfit(scale: Scale) -> tuple[int, int]:
        mistakes = {*_mistakes_in(sample, scale), *_mistakes_at_the_root(runs, scale)}
        return len({step for step, _ in mistakes}), len(mistakes)

    return min(scales, key=misfit)


def _fitted(convention: str, leaves: list[Visit], estimates: Sequence[Visit]) -> Scale:
    """Return the scale that separates the bot's numbers for wins, draws and losses."""
    scores: dict[float, list[float]] = {1: [], 0: [], -1: []}
    for leaf in leaves:
        scores[sign(leaf.state.utility(OWNERS[convention](leaf)))].append(leaf.value or 0)
    wins, draws, losses = scores.values()
    guesses = [visit.value for visit in estimates if visit.value is not None]
    level = draws + guesses
    reach = 2 * max(map(abs, wins + level + losses), default=inf) or inf

    # A draw that scores beyond every win and loss has a best value that was never updated.
    unset, real = max(map(abs, draws), default=0), {*wins, *losses} - {*draws}
    if unset == inf or unset > max(map(abs, {1, *real})):
        return Scale(convention, reach=nextafter(unset, 0))

    if wins and losses and level and max(losses) < min(level) and max(level) < min(wins):
        low, high = min(level), max(level)
        is_around_zero = low <= 0 <= high and min(wins) > -low and max(losses) < -high
        draw = 0 if is_around_zero else (low + high) / 2
        return Scale(convention, draw, max(high - draw, draw - low), reach)

    smallest_result = min((abs(value) for value in wins + losses if value), default=inf)
    margin = max((abs(value) for value in guesses if abs(value) < smallest_result), default=0)
    is_from_0_to_1 = 0.5 in draws and all(0 <= value <= 1 for value in wins + losses)
    return Scale(convention, 0.5 if is_from_0_to_1 else 0, margin, reach)


def _own_scores(convention: str, leaves: list[Visit]) -> dict[float, float]:
    """Return the game's score for each of the bot's numbers, if they keep its sign and order."""
    pairs = {(leaf.value or 0, leaf.state.utility(OWNERS[convention](leaf))) for leaf in leaves}
    scores = dict(ordered := sorted(pairs | {(-own, -score) for own, score in pairs}))
    is_faithful = len(scores) == len(ordered) and list(scores.values()) == sorted(scores.values())
    is_linear = len({round(own / score, 9) for own, score in ordered if score}) < 2
    has_means = any(visit.is_chance for leaf in leaves for visit in leaf.path)
    return scores if is_faithful and (is_linear or not has_means) else {}


def _mistakes_in(visits: list[Visit], scale: Scale) -> Iterator[tuple[str, Name]]:
    """Yield the step and the function of each call that is wrong on this scale."""
    for visit in visits:
        if visit.children:
            if not scale.passes_fair_windows(visit):
                yield "call", name_of(visit.call)
            is_right = scale.backs_up(visit, scale.window(visit) or WIDE)
            if not (is_right or _may_be_cached(scale, visit)):
                yield "backup", name_of(visit.call)
        elif visit.state.is_over and not visit.calls:
            right = visit.state.utility(visit.run.me)
            if not scale.agrees(scale.value(visit) or 0, right):
                yield "leaf", name_of(visit.call)


def _mistakes_at_the_root(runs: Sequence[Run], scale: Scale) -> Iterator[tuple[str, Name]]:
    for chooser in filter(None, (run.chooser for run in runs)):
        if not scale.passes_fair_windows(chooser):
            yield "call", name_of(chooser.call)
        value = scale.value(chooser.played) if chooser.played else None
        best = scale.best(chooser) or 0
        if value is not None and not is_equal(scale.grade(value), scale.grade(best)):
            yield "choice", ("", 0)


def _may_be_cached(scale: Scale, visit: Visit) -> bool:
    """A move that a cache answers makes no call, and yet may be the best."""
    gain = (scale.value(visit) or 0) - (scale.best(visit) or 0)
    return (gain > 0 if visit.is_max else gain < 0) and visit.may_use_a_cache
