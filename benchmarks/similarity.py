"""The similarity list of a large class, from the students' files to the closest pairs."""

import json
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from measure import report

FUNCTIONS = 8  # in each submission. Half are from a few popular solutions, and half are its own.
SOLUTIONS = 3  # of each of the popular functions
METHODS = "play", "utility", "notation", "parse", "count", "index", "get"


def expression(rng: random.Random, depth: int) -> str:
    if not depth:
        return rng.choice(["state", "len(state)", "state.player", str(rng.randrange(9))])
    left, right = expression(rng, depth - 1), expression(rng, rng.randrange(depth))
    forms = "({} + {})", "({} < {})", "max({}, {})", f"state.{rng.choice(METHODS)}({{}}, {{}})"
    return rng.choice(forms).format(left, right)


def function(name: str, seed: str) -> str:
    rng = random.Random(seed)
    lines = "".join(f"    value = {expression(rng, 3)}\n" for _ in range(8))
    return f"def {name}(state):\n{lines}    return value\n"


def hand_in(folder: Path, students: int) -> None:
    rng = random.Random(0)
    for student in range(students):
        seeds = [rng.randrange(SOLUTIONS) if n % 2 else f"s{student}" for n in range(FUNCTIONS)]
        parts = [function(f"part{n}" if n else "bot", f"{n} {s}") for n, s in enumerate(seeds)]
        (folder / f"s{student}.py").write_text("\n".join(parts))


def compare(folder: Path) -> None:
    """Print the seconds for fingerprints and for pairs, their mean number, and the peak in MB."""
    import noughts.cli.app  # noqa: F401, so that the memory includes what the command imports
    from noughts.grading import similarity
    from noughts.submissions.entry import Entry
    from noughts.submissions.unpacking import of_path

    paths = (folder / "class").iterdir()
    entries = {path.stem: Entry(path.stem, contents=[of_path(path)]) for path in paths}
    began = perf_counter()
    fresh = {name: similarity.fingerprints(entry) for name, entry in entries.items()}
    known = similarity.remembered(folder / "fingerprints.json", fresh)
    stored = perf_counter()
    given = similarity.handed_out(None, known.values())
    assert len(similarity.closest_pairs(known, given)) == similarity.MOST_PAIRS
    unit = 10**6 if sys.platform == "darwin" else 10**6 / 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit
    print(stored - began, perf_counter() - stored, sum(map(len, fresh.values())) / len(fresh), peak)


def measured(students: int) -> list[float]:
    """Return the figures of a run that also reads what an earlier run has stored."""
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch, "class")).mkdir()
        hand_in(folder, students)
        earlier = dict.fromkeys((f"s{n}" for n in range(students)), (*range(2**31, 2**31 + 1400),))
        Path(scratch, "fingerprints.json").write_text(json.dumps(earlier))
        output = subprocess.check_output([sys.executable, __file__, scratch])
    return [float(word) for word in output.split()]


def main() -> None:
    small, (reading, pairing, size, peak) = measured(200), measured(2000)
    what = f"Similarity of 2,000 submissions with {size:,.0f} fingerprints each: peak memory"
    report(what, f"{peak:.0f} MB", "200 MB", peak < 200)
    growth = (reading + pairing) / sum(small[:2])
    times = f"{reading:.1f} s to read and {pairing:.1f} s to pair; {growth:.0f} times that for 200"
    report("Its time", times, "15 times", growth < 15)


if __name__ == "__main__":
    compare(Path(sys.argv[1])) if sys.argv[1:] else main()
