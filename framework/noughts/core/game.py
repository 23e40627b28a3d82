"""The record of one game."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import Any, Literal, TypeGuard

from noughts.core import paths
from noughts.core.display import FilePath, Shown
from noughts.core.optional import has_chance
from noughts.core.paths import write_atomically
from noughts.core.state import State, move_numbers
from noughts.core.walks import along
from noughts.core.wording import counted, printable

FORMAT = 1
Ending = Literal["rules", "time", "error", "illegal", "unfinished"]
REPORTED = "seconds", "value", "depth", "nodes"
FORFEITS = {"time": "on time", "error": "by an error", "illegal": "by an illegal move"}


@dataclass
class Game(Shown):
    """The record of one game: its players, its moves and its result.

    It has the fields of a game's file: `variant`, `players`, `moves`, `winner`, `ending`, `reason`,
    `start`, `bots`, `clock` and `reports`. `states` lists every position. `save(path)` writes the
    game as JSON, or its last position as a picture.
    """

    variant: str  # a spec
    players: list[str]  # player 1's name, then player 2's
    moves: list[str]  # in notation
    winner: int | None
    ending: Ending
    opening: State = field(repr=False, compare=False)  # the position before the first move
    start: str | None = None  # the typed board that it began from, if it did
    reason: str | None = None  # why it was forfeited or stopped, if it was
    format: int = FORMAT
    # For each player a bot's spec, or None for a person. Only a game played at a board says.
    bots: list[str | None] | None = field(default=None, repr=False, compare=False)
    clock: str | None = field(default=None, repr=False)  # for the whole game, as "60+1"
    # For each of `REPORTED` that is known at all: a number or None for every move.
    reports: dict[str, list[float | None]] | None = field(default=None, repr=False, compare=False)
    # The two bots as a match was given them, so that a review can run them. This is not stored.
    played_by: Sequence[Any] = field(default=(), repr=False, compare=False)

    def report_on(self, number: int) -> dict[str, float]:
        """Return the time for a move, and what its bot reported. The first move is number 0."""
        facts = {name: column[number] for name, column in (self.reports or {}).items()}
        return {name: fact for name, fact in facts.items() if fact is not None}

    @property
    def states(self) -> list[State]:
        """Return every position of the game, from the opening to the last."""
        return along(self.opening, self.moves)

    @property
    def length(self) -> int:
        """Return the number of moves that the players made. Chance's moves do not count."""
        return move_numbers(self.states)[-1] if has_chance(self.opening) else len(self.moves)

    def as_dict(self) -> dict[str, Any]:
        """Return the game as its JSON file holds it."""
        always = ("format", "variant", "players", "moves", "winner", "ending")
        optional = "start", "reason", "bots", "clock", "reports"
        extra = [name for name in optional if getattr(self, name) is not None]
        return {name: getattr(self, name) for name in (*always, *extra)}

    def save(self, path: FilePath, *, slide: bool = False, colour: bool = True) -> None:
        """Save the game as JSON, or its last position as a picture (.svg, .png, .pdf or .tex)."""
        file = paths.typed(path)
        if file.suffix.lower() in (".svg", ".png", ".pdf", ".tex", ".jpg", ".jpeg", ".gif"):
            super().save(path, slide=slide, colour=colour)
            return
        write_atomically(file, f"{json.dumps(self.as_dict())}\n".encode())

    def __str__(self) -> str:
        return printable(f"{headline(self)}\n{' '.join(self.moves)}".rstrip())


def in_columns(reports: Sequence[Mapping[str, float]]) -> dict[str, list[float | None]] | None:
    """Return a report for each move as `Game.reports`, which is far smaller."""
    names = [name for name in REPORTED if any(name in one for one in reports)]
    return {name: [one.get(name) for one in reports] for name in names} or None


def is_a_number(fact: object) -> TypeGuard[float]:
    return isinstance(fact, int | float) and -inf < fact < inf


def headline(game: Game) -> str:
    """Return the result as a sentence."""
    first, second = game.players
    length = f"after {counted(game.length, 'move')} of {game.variant}"
    if game.winner is None and game.reason:
        return f"{first} and {second} were stopped {length}. {game.reason}"
    if game.winner is None:
        verb = "are still playing" if game.ending == "unfinished" else "drew"
        return f"{first} and {second} {verb} {length}."
    winner, loser = (first, second) if game.winner == 1 else (second, first)
    if game.ending in FORFEITS:
        return f"{loser} lost to {winner} {FORFEITS[game.ending]} {length}."
    return f"{winner} beat {loser} {length}."
