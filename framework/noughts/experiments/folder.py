"""A match's folder, in which a run resumes or is extended."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from noughts.archive import files
from noughts.core.errors import NoughtsError
from noughts.core.game import Game
from noughts.core.paths import is_file, write_atomically
from noughts.experiments.result import Match
from noughts.loading import files as bot_files
from noughts.loading.bots import BotConfig, BotLike, config_for
from noughts.loading.variants import Setup
from noughts.plugins.built_in import is_ours
from noughts.plugins.specs import items, split
from noughts.runners.bundle import digest_of
from noughts.submissions import layout
from noughts.system import locks
from noughts.tournaments.game_log import GameLog

FORMAT = 1
MOST_LOST = 100  # games that get a file of their own


@contextmanager
def opened(folder: Path, identity: dict[str, Any]) -> Iterator[GameLog]:
    """Yield the folder's log. Refuse a folder that holds any other games."""
    manifest, identity = folder / "match.json", {"format": FORMAT} | identity
    with locks.locked(folder, partial(_refuse, folder)):
        if not manifest.exists():
            if (folder / "games.jsonl").exists():
                raise NoughtsError(f"{folder} already holds games.jsonl. Choose another folder.")
            write_atomically(manifest, json.dumps(identity, indent=2).encode())
        try:
            stored = dict(json.loads(manifest.read_bytes()))
        except (ValueError, TypeError):
            raise NoughtsError(f"{manifest} is damaged. Choose another folder.") from None
        if differing := [name for name in identity if stored.get(name) != identity[name]]:
            raise NoughtsError(
                f"{folder} holds a different match: it differs in {', '.join(differing)}. "
                "Use another folder."
            )
        with closing(GameLog(folder)) as log:
            yield log


def _refuse(folder: Path) -> None:
    raise NoughtsError(f"A match is running now in {folder}. Wait for it to end.")


def earlier_games(log: GameLog, setup: Setup) -> dict[int, Game]:
    """Return the games that the folder holds, by their numbers."""
    try:
        return {fields["number"]: files.trusted(fields, setup) for fields in log.games()}
    except (LookupError, TypeError):
        raise NoughtsError("games.jsonl holds a line that is not one of its games.") from None


def digest_of_code(bot: BotLike | BotConfig) -> str:
    """Return a hash that changes when a bot's code does, or a file that its options name."""
    if located := bot_files.locate(bot):
        contents = [file.read() for file in layout.from_disk(located[0])]
        options = located[2]
    else:
        config = config_for(bot)
        is_built_in = is_ours(getattr(config.source, "__module__", None) or "")
        contents, options = (
            [b"" if is_built_in else digest_of(config).encode()],
            split(config.spec)[1],
        )
    named = (Path(item.partition("=")[2]) for item in items(options))
    contents += [path.read_bytes() for path in named if is_file(path)]
    return hashlib.sha256(b"\0".join(contents)).hexdigest()


def write_lost_games(match: Match, folder: Path) -> None:
    for number, game in enumerate(match.lost_games[:MOST_LOST], 1):
        (folder / "lost").mkdir(exist_ok=True)
        game.save(folder / "lost" / f"{number}.json")
