"""What tracing and drawing cost."""

import subprocess
import sys
import tempfile
import timeit
from pathlib import Path

import noughts
from measure import best_of, report, seconds
from noughts.views.pictures import trees

WHOLE = """
import resource, sys, noughts
noughts.trace("classic", "minimax").save(sys.argv[1])
unit = 2**20 if sys.platform == "darwin" else 2**10
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit)
"""


def idle_decorator() -> None:
    def search(state: object, alpha: float, beta: float) -> None: ...

    plain, marked = (
        min(timeit.repeat("f(0, 1, 2)", globals={"f": f}, number=10**6, repeat=5))
        for f in (search, noughts.traced(search))
    )
    cost = marked - plain
    report("`@traced` when nothing records", f"{cost:.2f} µs a call", "0.5 µs", cost < 0.5)


def whole_of_classic(folder: Path) -> None:
    output = []
    command = [sys.executable, "-c", WHOLE, folder / "whole.png"]
    time = seconds(lambda: output.append(subprocess.check_output(command)))
    report(
        "Tracing and drawing all of `classic`, from a cold start",
        f"{time:.1f} s",
        "10 s",
        time < 10,
    )
    memory = float(output[0])
    report("Its peak memory", f"{memory:.0f} MB", "500 MB", memory < 500)


def large_picture(folder: Path) -> None:
    tree = noughts.trace(noughts.position(moves="b2 a1 c1"))
    picture, folding = tree.picture(depth=9, width=200), trees.folding_for(tree, 9, 200)
    assert len(folding.opened) == tree.nodes >= 200
    for ending in ("png", "svg", "pdf"):
        (time,) = best_of(3, lambda ending=ending: picture.save(folder / f"tree.{ending}"))
        report(
            f"A picture of {tree.nodes} nodes, {ending.upper()}", f"{time:.2f} s", "2 s", time < 2
        )


def steps() -> None:
    for variant, bot in [("classic", "alpha-beta"), ("ultimate", "alpha-beta:depth=4")]:
        stepper = noughts.stepper(variant, bot)
        times = [seconds(lambda n=n, s=stepper: setattr(s, "step", n)) for n in range(1, 2000, 7)]
        time = 1000 * sorted(times)[len(times) * 99 // 100]
        report(
            f"A step on `{variant}` in the kernel, 99th percentile",
            f"{time:.0f} ms",
            "100 ms",
            time < 100,
        )


if __name__ == "__main__":
    idle_decorator()
    with tempfile.TemporaryDirectory() as scratch:
        whole_of_classic(Path(scratch))
        large_picture(Path(scratch))
    steps()
