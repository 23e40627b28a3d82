"""The compiled searches: speed beside OpenSpiel's C++, the solved positions, and compiling."""

import os
import subprocess
import sys
import tempfile

import pyspiel

import noughts
from games import reference
from measure import best_of, report, seconds
from peers import PEERS

SPEEDS = [("ultimate", 20, 300_000), ("3d", 60, 300_000), ("classic:size=15", 20, 60_000)]


def speed(variant: str, target: int, simulations: int) -> None:
    """Each searches the opening for about as long as the other."""
    game, fewer = pyspiel.load_game(PEERS[variant][0]), simulations // target
    peer = pyspiel.MCTSBot(
        game, pyspiel.RandomRolloutEvaluator(1, 0), 1.4, fewer, 1000, False, 0, False
    )
    ours, theirs = best_of(
        7,
        lambda: noughts.analyse(variant, f"fast-mcts:simulations={simulations}"),
        lambda: peer.step(game.new_initial_state()),
    )
    ours, theirs = simulations / ours, fewer / theirs
    measured = f"{ours:,.0f} against {theirs:,.0f}: {ours / theirs:.1f}×"
    report(
        f"`fast-mcts` simulations a second, `{variant}`",
        measured,
        f"{target}×",
        ours >= target * theirs,
    )


def threads() -> None:
    runs = [
        [noughts.analyse("ultimate", f"fast-mcts:threads={n}", 0.5).nodes for n in (1, 2)]
        for _ in range(6)
    ]
    one, two = map(max, zip(*runs, strict=True))
    report("`fast-mcts` on two threads", f"{two / one:.2f}× one thread", "1.7×", two >= 1.7 * one)


def endgames() -> None:
    known = reference("ultimate-endgames")
    found = [
        noughts.analyse(noughts.position("ultimate", moves=k["moves"]), "engine", 1) for k in known
    ]
    right = sum(one.move in k["best"] for one, k in zip(found, known, strict=True))
    measured = f"{right} of 40, {sum(one.proven for one in found)} proven"
    report("`ultimate` endgames at 1 s: a best move", measured, "40", right == 40)


def wins_against_every_defence(state: noughts.State, me: int) -> bool:
    if state.is_over or state.player != me:
        replies = [state.play(move) for move in state.legal_moves]
        return (
            all(wins_against_every_defence(r, me) for r in replies)
            if replies
            else state.winner == me
        )
    if any(state.play(move).winner == me for move in state.legal_moves):
        return True
    found = noughts.analyse(state, "engine", 0.2)
    return (
        found.proven and found.value == 1 and wins_against_every_defence(state.play(found.move), me)
    )


def forced_wins() -> None:
    states = [noughts.position("3d", moves=known["moves"]) for known in reference("3d-forced-wins")]
    won = sum(wins_against_every_defence(state, state.player) for state in states)
    slowest = max(noughts.analyse(state, "engine", 0.2).seconds for state in states)
    measured = f"{won} of 30; the slowest took {slowest:.3f} s"
    report("`3d` forced wins at 0.2 s, played out against every defence", measured, "30", won == 30)


def compiling(variant: str) -> None:
    code = f"import noughts; noughts.analyse({variant!r}, 'engine:simulations=1')"
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"NUMBA_CACHE_DIR": cache}
        command = [sys.executable, "-c", code]
        cold, *warm = (
            seconds(
                lambda: subprocess.run(command, env=environment, check=True, capture_output=True)
            )
            for _ in range(4)
        )
    measured = f"{cold:.1f} s cold, {min(warm):.2f} s warm"
    report(
        f"A first move on `{variant}`, with Python's start",
        measured,
        "15 s, 1.5 s",
        cold < 15 and min(warm) < 1.5,
    )


if __name__ == "__main__":
    for row in SPEEDS:
        speed(*row)
    threads()
    endgames()
    forced_wins()
    for name in ("ultimate", "3d"):
        compiling(name)
