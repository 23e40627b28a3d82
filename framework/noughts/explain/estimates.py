"""Judges a depth-limited search by the estimates that its own calls returned."""

from noughts.explain.blame import Blame
from noughts.explain.defects import Defect
from noughts.explain.scale import Scale
from noughts.explain.visits import Run, Visit
from noughts.search.windows import UNKNOWN_VALUE, WIDE, Bounds, best_bounds

ROUNDING = 1e-10  # of a mean


class Estimates:
    """Holds each visit's bounds: what a right search could conclude from the same leaves."""

    def __init__(self, run: Run, scale: Scale) -> None:
        assert run.root
        self._scale, self._bounds = scale, dict[Visit, Bounds]()
        self._by_state = dict[object, Bounds]()  # as a cache would have them
        self._settle(chooser := run.root)
        while chooser.delegate:
            chooser = chooser.delegate
        self._chooser, self._moves = chooser, self._after_each_move(chooser)
        self._played = self._moves.pop(run.log.played or "", UNKNOWN_VALUE)

    @property
    def confirm_the_move(self) -> bool:
        return all(high <= self._played.low + 2 * ROUNDING for _, high in self._moves.values())

    def blame(self) -> Blame | None:
        """Find the blame for a provably worse move, or else for taking the wrong child's value."""
        if not any(low > self._played.high for low, _ in self._moves.values()):
            deepest_first = sorted(self._bounds, key=lambda visit: -visit.ply)
            wrong = next(filter(self._takes_the_wrong_child, deepest_first), None)
            return Blame(_wrong_backup(wrong), wrong, by_estimates=True) if wrong else None
        visit = self._chooser
        while wrong := next(filter(self._is_wrong, [*visit.children, visit.delegate]), None):
            visit = wrong
        kind = Defect.WRONG_CHOICE if visit is self._chooser else _wrong_backup(visit)
        values = {child.move: self._scale.value(child) or 0 for child in visit.children}
        if kind is Defect.WRONG_CHOICE and values[visit.run.log.played or ""] == max(
            values.values()
        ):
            kind = Defect.BOUND_AS_TIE
        return Blame(kind, visit, by_estimates=True)

    def _settle(self, visit: Visit) -> None:
        for call in visit.calls:
            self._settle(call)
        if visit.moves is None:
            return
        if visit.children and visit.is_chance:
            mean = None if visit.skipped else self._scale.best(visit)
            bounds = UNKNOWN_VALUE if mean is None else Bounds(mean - ROUNDING, mean + ROUNDING)
        elif visit.children:
            bounds = best_bounds(self._after_each_move(visit).values(), visit.is_max)
        elif visit.delegate:
            bounds = self._bounds[visit.delegate]
        else:
            value = self._scale.value(visit)
            bounds = UNKNOWN_VALUE if value is None else Bounds(value, value)
        self._bounds[visit] = self._by_state[visit.state] = bounds

    def _after_each_move(self, visit: Visit) -> dict[str, Bounds]:
        after = visit.unsearched.items()
        cached = {move: self._by_state.get(state, UNKNOWN_VALUE) for move, state in after}
        return cached | {child.move: self._bounds[child] for child in visit.children}

    def _takes_the_wrong_child(self, visit: Visit) -> bool:
        """Return whether a call returns the wrong child's value. Other values may be discounted."""
        values = [self._scale.value(child) for child in visit.children]
        is_plain = visit.ply > 0 and not any(map(self._is_wrong, visit.children))
        return is_plain and self._scale.value(visit) in values and self._is_wrong(visit)

    def _is_wrong(self, visit: Visit | None) -> bool:
        if visit is None or (value := self._scale.value(visit)) is None:
            return False
        (low, high), (alpha, beta) = self._bounds[visit], self._scale.window(visit) or WIDE
        return not (low <= value <= high or max(value, low) <= alpha or min(value, high) >= beta)


def _wrong_backup(visit: Visit) -> Defect:
    return Defect.WRONG_MEAN if visit.is_chance else Defect.WRONG_BACKUP
