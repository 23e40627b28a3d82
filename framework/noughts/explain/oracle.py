"""The right value of each visit: the solver's, or a right search's to the bot's own depth limit."""

from collections.abc import Sequence
from functools import cache

from noughts.core import layout, optional, solver
from noughts.core.chance import expectation, is_equal
from noughts.core.state import State
from noughts.explain.visits import Run, Visit


class Oracle:
    def __init__(self, runs: Sequence[Run]) -> None:
        shared = _shared_horizon([visit for run in runs for visit in run.visits])
        self.horizons = {run: _counted_down(run) or shared for run in runs}
        self._value = cache(self._value_for_first)

    def value(self, run: Run, moves: tuple[str, ...]) -> float:
        """For the player at the root. Beyond a depth limit, a game counts as level."""
        horizon = self.horizons[run]
        left = None if horizon is None else max(0, horizon - len(moves))
        return self._value(run.after(moves), left) * (1 if run.me == 1 else -1)

    def is_at_horizon(self, visit: Visit) -> bool:
        return visit.ply == self.horizons[visit.run] and not visit.state.is_over

    def right_moves(self, run: Run) -> list[str]:
        moves = map(run.state.notation, run.state.legal_moves)
        return [move for move in moves if is_equal(self.value(run, (move,)), self.value(run, ()))]

    def _value_for_first(self, state: State, depth: int | None) -> float:
        if state.is_over:
            return state.utility(1)
        if depth is None:
            return solver.value_for_first(state)
        if depth == 0:
            return state.evaluate(1) if layout.is_bare_tree(state) else 0
        if odds := optional.chances(state):
            return expectation((odds[m], self._value(state.play(m), depth - 1)) for m in odds)
        best = max if state.player == 1 else min
        return best(self._value(state.play(move), depth - 1) for move in state.legal_moves)


def _stops_early(visit: Visit) -> bool:
    return bool(visit.moves) and visit.has_returned and not (visit.calls or visit.state.is_over)


def _depths(visit: Visit, step: int) -> list[int]:
    """Its arguments that are counters: `step` more than one of the call a move above."""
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
    """Where a depth that counts down reached 0, in the last and deepest pass."""
    legal = [visit for visit in run.visits if visit.moves is not None]
    deepest = max((visit.ply for visit in legal), default=0)
    last = [visit for visit in legal if visit.ply == deepest and not visit.calls]
    at_limit = any(map(_stops_early, last)) and all(0 in _depths(visit, -1) for visit in last)
    return deepest if at_limit else None


def _shared_horizon(visits: list[Visit]) -> int | None:
    """The depth beyond which no run went, if it counts its depth and games were open there."""
    deepest = max((visit.ply for visit in visits), default=0)
    last = [visit for visit in visits if visit.ply == deepest and _stops_early(visit)]
    counts = all(_depths(visit, 1) or {0, 1, -1} & {*_depths(visit, -1)} for visit in last)
    return deepest if len(last) > 5 and counts else None
