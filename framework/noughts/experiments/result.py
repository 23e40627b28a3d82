"""The result of a match, and how sure it is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from statistics import fmean
from typing import Any

from noughts.arena import ratings
from noughts.arena.openings import NO_OPENINGS
from noughts.core.display import Shown
from noughts.core.game import Game
from noughts.core.wording import counted, printable
from noughts.experiments.pairs import Pairs, Sprt, Verdict, elo_for


def score_of_pair(first: Game, second: Game, seen: set[object]) -> float | None:
    """Return the first bot's score in a pair, or None if the pair only repeats one already seen."""
    if (key := (*first.moves, first.winner, *second.moves, second.winner)) in seen:
        return None
    seen.add(key)
    return ({1: 1, None: 0.5, 2: 0}[first.winner] + {2: 1, None: 0.5, 1: 0}[second.winner]) / 2


@dataclass(frozen=True)
class Match(Shown):
    """The games of a match. Counts are for the first bot, which is player 1 in the first game."""

    variant: str
    bots: tuple[str, str]
    games: list[Game] = field(repr=False)
    openings: bool = field(default=False, repr=False)  # whether games began with random moves
    test: Sprt | None = field(default=None, repr=False)
    lacks_openings: bool = field(default=False, repr=False)  # although they were wanted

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
    def lost_games(self) -> list[Game]:
        """Return the games that the first bot lost, each ready for `noughts.review`."""
        return [game for n, game in enumerate(self.games) if game.winner == 2 - n % 2]

    def mean(self, fact: str) -> float | None:
        """Return the first bot's mean `seconds`, `nodes` or `depth` for a move, if it is known."""
        found = [
            report[fact]
            for number, game in enumerate(self.games)
            for move, state in enumerate(game.states[:-1])
            if state.player == 1 + number % 2 and fact in (report := game.report_on(move))
        ]
        return fmean(found) if found else None

    @property
    def pairs_so_far(self) -> list[Pairs]:
        """Return the statistics at the start, and after each pair that is not a repeat."""
        seen: set[object] = set()
        scores = (
            score_of_pair(*both, seen)
            for both in zip(self.games[::2], self.games[1::2], strict=False)
        )
        return [*accumulate((one for one in scores if one is not None), Pairs.add, initial=Pairs())]

    @property
    def elo(self) -> float:
        """Return the first bot's lead in Elo. It is finite even after a clean sweep."""
        return elo_for(self.score, len(self.games))

    @property
    def elo_interval(self) -> tuple[float, float]:
        """Return a 95% confidence interval for `elo`."""
        low, high = (elo_for(end, len(self.games)) for end in self.interval)
        return low, high

    @property
    def sprt(self) -> Verdict | None:
        """Return the verdict of the sequential test, or None if there was none."""
        return self.test.verdict(self.pairs_so_far[-1]) if self.test else None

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
        if self.openings:  # the two games from one opening are not independent
            low, high = self.pairs_so_far[-1].interval
            return min(low, self.score), max(high, self.score)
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
        doubt: dict[str, Any] = {
            "score": self.score,
            "interval": self.interval,
            "significant": self.significant,
        }
        doubt |= {"elo": self.elo, "elo_interval": self.elo_interval, "sprt": self.sprt}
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
        if not (self.significant or self.test):
            text += " That includes 50%, so the difference is not yet significant."
        elo, least, most = (f"{round(one):+d}" for one in (self.elo, *self.elo_interval))
        ends = f"{least}{' or less' * (low < 1e-9)} to {most}{' or more' * (high > 1 - 1e-9)}"
        text += f"\nThat is {elo} Elo (95% interval {ends})."
        text += "".join(f"\n{sentence}" for sentence in self._remarks_on_the_test())
        if self.lacks_openings:
            text += f"\nThe bots played {NO_OPENINGS}."
        if self.repeats:
            text += f"\n{self._remark_on_repeats()}"
        if reasons := [game.reason for game in self.games if game.reason and game.winner]:
            text += f"\n{counted(len(reasons), 'game')} forfeited. In the first, {reasons[0]}"
        if reasons := [game.reason for game in self.games if game.reason and not game.winner]:
            text += f"\n{counted(len(reasons), 'game')} did not end. {reasons[0]}"
        return printable(text)

    def _remarks_on_the_test(self) -> Iterator[str]:
        if not self.test:
            return
        low, high = (f"{bound:g} Elo" for bound in self.test)
        shown, pairs = f"The verdict shows that {self.bots[0]}'s lead is", self.pairs_so_far[-1]
        after = f"after {counted(len(self.games), 'game')} ({self.test.progress(pairs)})"
        yield f"The sequential test is {self.sprt} {after}."
        yield {
            "accepted": f"{shown} over {low}. It does not show that the lead reaches {high}.",
            "rejected": f"{shown} under {high}. It does not show that the lead is under {low}.",
            "undecided": "It shows nothing yet. Allow more games, or move the two bounds apart.",
        }[self.sprt or "undecided"]
        if self.sprt != "undecided":
            yield "The interval gives the size of the lead. Stopping early tends to overstate it."

    def _remark_on_repeats(self) -> str:
        different = len(self.games) - self.repeats
        remark = (
            f"There were {different:,} different games and {counted(self.repeats, 'repeat')}. "
            "The interval counts a repeated game once."
        )
        offer = " To vary the first moves, use openings=True (--openings)."
        return remark if self.openings or self.lacks_openings else remark + offer
