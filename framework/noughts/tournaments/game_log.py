"""`games.jsonl`: a file with one game on each line, which survives a killed process."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from noughts.core.errors import NoughtsError


class GameLog:
    """The caller must hold the folder's lock."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._path = folder, folder / "games.jsonl"
        self._log = self._path.open("a+b")

    def games(self) -> list[dict[str, Any]]:
        """Return the logged games. An incomplete last line is removed, and its game replayed."""
        self._log.seek(0)
        whole, newline, _ = self._log.read().rpartition(b"\n")
        self._log.truncate(len(whole + newline))
        games = []
        for number, line in enumerate(whole.splitlines(), 1):
            try:
                games += [json.loads(line)] if line.strip() else []
            except ValueError:
                where = f"Line {number} of {self._path}"
                raise NoughtsError(f"{where} is damaged. Delete it to replay that game.") from None
        return games

    def add(self, game: dict[str, Any]) -> None:
        try:
            self._log.write(json_lines([game]))
            self._log.flush()
        except OSError as error:
            raise NoughtsError(f"Cannot write to {self.folder}: {error.strerror}.") from None

    def close(self) -> None:
        with suppress(OSError):
            self._log.close()


def json_lines(lines: Iterable[dict[str, Any]]) -> bytes:
    return b"".join(json.dumps(line).encode() + b"\n" for line in lines)
