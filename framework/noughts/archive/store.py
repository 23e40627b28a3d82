"""Stores and finds one person's games and settings."""

import json
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from sqlite3 import Connection
from typing import Any, NamedTuple

from noughts.archive import files
from noughts.archive.database import ArchiveError, default_path, transaction
from noughts.core.errors import NoughtsError
from noughts.core.game import Game
from noughts.core.wording import suggestion
from noughts.plugins.specs import fold, rules_of, split

RESULTS = ("win", "draw", "loss", "unfinished")
ROOM = "room:"  # begins the origin of a game that two people played from their own devices


@dataclass(frozen=True)
class Record:
    """A stored game. `result` is the result for `side`, the player that the owner was."""

    id: int
    played: float
    opponent: str
    result: str
    side: int
    origin: str  # shared by a game and its variations
    bots: list[str | None]
    fields: dict[str, Any]

    def covers(self, moves: Sequence[str]) -> bool:
        """Return whether this game starts with `moves`."""
        return list(moves) == list(self.fields["moves"][: len(moves)])

    @property
    def game(self) -> Game:
        return files.from_fields(self.fields | {"bots": self.bots})

    @property
    def length(self) -> int:
        """Return the number of moves, without chance's if the game's rules are installed."""
        with suppress(NoughtsError):
            return self.game.length
        return len(self.fields["moves"])


class Filter(NamedTuple):
    """Selects the games to list. A name without options matches that name with any options."""

    variant: str = ""
    opponent: str = ""
    result: str = ""


class Statistic(NamedTuple):
    variant: str
    opponent: str
    wins: int
    draws: int
    losses: int
    unfinished: int


class Archive:
    """One owner's stored games and settings.

    A failed save raises no error, so that play can continue. `warning` then gives the reason.
    """

    def __init__(self, path: Path | None = None, owner: str = "") -> None:
        self.path, self.owner = path or default_path(), owner
        self.warning = ""

    def keep(self, game: Game, side: int, origin: str, earlier: Record | None) -> Record | None:
        """Store a game and return its record, or None if the game adds no moves to the archive.

        The game replaces its `earlier` record if that is unchanged, and any variation that the game
        continues. A finished game is never replaced.
        """
        try:
            with transaction(self.path, writing=True) as database:
                record = self._keep(database, game, side, origin, earlier)
        except ArchiveError as error:
            self._warn(error)
            return earlier
        self.warning = ""
        return record

    def _keep(
        self, database: Connection, game: Game, side: int, origin: str, earlier: Record | None
    ) -> Record | None:
        number, is_covered = None, not game.moves
        for other in self._rows(database, "owner = ? AND origin = ?", self.owner, origin):
            is_continued = game.moves[: len(other.fields["moves"])] == other.fields["moves"]
            if other.result == "unfinished" and (other == earlier or is_continued):
                self._remove(database, other)
                number = number or other.id
            else:
                is_covered |= other.covers(game.moves)
        if is_covered:
            return None
        won = "draw" if game.winner is None else "win" if game.winner == side else "loss"
        result = "unfinished" if game.ending == "unfinished" else won
        names = [_storable(game.variant), _storable(game.players[2 - side])]
        texts = json.dumps(game.bots or [None, None]), json.dumps(game.as_dict())
        values = number, self.owner, time.time(), *names, result, *texts, side, origin
        added = database.execute(f"INSERT INTO games VALUES ({', '.join('?' * 10)})", values)
        return self._rows(database, "id = ?", added.lastrowid)[0]

    def source_of(self, game: Game) -> Record | None:
        """Return a stored game with the same players that starts with this game's moves, if any."""
        with suppress(ArchiveError):
            condition = "owner = ? AND variant = ? AND opponent IN (?, ?) ORDER BY played DESC"
            names = map(_storable, (game.variant, *game.players))
            alike = [
                record
                for record in self._select(condition, self.owner, *names)
                if record.covers(game.moves)
                and record.fields["players"] == game.players
                and record.fields.get("start") == game.start
                and game.bots in (None, record.bots)
            ]
            return min(alike, key=lambda record: record.fields["moves"] != game.moves, default=None)
        return None

    def _remove(self, database: Connection, record: Record) -> None:
        sql = "DELETE FROM games WHERE id = ? AND owner = ?"
        database.execute(sql, (record.id, self.owner))

    def _warn(self, error: ArchiveError) -> None:
        self.warning = self.warning or f"Games are not being saved. {error}"

    def records(self, only: Filter | None = None, limit: int = -1, skip: int = 0) -> list[Record]:
        """Return the stored games that match the filter, newest first."""
        where, values = self._where(only or Filter())
        return self._select(f"{where} ORDER BY played DESC LIMIT ? OFFSET ?", *values, limit, skip)

    def record(self, number: int) -> Record:
        found = self._select("owner = ? AND id = ?", self.owner, str(number))
        if not found:
            raise NoughtsError(f"There is no game {number} in the archive.")
        return found[0]

    def unfinished(self, variant: str | None = None) -> Record | None:
        """Return the latest unfinished game, of any variant or of the given one."""
        condition = "owner = ? AND result = 'unfinished'"
        condition += " AND rules_of(variant) = rules_of(COALESCE(?, variant))"
        try:
            wanted = self.owner, variant and _storable(variant)
            found = self._select(f"{condition} ORDER BY played DESC LIMIT 1", *wanted)
        except ArchiveError as error:
            self._warn(error)
            return None
        return next(iter(found), None)

    def last_change(self) -> object:
        """Return a value that changes whenever a game is added, continued or deleted."""
        sql = "SELECT COUNT(*), MAX(played) FROM games WHERE owner = ?"
        with suppress(ArchiveError), transaction(self.path, writing=False) as database:
            return database.execute(sql, [self.owner]).fetchone()
        return None

    def _select(self, condition: str, *values: object) -> list[Record]:
        with transaction(self.path, writing=False) as database:
            return self._rows(database, condition, *values)

    def _rows(self, database: Connection, condition: str, *values: object) -> list[Record]:
        columns = "id, played, opponent, result, side, origin, bots, game"
        rows = database.execute(f"SELECT {columns} FROM games WHERE {condition}", values)
        try:
            return [Record(*row[:6], *map(json.loads, row[6:])) for row in rows]
        except ValueError:
            raise ArchiveError(f"A game in the archive {self.path} is damaged.") from None

    def statistics(self, only: Filter | None = None) -> list[Statistic]:
        where, values = self._where(only or Filter())
        sums = ", ".join(f"SUM(result = '{result}')" for result in RESULTS)
        sql = f"SELECT rules_of(variant), opponent, {sums} FROM games WHERE {where} GROUP BY 1, 2"
        with transaction(self.path, writing=False) as database:
            return [Statistic(*row) for row in database.execute(sql, values)]

    def _where(self, only: Filter) -> tuple[str, list[str]]:
        if only.result and fold(only.result) not in RESULTS:
            raise NoughtsError(
                f"There is no result {only.result!r}. {suggestion(only.result, RESULTS)}"
            )
        conditions, values = ["owner = ?"], [self.owner]
        for column, wanted in only._asdict().items():
            if wanted:
                with transaction(self.path, writing=False) as database:
                    known = database.execute(f"SELECT DISTINCT {column} FROM games").fetchall()
                alike = [
                    n for (n,) in known if fold(wanted) in map(fold, (n, rules_of(n), split(n)[0]))
                ]
                conditions.append(f"{column} IN ({', '.join('?' * len(alike))})")
                values += alike
        return " AND ".join(conditions), values

    def delete(self, number: int) -> None:
        record = self.record(number)
        with transaction(self.path, writing=True) as database:
            self._remove(database, record)

    def setting(self, name: str) -> Any:
        """Return a stored setting, or None."""
        sql = "SELECT value FROM settings WHERE owner = ? AND name = ?"
        with suppress(ValueError), transaction(self.path, writing=False) as database:
            for (value,) in database.execute(sql, (self.owner, name)):
                return json.loads(value)
        return None

    def remember(self, name: str, value: object) -> None:
        try:
            with transaction(self.path, writing=True) as database:
                sql = "REPLACE INTO settings VALUES (?, ?, ?)"
                database.execute(sql, (self.owner, name, json.dumps(value)))
        except ArchiveError as error:
            self._warn(error)


def _storable(name: str) -> str:
    """Return the name with "?" in place of each code point that UTF-8 cannot encode."""
    return name.encode(errors="replace").decode()
