"""A game in progress, shared by the terminal, the board and the server's rooms."""

from __future__ import annotations

import random
import time
import uuid
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count

from noughts.archive.store import Archive, Record
from noughts.arena.game_loop import GameLoop
from noughts.core.errors import IllegalMove
from noughts.core.game import Game
from noughts.core.optional import chances
from noughts.core.state import Move, State, validate_move
from noughts.loading.bots import BotConfig, reloaded
from noughts.loading.variants import Setup
from noughts.runners.inline import InlineRunner
from noughts.runners.runner import Clock, Position, Runner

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
    ) -> None:
        self.setup = setup
        self.seats = list(seats)
        self.opener = opener  # the index of the seat that is player 1
        self.archive = archive
        self.version = next(_versions)  # changes with the table, to detect a stale move
        self._rng, self._seed, self._games = random.Random(seed), seed, count()
        self._owner: Seat | None = None  # the archive owner's seat, if a stored game names it
        self.earlier: Counter[Seat | None] = Counter()  # games won by each seat; None for draws
        self._begin()

    def _begin(self) -> None:
        self._loop = GameLoop(self.setup.opening)
        self._undone: list[str] = []
        self._runners: dict[Seat, Runner] = {}
        self._record: Record | None = None  # this game's row in the archive
        self.origin = uuid.uuid4().hex  # an id that the game shares with its variations
        self.forfeited: Game | None = None  # the stored game, if it ended in a forfeit
        self._number = next(self._games)
        self._let_chance_move()

    def _let_chance_move(self) -> None:
        """Play chance's moves. Variations share a seed, so an undo cannot change an outcome."""
        seeded = f"{self._seed}/{self._number}"
        self._loop.let_chance_move(self.origin if self._seed is None else seeded)

    def take_up(self, moves: Sequence[str], source: Record | None = None) -> None:
        """Start after `moves`. If they come from a stored game, this game becomes its variation."""
        self._loop = GameLoop(self.setup.opening, moves)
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
        )

    def play(self, move: Move) -> None:
        """Make a person's move."""
        if self.forfeited:
            raise IllegalMove("The game is over: it was forfeited.")
        if self.mover and self.mover.config:
            raise IllegalMove(f"It is {self.mover.name}'s turn.")
        self._advance(validate_move(self.state, move))

    def request(
        self, new_runner: NewRunner = lambda bot, _: InlineRunner(bot)
    ) -> MoveRequest | None:
        """Return a request for a move if it is a bot's turn, and otherwise None."""
        seat = self.mover
        if seat is None or seat.config is None:
            return None
        if seat not in self._runners:
            self._runners[seat] = new_runner(seat.config, self.setup.opening)
        return MoveRequest(
            self._runners[seat], self._loop.position, self._rng.random(), self.version
        )

    def answer(self, request: MoveRequest, move: Move) -> None:
        """Make a bot's move, unless the table has changed since the request."""
        if request.version == self.version:
            self._advance(move)

    def _advance(self, move: Move) -> None:
        self._loop.play(move)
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
            self._loop.play(self.state.parse(self._undone.pop()))
        self.forfeited = None
        self._runners = {}  # a bot with a memory would remember moves that were never made
        self._changed()

    def redo(self) -> None:
        if not self.can_redo:
            raise IllegalMove("There is no move to play again.")
        while self._undone:
            self._loop.play(self.state.parse(self._undone.pop()))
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
        self.version = next(_versions)
        # Do not store a game that has only a bot's opening move, since nobody may answer it.
        game = self.game if self.can_undo else replace(self.game, moves=[])
        if self.archive and (game.moves or self._record):
            self._record = self.archive.keep(game, self._owners_side, self.origin, self._record)


@dataclass(frozen=True)
class MoveRequest:
    """A request for a bot's move. It never changes the table, so any thread may run it."""

    runner: Runner
    position: Position
    seed: float
    version: int

    def prepare(self) -> None:
        self.runner.seed(self.seed)
        if not self.runner.prepared:
            self.runner.prepare(self.position)

    def think(self, clock: Clock) -> Move:
        return self.runner.move(self.position, clock).move
