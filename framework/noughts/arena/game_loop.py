"""The game loop. Matches and tournaments run it to the end; a table steps it move by move."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf
from random import Random
from typing import NamedTuple

from noughts.core.game import Game, in_columns
from noughts.core.optional import chances, random_move
from noughts.core.state import Move, State
from noughts.core.time_control import TimeControl
from noughts.loading.variants import Setup
from noughts.runners.faults import Fault
from noughts.runners.runner import Clock, Position, Reply, Runner

MOST_REPEATS = 20  # of one position. Random play seldom reaches this in a game that can end.
MOST_MOVES = 10_000
FLAG_FELL = "ran out of time on the game's clock."


class GameResult(NamedTuple):
    moves: list[str]
    winner: int | None
    fault: Fault | None = None  # the loser's, if it forfeited
    stopped: str | None = None  # the reason, if the game was stopped as endless
    reports: Sequence[Mapping[str, float]] = ()  # one for each move
    control: TimeControl | None = None

    def as_game(self, setup: Setup, names: list[str]) -> Game:
        game = Game(setup.spec, names, self.moves, self.winner, "rules", setup.opening, setup.start)
        game.reports = in_columns(self.reports)
        game.clock = str(self.control) if self.control else None
        if self.fault and self.winner:
            game.ending, game.reason = self.fault.kind, self.fault.in_full(names[2 - self.winner])
        elif self.stopped:
            game.ending, game.reason = "unfinished", f"{self.stopped}, so it counts as a draw."
        return game


def timed_move(runner: Runner, position: Position, clock: Clock) -> Reply:
    """Ask for a move. A game's clock gets no grace, since that would add up over the moves."""
    try:
        reply = runner.move(position, clock)
    except Fault as fault:
        if fault.kind == "time" and runner.was_asked and clock.limit == clock.left < inf:
            raise replace(fault, message=FLAG_FELL, flag_fell=True) from fault.__cause__
        raise
    if reply.seconds > clock.left:
        raise Fault("time", FLAG_FELL, flag_fell=True)
    return reply


def first_turn(opening: State) -> Position:
    """Return the first position in which a player moves, after any opening moves by chance."""
    (loop := GameLoop(opening)).let_chance_move("")
    return loop.position


class GameLoop:
    """The positions and moves of one game so far."""

    def __init__(
        self,
        opening: State,
        moves: Iterable[str] = (),
        control: TimeControl | None = None,
        reports: Iterable[Mapping[str, float]] = (),
    ) -> None:
        self.states, self.control, earlier = [opening], control, iter(reports)
        self.moves: list[str] = []
        self.reports: list[Mapping[str, float]] = []
        self.spent = {1: 0.0, 2: 0.0}  # of each player's clock, less what they have gained
        self._given: dict[tuple[str, ...], str] = {}  # chance's move after each list of moves
        for move in moves:
            if chances(self.state):
                self._given[tuple(self.moves)] = move
            self.play(self.state.parse(move), next(earlier, {}))

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def position(self) -> Position:
        return Position(self.state, list(self.moves), self.states[0])

    def play(self, move: Move, report: Mapping[str, float] | None = None) -> None:
        notation, after = self.state.notation(move), self.state.play(move)
        self.reports.append(report or {})
        self._charge(self.reports[-1], 1)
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

    def take_back(self) -> tuple[str, Mapping[str, float]]:
        self.states.pop()
        self._charge(self.reports[-1], -1)
        return self.moves.pop(), self.reports.pop()

    def _charge(self, report: Mapping[str, float], sign: int) -> None:
        if self.control and "seconds" in report:
            self.spent[self.state.player] += sign * (report["seconds"] - self.control.increment)

    def clock_for(self, per_move: Clock) -> Clock:
        """Return the clock for the player to move."""
        return per_move.under(self.control, self.spent[self.state.player])

    def run(
        self, runners: Mapping[int, Runner], clock: Clock | Mapping[int, Clock], seed: str = ""
    ) -> GameResult:
        """Play to the end. A bot that fails, is late or moves illegally forfeits.

        `seed` fixes chance's moves. The two games of a pair share a seed.
        """
        clocks = dict.fromkeys(runners, clock) if isinstance(clock, Clock) else clock
        try:
            result = self._played_out(runners, clocks, seed)
        finally:
            for runner in runners.values():
                runner.end_game()
        return result._replace(reports=self.reports, control=self.control)

    def _played_out(
        self, runners: Mapping[int, Runner], clocks: Mapping[int, Clock], seed: str
    ) -> GameResult:
        seen: Counter[State] = Counter()
        self.let_chance_move(seed)
        while not self.state.is_over:
            if why := self._reason_to_stop(seen):
                return GameResult(self.moves, None, stopped=why)
            try:
                player = self.state.player
                reply = timed_move(runners[player], self.position, self.clock_for(clocks[player]))
            except Fault as fault:
                return GameResult(self.moves, self.state.opponent, fault)
            self.play(reply.move, reply.facts)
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


class GamePlan(NamedTuple):
    """All that decides a game between two bots, so that it is the same wherever it is played."""

    moves: list[str]  # to begin with
    seconds: float | None
    control: TimeControl | None
    luck: str  # the seed for chance
    seeds: Sequence[str]  # for each player

    def play(self, opening: State, runners: Sequence[Runner]) -> GameResult:
        for runner, seed in zip(runners, self.seeds, strict=True):
            runner.seed(seed)
        loop = GameLoop(opening, self.moves, self.control)
        return loop.run(dict(enumerate(runners, 1)), Clock.strict(self.seconds), self.luck)
