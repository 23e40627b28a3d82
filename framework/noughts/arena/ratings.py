"""How sure a result is: an interval for a match's score, and Elo ratings for a field."""

from collections.abc import Iterable, Mapping, Sequence
from importlib.util import find_spec
from math import exp, log, sqrt
from operator import mul
from statistics import fmean
from typing import NamedTuple, cast

from noughts.core.game import Game

Z = 1.96  # standard errors each way, for 95%
MEAN = 1500
ELO = 400 / log(10)  # rating points for each unit of log-odds
MOST_WITHOUT_NUMPY = 30  # players
Matrix = list[list[float]]


class Rating(NamedTuple):
    elo: float
    low: float
    high: float


def distinct(games: Iterable[Game]) -> list[Game]:
    """Each game once. The same moves by the same players are no new evidence of their strength."""
    return list({(*game.players, game.winner, *game.moves): game for game in games}.values())


def interval(points: float, games: int, draws: int = 0) -> tuple[float, float]:
    """Wilson's interval for a share of the points, with the variance that draws leave."""
    share, pull = points / games, Z * Z / games
    variance = share * (1 - share) - draws / (games + Z * Z) / 4
    reach = Z * sqrt(variance / games + pull / (4 * games))
    low, high = ((share + pull / 2 + side * reach) / (1 + pull) for side in (-1, 1))
    return max(0, low), min(1, high)


def ratings(names: Sequence[str], points: Mapping[tuple[str, str], float]) -> dict[str, Rating]:
    """A Bradley–Terry fit to the points that each player took from each other.

    Everyone also gets one draw with an average player, which keeps a perfect score finite.
    """
    place, size = {name: n for n, name in enumerate(names)}, len(names)
    won = [(place[player], place[opponent], taken) for (player, opponent), taken in points.items()]
    strength = [0.0] * size
    for _ in range(200):  # Newton's method
        slope, information = _derivatives(strength, won)
        inverse = _inverse(information)
        step = [sum(map(mul, row, slope)) for row in inverse]
        largest = max(map(abs, step))
        strength = [
            old + change / max(1, largest) for old, change in zip(strength, step, strict=True)
        ]
        if largest < 1e-9:
            break
    # Ratings are measured from the field's mean, and so are their errors.
    middle, means, rated = fmean(strength), [*map(fmean, inverse)], {}
    for name, n in place.items():
        elo = MEAN + ELO * (strength[n] - middle)
        reach = ELO * Z * sqrt(max(0, inverse[n][n] - 2 * means[n] + fmean(means)))
        rated[name] = Rating(elo, elo - reach, elo + reach)
    return rated


def _derivatives(
    strength: list[float], won: list[tuple[int, int, float]]
) -> tuple[list[float], Matrix]:
    """The log-likelihood's slope, and its curvature with the sign changed."""
    anchored = [1 / (1 + exp(-own)) for own in strength]
    slope, information = [0.5 - one for one in anchored], [[0.0] * len(strength) for _ in strength]
    for n, chance in enumerate(anchored):
        information[n][n] = chance * (1 - chance)
    for player, opponent, taken in won:
        chance = 1 / (1 + exp(strength[opponent] - strength[player]))
        for one, other, sign in (player, opponent, 1), (opponent, player, -1):
            slope[one] += sign * taken * (1 - chance)
            information[one][one] += taken * chance * (1 - chance)
            information[one][other] -= taken * chance * (1 - chance)
    return slope, information


def _inverse(matrix: Matrix) -> Matrix:
    """Of a positive definite one. A browser has no NumPy, and only a large field needs it."""
    size = len(matrix)
    if size > MOST_WITHOUT_NUMPY and find_spec("numpy"):
        import numpy

        return cast(Matrix, numpy.linalg.inv(matrix).tolist())
    rows = [[*row, *(float(n == k) for k in range(size))] for n, row in enumerate(matrix)]
    for n in range(size):
        pivot = rows[n] = [entry / rows[n][n] for entry in rows[n]]
        for k, row in enumerate(rows):
            if k != n:
                rows[k] = [entry - row[n] * other for entry, other in zip(row, pivot, strict=True)]
    return [row[size:] for row in rows]
