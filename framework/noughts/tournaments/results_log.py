"""A tournament's folder, as a record that survives a kill."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from noughts.core.errors import NoughtsError
from noughts.system.capabilities import can_isolate

FILES = ("games.jsonl", "standings.csv", "index.html")


class ResultsLog:
    def __init__(self, folder: Path, identity: dict[str, Any]) -> None:
        self.folder, self._identity = folder, identity
        self._manifest, self._lock = folder / "tournament.json", folder / ".running"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self.left_out = self._recognise()
            self._claim()
            self._log = (folder / "games.jsonl").open("a+b")
        except OSError as error:
            raise NoughtsError(f"Cannot use the folder {folder}: {error.strerror}.") from None

    def _recognise(self) -> dict[str, str] | None:
        """The entries that were left out, if this very tournament has begun here before."""
        if not self._manifest.exists():
            taken = [path for name in FILES if (path := self.folder / name).exists()]
            if found := [path.name for path in taken if path.stat().st_size]:
                raise NoughtsError(
                    f"{self.folder} already holds {found[0]}. Choose another folder."
                )
            return None
        try:
            stored = json.loads(self._manifest.read_bytes())
            differing = [name for name, value in self._identity.items() if stored[name] != value]
            left_out: dict[str, str] = stored["left_out"]
        except (ValueError, LookupError, TypeError):
            raise NoughtsError(f"{self._manifest} is damaged. Choose another folder.") from None
        if differing:
            raise NoughtsError(
                f"{self.folder} holds a different tournament: it differs in "
                f"{', '.join(differing)}. Run its own command to resume it, or use another folder."
            )
        return left_out

    def _claim(self) -> None:
        """Refuse a folder that another process is writing to, where that can be told."""
        if not can_isolate():
            return
        import psutil

        running = False
        with suppress(OSError, ValueError, psutil.Error):
            pid, born = self._lock.read_text().split()
            other = psutil.Process(int(pid))
            running = str(other.create_time()) == born and other.status() != psutil.STATUS_ZOMBIE
        if running:
            raise NoughtsError(f"This tournament is running now, in process {pid}.")
        self._lock.write_text(f"{os.getpid()} {psutil.Process().create_time()}")

    def begin(self, left_out: dict[str, str]) -> None:
        draft = self._manifest.with_suffix(".draft")
        draft.write_text(json.dumps(self._identity | {"left_out": left_out}, indent=2), "utf-8")
        draft.replace(self._manifest)
        self.left_out = left_out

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
        self._lock.unlink(missing_ok=True)
