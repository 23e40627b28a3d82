"""The game loop. Matches and tournaments run it to the end; a table steps it move by move."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from random import Random
from typing import NamedTuple

from noughts.core.game import Game
from noughts.core.optional import chances, random_move
from noughts.core.state import Move, State
from noughts.loading.variants import Setup
from noughts.runners.faults import Fault
from noughts.runners.runner import Clock, Position, Runner

MOST_REPEATS = 20  # of one position. Random play seldom reaches this in a game that can end.
MOST_MOVES = 10_000


class GameResult(NamedTuple):
    moves: list[str]
    winner: int | None
    fault: Fault | None = None  # the loser's, if it forfeited
    stopped: str | None = None  # the reason, if the game was stopped as endless

    def as_game(self, setup: Setup, names: list[str]) -> Game:
        game = Game(setup.spec, names, self.moves, self.winner, "rules", setup.opening, setup.start)
        if self.fault and self.winner:
            game.ending, game.reason = self.fault.kind, self.fault.in_full(names[2 - self.winner])
        elif self.stopped:
            game.ending, game.reason = "unfinished", f"{self.stopped}, so it counts as a draw."
        return game


def first_turn(opening: State) -> Position:
    """Return the first position in which a player moves, after any opening moves by chance."""
    (loop := GameLoop(opening)).let_chance_move("")
    return loop.position


class GameLoop:
    """The positions and moves of one game so far."""

    def __init__(self, opening: State, moves: Iterable[str] = ()) -> None:
        self.states = [opening]
        self.moves: list[str] = []
        self._given: dict[tuple[str, ...], str] = {}  # chance's move after each list of moves
        for move in moves:
            if chances(self.state):
                self._given[tuple(self.moves)] = move
            self.play(self.state.parse(move))

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def position(self) -> Position:
        return Position(self.state, list(self.moves))

    def play(self, move: Move) -> None:
        notation, after = self.state.notation(move), self.state.play(move)
        self.moves.append(notation)
        self.states.append(after)

    def let_chance_move(self, seed: str) -> None:
        """Play chance's moves. The same seed and earlier moves always give the same outcome.

        An outcome among the moves passed to the constructor is reused after an undo.
        """
        while chances(self.state) and len(self.moves) < MOST_MOVES:
            if (given := self._given.get(tuple(self.moves))) is not None:
                self.play(self.state.parse(given))
            else:
                self.play(random_move(self.state, Random(ascii([seed, self.moves]))))

    def take_back(self) -> str:
        self.states.pop()
        return self.moves.pop()

    def run(
        self, runners: Mapping[int, Runner], clock: Clock | Mapping[int, Clock], seed: str = ""
    ) -> GameResult:
        """Play to the end. A bot that fails, is late or moves illegally forfeits.

        `seed` fixes chance's moves. The two games of a pair share a seed.
        """
        seen: Counter[State] = Counter()
        clocks = dict.fromkeys(runners, clock) if isinstance(clock, Clock) else clock
        self.let_chance_move(seed)
        while not self.state.is_over:
            if why := self._reason_to_stop(seen):
                return GameResult(self.moves, None, stopped=why)
            try:
                player = self.state.player
                reply = runners[player].move(self.position, clocks[player])
            except Fault as fault:
                return GameResult(self.moves, self.state.opponent, fault)
            self.play(reply.move)
            self.let_chance_move(seed)
        return GameResult(self.moves, self.state.winner)

    def _reason_to_stop(self, seen: Counter[State]) -> str | None:
        if len(self.moves) >= MOST_MOVES:
            return f"The game had not ended after {MOST_MOVES:,} moves"
        with suppress(TypeError):  # a variant that is still being written may not be hashable yet
            seen[self.state] += 1
            if seen[self.state] >= MOST_REPEATS:
                return f"The game repeated one position {MOST_REPEATS} times"
        return None
