"""Plays a bot with each of several settings, against the same opponents and openings."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, product
from math import prod
from pathlib import Path
from typing import Any

from noughts.core import csv_files
from noughts.core.display import Shown
from noughts.core.errors import NoughtsError
from noughts.core.progress import Progress
from noughts.core.wording import counted, printable
from noughts.experiments.matches import Conditions, Series
from noughts.experiments.result import Match
from noughts.loading.bots import BotLike, with_options
from noughts.plugins.specs import spec_of, split

MOST_MATCHES = 500
COLUMNS = "opponent", "games", "score", "low", "high", "nodes_per_move", "seconds_per_move"


@dataclass(frozen=True)
class Sweep(Shown):
    """The matches of a sweep. `rows` has a dict for each, with the columns of `sweep.csv`."""

    title: str
    options: Sequence[str]
    rows: list[dict[str, Any]]
    matches: list[Match] = field(repr=False)

    def label(self, row: Mapping[str, Any]) -> str:
        values = zip(self.options, row.values(), strict=False)
        return spec_of("", dict(values)).removeprefix(":")

    @property
    def by_opponent(self) -> dict[str, list[dict[str, Any]]]:
        return {name: [*rows] for name, rows in groupby(self.rows, lambda row: row["opponent"])}

    @property
    def conclusions(self) -> list[str]:
        """Return a sentence for each opponent. A winner's interval must be above all the others."""
        said = []
        for opponent, rows in self.by_opponent.items():
            best = max(rows, key=lambda row: row["score"])
            close = [self.label(row) for row in rows if row["high"] >= best["low"]]
            if len(close) > 1:
                said.append(
                    f"Against {opponent}, the intervals cannot separate {'; '.join(close)}."
                )
            elif len(rows) > 1:
                said.append(f"Against {opponent}, {close[0]} scores best.")
        return said

    def as_dict(self) -> dict[str, Any]:
        """Return the table as a dictionary that can be written as JSON."""
        return {"rows": self.rows, "conclusions": self.conclusions}

    def __str__(self) -> str:
        table = [["Setting", "Opponent", "Score", "95% interval", "Nodes a move", "Time a move"]]
        table += [
            [self.label(row), row["opponent"], f"{row['score']:.0%}", *self.figures(row)]
            for row in self.rows
        ]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in table)
        return printable("\n".join([self.title, *lines, *self.conclusions]))

    @staticmethod
    def figures(row: Mapping[str, Any]) -> list[str]:
        nodes = "" if row["nodes_per_move"] is None else f"{row['nodes_per_move']:,.0f}"
        time = (
            "" if row["seconds_per_move"] is None else f"{1000 * row['seconds_per_move']:,.1f} ms"
        )
        return [f"{row['low']:.0%} to {row['high']:.0%}", nodes, time]


def run(
    terms: Conditions,
    bot: BotLike,
    over: Mapping[str, Sequence[Any]],
    opponents: Sequence[BotLike],
    on_progress: Progress | None,
    out: Path | None,
) -> Sweep:
    if not 0 < prod(map(len, over.values())) * len(opponents) <= MOST_MATCHES:
        raise NoughtsError(
            f"A sweep needs options, an opponent, and at most {MOST_MATCHES} matches."
        )
    settings = [dict(zip(over, values, strict=True)) for values in product(*over.values())]
    # Every bot is made first, so that a wrong value stops the sweep before any game.
    planned = [
        (values, Series(terms, with_options(bot, spec_of("", values)[1:]), opponent))
        for opponent in opponents
        for values in settings
    ]
    for number, (_, series) in enumerate(planned):

        def advance(done: int, _: int, before: int = number * terms.games) -> None:
            if on_progress:
                on_progress(before + done, len(planned) * terms.games)

        key = hashlib.sha256(ascii(series.match.bots).encode()).hexdigest()[:12]
        series.run(advance, out and out / "matches" / key)
    matches = [series.match for _, series in planned]
    name = split(matches[0].bots[0])[0]
    title = f"{name} at {terms.setup.spec}, with {counted(terms.games, 'game')} for each setting"
    sweep = Sweep(
        title, [*over], [_row(values, series.match) for values, series in planned], matches
    )
    if out:
        csv_files.write(out / "sweep.csv", [*sweep.rows[0]], (row.values() for row in sweep.rows))
        sweep.save(out / "sweep.svg")
    return sweep


def _row(values: Mapping[str, Any], match: Match) -> dict[str, Any]:
    own = {f"{name} (option)" if name in COLUMNS else name: values[name] for name in values}
    costs = match.mean("nodes"), match.mean("seconds")
    facts = (
        match.bots[1].removesuffix(" (2)"),
        len(match.games),
        match.score,
        *match.interval,
        *costs,
    )
    return own | dict(zip(COLUMNS, facts, strict=True))
