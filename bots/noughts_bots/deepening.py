"""Iterative deepening: search one ply deep, then two, and keep the last move that was finished."""

from collections.abc import Callable
from math import inf
from random import Random
from typing import Any

from noughts import WIN, Move, NoughtsError, State, Turn, optional
from noughts_bots.clock import time_to_answer
from noughts_bots.horizon import (
    DepthLimited,
    Evaluation,
    OutOfBudget,
    Pass,
    WithChance,
    refuse_chance,
)

BUDGET = 1_000_000  # the nodes for one pass when neither a clock nor a depth is given
DEEPEST = 200  # well within Python's limit on recursion

Decision = Callable[[Any], tuple[float, Move]]


def decide(
    decision: Decision,
    state: State,
    turn: Turn,
    depth: int | None,
    game: type[DepthLimited] = DepthLimited,
    evaluate: Evaluation | None = None,
    soonest: bool = True,
    is_small: bool = False,
) -> Move:
    """Search once if that is sure to finish; otherwise deepen one ply at a time.

    A search that `is_small` is sure to finish soon, so under a clock it skips the middle depths.
    """
    if depth is not None and depth < 1:
        raise NoughtsError(f"depth must be 1 or more, not {depth}.")
    if game is not WithChance:
        refuse_chance(state)
    timed, reserve = turn.seconds_left < inf, time_to_answer(turn)
    budget = inf if timed or depth else BUDGET
    deepest = min(depth or DEEPEST, DEEPEST)
    move, nodes = state.legal_moves[0], 0
    soonest = soonest and not optional.has_score(state)  # a larger score comes before a sooner one

    def run(limit: int) -> Pass | None:
        """Run one pass. If it is stopped, return None and keep the previous pass's move."""
        nonlocal move, nodes
        search = Pass(limit, turn, reserve, budget)
        search.evaluate, search.soonest = evaluate, soonest
        try:
            value, move = decision(game().at(state, search, ply=0))
        except OutOfBudget:
            return None
        finally:
            nodes += search.nodes
            turn.report(nodes=nodes)
        if soonest and abs(value) > WIN / 1000:
            result = round(value / WIN, 9)
            value, search.estimated = int(result) if result.is_integer() else result, False
        turn.report(value=value, depth=search.reached, proven=not search.estimated)
        return search

    if not timed and (depth or is_small or estimated_size(state) <= BUDGET) and run(deepest):
        return move
    for limit in (1, 2, 3, deepest) if is_small and deepest > 3 else range(1, deepest + 1):
        search = run(limit)
        # Each pass costs many times the last, so after a large one the next would not finish.
        if not search or not search.estimated or search.nodes > budget / 20:
            break
    return move


def estimated_size(state: State, probes: int = 20) -> float:
    """Estimate the game tree's nodes by Knuth's method: multiply the choices along a game."""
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
