"""The textbook bots beside OpenSpiel's and easyAI's Python searches, and against the clock."""

import subprocess
import sys
from time import process_time

import easyAI
import numpy
import pyspiel
from easyAI.games import TicTacToe
from open_spiel.python.algorithms import mcts, minimax

import noughts
from measure import best_of, report
from noughts.plugins.registry import registry
from peers import PEERS

CLOCK = 0.1


def easy_ai_minimax(game: TicTacToe) -> float:
    """easyAI's own search always prunes, so this walks its game as that search does, in full."""
    if game.is_over():
        return game.scoring()
    values = []
    for move in game.possible_moves():
        game.make_move(move)
        game.switch_player()
        values.append(-easy_ai_minimax(game))
        game.switch_player()
        game.unmake_move(move)
    return max(values)


def full_minimax() -> None:
    peer = pyspiel.load_game("tic_tac_toe").new_initial_state()
    ours, spiel, easy = best_of(
        3,
        lambda: noughts.analyse("classic", "minimax"),
        lambda: minimax.expectiminimax(peer, 9, None, 0),
        lambda: easy_ai_minimax(TicTacToe([easyAI.Human_Player(), easyAI.Human_Player()])),
        clock=process_time,
    )
    for name, theirs, target in [("OpenSpiel", spiel, 1.5), ("easyAI", easy, 3)]:
        measured = f"{ours:.2f} s against {theirs:.2f} s: {theirs / ours:.1f}×"
        report(f"`minimax` on `classic`, {name}", measured, f"{target}×", theirs >= target * ours)


def monte_carlo(variant: str, simulations: int = 2000) -> None:
    game, rng = pyspiel.load_game(PEERS[variant][0]), numpy.random.RandomState(0)
    rollouts = mcts.RandomRolloutEvaluator(1, rng)
    peer = mcts.MCTSBot(game, 1.4, simulations, rollouts, solve=False, random_state=rng)
    times = best_of(
        3,
        lambda: noughts.analyse(variant, f"mcts:simulations={simulations}"),
        lambda: peer.step(game.new_initial_state()),
    )
    ours, theirs = (simulations / time for time in times)
    measured = f"{ours:,.0f} against {theirs:,.0f}: {ours / theirs:.1f}×"
    report(f"`mcts` simulations a second on `{variant}`", measured, "2×", ours >= 2 * theirs)


def start_up() -> None:
    for what, arguments, limit in [
        (
            "`import noughts` and `best_move`",
            ["-c", "import noughts; noughts.best_move('.'*9)"],
            0.4,
        ),
        ("`noughts --help`", ["-m", "noughts", "--help"], 0.5),
    ]:
        command = [sys.executable, *arguments]
        (time,) = best_of(5, lambda command=command: subprocess.check_output(command))
        report(what, f"{time:.2f} s", f"{limit} s", time < limit)


def clocks() -> None:
    entries = registry.catalogue().entries
    answers = []
    for variant in [*entries["variant"], "classic:size=19"]:
        states = noughts.match(variant, "random", "random", games=1).games[0].states[:-1]
        states = [state for state in states if not state.chances]
        for bot in entries["bot"]:
            try:
                some = states[:: 1 + len(states) // 5]
                answers += [(noughts.analyse(s, bot, CLOCK).seconds, bot, variant) for s in some]
            except noughts.NoughtsError:  # it refuses the game
                continue
    slowest, bot, variant = max(answers)
    measured = f"{slowest:.3f} s (`{bot}`, `{variant}`)"
    report(
        f"Slowest of {len(answers)} answers, every bot", measured, f"{CLOCK} s", slowest <= CLOCK
    )


if __name__ == "__main__":
    full_minimax()
    for name in ("ultimate", "3d"):
        monte_carlo(name)
    start_up()
    clocks()
