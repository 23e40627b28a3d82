"""Grading notebooks of four parts, of which one part in three has a mistake."""

import csv
import random
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from homework_answers import handed_in
from measure import report, seconds

PARTS = {"minimax": "25", "pruning": "30", "evaluation": "20", "mcts": "25"}


def grade(size: int) -> tuple[float, int]:
    """The time, and how many parts have full marks though they are wrong, or the reverse."""
    rng = random.Random(0)
    wrong = [[part for part in range(4) if rng.random() < 1 / 3] for _ in range(size)]
    with tempfile.TemporaryDirectory() as scratch:
        run = partial(subprocess.run, cwd=scratch, check=True, capture_output=True)
        noughts = sys.executable, "-m", "noughts"
        run([*noughts, "new", "homework", "hw"])
        Path(scratch, "class").mkdir()
        for number, parts in enumerate(wrong):
            Path(scratch, f"class/s{number:03}.ipynb").write_text(handed_in(*parts), "utf-8")
        options = "--rubric", "hw/rubric.toml", "--out", "grades", "--jobs", "2"
        time = seconds(lambda: run([*noughts, "grade", "class", *options]))
        with Path(scratch, "grades/grades.csv").open(encoding="utf-8-sig") as file:
            rows = list(csv.DictReader(file))
    return time, sum(
        (row[name] == points) == (number in parts)
        for row, parts in zip(rows, wrong, strict=True)
        for number, (name, points) in enumerate(PARTS.items())
    )


def main() -> None:
    (small, _), (large, misjudged) = grade(50), grade(200)
    report("200 submissions", f"{large:.0f} s", "900 s", large <= 900)
    each = f"{small / 50:.2f} s with 50, {large / 200:.2f} s with 200"
    report("The time for each", each, "No growth", large / 200 <= 1.25 * small / 50)
    report("Parts misjudged, of 800", f"{misjudged}", "0", not misjudged)


if __name__ == "__main__":
    main()
