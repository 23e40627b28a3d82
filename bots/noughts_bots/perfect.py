"""The bot that cannot be beaten, where a game is small enough to solve."""

import noughts
from noughts import Move, State, Turn


class Perfect:
    """Solves the game, then picks at random among the soonest wins, draws or latest losses."""

    def prepare(self, state: State) -> None:
        """The first solve is the slow one; later ones reuse what it proved."""
        noughts.solve(state)

    def __call__(self, state: State, turn: Turn) -> Move:
        solution = noughts.solve(state)
        turn.report(value=solution.value, depth=solution.plies, proven=True)
        best = max(outcome.merit for _, outcome in solution.outcomes)
        return turn.rng.choice([move for move, out in solution.outcomes if out.merit == best])
