"""A tournament's folder, as a record that survives a kill."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from noughts.core.errors import NoughtsError
from noughts.core.paths import write_atomically

FILES = ("games.jsonl", "standings.csv", "index.html")


class ResultsLog:
    """Whoever makes one holds the folder's lock."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._manifest = folder, folder / "tournament.json"
        self.stored = self._read_manifest()  # None until a tournament has begun here
        self._log = (folder / "games.jsonl").open("a+b")

    def _read_manifest(self) -> dict[str, Any] | None:
        if not self._manifest.exists():
            taken = [path for name in FILES if (path := self.folder / name).exists()]
            if found := [path.name for path in taken if path.stat().st_size]:
                raise NoughtsError(
                    f"{self.folder} already holds {found[0]}. Choose another folder."
                )
            return None
        with suppress(ValueError, LookupError, TypeError):
            if isinstance((stored := json.loads(self._manifest.read_bytes()))["left_out"], dict):
                return dict(stored)
        raise NoughtsError(f"{self._manifest} is damaged. Choose another folder.")

    def left_out(self, identity: dict[str, Any]) -> dict[str, str] | None:
        """The entries that were left out, if this very tournament has begun here before."""
        if self.stored is None:
            return None
        if differing := [name for name in identity if self.stored.get(name) != identity[name]]:
            raise NoughtsError(
                f"{self.folder} holds a different tournament: it differs in "
                f"{', '.join(differing)}. Run its own command to resume it, or use another folder."
            )
        return dict(self.stored["left_out"])

    def begin(self, identity: dict[str, Any], left_out: dict[str, str]) -> None:
        manifest = json.dumps(identity | {"left_out": left_out}, indent=2)
        write_atomically(self._manifest, manifest.encode())

    def games(self) -> list[dict[str, Any]]:
        """The games so far. A last line that a kill cut short is dropped, and will be replayed."""
        self._log.seek(0)
        whole, newline, _ = self._log.read().rpartition(b"\n")
        self._log.truncate(len(whole + newline))
        games = []
        for number, line in enumerate(whole.splitlines(), 1):
            try:
                games += [json.loads(line)] if line.strip() else []
            except ValueError:
                where = f"Line {number} of {self.folder / 'games.jsonl'}"
                raise NoughtsError(f"{where} is damaged. Delete it to replay that game.") from None
        return games

    def add(self, game: dict[str, Any]) -> None:
        try:
            self._log.write(json.dumps(game).encode() + b"\n")
            self._log.flush()
        except OSError as error:
            raise NoughtsError(f"Cannot write to {self.folder}: {error.strerror}.") from None

    def close(self) -> None:
        with suppress(OSError):
            self._log.close()
