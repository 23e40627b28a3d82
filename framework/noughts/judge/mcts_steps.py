"""Two mistakes in the steps of Monte Carlo search that hardly change where its simulations end."""

from dataclasses import dataclass, field, replace
from random import Random
from string import ascii_lowercase
from typing import Any, Self

from noughts.core.state import State, validate_move
from noughts.judge.observation import Observation, Observer
from noughts.judge.report import Finding
from noughts.judge.session import Session
from noughts.loading.bots import BotConfig

LENGTH, GAMES = 7, 6
LUCK = 0.8  # the chance of winning after any first move but the sure one
STEPS, SECONDS = 8000, 30
MOST_EVENTS = 30_000
END = "end"


@dataclass(frozen=True)
class OneSureMove(State):
    """A game with many first moves, of which one always wins. It logs each first move and end."""

    width: int
    sure: str
    path: str = ""
    log: list[tuple[str, Any]] = field(default_factory=list, compare=False, repr=False)

    @property
    def player(self) -> int:
        return 1 + len(self.path) % 2

    @property
    def is_over(self) -> bool:
        return len(self.path) == LENGTH

    @property
    def legal_moves(self) -> list[str]:
        return [] if self.is_over else list("abc" if self.path else ascii_lowercase[: self.width])

    @property
    def winner(self) -> int | None:
        if not self.is_over:
            return None
        wins = self.path[0] == self.sure or Random(f"{self.width} {self.path}").random() < LUCK
        if self.log[-1:] != [end := (END, (self.path[0], wins))] and len(self.log) < MOST_EVENTS:
            self.log.append(end)
        return 1 if wins else 2

    def play(self, move: str) -> Self:
        after = replace(self, path=self.path + validate_move(self, move))
        if len(self.log) < MOST_EVENTS and (not self.path or self.log[-1][0] == END):
            self.log.append(("play", None if self.path else after.path))
        return after


def findings(session: Session) -> tuple[Finding | None, Finding | None]:
    """Return a finding on where the bot's playouts begin, and one on the move that it plays."""
    strays = playouts = 0
    misplay = None
    for width in range(12, 12 + 2 * GAMES, 2):
        game = OneSureMove(width, ascii_lowercase[width // 2])
        data, log = session.call(SECONDS, _observe, game)
        simulations = _first_moves(log)[: width - 1]
        playouts += len(simulations)
        strays += sum(len(moves) == 2 and moves[0] != moves[1] for moves in simulations)
        misplay = misplay or _misplay(session.name, game, Observation.unpacked(data).move, log)
    stray = None
    if strays > playouts / 2:
        message = (
            f"In {strays} of its first {playouts} simulations, {session.name} makes the position "
            "after one move, and then plays a game that begins with another."
        )
        stray = Finding(message, hint="Which node's state is the playout given?")
    return stray, misplay


def _observe(config: BotConfig, game: OneSureMove) -> tuple[dict[str, Any], list[Any]]:
    return Observer(STEPS).watch(config, game) | {"reads": []}, game.log


def _first_moves(log: list[Any]) -> list[list[str]]:
    """Return, for each simulation, the moves that the bot played in the opening position."""
    simulations: list[list[str]] = [[]]
    for event, detail in log:
        if event == END:
            simulations.append([])
        elif detail:
            simulations[-1].append(detail)
    return simulations[:-1]


def _misplay(name: str, game: OneSureMove, move: str | None, log: list[Any]) -> Finding | None:
    """The move is wrong if the sure move has both more simulations and better results."""
    ends = [detail for event, detail in log if event == END]
    played, sure = ([won for first, won in ends if first == one] for one in (move, game.sure))
    if move is None or all(played) or len(sure) <= 1.3 * len(played):
        return None
    message = (
        f"{name} plays a move that won {sum(played)} of its {len(played)} simulations, although "
        f"another won all of its {len(sure)}."
    )
    hint = "Once the simulations are over, should exploration still count in the choice?"
    return Finding(message, hint=hint)
