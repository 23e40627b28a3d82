"""Runs a bot through its lifecycle: load, create, prepare, move."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple

from noughts.core.game import REPORTED, is_a_number
from noughts.core.state import Move, State
from noughts.core.time_control import TimeControl
from noughts.loading.notebook_run import Skip
from noughts.runners.faults import Fault
from noughts.runners.seeding import Seed

GRACE = 0.1  # seconds past a limit before a move is late
LOADING = 10  # seconds for a bundle's code to run, and again for its bot to be made and prepared
COMPILING = 120  # the same for an installed bot, which may have to compile
MEMORY = 1024  # MB, for a bot in a process of its own
ATTEMPTS = 2  # at a check or a game in which a process is killed from outside


@dataclass(eq=False)
class Position:
    state: State
    # From the opening, which is how another process finds the state.
    moves: list[str] = field(default_factory=list)
    opening: State | None = None


class Clock(NamedTuple):
    seconds: float | None = None  # what the bot is told that it has
    limit: float = inf  # what it is allowed
    left: float = inf  # on the game's clock

    @classmethod
    def strict(cls, seconds: float | None) -> "Clock":
        return cls(seconds, seconds or inf)

    def under(self, control: TimeControl | None, spent: float = 0) -> "Clock":
        """Return this clock for a player who has `spent` some of a game's clock."""
        if not control:
            return self
        left = control.total - spent
        return Clock(min(self.seconds or inf, control.share_of(left)), min(self.limit, left), left)

    def is_overrun_by(self, used: float) -> bool:
        return used > self.limit + GRACE


class Reply(NamedTuple):
    move: Move  # a legal one
    seconds: float
    reported: Mapping[str, Any] = {}  # by `turn.report`

    @property
    def facts(self) -> dict[str, float]:
        """Return the numbers that a stored game keeps about this move."""
        given = {name: self.reported.get(name) for name in REPORTED} | {"seconds": self.seconds}
        return {name: round(fact, 4) for name, fact in given.items() if is_a_number(fact)}


class Runner(ABC):
    """Runs one bot. Any method raises `Fault` when the bot goes wrong.

    A game needs only `seed` and `move`. Before the bot's first move its code is loaded, and it is
    made and prepared with that position, off the clock.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self.takes_turn = False  # known once it is prepared
        self.was_asked = False  # whether the last request for a move got as far as the clock
        self.reset()

    def reset(self) -> None:
        """Forget the game so far."""
        self.loaded = self.prepared = False

    def load(self) -> None:
        """Run the bot's code afresh."""
        self.reset()
        try:
            self._load()
        except Fault as fault:
            if not (fault.refusal or fault.loading):
                fault.message, fault.loading = f"failed to load: it {fault.message}", True
            raise
        self.loaded = True

    def prepare(self, position: Position) -> None:
        """Make the bot anew, for a game in which its first move is here."""
        if not self.loaded:
            self.load()
        self.prepared = False
        self.takes_turn = self._prepare(position)
        self.prepared = True

    def move(self, position: Position, clock: Clock) -> Reply:
        self.was_asked = False
        if not self.prepared:
            self.prepare(position)
        self.was_asked = True
        return self._move(position, clock)

    @abstractmethod
    def seed(self, seed: Seed) -> None:
        """Seed `turn.rng`, the global generators and the bot's new ones for whatever comes next."""

    @abstractmethod
    def call(self, limit: float, function: Callable[..., Any], *arguments: object) -> Any:
        """Call a function of ours where the bot runs, with its `BotConfig` and these arguments.

        The result must be fit for JSON.
        """

    def skipped(self) -> list[Skip]:
        """Return the parts of the bot's notebook that were left out when it was last loaded."""
        return []

    @abstractmethod
    def stray_threads(self) -> list[str]:
        """A sentence for each thread that the bot has left running."""

    def end_game(self) -> None:  # noqa: B027
        """End any outside program that the bot has started in this process."""

    def hurry(self) -> None:  # noqa: B027
        """From another thread: the move is no longer wanted, so the bot may as well stop."""

    @abstractmethod
    def _load(self) -> None: ...

    @abstractmethod
    def _prepare(self, position: Position) -> bool:
        """Returns whether the bot takes a turn."""

    @abstractmethod
    def _move(self, position: Position, clock: Clock) -> Reply: ...
