"""Many games between two bots."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from noughts.arena import ratings
from noughts.arena.game_loop import GameLoop
from noughts.core.arguments import checked
from noughts.core.display import Shown
from noughts.core.game import Game
from noughts.core.progress import Progress
from noughts.core.wording import counted, printable
from noughts.loading.bots import BotConfig, BotLike, config_for
from noughts.loading.variants import Setup, VariantLike, require_unfinished, set_up
from noughts.runners import stray_threads
from noughts.runners.inline import InlineRunner
from noughts.runners.runner import Clock
from noughts.runners.seeding import GlobalGenerators


@dataclass(frozen=True)
class Match(Shown):
    """The games of a match. The counts are the first bot's, which is player 1 in the first game."""

    variant: str
    bots: tuple[str, str]
    games: list[Game] = field(repr=False)

    def tally(self, player: int | None = None) -> tuple[int, int, int]:
        """The first bot's wins, draws and losses: in all, or where it was this player."""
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
        """The first bot's share of the points."""
        return (self.wins + self.draws / 2) / len(self.games)

    @property
    def interval(self) -> tuple[float, float]:
        """Where its true score lies, with 95% confidence."""
        return ratings.interval(self.wins + self.draws / 2, len(self.games), self.draws)

    @property
    def significant(self) -> bool:
        return not self.interval[0] <= 0.5 <= self.interval[1]

    def as_dict(self) -> dict[str, Any]:
        counts = {"wins": self.wins, "draws": self.draws, "losses": self.losses}
        doubt = {"score": self.score, "interval": self.interval, "significant": self.significant}
        games = [game.as_dict() for game in self.games]
        return {"variant": self.variant, "bots": list(self.bots), **counts, **doubt, "games": games}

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
        if reasons := [game.reason for game in self.games if game.reason and game.winner]:
            text += f"\n{counted(len(reasons), 'game')} forfeited. In the first, {reasons[0]}"
        if reasons := [game.reason for game in self.games if game.reason and not game.winner]:
            text += f"\n{counted(len(reasons), 'game')} did not end. {reasons[0]}"
        return printable(text)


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
    on_progress: Progress | None = None,
) -> Match:
    """Play games between two bots, swapping sides each game. `seconds` is the time for a move."""
    setup = set_up(variant)
    require_unfinished(setup.opening)
    one, other = config_for(first), config_for(second)
    if other.name == one.name:
        other = replace(other, name=f"{other.name} (2)")
    result = Match(setup.spec, (one.name, other.name), [])
    for number in range(games):
        sides = (other, one) if number % 2 else (one, other)
        result.games.append(_play_game(setup, sides, seconds, f"{seed}/{number}"))
        if on_progress:
            on_progress(number + 1, games)
    return result


def _play_game(setup: Setup, sides: Sequence[BotConfig], seconds: float | None, seed: str) -> Game:
    generators = GlobalGenerators(seed)
    runners = {player: InlineRunner(side, generators) for player, side in enumerate(sides, 1)}
    for player, runner in runners.items():
        runner.seed(f"{seed}/{player}")
    result = GameLoop(setup.opening).run(runners, Clock.strict(seconds))
    if result.fault:
        result.fault.raise_if_refusal()
    return result.as_game(setup, [side.name for side in sides])
