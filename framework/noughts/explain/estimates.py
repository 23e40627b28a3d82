"""Judging a search with a depth limit by its own evaluation, as far as its calls show that."""

from noughts.explain.scale import WIDE, Scale, Window
from noughts.explain.verdicts import Kind, Verdict
from noughts.explain.visits import Run, Visit

ROUNDING = 1e-10  # of a mean


class Estimates:
    """For each visit, the least and the most that a right search could make of the same leaves."""

    def __init__(self, run: Run, scale: Scale) -> None:
        assert run.root
        self._scale, self._bounds = scale, dict[Visit, Window]()
        self._by_state = dict[object, Window]()  # as a cache would have them
        self._settle(chooser := run.root)
        while chooser.delegate:
            chooser = chooser.delegate
        self._chooser, self._moves = chooser, self._after_each_move(chooser)
        self._played = self._moves.pop(run.log.played or "", WIDE)

    @property
    def confirm_the_move(self) -> bool:
        return all(high <= self._played[0] + 2 * ROUNDING for _, high in self._moves.values())

    def verdict(self) -> Verdict | None:
        """Where another move is provably better, or else where a call takes the wrong child."""
        if not any(low > self._played[1] for low, _ in self._moves.values()):
            deepest_first = sorted(self._bounds, key=lambda visit: -visit.ply)
            wrong = next(filter(self._takes_the_wrong_child, deepest_first), None)
            return Verdict(_wrong_backup(wrong), wrong, by_estimates=True) if wrong else None
        visit = self._chooser
        while wrong := next(filter(self._is_wrong, [*visit.children, visit.delegate]), None):
            visit = wrong
        kind = Kind.WRONG_CHOICE if visit is self._chooser else _wrong_backup(visit)
        values = {child.move: self._scale.value(child) or 0 for child in visit.children}
        if kind is Kind.WRONG_CHOICE and values[visit.run.log.played or ""] == max(values.values()):
            kind = Kind.BOUND_AS_TIE
        return Verdict(kind, visit, by_estimates=True)

    def _settle(self, visit: Visit) -> None:
        for call in visit.calls:
            self._settle(call)
        if visit.moves is None:
            return
        if visit.children and visit.is_chance:
            mean = None if visit.skipped else self._scale.best(visit)
            bounds = WIDE if mean is None else (mean - ROUNDING, mean + ROUNDING)
        elif visit.children:
            lows, highs = zip(*self._after_each_move(visit).values(), strict=True)
            best = max if visit.state.player == visit.run.me else min
            bounds = best(lows), best(highs)
        elif visit.delegate:
            bounds = self._bounds[visit.delegate]
        else:
            bounds = WIDE if (value := self._scale.value(visit)) is None else (value, value)
        self._bounds[visit] = self._by_state[visit.state] = bounds

    def _after_each_move(self, visit: Visit) -> dict[str, Window]:
        after = {move: visit.run.after((*(visit.moves or ()), move)) for move in visit.skipped}
        cached = {move: self._by_state.get(state, WIDE) for move, state in after.items()}
        return cached | {child.move: self._bounds[child] for child in visit.children}

    def _takes_the_wrong_child(self, visit: Visit) -> bool:
        """Any other value might be a right one with a discount for its depth."""
        values = [self._scale.value(child) for child in visit.children]
        is_plain = visit.ply > 0 and not any(map(self._is_wrong, visit.children))
        return is_plain and self._scale.value(visit) in values and self._is_wrong(visit)

    def _is_wrong(self, visit: Visit | None) -> bool:
        if visit is None or (value := self._scale.value(visit)) is None:
            return False
        (low, high), (alpha, beta) = self._bounds[visit], self._scale.window(visit) or WIDE
        return not (low <= value <= high or max(value, low) <= alpha or min(value, high) >= beta)


def _wrong_backup(visit: Visit) -> Kind:
    return Kind.WRONG_MEAN if visit.is_chance else Kind.WRONG_BACKUP
