"""Outside programs beside Python bots, and the built-in bots under a short clock."""

import os
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

import noughts
from measure import best_of, report, seconds
from noughts.arena.game_loop import first_turn
from noughts.runners.bundle import bundle_for
from noughts.runners.pool import RunnerPool
from noughts.runners.runner import Clock
from outside_programs import starter

PYTHON = "def bot(state, turn):\n    return turn.rng.choice(state.legal_moves)\n"
MOVES, ENTRIES = 1000, 30


def a_move(folder: Path) -> None:
    position = first_turn(noughts.position("ultimate", moves="e5"))
    (folder / "quick.py").write_text(PYTHON)
    (folder / "quick.c").write_text(starter())

    def ask(runner) -> None:
        for _ in range(MOVES):
            runner.move(position, Clock.strict(1))

    with (
        closing(RunnerPool(position.state, 1024)) as one,
        closing(RunnerPool(position.state, 1024)) as other,
        one.runner(bundle_for(folder / "quick.py")) as python,
        other.runner(bundle_for(folder / "quick.c")) as c,
    ):
        theirs, ours = (1000 * t / MOVES for t in best_of(5, partial(ask, python), partial(ask, c)))
    measured = f"{ours:.2f} ms against {theirs:.2f} ms"
    report("A move of `ultimate` in C, against Python", measured, "+0.2 ms", ours < theirs + 0.2)


def a_tournament(folder: Path) -> None:
    times = {}
    for suffix, source, comment in [("py", PYTHON, "#"), ("cpp", starter("cpp"), "//")]:
        (entries := folder / suffix).mkdir()
        for number in range(ENTRIES):  # each is different, so each is built
            (entries / f"bot{number}.{suffix}").write_text(f"{source}{comment} {number}\n")
        times[suffix] = seconds(partial(noughts.tournament, "ultimate", entries))
    ratio = times["cpp"] / times["py"]
    measured = f"{times['cpp']:.0f} s against {times['py']:.0f} s: {ratio:.1f}×"
    report(
        f"{ENTRIES} entries in C++ with their builds, against Python", measured, "2×", ratio <= 2
    )


def short_clocks() -> None:
    pairs = [("engine", "fast-mcts"), ("mcts", "alpha-beta:order,cache"), ("minimax", "expectimax")]
    pairs += [("line-count", "rule-based"), ("hard", "medium")]
    matches = (noughts.match("ultimate", *pair, 40, clock="1+0", jobs=2) for pair in pairs)
    endings = [game.ending for match in matches for game in match.games]
    lost = len(endings) - endings.count("rules")
    report(f"Forfeits in {len(endings)} games of `ultimate` at `1+0`", str(lost), "0", not lost)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = scratch
        a_move(Path(scratch))
        a_tournament(Path(scratch))
    short_clocks()
