"""Iterative deepening: search one ply deep, then two, and keep the last move that was finished."""

from collections.abc import Callable
from math import inf
from random import Random

from noughts import WIN, Move, NoughtsError, State, Turn
from noughts_bots.clock import time_to_answer
from noughts_bots.horizon import DepthLimited, OutOfBudget, Pass

BUDGET = 1_000_000  # the nodes for one pass when neither a clock nor a depth is given
DEEPEST = 200  # well within Python's limit on recursion

Decision = Callable[[State], tuple[float, Move]]


def decide(
    decision: Decision,
    state: State,
    turn: Turn,
    depth: int | None,
    game: type[DepthLimited] = DepthLimited,
) -> Move:
    """Search once if that is sure to finish; otherwise deepen one ply at a time."""
    if depth is not None and depth < 1:
        raise NoughtsError(f"depth must be 1 or more, not {depth}.")
    timed, reserve = turn.seconds_left < inf, time_to_answer(turn)
    budget = inf if timed or depth else BUDGET
    deepest = min(depth or DEEPEST, DEEPEST)
    move, nodes = state.legal_moves[0], 0

    def run(limit: int) -> Pass | None:
        """One pass. If it is stopped, the move stays that of the last pass to finish."""
        nonlocal move, nodes
        search = Pass(limit, turn, reserve, budget)
        try:
            value, move = decision(game(state, search))
        except OutOfBudget:
            return None
        finally:
            nodes += search.nodes
            turn.report(nodes=nodes)
        if abs(value) >= WIN - DEEPEST:
            value, search.estimated = round(value / WIN), False
        turn.report(value=value, depth=search.reached)
        return search

    if not timed and (depth or estimated_size(state) <= BUDGET) and run(deepest):
        return move
    for limit in range(1, deepest + 1):
        search = run(limit)
        # Each pass costs many times the last, so after a large one the next would not finish.
        if not search or not search.estimated or search.nodes > budget / 20:
            break
    return move


def estimated_size(state: State, probes: int = 20) -> float:
    """The nodes in the whole game tree, by Knuth's method: multiply the choices along a game."""
    rng, total = Random(0), 0
    for _ in range(probes):
        position, width = state, 1
        for _ in range(DEEPEST):
            if position.is_over:
                break
            moves = position.legal_moves
            width *= len(moves)
            total += width
            if total > BUDGET * probes:
                return inf
            position = position.play(rng.choice(moves))
    return total / probes
