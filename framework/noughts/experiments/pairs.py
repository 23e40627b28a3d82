"""The statistics of a match, counted over pairs of games from one opening with the sides swapped.

The two games of a pair are not independent, since the opening favours one side in both.
"""

from dataclasses import dataclass, replace
from math import isfinite, log, sqrt
from typing import Any, Literal, NamedTuple

from noughts.arena.ratings import ELO, Z
from noughts.core.errors import NoughtsError
from noughts.core.wording import quoted

ERROR_RATE = 0.05  # of each kind, in a sequential test
BOUND = log((1 - ERROR_RATE) / ERROR_RATE)  # 2.94
Verdict = Literal["accepted", "rejected", "undecided"]


@dataclass(frozen=True)
class Pairs:
    """Sums over the scores of pairs, each from 0 to 1.

    The sums start with one lost pair and one won pair. Without those, a few results that happen to
    be alike would show no variance, and so would seem to be certain.
    """

    count: int = 2
    total: float = 1
    squares: float = 1

    def add(self, score: float) -> "Pairs":
        total, squares = self.total + score, self.squares + score**2
        return replace(self, count=self.count + 1, total=total, squares=squares)

    @property
    def mean(self) -> float:
        return self.total / self.count

    @property
    def variance(self) -> float:
        return self.squares / self.count - self.mean**2

    @property
    def interval(self) -> tuple[float, float]:
        """Return a 95% confidence interval for the score."""
        reach = Z * sqrt(self.variance / (self.count - 1))
        return max(0, self.mean - reach), min(1, self.mean + reach)


class Sprt(NamedTuple):
    """A sequential probability ratio test between two differences in Elo."""

    low: float
    high: float

    @classmethod
    def read(cls, given: Any) -> "Sprt":
        try:
            test = cls(
                *map(float, given.strip("()[] ").split(",") if isinstance(given, str) else given)
            )
            if (
                test.low < test.high
                and isfinite(test.high - test.low)
                and max(map(abs, test)) <= 2000
            ):
                return test
        except (TypeError, ValueError):
            pass
        raise NoughtsError(
            f"sprt is two Elo differences, the smaller first, as 0,10, not {quoted(given)}."
        )

    def evidence(self, pairs: Pairs) -> float:
        """Return the log-likelihood ratio of `high` to `low`, by the normal approximation."""
        low, high = score_for(self.low), score_for(self.high)
        return (pairs.count - 2) * (high - low) * (pairs.mean - (low + high) / 2) / pairs.variance

    def verdict(self, pairs: Pairs) -> Verdict:
        evidence = self.evidence(pairs)
        return (
            "accepted" if evidence >= BOUND else "rejected" if evidence <= -BOUND else "undecided"
        )

    def progress(self, pairs: Pairs) -> str:
        return f"evidence {self.evidence(pairs):+.2f}; the test stops at ±{BOUND:.2f}"


def score_for(elo: float) -> float:
    return 1 / (1 + 10 ** (-elo / 400))


def elo_for(score: float, games: int) -> float:
    """Return a difference in Elo. A clean sweep counts as a quarter of a point less."""
    least = 0.25 / games
    score = min(max(score, least), 1 - least)
    return ELO * log(score / (1 - score))
