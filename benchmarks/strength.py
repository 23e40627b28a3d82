"""`engine` in matches against OpenSpiel's C++ MCTS, with its solver on. This takes half an hour.

For one match: `strength.py VARIANT BOT SECONDS PEER_SECONDS GAMES`.
"""

import random
import sys
from importlib import import_module
from pathlib import Path

import pyspiel

import noughts
from measure import report
from noughts.arena.ratings import interval
from peers import PEERS, named_moves

sys.path.append(str(Path(__file__).parents[1] / "examples" / "othello"))
noughts.variant(import_module("noughts_othello").othello)
GAMES = PEERS | {"othello": ("othello", named_moves)}
OPENING = 2  # random moves, the same for each pair of games


def points(variant: str, spec: str, ours: float, theirs: float, number: int) -> float:
    (name, moves_of), me = GAMES[variant], 1 + number % 2
    game, state, rng = pyspiel.load_game(name), noughts.position(variant), random.Random(number)
    rollouts = pyspiel.RandomRolloutEvaluator(1, number)
    peer = pyspiel.MCTSBot(
        game, rollouts, 1.4, 10**9, 1000, True, number, False, max_wall_clock_time=theirs
    )
    bot, mirror = noughts.make_bot(spec), game.new_initial_state()
    bot.prepare(state)
    for _ in range(OPENING):
        move = random.Random(f"{number // 2} {state}").choice(state.legal_moves)
        for action in moves_of(mirror)[move]:
            mirror.apply_action(action)
        state = state.play(move)
    while not state.is_over:
        moves, actions = moves_of(mirror), []
        if state.player == me:
            actions = moves[bot(state, noughts.Turn(rng, ours))]
            for action in actions:
                mirror.apply_action(action)
        while actions not in moves.values():  # a free move is two actions, with a clock for each
            actions.append(peer.step(mirror))
            mirror.apply_action(actions[-1])
        state = state.play(next(move for move in moves if moves[move] == actions))
    return 0.5 if state.winner is None else state.winner == me


def match(
    variant: str, spec: str, ours: float, theirs: float, games: int, target: float = 0.5
) -> None:
    total = sum(points(variant, spec, ours, theirs, number) for number in range(games))
    measured = "{:.1%} ({:.0%} to {:.0%})".format(total / games, *interval(total, games))
    what = f"`{spec}` at {ours:g} s, the peer at {theirs:g} s, {games} games of `{variant}`"
    report(what, measured, f"{target:.0%}", total >= target * games)


if __name__ == "__main__":
    if arguments := sys.argv[1:]:
        match(*arguments[:2], *map(float, arguments[2:4]), int(arguments[4]))
    else:
        match("ultimate", "engine", 0.1, 0.1, 100, 0.9)
        match("3d", "engine", 0.1, 0.1, 100, 0.97)
        match("othello", "engine", 0.1, 0.1, 40, 0.95)
        match("ultimate", "engine", 0.01, 1, 24)
        match("3d", "engine", 0.01, 1, 20)
