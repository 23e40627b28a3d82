"""The result of a tournament."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from noughts.arena.openings import NO_OPENINGS
from noughts.arena.ratings import distinct, ratings
from noughts.core.display import Shown
from noughts.core.game import Game
from noughts.core.wording import clipped, counted, printable

_COUNTS = ("games", "wins", "draws", "losses", "forfeits")


@dataclass(frozen=True)
class Standing:
    rank: int
    name: str
    games: int
    wins: int
    draws: int
    losses: int
    forfeits: int  # among the losses
    points: float
    elo: int
    elo_low: int
    elo_high: int

    def __getitem__(self, column: str) -> Any:
        return vars(self)[column]


def points_taken(games: Sequence[Game]) -> dict[tuple[str, str], float]:
    """Return the points that each entry scored against each opponent that it met."""
    points: dict[tuple[str, str], float] = {}
    for game in games:
        first, second = game.players
        share = {1: 1, None: 0.5, 2: 0}[game.winner]
        points[first, second] = points.get((first, second), 0) + share
        points[second, first] = points.get((second, first), 0) + 1 - share
    return points


def standings_of(names: Sequence[str], games: Sequence[Game]) -> list[Standing]:
    """Return the standings, ranked by points per game (fair after a bye), and then by Elo.

    Every game earns its points, but a repeated game counts only once towards the ratings.
    """
    tally = {name: Counter[str]() for name in names}
    for game in games:
        for player, name in enumerate(game.players, 1):
            result = {player: "wins", None: "draws"}.get(game.winner, "losses")
            tally[name].update(["games", result])
            tally[name]["forfeits"] += result == "losses" and game.ending != "rules"
    fitted = ratings(names, points_taken(distinct(games)))
    rated = {name: [*map(round, rating)] for name, rating in fitted.items()}
    points = {name: counts["wins"] + counts["draws"] / 2 for name, counts in tally.items()}
    merit = {name: (points[name] / max(1, tally[name]["games"]), rated[name][0]) for name in names}
    merits = sorted(merit.values())
    return [
        Standing(
            1 + len(names) - bisect_right(merits, merit[name]),
            name,
            **{column: tally[name][column] for column in _COUNTS},
            points=points[name],
            **dict(zip(("elo", "elo_low", "elo_high"), rated[name], strict=True)),
        )
        for name in sorted(sorted(names), key=merit.__getitem__, reverse=True)
    ]


@dataclass(frozen=True)
class TournamentResult(Shown):
    """A tournament's standings and games."""

    variant: str
    standings: list[Standing]
    games: list[Game] = field(repr=False)
    left_out: dict[str, str]  # each entry that could not play, and why
    folder: Path | None = None
    without_openings: Sequence[str] = ()  # the entries whose protocol cannot set a position

    @property
    def headline(self) -> str:
        entries = counted(len(self.standings), "entry", "entries")
        return f"{self.variant}: {entries}, {counted(len(self.games), 'game')}"

    @property
    def repeats(self) -> int:
        """Return the number of games that exactly repeat an earlier game of the same players."""
        return len(self.games) - len(distinct(self.games))

    @property
    def remarks(self) -> str:
        """Return what a reader must know about repeated games and about openings."""
        different, said = counted(len(self.games) - self.repeats, "different game"), []
        if self.repeats:
            said.append(f"There were {different} and {counted(self.repeats, 'repeat')}.")
            said.append("Elo and its interval count a repeated game once.")
        if self.without_openings:
            said.append(f"{', '.join(self.without_openings)} played {NO_OPENINGS}.")
        return " ".join(said)

    @property
    def forfeits(self) -> list[tuple[str, list[int]]]:
        """Return the first reason and the game numbers, for each entry and kind of forfeit."""
        found: dict[tuple[str, str], tuple[str, list[int]]] = {}
        for number, game in enumerate(self.games):
            if game.reason and game.winner:
                key = game.players[2 - game.winner], game.ending
                found.setdefault(key, (game.reason, []))[1].append(number)
        return [found[key] for key in sorted(found)]

    def as_dict(self) -> dict[str, Any]:
        """Return the standings and the counts as a dictionary that can be written as JSON."""
        table = [vars(standing) for standing in self.standings]
        counts = {"games": len(self.games), "repeats": self.repeats, "left_out": self.left_out}
        counts |= {"without_openings": self.without_openings} if self.without_openings else {}
        return {"variant": self.variant, "standings": table, **counts}

    def __str__(self) -> str:
        names = [clipped(printable(standing.name), 32) for standing in self.standings]
        width = max(4, *map(len, names))
        lines = [
            self.headline,
            f"Rank  {'Name':{width}}  Points   Won Drawn  Lost   Elo  95% interval",
        ]
        lines += [
            f"{s.rank:4}  {name:{width}}  {s.points:6g} {s.wins:5} {s.draws:5} {s.losses:5} "
            f"{s.elo:5}  {s.elo_low} to {s.elo_high}"
            for s, name in zip(self.standings, names, strict=True)
        ]
        if self.remarks:
            lines.append(self.remarks)
        for reason, games in self.forfeits:
            lines.append(f"{counted(len(games), 'forfeit')}: {reason.splitlines()[0]}")
        lines += [f"Left out, {name}: {why.splitlines()[0]}" for name, why in self.left_out.items()]
        return printable("\n".join(lines))
