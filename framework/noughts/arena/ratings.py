"""How sure a result is: an interval for a match's score, and Elo ratings for a field."""

from collections.abc import Iterable, Mapping, Sequence
from math import log, sqrt
from typing import NamedTuple

from noughts.core.game import Game

Z = 1.96  # standard errors each way, for 95%
MEAN = 1500
ELO = 400 / log(10)  # rating points for each unit of log-odds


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
    import numpy  # which `import noughts` must not load

    place, won = {name: n for n, name in enumerate(names)}, numpy.zeros((len(names), len(names)))
    for (player, opponent), taken in points.items():
        won[place[player], place[opponent]] = taken
    games, strength = won + won.T, numpy.zeros(len(names))
    for _ in range(200):  # Newton's method
        chance = 1 / (1 + numpy.exp(strength[None, :] - strength[:, None]))
        anchored = 1 / (1 + numpy.exp(-strength))
        slope = (won - games * chance).sum(axis=1) + 0.5 - anchored
        weight = games * chance * (1 - chance)
        information = numpy.diag(weight.sum(axis=1) + anchored * (1 - anchored)) - weight
        step = numpy.linalg.solve(information, slope)
        strength += step / max(1, abs(step).max())
        if abs(step).max() < 1e-9:
            break
    centring = numpy.eye(len(names)) - 1 / len(names)
    errors = numpy.sqrt(numpy.diag(centring @ numpy.linalg.inv(information) @ centring))
    rated = zip(names, MEAN + ELO * (centring @ strength), ELO * Z * errors, strict=True)
    return {name: Rating(elo, elo - reach, elo + reach) for name, elo, reach in rated}
