"""How sure a result is: an interval for a match's score, and Elo ratings for a field."""

from collections.abc import Iterable, Mapping, Sequence
from math import exp, hypot, log, sqrt
from operator import mul
from statistics import fmean
from typing import NamedTuple

from noughts.core.game import Game

Z = 1.96  # standard errors each way, for 95%
MEAN = 1500
ELO = 400 / log(10)  # rating points for each unit of log-odds
Matrix = list[list[float]]


class Rating(NamedTuple):
    elo: float
    low: float
    high: float


def distinct(games: Iterable[Game]) -> list[Game]:
    """Return the games without repeats, which are no new evidence of a player's strength."""
    return list({(*game.players, game.winner, *game.moves): game for game in games}.values())


def interval(points: float, games: int, draws: int = 0) -> tuple[float, float]:
    """Return Wilson's interval for a share of the points, with the variance reduced by draws."""
    share, pull = points / games, Z * Z / games
    variance = share * (1 - share) - draws / (games + Z * Z) / 4
    reach = Z * sqrt(variance / games + pull / (4 * games))
    low, high = ((share + pull / 2 + side * reach) / (1 + pull) for side in (-1, 1))
    return max(0, low), min(1, high)


def ratings(names: Sequence[str], points: Mapping[tuple[str, str], float]) -> dict[str, Rating]:
    """Return Elo ratings, by a Bradley–Terry fit to the points that each player took.

    Everyone also gets one draw with an average player, which keeps a perfect score finite.
    """
    place, size = {name: n for n, name in enumerate(names)}, len(names)
    won = [(place[player], place[opponent], taken) for (player, opponent), taken in points.items()]
    strength = [0.0] * size
    for _ in range(200):  # Newton's method
        slope, information = _derivatives(strength, won)
        lower = _cholesky(information)
        step = _solve_transposed(lower, _solve(lower, slope))
        largest = max(map(abs, step))
        strength = [
            old + change / max(1, largest) for old, change in zip(strength, step, strict=True)
        ]
        if largest < 1e-9:
            break
    # Ratings are measured from the field's mean, and so are their errors.
    middle, rated = fmean(strength), {}
    for name, n in place.items():
        elo = MEAN + ELO * (strength[n] - middle)
        reach = ELO * Z * hypot(*_solve(lower, [(k == n) - 1 / size for k in range(size)]))
        rated[name] = Rating(elo, elo - reach, elo + reach)
    return rated


def _derivatives(
    strength: list[float], won: list[tuple[int, int, float]]
) -> tuple[list[float], Matrix]:
    """Return the gradient of the log-likelihood, and the Fisher information matrix."""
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


def _cholesky(matrix: Matrix) -> Matrix:
    """Return the rows of the Cholesky factor. This is plain Python, as a browser has no NumPy."""
    lower: Matrix = []
    for n, row in enumerate(matrix):
        left = _solve(lower, row[:n])
        lower.append([*left, sqrt(row[n] - sum(map(mul, left, left)))])
    return lower


def _solve(lower: Matrix, vector: list[float]) -> list[float]:
    """Solve a lower triangular system by forward substitution."""
    solution: list[float] = []
    for row, entry in zip(lower, vector, strict=True):
        solution.append((entry - sum(map(mul, row, solution))) / row[-1])
    return solution


def _solve_transposed(lower: Matrix, vector: list[float]) -> list[float]:
    """Solve the transposed system, which is lower triangular again when it is read backwards."""
    backwards = [[row[n] for row in reversed(lower[n:])] for n in reversed(range(len(lower)))]
    return _solve(backwards, vector[::-1])[::-1]
