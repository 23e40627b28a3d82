"""The strongest bot. Each technique can be switched off, to measure what it adds."""

import os
from math import inf
from pathlib import Path
from typing import Annotated, Any, Literal

import noughts
from noughts import Move, State, Turn, optional
from noughts_bots import mcts
from noughts_bots.alpha_beta import alpha_beta_decision
from noughts_bots.deepening import decide, estimated_size
from noughts_bots.fast_mcts import Compiled, has_numba, usable_seconds
from noughts_bots.learning import network as networks
from noughts_bots.proving import book as books

SECONDS = 1.0  # with no clock and no count of simulations
SMALL = 9  # cells
SCORED_ENDGAME = 50_000  # the most nodes in a tree that is searched for the best score, in a second


class Engine(Compiled):
    """Compiled tree search with a network, proofs, a search of threats and solved endgames."""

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
        network: Annotated[Literal["shipped", "none"] | str, "path"] = "shipped",
    ) -> None:
        super().__init__(threads, memory)
        mcts.check_options(simulations, exploration)
        self._simulations = simulations
        self._plan = {"exploration": exploration, "proofs": proofs, "playouts": playouts}
        self._plan |= {"threats": threats, "endgames": endgames}
        self._solvable: bool | None = None
        self._file, word = os.path.expanduser(str(network)), str(network).casefold()  # noqa: PTH111
        self._network = None if word in ("shipped", "none") else networks.read(Path(self._file))
        # The shipped network and the book rely on the other techniques being switched on.
        self._uses_shipped = word == "shipped" and proofs and playouts
        self._uses_book, self._solves_endgames = proofs and threats, endgames
        self._book: books.Book | None = None
        self._attack: dict[State, list[Move]] = {}  # what is left of a line from the book

    def prepare(self, state: State) -> bool:
        if self._solvable is None:
            if self._network and (has_numba() or not optional.suits_kernels(state)):
                networks.require_fit(self._network, state, self._file)
            self._book = books.shipped_for(state) if self._uses_book else None
            cells, has_kernels = len(optional.cells(state)), optional.has_kernels(state)
            is_small = 0 < cells <= SMALL or not has_kernels
            self._solvable = is_small and not self._network and _can_solve(state)
            if self._solvable:
                self._ready = True  # and there is nothing to compile
        return super().prepare(state)

    def _weights(self, state: State) -> bytes | None:
        network = networks.shipped_for(state) if self._uses_shipped else self._network
        return network.weights if network else None

    def __call__(self, state: State, turn: Turn) -> Move:
        is_compiled = self.prepare(state)
        if self._solvable:
            return trickiest(state, turn)
        if is_compiled and self._solves_endgames and (best := _for_the_best_score(state, turn)):
            return best[0]
        if line := self._from_the_book(state, turn):
            turn.report(1, nodes=0, line=line, proven=True)
            return line[0]
        is_lost = self._book and self._book.is_lost(state)
        move = self._searched(state, turn, is_compiled)
        if is_lost:
            turn.report(-1, proven=True)
        return move

    def _from_the_book(self, state: State, turn: Turn) -> list[Move]:
        """Return an immediate win or the book's winning line, or else an empty list."""
        if not self._book:
            return []
        line = [move for move in state.legal_moves if state.play(move).winner][:1]
        line = line or self._attack.get(state) or self._book.answer(state, turn.rng)
        self._attack = {state.play(line[0]).play(line[1]): line[2:]} if line[2:] else {}
        return line

    def _searched(self, state: State, turn: Turn, is_compiled: bool) -> Move:
        unbounded = turn.seconds_left == inf and not self._simulations
        if not is_compiled:
            turn.report(proven=False)
            if unbounded:
                return noughts.make_bot(f"mcts:seconds={SECONDS}")(state, turn)
            return mcts.play(state, turn, self._simulations)
        seconds, most = SECONDS if unbounded else usable_seconds(turn), self._simulations or inf
        return self._search(state, turn, seconds, simulations=most, **self._plan).line[0]


def _for_the_best_score(state: State, turn: Turn) -> list[Move]:
    """Return a list of the move with the best score, if the end is near enough to be sure of it.

    Kernels know only who wins. So the margin is left to a search of the Python rules.
    """
    seconds = turn.seconds_left / 2
    if not optional.has_score(state) or estimated_size(state, 5) > SCORED_ENDGAME * min(1, seconds):
        return []
    trial = Turn(turn.rng, None if seconds == inf else seconds)
    move = decide(alpha_beta_decision, state, trial, None, is_small=True)
    if not trial.reported.get("proven"):
        return []
    turn.report(**trial.reported)
    return [move]


def _can_solve(state: State) -> bool:
    """Solve every position that `trickiest` will ask about, before the clock starts."""
    try:
        for position in state, *map(state.play, state.legal_moves):
            noughts.solve(position)
    except noughts.TooLarge:
        return False
    return True


def trickiest(state: State, turn: Turn) -> Move:
    """Return the best move that leaves the opponent the most ways to go wrong."""
    solution = noughts.solve(state)

    def merit(choice: tuple[Move, Any]) -> tuple[object, ...]:
        move, outcome = choice
        after = noughts.solve(state.play(move))
        slips = len(after.outcomes) - len(after.best) if after.state.player != state.player else 0
        # Where positions can repeat, a winner who sets traps may never get round to winning.
        haste = outcome.merit if outcome.value > 0 and optional.can_repeat(state) else ()
        return outcome.value, haste, slips, outcome.merit, turn.rng.random()

    line = [max(solution.outcomes, key=merit)[0]]
    position = state.play(line[0])
    while not optional.chances(position) and (rest := noughts.solve(position)).plies:
        line.append(max(rest.outcomes, key=lambda pair: pair[1].merit)[0])
        position = position.play(line[-1])
    turn.report(solution.value, depth=len(line), line=line, proven=True)
    return line[0]


class Expert(Engine):
    """The level above hard: the engine."""
