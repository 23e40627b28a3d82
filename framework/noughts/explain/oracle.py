"""The right value of each visit: the solver's, or a right search's to the bot's own depth limit."""

from collections.abc import Sequence

from noughts.core import layout, solver
from noughts.core.chance import is_equal
from noughts.core.state import State
from noughts.explain.visits import Run, Visit
from noughts.search.reference import ReferenceSearch


class Oracle:
    def __init__(self, runs: Sequence[Run]) -> None:
        shared = _shared_horizon([visit for run in runs for visit in run.visits])
        self._counters = {run: _depth_parameter(run) for run in runs}
        self.horizons = {run: self._counted_down(run) or shared for run in runs}
        self._reference = ReferenceSearch(1, _score)

    def value(self, run: Run, moves: tuple[str, ...]) -> float:
        """Return the value for the player at the root. A game beyond the limit counts as drawn."""
        horizon, state = self.horizons[run], run.after(moves)
        if horizon is None:
            value = solver.value_for_first(state)
        else:
            value = self._reference.value(state, horizon - len(moves))
        return value if run.me == 1 else -value

    def is_at_horizon(self, visit: Visit) -> bool:
        return visit.ply == self.horizons[visit.run] and not visit.state.is_over

    def is_shallow(self, visit: Visit) -> bool:
        """Return whether a visit was given less depth than the run's last pass would give it."""
        limit = self._limit(visit)
        return limit is not None and limit < (self.horizons[visit.run] or 0)

    def _limit(self, visit: Visit) -> int | None:
        """Return the ply at which the visit's depth argument would reach 0."""
        depth = visit.call.arguments.get(self._counters[visit.run])
        return visit.ply + depth if type(depth) is int else None

    def _counted_down(self, run: Run) -> int | None:
        """Return the depth limit of the last pass. A cache may keep that pass from reaching it."""
        if not self._counters[run]:
            return None
        last_pass = run.chooser.children if run.chooser else []
        asked_for = min((self._limit(child) or 0 for child in last_pass), default=0)
        return max(asked_for, *(visit.ply for visit in run.visits))

    def right_moves(self, run: Run) -> list[str]:
        moves = map(run.state.notation, run.state.legal_moves)
        return [move for move in moves if is_equal(self.value(run, (move,)), self.value(run, ()))]


def _score(state: State, player: int, depth: float) -> float:
    if state.is_over:
        return state.utility(player)
    return state.evaluate(player) if layout.is_bare_tree(state) else 0


def _stops_early(visit: Visit) -> bool:
    return bool(visit.moves) and visit.has_returned and not (visit.calls or visit.state.is_over)


def _depths(visit: Visit, step: int) -> dict[str, int]:
    """Return the arguments that changed by `step` since the previous move."""
    above = next((v for v in reversed(visit.path) if v.ply < visit.ply), visit).call.arguments
    window = visit.call.function.window or ()
    return {
        name: value
        for name, value in visit.call.arguments.items()
        if type(value) is int
        and name not in window
        and (above.get(name) == value - step if name in above else "dep" in name.lower())
    }


def _depth_parameter(run: Run) -> str:
    """Return the parameter that has counted down to 0 at the run's deepest visits, or ""."""
    legal = [visit for visit in run.visits if visit.moves is not None]
    deepest = max((visit.ply for visit in legal), default=0)
    last = [visit for visit in legal if visit.ply == deepest and not visit.calls]
    zeros = [[name for name, n in _depths(visit, -1).items() if n == 0] for visit in last]
    return zeros[0][0] if any(map(_stops_early, last)) and all(zeros) else ""


def _shared_horizon(visits: list[Visit]) -> int | None:
    """Return the depth at which every run stopped, if the search counts its depth."""
    deepest = max((visit.ply for visit in visits), default=0)
    last = [visit for visit in visits if visit.ply == deepest and _stops_early(visit)]
    counts = all(_depths(v, 1) or {0, 1, -1} & {*_depths(v, -1).values()} for v in last)
    return deepest if len(last) > 5 and counts else None
