"""Compares a variant's kernels with its rules. This runs isolated, since a kernel can crash."""

import ctypes
import pickle
import random
from collections.abc import Iterator, Sequence
from typing import Any

from noughts.contracts.random_games import random_move
from noughts.core import optional
from noughts.core.errors import explained
from noughts.core.state import Move, State
from noughts.core.wording import clipped, listed
from noughts.kernels import DRAW, PLAYER, RESULT, Kernels

POSITIONS = 2000
MOST_INPUTS = 1024  # numbers
_RESULTS = {0: "0", 1: "1", 2: "2", DRAW: "DRAW"}
_UNTOUCHED = [-123456789] * 8  # after each row, to show a write past its end


def first_fault(pickled_opening: bytes, seed: int) -> tuple[str, list[str]] | None:
    """Return the first fault and the moves that lead to it, or None."""
    opening, rng, games = pickle.loads(pickled_opening), random.Random(seed), 0
    state, moves, counts = opening, list[str](), set[int]()
    for _ in range(POSITIONS):
        move = random_move(state, rng, lasting=games % 2 == 1)
        try:
            kernels = optional.kernels(state)
            fault = next(_faults(state, kernels, move), None) or _fault_of_inputs(kernels, counts)
        except Exception as error:
            fault = clipped(explained(error), 600)
        if fault:
            return fault, moves
        state, moves = state.play(move), [*moves, state.notation(move)]
        if state.is_over:
            if fault := _fault_of_a_symmetry(opening, moves, state, games):
                return fault, moves
            state, moves, games = opening, [], games + 1
    return None


def _row(numbers: Any) -> Any:
    if hasattr(numbers, "ctypes"):  # a NumPy array, which may be long
        return numbers.ctypes.data_as(ctypes.POINTER(ctypes.c_int64))
    return (ctypes.c_int64 * (len(numbers) + len(_UNTOUCHED)))(*numbers, *_UNTOUCHED)


def _faults(state: State, kernels: Kernels, move: Move) -> Iterator[str]:
    if strays := [one for one in state.legal_moves if one not in kernels.moves]:
        yield f"Kernels.moves lacks {strays[0]!r}. It lists every move of the game."
    for name in ("legal", "candidates", "threats"):
        if getattr(kernels, name):
            yield from _faults_of_list(state, kernels, name)
    yield from _faults_of_play(state, kernels, move)
    for name in ("rollout", "playout"):
        if kernel := getattr(kernels, name):
            rng = _row([random.getrandbits(62), *[0] * (len(kernels.moves) + 2)])
            result = kernel.ctypes(_row(kernels.rules), _row(list(kernels.position)), rng)
            if result not in (1, 2, DRAW):
                yield f"The kernel {name} returns {result}, and not 1, 2 or DRAW."


def _faults_of_list(state: State, kernels: Kernels, name: str) -> Iterator[str]:
    out = _row([0] * (len(kernels.moves) + 1))
    count = getattr(kernels, name).ctypes(_row(kernels.rules), _row(list(kernels.position)), out)
    numbers = out[: max(0, count)]
    if not all(0 <= number < len(kernels.moves) for number in numbers):
        yield (
            f"The kernel {name} gives the numbers {listed(map(str, numbers))}, but Kernels.moves "
            f"has {len(kernels.moves)} entries. It lists every move of the game, legal now or not."
        )
    given, legal = [kernels.moves[number] for number in numbers], state.legal_moves
    fewest = {"legal": len(legal), "candidates": 1, "threats": 0}[name]
    if len(set(numbers)) < max(fewest, count) or any(one not in legal for one in given):
        found, wanted = _written(state, given), _written(state, legal)
        yield f"The kernel {name} gives {found}, where the legal moves are {wanted}."


def _written(state: State, moves: Sequence[Move]) -> str:
    return listed(map(state.notation, moves)) or "nothing"


def _faults_of_play(state: Any, kernels: Kernels, move: Move) -> Iterator[str]:
    row, after = _row(list(kernels.position)), state.play(move)
    kernels.play.ctypes(_row(kernels.rules), row, list(kernels.moves).index(move))
    result, leaves = (
        after.winner or DRAW * after.is_over,
        f"Given {state.notation(move)}, the kernel play",
    )
    if row[len(kernels.position) :] != _UNTOUCHED:
        yield f"{leaves} writes past the {len(kernels.position)} numbers of Kernels.position."
    if row[RESULT] != result:
        found = _RESULTS.get(row[RESULT], row[RESULT])
        yield f"{leaves} leaves position[RESULT] at {found}. It should be {_RESULTS[result]}."
    if result:
        return
    if row[PLAYER] != after.player:
        yield f"{leaves} leaves position[PLAYER] at {row[PLAYER]}. It should be {after.player}."
    for index, (found, wanted) in enumerate(
        zip(row, _row(list(optional.kernels(after).position)), strict=False)
    ):
        if found != wanted:
            yield f"{leaves} leaves position[{index}] at {found}, where kernels() gives {wanted}."


def _fault_of_inputs(kernels: Kernels, counts: set[int]) -> str | None:
    """Test the kernel `inputs`. `counts` collects its return values, which must all be equal."""
    if not kernels.inputs:
        return None
    rows = [_row([filler] * MOST_INPUTS) for filler in (0, -1)]
    for out in rows:
        counts.add(
            count := kernels.inputs.ctypes(_row(kernels.rules), _row(list(kernels.position)), out)
        )
    if len(counts) > 1 or not 1 <= count <= MOST_INPUTS:
        returned = listed(map(str, sorted(counts)))
        return (
            f"The kernel inputs returns {returned}, and not always one count up to {MOST_INPUTS}."
        )
    if rows[0][:count] != rows[1][:count]:
        return f"The kernel inputs must set all {count} of its numbers: `out` does not begin empty."
    if kernels.areas > count:
        return f"Kernels.areas is {kernels.areas}, but the kernel inputs returns only {count}."
    for area, index in enumerate(rows[0][: kernels.areas]):
        if not 0 <= index < len(kernels.patterns):
            return f"The kernel inputs sets out[{area}] to {index}, which is no pattern's index."
    return None


def _fault_of_a_symmetry(opening: State, moves: list[str], end: State, number: int) -> str | None:
    """Replay a finished game under one symmetry, and return a fault if it plays differently."""
    kernels = optional.kernels(opening)
    if not len(kernels.symmetries):
        return None
    number, state, written = number % len(kernels.symmetries), opening, []
    symmetry, which = kernels.symmetries[number], f"Kernels.symmetries[{number}]"
    if sorted(symmetry) != [*range(len(kernels.moves))]:
        return f"{which} must hold the number of every move, once."
    images = {
        opening.notation(m): kernels.moves[n] for m, n in zip(kernels.moves, symmetry, strict=True)
    }
    for move in map(images.__getitem__, moves):
        written.append(opening.notation(move))
        if move not in state.legal_moves:
            return f"{which} turns this game into {' '.join(written)}, whose last move is illegal."
        state = state.play(move)
    if (state.is_over, state.winner) != (True, end.winner):
        return f"{which} turns this game into {' '.join(written)}, which does not end the same way."
    return None
