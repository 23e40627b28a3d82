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
        self.horizons = {run: _counted_down(run) or shared for run in runs}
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

    def right_moves(self, run: Run) -> list[str]:
        moves = map(run.state.notation, run.state.legal_moves)
        return [move for move in moves if is_equal(self.value(run, (move,)), self.value(run, ()))]


def _score(state: State, player: int, depth: float) -> float:
    if state.is_over:
        return state.utility(player)
    return state.evaluate(player) if layout.is_bare_tree(state) else 0


def _stops_early(visit: Visit) -> bool:
    return bool(visit.moves) and visit.has_returned and not (visit.calls or visit.state.is_over)


def _depths(visit: Visit, step: int) -> list[int]:
    """Return the arguments that changed by `step` since the previous move."""
    above = next((v for v in reversed(visit.path) if v.ply < visit.ply), visit).call.arguments
    window = visit.call.function.window or ()
    return [
        value
        for name, value in visit.call.arguments.items()
        if type(value) is int
        and name not in window
        and (above.get(name) == value - step if name in above else "dep" in name.lower())
    ]


def _counted_down(run: Run) -> int | None:
    """Return the ply at which a depth argument reached 0, in the deepest pass."""
    legal = [visit for visit in run.visits if visit.moves is not None]
    deepest = max((visit.ply for visit in legal), default=0)
    last = [visit for visit in legal if visit.ply == deepest and not visit.calls]
    at_limit = any(map(_stops_early, last)) and all(0 in _depths(visit, -1) for visit in last)
    return deepest if at_limit else None


def _shared_horizon(visits: list[Visit]) -> int | None:
    """Return the depth at which every run stopped, if the search counts its depth."""
    deepest = max((visit.ply for visit in visits), default=0)
    last = [visit for visit in visits if visit.ply == deepest and _stops_early(visit)]
    counts = all(_depths(visit, 1) or {0, 1, -1} & {*_depths(visit, -1)} for visit in last)
    return deepest if len(last) > 5 and counts else None
