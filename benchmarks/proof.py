"""Proving 4×4×4 from nothing, and playing by the strategy that ships."""

import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import noughts
from measure import report, seconds
from noughts_bots.proving import strategy
from noughts_bots.stored import SHIPPED

LONGEST = 200  # lines


def proving() -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "noughts", "prove", "3d", "--out", f"{folder}/proof"]
        took = seconds(lambda: subprocess.run(command, check=True, capture_output=True))
        size = Path(command[-1]).stat().st_size / 10**6
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 10**6
    measured = f"{took:.0f} s, {peak:.1f} GB; a file of {size:.2f} MB"
    met = took <= 600 and peak <= 4 and size <= 2
    report("`noughts prove 3d`, with its own check", measured, "600 s, 4 GB; 2 MB", met)


def playing() -> None:
    """A new bot is asked each time, so in the middle of a line it must find the rest by itself."""
    entries = strategy.read(SHIPPED / "3d.strategy").entries
    lines = [(e.moves + reply, answer) for e in entries for reply, answer in e.answers()]
    lines.sort(key=lambda line: -len(line[1]))
    asked = proven = 0
    for moves, answer in lines[:LONGEST] + random.Random(0).sample(lines, LONGEST):
        for count in range(0, len(answer), 2):
            state = noughts.position("3d", moves=moves + answer[:count])
            found = noughts.analyse(state, "engine", 0.05)
            asked, proven = asked + 1, proven + (found.proven and found.value == 1)
    what = f"A proven win at 0.05 s, along the {LONGEST} longest answers and as many others"
    report(what, f"{proven:,} of {asked:,} positions", "All", proven == asked)


if __name__ == "__main__":
    proving()
    playing()
