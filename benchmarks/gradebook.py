"""How the time of `grade --gradebook` grows with the class, apart from the checks themselves.

Every student's function has the wrong name, so no process is started for a check.
"""

import random
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import psutil

from homework_answers import RIGHT
from measure import report, seconds

RUBRIC = '[part.a]\nfunction = "absent"\nexpect = "minimax"\npoints = 10\n'


def work(rng: random.Random) -> str:
    """Return some right answers, and a few lines that only this student has."""
    terms = (f"x {rng.choice('+-*%')} {rng.randrange(99)}" for _ in range(20))
    own = "".join(f"    x = {term}\n" for term in terms)
    return "\n".join([*rng.sample(RIGHT, 2), f"def own(x):\n{own}    return x\n"])


def grade(size: int) -> tuple[float, float, float]:
    """Return the seconds for a first run and for a second, and the peak memory in MB."""
    rng, peak = random.Random(0), 0
    numbers = range(1000, 1000 + size)
    export = "Student,ID,Section,HW (1)\nPoints Possible,,,20\n"
    export += "".join(f"s{number}x,{number},A,\n" for number in numbers)
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "rubric.toml").write_text(RUBRIC)
        Path(scratch, "export.csv").write_text(export)
        with zipfile.ZipFile(Path(scratch, "all.zip"), "w") as download:
            for number in numbers:
                download.writestr(f"s{number}x_{number}_9{number}_hw.py", work(rng))
        command = [sys.executable, "-m", "noughts", "grade", "all.zip", "--out", "grades"]
        command += ["--rubric", "rubric.toml", "--gradebook", "export.csv"]

        def run() -> None:
            nonlocal peak
            quiet = subprocess.DEVNULL
            process = psutil.Popen(command, cwd=scratch, stdout=quiet, stderr=quiet)
            while process.poll() is None:
                peak = max(peak, process.memory_info().rss)
                psutil.wait_procs([process], 0.05)

        first, second = seconds(run), seconds(run)
        assert len(Path(scratch, "grades/gradebook.csv").read_bytes().splitlines()) == size + 2
    return first, second, peak / 1e6


def main() -> None:
    small, large = grade(200), grade(2000)
    for number, what in enumerate(["A first run", "A second run"]):
        times = f"{small[number]:.1f} s for 200 students, {large[number]:.1f} s for 2,000"
        report(what, times, "Linear", large[number] <= 11 * small[number])
    report("Peak memory, for 2,000", f"{large[2]:.0f} MB", "200 MB", large[2] < 200)


if __name__ == "__main__":
    main()
