"""`engine` against itself without a network, as it ships and after ten minutes' training.

This takes 80 minutes. For one match: `learning.py VARIANT BOT GAMES`.
"""

import sys
import tempfile
from pathlib import Path

import noughts
from measure import report

RULES = "ultimate", "ultimate:tiebreak=boards"


def match(variant: str, bot: str, games: int, what: str, target: float) -> None:
    result = noughts.match(variant, bot, "engine:network=none", games, 0.1, openings=True)
    forfeits = sum(game.ending != "rules" for game in result.games)
    measured = "{:.1%} ({:.0%} to {:.0%})".format(result.score, *result.interval)
    measured += f": {result.wins} won, {result.draws} drawn, {result.losses} lost"
    met = result.score >= target and not forfeits
    report(f"{what}, {games} games of `{variant}`", measured, f"{target:.0%}", met)


if __name__ == "__main__":
    if arguments := sys.argv[1:]:
        match(*arguments[:2], int(arguments[2]), f"`{arguments[1]}`", 0.85)
        sys.exit()
    for rules in RULES:
        match(rules, "engine", 200, "The shipped network", 0.85)
        with tempfile.TemporaryDirectory() as folder:
            noughts.train(rules, file := Path(folder) / "new.network", minutes=10)
            match(rules, f"engine:network={file}", 200, "After ten minutes' training", 0.6)
