"""Records a tournament in its folder, so that it can resume after the process is killed."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from noughts.core.errors import NoughtsError
from noughts.core.paths import write_atomically
from noughts.tournaments.game_log import GameLog, json_lines

FILES = ("games.jsonl", "earlier-games.jsonl", "standings.csv", "index.html")


class ResultsLog(GameLog):
    """A tournament's manifest and log of games. The caller must hold the folder's lock."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._manifest = folder, folder / "tournament.json"
        self.stored = self._read_manifest()  # None until a tournament has begun here
        self._aside = folder / "earlier-games.jsonl"
        super().__init__(folder)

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
                write_atomically(self._aside, json_lines((aside := aside | stale).values()))
                self._log.close()  # Windows cannot replace an open file
                write_atomically(
                    self._path, json_lines(one["game"] for one in lines if is_current(one))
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
