"""A game in progress, shared by the terminal, the board and the server's rooms."""

from __future__ import annotations

import random
import time
import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

from noughts.archive.store import Archive, Record
from noughts.arena.game_loop import FLAG_FELL, GameLoop, timed_move
from noughts.core.errors import IllegalMove
from noughts.core.game import Game, in_columns
from noughts.core.optional import chances
from noughts.core.state import Move, State, validate_move
from noughts.core.time_control import TimeControl
from noughts.loading.bots import BotConfig, reloaded
from noughts.loading.variants import Setup
from noughts.runners.inline import InlineRunner
from noughts.runners.runner import Clock, Position, Reply, Runner

NewRunner = Callable[[BotConfig, State], Runner]  # the state is the opening position
_versions = count(time.time_ns() // 1000)  # starts from the clock, to stay unique after a restart


@dataclass(eq=False)
class Seat:
    """A player at a table: a bot if `config` is set, and otherwise a person."""

    name: str
    config: BotConfig | None = None


class Table:
    """Two seats, whose turn it is, the moves so far and the running score."""

    def __init__(
        self,
        setup: Setup,
        seats: Sequence[Seat],
        opener: int = 0,
        seed: int | None = None,
        archive: Archive | None = None,
        control: TimeControl | None = None,
    ) -> None:
        self.setup, self.control = setup, control
        self._runners: dict[Seat, Runner] = {}
        self.seats = list(seats)
        self.opener = opener  # the index of the seat that is player 1
        self.archive = archive
        self.version = next(_versions)  # changes with the table, to detect a stale move
        self._rng, self._seed, self._games = random.Random(seed), seed, count()
        self._owner: Seat | None = None  # the archive owner's seat, if a stored game names it
        self.earlier: Counter[Seat | None] = Counter()  # games won by each seat; None for draws
        self._begin()

    def _begin(self) -> None:
        self._loop = GameLoop(self.setup.opening, control=self.control)
        self._undone: list[tuple[str, Mapping[str, float]]] = []  # each move with its report
        self._turn_began = time.monotonic()
        self._dismiss_bots()
        self._record: Record | None = None  # this game's row in the archive
        self.origin = uuid.uuid4().hex  # an id that the game shares with its variations
        self.forfeited: Game | None = None  # the stored game, if it ended in a forfeit
        self._number = next(self._games)
        self._let_chance_move()

    def _let_chance_move(self) -> None:
        """Play chance's moves. Variations share a seed, so an undo cannot change an outcome."""
        seeded = f"{self._seed}/{self._number}"
        self._loop.let_chance_move(self.origin if self._seed is None else seeded)

    def take_up(
        self,
        moves: Sequence[str],
        source: Record | None = None,
        reports: Iterable[Mapping[str, float]] = (),
    ) -> None:
        """Start after `moves`. If they come from a stored game, this game becomes its variation."""
        self._loop = GameLoop(self.setup.opening, moves, self.control, reports)
        if self.archive and self.moves and not source:
            source = self.archive.source_of(self.game)
        if source:
            self.origin, self._owner = source.origin, self.seat(source.side)
            self._record = source if source.fields["moves"] == self.moves else None
        self._let_chance_move()

    @property
    def state(self) -> State:
        return self._loop.state

    @property
    def states(self) -> list[State]:
        return self._loop.states

    @property
    def moves(self) -> list[str]:
        return self._loop.moves

    @property
    def reports(self) -> list[Mapping[str, float]]:
        return self._loop.reports

    def seat(self, player: int) -> Seat:
        return self.seats[(self.opener + player - 1) % 2]

    @property
    def mover(self) -> Seat | None:
        """Return the seat to move, or None if the game is over."""
        return None if self.state.is_over or self.forfeited else self.seat(self.state.player)

    @property
    def score(self) -> Counter[Seat | None]:
        """Return each seat's wins, with draws under None. The current game counts once it ends."""
        winner = (self.forfeited or self.state).winner
        latest = [] if self.mover else [self.seat(winner) if winner else None]
        return self.earlier + Counter(latest)

    @property
    def game(self) -> Game:
        return self.forfeited or Game(
            variant=self.setup.spec,
            players=[self.seat(1).name, self.seat(2).name],
            moves=list(self.moves),
            winner=self.state.winner,
            ending="rules" if self.state.is_over else "unfinished",
            opening=self.setup.opening,
            start=self.setup.start,
            bots=[seat.config.name if seat.config else None for seat in map(self.seat, (1, 2))],
            clock=str(self.control) if self.control else None,
            reports=in_columns(self.reports),
        )

    @property
    def clock_is_running(self) -> bool:
        """Return whether the mover's time counts. A person gets the game's first move free."""
        has_begun = not all(map(chances, self.states[:-1]))
        return bool(self.control and self.mover and (has_begun or self.mover.config))

    @property
    def _thinking_time(self) -> float:
        """Return a person's time for this move so far. A bot's runner measures its own."""
        is_counted = self.clock_is_running and self.mover and not self.mover.config
        return time.monotonic() - self._turn_began if is_counted else 0

    def time_left(self, player: int) -> float:
        assert self.control
        if self.forfeited and self.forfeited.ending == "time" and self.forfeited.winner != player:
            return 0
        now = self._thinking_time if player == self.state.player else 0
        return max(0, self.control.total - self._loop.spent[player] - now)

    def flag_falls(self) -> bool:
        """End the game if the person to move has no time left, and return whether it did."""
        if has_fallen := bool(self._thinking_time and not self.time_left(self.state.player)):
            self.lose_on_time()
        return has_fallen

    def lose_on_time(self, details: str = "") -> None:
        reason = f"{self.seat(self.state.player).name} {FLAG_FELL}\n{details}".strip()
        winner = self.state.opponent
        self.forfeited = replace(self.game, winner=winner, ending="time", reason=reason)
        self._changed()

    def play(self, move: Move) -> None:
        """Make a person's move."""
        if self.forfeited:
            raise IllegalMove("The game is over: it was forfeited.")
        if self.mover and self.mover.config:
            raise IllegalMove(f"It is {self.mover.name}'s turn.")
        if not self.flag_falls():
            report = {"seconds": round(self._thinking_time, 3)} if self.control else {}
            self._advance(validate_move(self.state, move), report)

    def request(
        self, new_runner: NewRunner = lambda bot, _: InlineRunner(bot)
    ) -> MoveRequest | None:
        """Return a request for a move if it is a bot's turn, and otherwise None."""
        seat = self.mover
        if seat is None or seat.config is None:
            return None
        if seat not in self._runners:
            self._runners[seat] = new_runner(seat.config, self.setup.opening)
        loop, seed = self._loop, self._rng.random()
        clock = partial(Clock.under, control=self.control, spent=loop.spent[self.state.player])
        return MoveRequest(self._runners[seat], loop.position, seed, self.version, clock)

    def answer(self, request: MoveRequest, reply: Reply) -> None:
        """Make a bot's move, unless the table has changed since the request."""
        if request.version == self.version:
            self._advance(reply.move, reply.facts)

    def _advance(self, move: Move, report: Mapping[str, float]) -> None:
        self._loop.play(move, report)
        self._let_chance_move()
        self._undone.clear()
        self._changed()

    def _is_undo_point(self, state: State) -> bool:
        """Return whether undo and redo stop here: a person's turn, or any in a game of bots."""
        return not chances(state) and (not self.seat(state.player).config or self.bots_only)

    @property
    def bots_only(self) -> bool:
        return all(seat.config for seat in self.seats)

    @property
    def can_undo(self) -> bool:
        return any(map(self._is_undo_point, self.states[:-1]))

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> None:
        """Take back a person's last move, and the replies to it."""
        if not self.can_undo:
            raise IllegalMove("There is no move to take back.")
        self.go_back_to(
            max(n for n, state in enumerate(self.states[:-1]) if self._is_undo_point(state))
        )

    def go_back_to(self, moves: int) -> None:
        while len(self.moves) > max(0, moves):
            self._undone.append(self._loop.take_back())
        while chances(self.state):  # keep chance's moves that followed the last move
            self._play_again()
        self.forfeited = None
        self._dismiss_bots()  # a bot with a memory would remember moves that were never made
        self._changed()

    def _play_again(self) -> None:
        move, report = self._undone.pop()
        self._loop.play(self.state.parse(move), report)

    def _dismiss_bots(self) -> None:
        while self._runners:
            self._runners.popitem()[1].end_game()

    def redo(self) -> None:
        if not self.can_redo:
            raise IllegalMove("There is no move to play again.")
        while self._undone:
            self._play_again()
            if self._is_undo_point(self.state):
                break
        self._changed()

    def restart(self, setup: Setup | None = None, opener: int | None = None) -> None:
        self.earlier = self.score
        self.setup, self.opener = setup or self.setup, self.opener if opener is None else opener
        self._begin()
        self._changed()

    def reload_bots(self) -> None:
        """Reload each bot, so that edits to its code take effect."""
        for seat in self.seats:
            if seat.config and (latest := reloaded(seat.config)).source is not seat.config.source:
                seat.config = latest
                self._runners.pop(seat, None)

    @property
    def _owners_side(self) -> int:
        """Return the owner's side: the person's against a bot, else the stored side, else 1."""
        first, second = self.seat(1), self.seat(2)
        against_a_bot = first.config and not second.config
        return 2 if against_a_bot or second is self._owner else 1

    def _changed(self) -> None:
        """Update the version and store the game, before anything displays the change."""
        self.version, self._turn_began = next(_versions), time.monotonic()
        if not self.mover:
            self._dismiss_bots()
        # Do not store a game that has only a bot's opening move, since nobody may answer it.
        is_played = self.can_undo or self.forfeited
        game = self.game if is_played else replace(self.game, moves=[], reports=None)
        if self.archive and (game.moves or self._record):
            self._record = self.archive.keep(game, self._owners_side, self.origin, self._record)


@dataclass(frozen=True)
class MoveRequest:
    """A request for a bot's move. It never changes the table, so any thread may run it."""

    runner: Runner
    position: Position
    seed: float
    version: int
    under_the_games_clock: Callable[[Clock], Clock]

    def prepare(self) -> None:
        self.runner.seed(self.seed)
        if not self.runner.prepared:
            self.runner.prepare(self.position)

    @property
    def has_a_clock(self) -> bool:
        return self.under_the_games_clock(Clock()) != Clock()

    def think(self, clock: Clock) -> Reply:
        return timed_move(self.runner, self.position, self.under_the_games_clock(clock))
