"""The exercises on what a search sees at its horizon: `weighted` and `quiescence`."""

from itertools import product
from math import isclose
from random import Random

from noughts import State, position
from noughts.checks import Attempt, NotYet, quoted
from noughts_exercises.classic import every_position, for_player, winning_moves


def _free_cells(state: State, player: int) -> float:
    return len(state.legal_moves)


def _to_move(state: State, player: int) -> float:
    return 1 if state.player == player else -1


def _number_of(state: State, player: int) -> float:
    return player


def weighted(attempt: Attempt) -> str:
    features = [_free_cells, _to_move, _number_of]
    made = [
        (weights, attempt.result(features[: len(weights)], weights))
        for weights in ([2], [1, 10], [0.5, -3, 100])
    ]
    for weights, evaluation in made:
        if not callable(evaluation):
            raise NotYet(f"It returns {quoted(evaluation)}. Return a function of (state, player).")
        for state, me in (position("classic"), 1), (position("classic", moves="b2 a1"), 2):
            values = [feature(state, me) for feature in features[: len(weights)]]
            right = sum(weight * value for weight, value in zip(weights, values, strict=True))
            if not isclose(found := Attempt(evaluation).number(state, me), right):
                given = f"With the weights {weights} and features that give {values}"
                raise NotYet(f"{given}, it gives {found:g}, and should give {right:g}.")
    return "The built-in searches take it, with make_bot(spec, evaluate=...)."


def quiescence(attempt: Attempt) -> str:
    states = [*every_position()[::3], *_larger_positions()]
    attempt.require(_wrong_estimate, lambda: product(states, (1, 2)))
    return "It follows forced moves until the position is quiet, and only then guesses."


def _wrong_estimate(found: float, state: State, me: int) -> str:
    right, why = _settled(state, me)
    if isclose(found, right, abs_tol=1e-9):
        return ""
    return f"It gives {found:.3g} here {for_player(state, me)}, and should give {right:.3g}: {why}."


def _larger_positions() -> list[State]:
    rng, states = Random(0), []
    for _ in range(8):
        state = position("classic:size=4,line=3")
        while not state.is_over:
            states.append(state := state.play(rng.choice(state.legal_moves)))
    return states


def _settled(state: State, me: int) -> tuple[float, str]:
    if state.is_over:
        return state.utility(me), "the game is over"
    if wins := winning_moves(state):
        return state.play(wins[0]).utility(me), f"{wins[0]} wins at once"
    safe = [move for move in state.legal_moves if not winning_moves(state.play(move))]
    if len(safe) > 1:
        return state.evaluate(me), "no move is forced, so that is state.evaluate"
    value, _ = _settled(state.play((safe or state.legal_moves)[0]), me)
    return value, f"{safe[0]} is forced, so look on from there" if safe else "every move loses"
