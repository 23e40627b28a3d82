"""The shipped networks against those of release 7cf850e, in the same engine."""

from pathlib import Path

import noughts
from measure import report

RELEASED = Path(__file__).parents[1] / "tests" / "released" / "7cf850e"
FILES = {"ultimate": "ultimate.network", "ultimate:tiebreak=boards": "ultimate-boards.network"}

if __name__ == "__main__":
    for variant, file in FILES.items():
        earlier = f"engine:network={RELEASED / file}"
        result = noughts.match(variant, "engine", earlier, 400, 0.05, openings=True, jobs=2)
        measured = "{:+.0f} Elo ({:+.0f} to {:+.0f})".format(result.elo, *result.elo_interval)
        measured += f": {result.wins} won, {result.draws} drawn, {result.losses} lost"
        report(f"400 games of `{variant}`", measured, "+100 Elo", result.elo >= 100)
