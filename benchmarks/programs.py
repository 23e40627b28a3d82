"""Thirty ordinary tic-tac-toe programs, half with one bug, against their model-labelled key."""

import json
import time
from pathlib import Path

import noughts
from measure import report

FOLDER = Path(__file__).parents[1] / "tests/specimens/blind"

key, right, accused, slowest = json.loads((FOLDER / "key.json").read_text()), 0, 0, 0.0
for name, known in key.items():
    began = time.perf_counter()
    found = noughts.check(FOLDER / name)
    slowest = max(slowest, time.perf_counter() - began)
    blamed = [finding.culprit.function for finding in found.failures if finding.culprit]
    right += found.passed if known["verdict"] == "right" else known["function"] in blamed
    accused += known["verdict"] == "right" and bool(found.failures)
report("The right verdict, and function", f"{right} of {len(key)}", "80%", right >= 0.8 * len(key))
report("Right programs accused", f"{accused}", "0", not accused)
report("The slowest report", f"{slowest:.0f} s", "20 s", slowest < 20)
