"""The checker's time, and a class's tournament on this machine's cores."""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

import noughts
import specimens
from measure import report, seconds

BOT = "import random\ndef MyBot(state):  # {}\n    return random.choice(state.legal_moves)\n"


def checks() -> None:
    for name, bot, limit in [
        ("alpha-beta", specimens.make("negamax:"), 10),
        ("minimax", specimens.make("unpruned"), 30),
    ]:
        took = seconds(lambda bot=bot: noughts.check(bot))
        report(
            f"Checking a plain {name} in 4,520 positions",
            f"{took:.1f} s",
            f"{limit} s",
            took < limit,
        )


def tournament(entries: int) -> tuple[float, float]:
    """Its seconds and its peak memory in GB: the PSS of all its processes, where there is such."""
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch, "class")).mkdir()
        for number in range(entries):
            (folder / f"student{number}.py").write_text(BOT.format(number))
        command = [
            sys.executable,
            "-m",
            "noughts",
            "tournament",
            "ultimate",
            "class",
            "--out",
            "out",
        ]
        began, peak = time.perf_counter(), 0
        run = psutil.Popen(
            command, cwd=scratch, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        while run.poll() is None:
            with suppress(psutil.Error):
                sizes = [process.memory_full_info() for process in (run, *run.children())]
                peak = max(peak, sum(getattr(size, "pss", size.uss) for size in sizes))
                run.wait(10)
        games = Path(scratch, "out", "games.jsonl").read_text().count('"rules"')
        assert games == entries * (entries - 1)
        return time.perf_counter() - began, peak / 1e9


if __name__ == "__main__":
    checks()
    small, _ = tournament(60)
    large, memory = tournament(120)
    report("120 bots, 14,280 games of `ultimate`", f"{large:.0f} s", "300 s", large < 300)
    report("Its peak memory", f"{memory:.2f} GB", "3 GB", memory < 3)
    each = 1000 * small / 3540, 1000 * large / 14_280
    measured = "{:.1f} ms with 60 bots, {:.1f} ms with 120".format(*each)
    report("Its time for each game", measured, "no growth", each[1] < 1.2 * each[0])
