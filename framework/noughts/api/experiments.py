"""The public calls that compare bots: `match` and `sweep`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from noughts.core import paths
from noughts.core.arguments import checked
from noughts.core.display import FilePath
from noughts.core.errors import NoughtsError
from noughts.core.progress import Progress
from noughts.core.time_control import ClockLike, TimeControl
from noughts.core.wording import quoted
from noughts.experiments import sweeps
from noughts.experiments.matches import Conditions, Series
from noughts.experiments.pairs import Sprt
from noughts.experiments.result import Match
from noughts.loading.bots import BotLike
from noughts.loading.variants import VariantLike, require_unfinished, set_up
from noughts.plugins.specs import items
from noughts.runners import stray_threads

GAMES, MOST_FOR_A_TEST = 100, 20_000


@checked
@stray_threads.warned_of()
def match(
    variant: VariantLike,
    first: BotLike,
    second: BotLike,
    games: int | None = None,
    seconds: float | None = None,
    seed: int = 0,
    *,
    clock: ClockLike = None,
    openings: bool = False,
    sprt: str | tuple[float, float] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    out: FilePath | None = None,
    on_progress: Progress | None = None,
) -> Match:
    """Play a series of games between two bots, which swap sides after each game.

    Without a clock, a Python bot that hangs is not stopped.

    Args:
        variant: The game.
        first: The bot whose score is reported.
        second: Its opponent.
        games: The number of games, which is 100 by default. With `sprt` it is the most that may be
            played, and the default is 20,000.
        seconds: The time for each move.
        seed: Fixes all random choices.
        clock: Each side's seconds for the whole game and those added after a move, as "60+1".
        openings: Begin both games of each pair with the same few random moves.
        sprt: Two leads in Elo, such as (0, 10). The match stops when the games rule out one of
            them. This switches on `openings`.
        jobs: The number of games to play at once, with each bot in its own process. By default,
            the bots run in your process.
        scheduler: The address of a Dask scheduler on which to play the games.
        out: A folder for the games. The same call resumes there, and more `games` extend the match.
        on_progress: Called with the number of games played and the total.

    Returns:
        The first bot's `wins`, `draws`, `losses`, `score` and `elo`, the `games`, and its
        `lost_games`. `interval` and `elo_interval` are 95% confidence intervals. `significant` says
        whether `interval` excludes 50%. `repeats` counts the games that repeat an earlier one,
        which the intervals count once. `sprt` is "accepted", "rejected", "undecided" or None.
    """
    if openings not in (True, False):
        raise NoughtsError(f"openings must be True or False, not {quoted(openings)}.")
    require_unfinished((setup := set_up(variant)).opening)
    test, control = None if sprt is None else Sprt.read(sprt), TimeControl.read(clock)
    games, openings = games or (MOST_FOR_A_TEST if test else GAMES), openings or bool(test)
    terms = Conditions(setup, games, seconds, control, seed, openings, test, jobs, scheduler)
    return Series(terms, first, second).run(on_progress, paths.typed(out) if out else None)


@checked
@stray_threads.warned_of()
def sweep(
    variant: VariantLike,
    bot: BotLike,
    over: Mapping[str, Iterable[Any]] | str | Sequence[str],
    against: BotLike | Sequence[BotLike],
    games: int = GAMES,
    seconds: float | None = None,
    seed: int = 0,
    *,
    clock: ClockLike = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    out: FilePath | None = None,
    on_progress: Progress | None = None,
) -> sweeps.Sweep:
    """Play a bot with each combination of some options. Every match has the same openings.

    Args:
        variant: The game.
        bot: The bot whose options vary.
        over: The values to try for each option, as in `{"depth": [1, 2, 3]}`.
        against: An opponent, or a list of opponents.
        games: The number of games in each match.
        seconds: The time for each move.
        seed: Fixes all random choices.
        clock: Each side's seconds for the whole game and those added after a move, as "60+1".
        jobs: The number of games to play at once.
        scheduler: The address of a Dask scheduler on which to play the games.
        out: A folder for `sweep.csv`, the chart and the games. The same call resumes there.
        on_progress: Called with the number of games played and the total.

    Returns:
        The table's `rows`, its `conclusions` and the `matches`. `save(path)` writes the chart.
    """
    require_unfinished((setup := set_up(variant)).opening)
    control, folder = TimeControl.read(clock), paths.typed(out) if out else None
    terms = Conditions(setup, games, seconds, control, seed, True, None, jobs, scheduler)
    opponents: list[Any] = [*against] if isinstance(against, list | tuple) else [against]
    return sweeps.run(terms, bot, _values(over), opponents, on_progress, folder)


def _values(over: Any) -> dict[str, list[Any]]:
    """Read the options of a sweep: a dict, or texts such as `depth=1,2,3`."""
    texts = over if isinstance(over, list | tuple) else [over]
    pairs = (
        over.items() if isinstance(over, Mapping) else (str(t).partition("=")[::2] for t in texts)
    )
    found: dict[str, list[Any]] = {}
    for name, values in pairs:
        values = map(str.strip, items(values)) if isinstance(values, str) else values
        known = found.setdefault(str(name).strip(), [])
        for value in values if isinstance(values, Iterable) else [values]:
            known += [] if value in known else [value]
    if not (found and all(found.values())):
        raise NoughtsError(
            f"Give an option and its values, as depth=1,2,3, and not {quoted(over)}."
        )
    return found
