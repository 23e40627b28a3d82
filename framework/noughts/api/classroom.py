"""The public `tournament` call, which runs a tournament and publishes its results."""

import pathlib
from collections.abc import Iterable
from functools import partial
from typing import TypeGuard, cast

from noughts.core import paths
from noughts.core.arguments import checked
from noughts.core.display import FilePath
from noughts.core.errors import NoughtsError
from noughts.core.progress import Progress, now_and_then
from noughts.core.time_control import ClockLike, TimeControl
from noughts.loading.bots import BotLike
from noughts.loading.variants import VariantLike, require_unfinished, set_up
from noughts.tournaments.standings import TournamentResult

MOST_GAMES = 100_000


@checked
def tournament(
    variant: VariantLike,
    entries: Iterable[BotLike] | FilePath,
    out: FilePath | None = None,
    *,
    games: int = 2,
    seconds: float | None = None,
    clock: ClockLike = None,
    seed: int = 0,
    swiss: int | None = None,
    pseudonyms: bool = False,
    update: bool = False,
    function: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    memory: int = 1024,
    on_progress: Progress | None = None,
) -> TournamentResult:
    """Run a tournament, with each bot in its own process.

    Args:
        variant: The game.
        entries: Bots, files, folders or zips of submissions.
        out: A folder for the games, the standings and a web page. The same call resumes there.
        games: The number of games for each pair.
        seconds: The time for each move. The default is 1, unless you give a `clock`.
        clock: Each side's seconds for the whole game and those added after a move, as "60+1".
        seed: Fixes all random choices.
        swiss: A number of Swiss rounds. By default, every entry plays every other.
        pseudonyms: Publish pseudonyms in place of names.
        update: Apply new, changed and withdrawn entries to the tournament in `out`.
        function: The function to play in every student's work. Without it, a student who has
            several possible bots is left out.
        jobs: The number of games to play at once. The default uses all cores.
        scheduler: The address of a Dask scheduler on which to play the games.
        memory: The limit for each bot, in MB.
        on_progress: Called with the number of games played and the total.

    Returns:
        The `standings`, the `games`, and the entries that were `left_out`.
    """
    # Slow to import, and not needed by most programs.
    from noughts.submissions.collection import gather
    from noughts.submissions.entrants import choose_bots
    from noughts.system import locks, resources
    from noughts.tournaments.organiser import Organiser
    from noughts.tournaments.tournament import Format
    from noughts.views.pages import results

    control = TimeControl.read(clock)
    seconds = seconds or (None if control else 1)
    if games > MOST_GAMES:
        raise NoughtsError(f"A pair can play at most {MOST_GAMES:,} games, not {games:,}.")
    if update and (swiss or not out):
        raise NoughtsError(
            "Swiss rounds cannot be updated, since each round's pairs follow from all before it."
            if swiss
            else "update needs the folder of a tournament, as out."
        )
    if (function := (function or "").strip()) and not function.replace("-", "_").isidentifier():
        raise NoughtsError(f"{function!r} is not the name of a function. Give one such as my_bot.")
    setup = set_up(variant)
    require_unfinished(setup.opening)
    resources.verify()
    sources = entries if _is_several(entries) else [cast(FilePath, entries)]
    found = gather(sources, functions=[function] if function else [])
    plays = choose_bots(found, function)
    rules = Format(games, swiss, seconds, seed, bool(pseudonyms), control)
    on_progress = on_progress or now_and_then("Games", 15)
    organiser = Organiser(setup, found, plays, rules, memory, on_progress)
    if out is None or str(out) == "":
        return organiser.run(None, jobs, scheduler)
    with locks.locked(folder := paths.typed(out), partial(_refuse, folder)):
        result = organiser.run(folder, jobs, scheduler, update, results.publish_so_far)
        results.publish(result, folder)
    return result


def _is_several(entries: object) -> TypeGuard[Iterable[BotLike]]:
    return isinstance(entries, Iterable) and not isinstance(entries, str)


def _refuse(folder: pathlib.Path) -> None:
    raise NoughtsError(f"A tournament is running now in {folder}. Wait for it to end.")
