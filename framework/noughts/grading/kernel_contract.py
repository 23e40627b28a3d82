"""Holds a variant's compiled `legal` and `play` to its plain rules, through random games."""

import ctypes
import random
from typing import Any

from noughts.core.state import State
from noughts.core.words import cause, clipped
from noughts.grading.report import Finding
from noughts.kernels import DRAW, PLAYER, RESULT

POSITIONS = 2000


def first_fault(opening: State, rng: random.Random) -> Finding | None:
    state, moves = opening, list[str]()
    for _ in range(POSITIONS):
        move = rng.choice(state.legal_moves)
        try:
            fault = _fault(state, move)
        except Exception as error:
            fault = f"Its kernels raised {clipped(cause(error), 600)}"
        if fault:
            return Finding(fault, moves=moves)
        after = state.play(move)
        state, moves = (opening, []) if after.is_over else (after, [*moves, state.notation(move)])
    return None


def _words(numbers: Any) -> Any:
    if hasattr(numbers, "ctypes"):  # a NumPy array, which may be long
        return numbers.ctypes.data_as(ctypes.POINTER(ctypes.c_int64))
    return (ctypes.c_int64 * len(numbers))(*numbers)


def _fault(state: Any, move: Any) -> str | None:
    kernels, after = state.kernels(), state.play(move)
    rules, position = _words(kernels.rules), _words(kernels.position)
    out = _words([0] * (len(kernels.moves) + 1))
    count = kernels.legal.ctypes(rules, position, out)
    listed = [kernels.moves[number] for number in out[:count]]
    if sorted(map(repr, listed)) != sorted(map(repr, state.legal_moves)):
        return f"The kernel legal gives {clipped(repr(listed))}, which is not legal_moves."
    kernels.play.ctypes(rules, position, list(kernels.moves).index(move))
    result = after.winner or DRAW * after.is_over
    if position[RESULT] != result or (not result and position[PLAYER] != after.player):
        return f"After {move!r}, the kernel play has the wrong player or result."
    if not result and list(position) != list(_words(after.kernels().position)):
        return f"After {move!r}, the kernel play and kernels() give different positions."
    return None
