"""The strongest bot. Each of its ideas can be switched off, to measure what that one buys."""

from math import inf
from typing import Any

import noughts
from noughts import Move, State, Turn, optional
from noughts_bots import mcts
from noughts_bots.fast_mcts import Compiled, usable

SECONDS = 1.0  # with no clock and no count of simulations
SMALL = 9  # cells


class Engine(Compiled):
    """Compiled Monte Carlo search that proves results, follows threats and solves endgames."""

    def __init__(
        self,
        simulations: int | None = None,
        exploration: float = 0.9,
        threads: int = 1,
        memory: int = 512,
        proofs: bool = True,
        playouts: bool = True,
        threats: bool = True,
        endgames: bool = True,
    ) -> None:
        super().__init__(threads, memory)
        mcts.check_options(simulations, exploration)
        self._simulations = simulations
        self._plan = {"exploration": exploration, "proofs": proofs, "playouts": playouts}
        self._plan |= {"threats": threats, "endgames": endgames}
        self._solvable: bool | None = None

    def prepare(self, state: State) -> bool:
        if self._solvable is None:
            cells, has_kernels = len(optional.cells(state)), optional.has_kernels(state)
            self._solvable = (0 < cells <= SMALL or not has_kernels) and _can_solve(state)
            if self._solvable and has_kernels:
                self._ready = True  # and there is nothing to compile
        return super().prepare(state)

    def __call__(self, state: State, turn: Turn) -> Move:
        is_compiled = self.prepare(state)
        if self._solvable:
            return trickiest(state, turn)
        unbounded = turn.seconds_left == inf and not self._simulations
        if not is_compiled:
            turn.report(proven=False)
            if unbounded:
                return noughts.make_bot(f"mcts:seconds={SECONDS}")(state, turn)
            return mcts.play(state, turn, self._simulations)
        seconds, most = SECONDS if unbounded else usable(turn), self._simulations or inf
        return self._search(state, turn, seconds, simulations=most, **self._plan).line[0]


def _can_solve(state: State) -> bool:
    try:
        noughts.solve(state)
    except noughts.TooLarge:
        return False
    return True


def trickiest(state: State, turn: Turn) -> Move:
    """Of the best moves, the one that leaves the opponent most ways to go wrong."""
    solution = noughts.solve(state)

    def merit(choice: tuple[Move, Any]) -> tuple[object, ...]:
        move, outcome = choice
        after = noughts.solve(state.play(move))
        slips = len(after.outcomes) - len(after.best) if after.state.player != state.player else 0
        return outcome.value, slips, outcome.merit, turn.rng.random()

    line = [max(solution.outcomes, key=merit)[0]]
    position = state.play(line[0])
    while not (position.is_over or optional.chances(position)):
        line.append(max(noughts.solve(position).outcomes, key=lambda pair: pair[1].merit)[0])
        position = position.play(line[-1])
    turn.report(solution.value, depth=len(line), line=line, proven=True)
    return line[0]


class Expert(Engine):
    """The level above hard: the engine."""
