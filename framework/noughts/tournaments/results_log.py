"""Records a tournament in its folder, so that it can resume after the process is killed."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from noughts.core.errors import NoughtsError
from noughts.core.paths import write_atomically

FILES = ("games.jsonl", "earlier-games.jsonl", "standings.csv", "index.html")


class ResultsLog:
    """A tournament's manifest and log of games. The caller must hold the folder's lock."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._manifest = folder, folder / "tournament.json"
        self.stored = self._read_manifest()  # None until a tournament has begun here
        self._path, self._aside = folder / "games.jsonl", folder / "earlier-games.jsonl"
        self._log = self._path.open("a+b")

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

    def require_the_same(self, identity: dict[str, Any], but_for_entries: bool) -> None:
        """Refuse a folder in which another tournament has begun."""
        differing = [n for n in identity if self.stored and self.stored.get(n) != identity[n]]
        if differing not in ([], ["entries"] * but_for_entries):
            advice = (
                "To take in these entries, add --update. Or run"
                if differing == ["entries"]
                else "Run"
            )
            raise NoughtsError(
                f"{self.folder} holds a different tournament: it differs in "
                f"{', '.join(differing)}. {advice} its own command to resume it, "
                "or use another folder."
            )

    def begin(
        self,
        identity: dict[str, Any],
        left_out: dict[str, str],
        digests: dict[str, str],
        earlier: dict[str, str],
    ) -> None:
        """Write the manifest, keep the games of the current entries, and set other games aside.

        After each step, every game is on disk with the digests of its players. So killing the
        process loses no game, and an entry that returns unchanged gets its games back.
        """
        playing = {name: digest for name, digest in digests.items() if name not in left_out}

        def is_current(line: dict[str, Any]) -> bool:
            return [*line["digests"]] == [playing.get(name) for name in line["game"]["players"]]

        def place(line: dict[str, Any]) -> str:
            return ascii([line["digests"], *map(line["game"].get, ("players", "round", "number"))])

        games = self.games() if earlier else []
        with self._damage_explained():
            lines: list[dict[str, Any]] = [
                {"game": g, "digests": [*map(earlier.get, g["players"])]} for g in games
            ]
            aside = {place(line): line for line in self._set_aside()}
            if stale := {place(line): line for line in lines if not is_current(line)}:
                write_atomically(self._aside, _json_lines((aside := aside | stale).values()))
                self._log.close()  # Windows cannot replace an open file
                write_atomically(
                    self._path, _json_lines(one["game"] for one in lines if is_current(one))
                )
                self._log = self._path.open("a+b")
            manifest = identity | {"left_out": left_out, "digests": digests}
            if manifest != self.stored:
                write_atomically(self._manifest, json.dumps(manifest, indent=2).encode())
            present = {*map(place, lines)}
            for line in aside.values():
                if is_current(line) and place(line) not in present:
                    self.add(line["game"])

    def _set_aside(self) -> list[dict[str, Any]]:
        return (
            [*map(json.loads, self._aside.read_bytes().splitlines())]
            if self._aside.exists()
            else []
        )

    @contextmanager
    def _damage_explained(self) -> Iterator[None]:
        try:
            yield
        except json.JSONDecodeError:
            raise NoughtsError(f"{self._aside} is damaged. Delete it.") from None
        except (LookupError, TypeError):
            raise NoughtsError("games.jsonl holds a line that is not one of its games.") from None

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
            self._log.write(_json_lines([game]))
            self._log.flush()
        except OSError as error:
            raise NoughtsError(f"Cannot write to {self.folder}: {error.strerror}.") from None

    def close(self) -> None:
        with suppress(OSError):
            self._log.close()


def _json_lines(lines: Iterable[dict[str, Any]]) -> bytes:
    return b"".join(json.dumps(line).encode() + b"\n" for line in lines)
