"""`tournament`: the public way to run one, and publish it."""

import os
import pathlib
from collections.abc import Iterable

from noughts.core.display import FilePath
from noughts.core.errors import NoughtsError
from noughts.core.progress import Progress, now_and_then
from noughts.core.turn import check_clock
from noughts.loading.bots import BotLike
from noughts.loading.variants import VariantLike, require_unfinished, set_up
from noughts.tournaments.standings import TournamentResult


def tournament(
    variant: VariantLike,
    entries: Iterable[BotLike] | FilePath,
    out: FilePath | None = None,
    *,
    games: int = 2,
    seconds: float = 1,
    seed: int = 0,
    swiss: int | None = None,
    pseudonyms: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    memory: int = 1024,
    on_progress: Progress | None = None,
) -> TournamentResult:
    """Play every entry against every other, or for `swiss` rounds, each in a process of its own.

    An entry is a bot, a file, a folder or a zip of submissions. Given a folder `out`, each game is
    kept there as it ends, the same call resumes, and the standings and a web page are written.
    """
    # Slow to import, and not needed by most programs.
    from noughts.submissions.collection import gather
    from noughts.tournaments.organiser import Organiser
    from noughts.tournaments.tournament import Format

    check_clock(seconds)
    for name, number in {"games": games, "swiss": swiss, "jobs": jobs}.items():
        if (number is not None or name == "games") and not (isinstance(number, int) and number > 0):
            raise NoughtsError(f"{name} must be a whole number from 1 up, not {number!r}.")
    if seconds is None:
        raise NoughtsError("A tournament needs a clock, so that a bot that hangs can be stopped.")
    setup = set_up(variant)
    require_unfinished(setup.opening)
    found = gather([entries] if isinstance(entries, str | os.PathLike) else entries)
    rules = Format(games, swiss, seconds, seed, pseudonyms)
    organiser = Organiser(setup, found, rules, memory, on_progress or now_and_then("Games", 15))
    folder = pathlib.Path(out).expanduser() if out else None
    result = organiser.run(folder, jobs, scheduler)
    if folder:
        from noughts.views.pages import results

        results.publish(result, folder)
    return result
