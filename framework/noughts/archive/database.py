"""Opens the archive's SQLite file, migrates its schema, and explains errors."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import platformdirs

from noughts.core import paths
from noughts.core.errors import NoughtsError
from noughts.plugins.specs import rules_of
from noughts.system import browser

BUSY_TIMEOUT = 5  # seconds to wait for another process's write

# Entry n takes the schema from version n to n + 1. Add to this list, and never change an entry.
MIGRATIONS = [
    [
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            owner TEXT NOT NULL,     -- a visitor to the server, or '' for this computer's user
            played REAL NOT NULL,    -- the time of the last move
            variant TEXT NOT NULL,
            opponent TEXT NOT NULL,
            result TEXT NOT NULL,    -- win, draw, loss or unfinished
            bots TEXT NOT NULL,      -- JSON: for each player a bot's spec, or null for a person
            game TEXT NOT NULL       -- JSON, as in a game's file
        )""",
        "CREATE INDEX games_by_time ON games (owner, played)",
        "CREATE TABLE settings (owner TEXT, name TEXT, value TEXT, PRIMARY KEY (owner, name))",
        "CREATE TABLE rooms (id TEXT PRIMARY KEY, room TEXT NOT NULL)",
    ],
    [
        # The player, 1 or 2, whose result is stored. Schema 1 implied this by the opponent's name.
        "ALTER TABLE games ADD COLUMN side INTEGER NOT NULL DEFAULT 1",
        """UPDATE games SET side = 2 WHERE json_valid(game) AND json_valid(bots) AND (
            json_type(bots, '$[0]') = 'text' AND json_type(bots, '$[1]') = 'null'
            OR opponent = json_extract(game, '$.players[0]')
                AND opponent != json_extract(game, '$.players[1]')
        )""",
        # An id that a game shares with its variations, which branch from its moves.
        "ALTER TABLE games ADD COLUMN origin TEXT NOT NULL DEFAULT ''",
        "UPDATE games SET origin = id",
        "CREATE INDEX games_by_origin ON games (origin)",
    ],
]


class ArchiveError(NoughtsError):
    """The archive cannot be read or written."""


def default_path() -> Path:
    if browser.IS_BROWSER and browser.DRIVE.is_dir():
        return browser.DRIVE / "games.sqlite"
    folder = os.environ.get("NOUGHTS_HOME") or platformdirs.user_data_dir(
        "noughts", appauthor=False
    )
    return paths.typed(folder).absolute() / "archive.sqlite"


@contextmanager
def transaction(path: Path, writing: bool) -> Iterator[sqlite3.Connection]:
    """Yield a new connection inside a transaction. Any thread or process may call this."""
    try:
        if writing:
            path.parent.mkdir(parents=True, exist_ok=True)
        with closing(_connect(path, writing)) as connection, connection:
            connection.create_function("rules_of", 1, rules_of, deterministic=True)
            connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            _migrate(connection)
            yield connection
    except (sqlite3.Error, OSError) as error:
        why = error.strerror if isinstance(error, OSError) else error
        damaged = getattr(error, "sqlite_errorname", "") in ("SQLITE_NOTADB", "SQLITE_CORRUPT")
        advice = " The file is damaged; move it away to start a new one." if damaged else ""
        raise ArchiveError(f"The archive {path} cannot be used: {why}.{advice}") from error


def _connect(path: Path, writing: bool) -> sqlite3.Connection:
    """Open the database. A reader gets an in-memory one if the file is missing or outdated."""
    connect = partial(sqlite3.connect, timeout=BUSY_TIMEOUT, isolation_level=None)
    if writing:
        connection = connect(path)
        if browser.IS_BROWSER:  # a browser stores files whole, so a journal file is slow
            connection.execute("PRAGMA journal_mode = MEMORY")
        return connection
    if not (path.exists() and path.stat().st_size):
        return connect(":memory:")
    with closing(connect(path)) as stored:
        if stored.execute("PRAGMA user_version").fetchone()[0] >= len(MIGRATIONS):
            return connect(path)
        stored.backup(copy := connect(":memory:"))
        return copy


def _migrate(connection: sqlite3.Connection) -> None:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > len(MIGRATIONS):
        raise sqlite3.DatabaseError(f"it has the newer schema {version}, so upgrade noughts")
    if not version and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise sqlite3.DatabaseError("it is some other program's database")
    for number, statements in enumerate(MIGRATIONS[version:], version + 1):
        for statement in statements:
            connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {number}")
