"""How often `check` traces a single edit of a right bot to the function that was edited.

`--all` tries every edit, and not a seeded sample of them. `--unseen` tries the model-written bots
of `tests/specimens/unseen`, each with one mistake that its key names.
"""

import json
import random
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from unittest.mock import patch

import noughts
from measure import report, seconds
from mutations import Mutant, mutants
from noughts.judge.positions.findings import FindingsWriter

SPECIMENS = Path(__file__).parents[1] / "tests/specimens"
RIGHT = sorted((SPECIMENS / "right").glob("[!_]*.py"))
SAMPLE = 100


def timed_check(file: Path) -> tuple[list[str | None], float]:
    """The culprit's function for each failure, and the time that it took to look for them."""
    find, spent = FindingsWriter._find_culprits, [0.0]

    def timed(*arguments):
        found = []
        spent.append(seconds(lambda: found.extend(find(*arguments))))
        return found

    with patch.object(FindingsWriter, "_find_culprits", timed):
        failures = [one for one in noughts.check(file).findings if not one.advice]
    return [one.culprit and one.culprit.function for one in failures], max(spent)


def outcome(case: tuple[Path, Mutant]) -> tuple[str, float]:
    """An edit counts as misplaced if any finding blames another function."""
    original, mutant = case
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, original.name)).write_text(mutant.source, encoding="utf-8")
        functions, time = timed_check(file)
    blamed = set(filter(None, functions))
    if not functions or blamed == {mutant.function}:
        return "traced" if functions else "harmless", time
    name = "misplaced" if blamed else "not found"
    print(f"{original.name}:{mutant.line}, {mutant.kind}: {name}", *blamed, file=sys.stderr)
    return name, time


def unseen() -> None:
    folder = SPECIMENS / "unseen"
    key, right = json.loads((folder / "key.json").read_bytes()), sorted(folder.glob("right/*.py"))
    counts = Counter[str]()
    with ProcessPoolExecutor() as pool:
        checks = pool.map(timed_check, [folder / f"{name}.py" for name in key])
        for (name, known), (functions, time) in zip(key.items(), checks, strict=True):
            blamed, holders = set(filter(None, functions)), set(known["functions"])
            counts["not found" if not blamed else "traced" if blamed <= holders else "wrong"] += 1
            print(f"{name}: in {holders}, traced to {functions}, {time:.1f} s", file=sys.stderr)
        accused = sum(bool(functions) for functions, _ in pool.map(timed_check, right))
    report("Unseen right bots accused", f"{accused} of {len(right)}", "0", not accused)
    report("Unseen mistakes", f"{dict(counts)}", "18 traced", counts["traced"] >= 18)


def main() -> None:
    cases = [(file, one) for file in RIGHT for one in mutants(file.read_text(encoding="utf-8"))]
    cases = cases if "--all" in sys.argv else random.Random(0).sample(cases, SAMPLE)
    with ProcessPoolExecutor() as pool:
        accused = sum(bool(functions) for functions, _ in pool.map(timed_check, RIGHT))
        names, times = zip(*pool.map(outcome, cases), strict=True)
    counts = Counter(names)
    harmful = len(cases) - counts["harmless"]
    traced, misplaced = counts["traced"] / harmful, counts["misplaced"] / harmful
    report("Right bots accused", f"{accused} of {len(RIGHT)}", "0", not accused)
    of = f"of the {harmful} edits, out of {len(cases)}, that change a bot's play"
    report("Traced to the edited function", f"{traced:.1%} {of}", "90%", traced >= 0.9)
    report("Traced to a right function", f"{misplaced:.1%}", "2%", misplaced <= 0.02)
    report("The longest search for a culprit", f"{max(times):.1f} s", "5 s", max(times) <= 5)


if __name__ == "__main__":
    unseen() if "--unseen" in sys.argv else main()
