"""Plays a match: a series of games between two bots."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from noughts.arena import ratings
from noughts.arena.game_loop import GameLoop
from noughts.arena.openings import openings as openings_from
from noughts.core.arguments import checked
from noughts.core.display import Shown
from noughts.core.errors import NoughtsError
from noughts.core.game import Game
from noughts.core.progress import Progress
from noughts.core.wording import counted, printable, quoted
from noughts.loading.bots import BotConfig, BotLike, config_for
from noughts.loading.variants import Setup, VariantLike, require_unfinished, set_up
from noughts.runners import stray_threads
from noughts.runners.inline import InlineRunner
from noughts.runners.runner import Clock
from noughts.runners.seeding import GlobalGenerators, while_loading


@dataclass(frozen=True)
class Match(Shown):
    """The games of a match. Counts are for the first bot, which is player 1 in the first game."""

    variant: str
    bots: tuple[str, str]
    games: list[Game] = field(repr=False)
    openings: bool = field(default=False, repr=False)  # whether games began with random moves

    def tally(self, player: int | None = None) -> tuple[int, int, int]:
        """Return the first bot's wins, draws and losses: in all games, or as `player` 1 or 2."""
        sides = [(game.winner, 1 + number % 2) for number, game in enumerate(self.games)]
        results = [winner and winner == side for winner, side in sides if player in (None, side)]
        return results.count(True), results.count(None), results.count(False)

    @property
    def wins(self) -> int:
        return self.tally()[0]

    @property
    def draws(self) -> int:
        return self.tally()[1]

    @property
    def losses(self) -> int:
        return self.tally()[2]

    @property
    def score(self) -> float:
        """Return the first bot's share of the points. A draw counts as half a win."""
        return (self.wins + self.draws / 2) / len(self.games)

    @property
    def repeats(self) -> int:
        """Return the number of games that repeat an earlier game, move for move."""
        return len(self.games) - len(ratings.distinct(self.games))

    @property
    def interval(self) -> tuple[float, float]:
        """Return a 95% confidence interval for the first bot's score.

        A repeated game counts only once. That can shift the score, because random bots repeat their
        likeliest games. So the interval is widened to include the interval for all the games.
        """
        ends = *self._interval_of(ratings.distinct(self.games)), *self._interval_of(self.games)
        return min(ends), max(ends)

    def _interval_of(self, games: Sequence[Game]) -> tuple[float, float]:
        winners = [game.players[game.winner - 1] for game in games if game.winner]
        draws = len(games) - len(winners)
        return ratings.interval(winners.count(self.bots[0]) + draws / 2, len(games), draws)

    @property
    def significant(self) -> bool:
        """Return whether the confidence interval excludes a score of 50%."""
        low, high = self.interval
        return not low <= 0.5 <= high

    def as_dict(self) -> dict[str, Any]:
        """Return the result and the games as a dictionary that can be written as JSON."""
        counts = {"wins": self.wins, "draws": self.draws, "losses": self.losses}
        doubt = {"score": self.score, "interval": self.interval, "significant": self.significant}
        games = {"repeats": self.repeats, "games": [game.as_dict() for game in self.games]}
        return {"variant": self.variant, "bots": list(self.bots), **counts, **doubt, **games}

    def __str__(self) -> str:
        counts = counted(self.wins, "win"), counted(self.draws, "draw")
        text = (
            f"{self.bots[0]} against {self.bots[1]} at {self.variant}: "
            f"{', '.join(counts)}, {counted(self.losses, 'loss', 'losses')}"
        )
        low, high = self.interval
        text += f"\nIt takes {self.score:.0%} of the points (95% interval {low:.0%} to {high:.0%})."
        if not self.significant:
            text += " That includes 50%, so the difference is not yet significant."
        if self.repeats:
            text += f"\n{self._remark_on_repeats()}"
        if reasons := [game.reason for game in self.games if game.reason and game.winner]:
            text += f"\n{counted(len(reasons), 'game')} forfeited. In the first, {reasons[0]}"
        if reasons := [game.reason for game in self.games if game.reason and not game.winner]:
            text += f"\n{counted(len(reasons), 'game')} did not end. {reasons[0]}"
        return printable(text)

    def _remark_on_repeats(self) -> str:
        different = len(self.games) - self.repeats
        remark = (
            f"There were {different:,} different games and {counted(self.repeats, 'repeat')}. "
            "The interval counts a repeated game once."
        )
        offer = " To vary the first moves, use openings=True (--openings)."
        return remark if self.openings else remark + offer


@checked
@stray_threads.warned_of()
def match(
    variant: VariantLike,
    first: BotLike,
    second: BotLike,
    games: int = 100,
    seconds: float | None = None,
    seed: int = 0,
    *,
    openings: bool = False,
    on_progress: Progress | None = None,
) -> Match:
    """Play a series of games between two bots, which swap sides after each game.

    The bots run in your process. So without a clock, a bot that hangs is not stopped.

    Args:
        variant: The game.
        first: The bot whose score is reported.
        second: Its opponent.
        games: The number of games.
        seconds: The time for each move.
        seed: Fixes all random choices.
        openings: Begin both games of each pair with the same few random moves.
        on_progress: Called with the number of games played and the total.

    Returns:
        The first bot's `wins`, `draws`, `losses` and `score`, and the `games`. `interval` is a 95%
        confidence interval for the score, and `significant` says whether it excludes 50%. `repeats`
        counts the games that repeat an earlier one, which the interval counts once.
    """
    if openings not in (True, False):
        raise NoughtsError(f"openings must be True or False, not {quoted(openings)}.")
    setup = set_up(variant)
    require_unfinished(setup.opening)
    with while_loading(seed):
        one, other = config_for(first), config_for(second)
    if other.name == one.name:
        other = replace(other, name=f"{other.name} (2)")
    first_moves = openings_from(setup.opening, (games + 1) // 2, seed) if openings else [[]]
    result = Match(setup.spec, (one.name, other.name), [], openings)
    for number in range(games):
        sides = (other, one) if number % 2 else (one, other)
        moves = first_moves[number // 2 % len(first_moves)]
        result.games.append(_play_game(setup, sides, moves, seconds, seed, number))
        if on_progress:
            on_progress(number + 1, games)
    return result


def _play_game(
    setup: Setup,
    sides: Sequence[BotConfig],
    moves: list[str],
    seconds: float | None,
    seed: int,
    number: int,
) -> Game:
    generators = GlobalGenerators(f"{seed}/{number}")
    runners = {player: InlineRunner(side, generators) for player, side in enumerate(sides, 1)}
    for player, runner in runners.items():
        runner.seed(f"{seed}/{number}/{player}")
    loop = GameLoop(setup.opening, moves)
    result = loop.run(runners, Clock.strict(seconds), f"{seed}/{number // 2}")
    if result.fault:
        result.fault.raise_if_refusal()
    return result.as_game(setup, [side.name for side in sides])
