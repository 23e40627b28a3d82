"""One person's games and settings."""

import json
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from noughts.archive import files
from noughts.archive.database import ArchiveError, default_path, transaction
from noughts.core.errors import NoughtsError
from noughts.core.game import Game
from noughts.core.wording import suggestion
from noughts.plugins.specs import fold

RESULTS = ("win", "draw", "loss", "unfinished")


@dataclass(frozen=True)
class Record:
    """A stored game. Its result is the person's against a bot, and otherwise player 1's."""

    id: int
    played: float
    opponent: str
    result: str
    bots: list[str | None]
    fields: dict[str, Any]

    @property
    def game(self) -> Game:
        return files.from_fields(self.fields)


class Filter(NamedTuple):
    """Which games to list. A name without options matches it with any."""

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
    """Saving never raises, so that play goes on; `warning` then says why nothing was saved."""

    def __init__(self, path: Path | None = None, owner: str = "") -> None:
        self.path, self.owner = path or default_path(), owner
        self.warning = ""

    def keep(
        self, game: Game, bots: Sequence[str | None], earlier: Record | None, me: int = 0
    ) -> Record | None:
        """Store a game in place of its earlier state, or beside it if someone has changed that."""
        me = me or (2 if bots[0] and not bots[1] else 1)
        won = "draw" if game.winner is None else "win" if game.winner == me else "loss"
        result = "unfinished" if game.ending == "unfinished" else won
        opponent, fields, now = game.players[2 - me], game.as_dict(), time.time()
        # A name may hold any code point, even one that UTF-8 cannot.
        plain = [text.encode(errors="replace").decode() for text in (game.variant, opponent)]
        values = self.owner, now, *plain, result, json.dumps(bots), json.dumps(fields)
        try:
            with transaction(self.path, writing=True) as database:
                number = earlier.id if earlier and self._remove(database, earlier) else None
                if game.moves:
                    sql = "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
                    number = database.execute(sql, (number, *values)).lastrowid
        except ArchiveError as error:
            self._warn(error)
            return earlier
        self.warning = ""
        if not game.moves:
            return None
        return Record(number or 0, now, opponent, result, list(bots), fields)

    def _remove(self, database: Any, record: Record) -> bool:
        sql = "DELETE FROM games WHERE id = ? AND owner = ? AND played = ?"
        return bool(database.execute(sql, (record.id, self.owner, record.played)).rowcount)

    def _warn(self, error: ArchiveError) -> None:
        self.warning = self.warning or f"Games are not being saved. {error}"

    def records(self, only: Filter | None = None, limit: int = -1, skip: int = 0) -> list[Record]:
        """The latest first."""
        where, values = self._where(only or Filter())
        return self._select(f"{where} ORDER BY played DESC LIMIT ? OFFSET ?", *values, limit, skip)

    def record(self, number: int) -> Record:
        found = self._select("owner = ? AND id = ?", self.owner, str(number))
        if not found:
            raise NoughtsError(f"There is no game {number} in the archive.")
        return found[0]

    def unfinished(self) -> Record | None:
        """The latest game that was left in the middle."""
        try:
            return next(iter(self.records(Filter(result="unfinished"), limit=1)), None)
        except ArchiveError as error:
            self._warn(error)
            return None

    def _select(self, condition: str, *values: object) -> list[Record]:
        sql = f"SELECT id, played, opponent, result, bots, game FROM games WHERE {condition}"
        with transaction(self.path, writing=False) as database:
            rows = database.execute(sql, values).fetchall()
        try:
            return [Record(*row[:4], *map(json.loads, row[4:])) for row in rows]
        except ValueError:
            raise ArchiveError(f"A game in the archive {self.path} is damaged.") from None

    def statistics(self, only: Filter | None = None) -> list[Statistic]:
        where, values = self._where(only or Filter())
        sums = ", ".join(f"SUM(result = '{result}')" for result in RESULTS)
        sql = f"SELECT variant, opponent, {sums} FROM games WHERE {where} GROUP BY 1, 2"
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
                    n for (n,) in known if fold(wanted) in (fold(n), fold(n.partition(":")[0]))
                ]
                conditions.append(f"{column} IN ({', '.join('?' * len(alike))})")
                values += alike
        return " AND ".join(conditions), values

    def delete(self, number: int) -> None:
        record = self.record(number)
        with transaction(self.path, writing=True) as database:
            self._remove(database, record)

    def setting(self, name: str) -> Any:
        """A stored setting, or None."""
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
