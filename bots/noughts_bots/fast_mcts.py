"""The same search as `mcts`, compiled."""

import warnings
from functools import cache
from math import inf
from typing import TYPE_CHECKING, Any

from noughts import Move, NoughtsError, State, Turn, optional
from noughts_bots import mcts

if TYPE_CHECKING:
    from noughts_bots.compiled.guided_tree import Guide
    from noughts_bots.compiled.searches import Found


SLOWER = "so a slower Python search plays."
NO_NUMBA = f"numba is not installed, {SLOWER}"


@cache
def has_numba() -> bool:
    try:
        import numba  # noqa: F401
    except ImportError:
        warnings.warn(NO_NUMBA, stacklevel=1)
        return False
    return True


class Compiled:
    """What the two compiled bots share. numba is imported only when one is first prepared."""

    def __init__(self, threads: int, memory: int) -> None:
        if not 1 <= threads <= 256:
            raise NoughtsError(f"threads goes from 1 to 256, not {threads}.")
        if not 32 <= memory <= 64_000:
            raise NoughtsError(f"memory goes from 32 to 64,000 MB, not {memory}.")
        self._limits: dict[str, Any] = {"threads": threads, "memory": memory}
        self._ready: bool | None = None
        self._guide: Guide | None = None

    def _weights(self, state: State) -> bytes | None:
        """Return the weights of a network to use in place of rollouts, or None."""
        return None

    def prepare(self, state: State) -> bool:
        """Compile the search or load it from the cache. Return False if Python must search."""
        if self._ready is None:
            self._ready = (fits := optional.suits_kernels(state)) and has_numba()
            if not fits:
                lack = "chance" if optional.has_kernels(state) else "no kernels"
                warnings.warn(f"{state.__class__.__name__} has {lack}, {SLOWER}", stacklevel=1)
            elif self._ready and not state.is_over:
                from noughts_bots.compiled import searches

                kernels, memory = optional.kernels(state), self._limits["memory"]
                self._guide = searches.warm_up(kernels, memory, self._weights(state))
        return self._ready

    def _search(self, state: State, turn: Turn, seconds: float, **plan: Any) -> "Found":
        from noughts_bots.compiled import searches

        timer = Turn(seconds=None if seconds == inf else seconds)

        def clock(share: float) -> bool:
            return turn.seconds_left > 0 and (
                seconds == inf or timer.seconds_left > (1 - share) * seconds
            )

        whole = searches.Plan(**plan, **self._limits, seconds=seconds)
        found = searches.search(optional.kernels(state), whole, clock, turn.rng, self._guide)
        proven = found.proven and not optional.has_score(state)  # kernels prove only who wins
        turn.report(found.value, found.nodes, line=found.line, proven=proven)
        return found


class FastMcts(Compiled):
    """Monte Carlo tree search, just as mcts does it, but compiled."""

    def __init__(
        self,
        simulations: int | None = None,
        exploration: float = 1.4,
        threads: int = 1,
        memory: int = 512,
    ) -> None:
        super().__init__(threads, memory)
        mcts.check_options(simulations, exploration)
        self._simulations, self._exploration = simulations, exploration

    def __call__(self, state: State, turn: Turn) -> Move:
        if not self.prepare(state):
            return mcts.play(state, turn, self._simulations, self._exploration)
        most = self._simulations or (mcts.SIMULATIONS if turn.seconds_left == inf else inf)
        seconds = usable_seconds(turn)
        return self._search(
            state, turn, seconds, simulations=most, exploration=self._exploration
        ).line[0]


def usable_seconds(turn: Turn) -> float:
    """Return the seconds to search for. A compiled search stops quickly, so few are reserved."""
    left = turn.seconds_left
    return left if left == inf else left - min(0.003 + left / 50, left / 3)
