"""The exercise `kayles`: a game that keeps the contract and the rules, whatever it calls a move."""

from collections.abc import Iterator
from functools import cache, partial

from noughts import State, check_variant
from noughts.checks import Attempt, NotYet, counted, plies, quoted
from noughts_exercises.bots import require_a_pass

LONGEST_ROW = 8


def kayles(attempt: Attempt) -> str:
    if _opening(attempt).is_over:
        raise NotYet("With its default number of pins, the game is over before it begins.")
    require_a_pass(attempt.run(lambda: check_variant(attempt.function)))
    for pins in range(1, LONGEST_ROW + 1):
        faults = _faults_of_rules(_opening(attempt, pins), pins)
        if fault := attempt.run(partial(next, faults, None)):
            raise fault
    return "Player 1 wins any row: take the middle pin or pair, then mirror every move."


def _opening(attempt: Attempt, *pins: int) -> State:
    opening = attempt.result(*pins)
    if not isinstance(opening, State):
        raise NotYet(f"It returns {quoted(opening)}, and should return a noughts.State.")
    return opening


def _faults_of_rules(opening: State, pins: int) -> Iterator[NotYet]:
    row = f"A row of {counted(pins, 'pin')}"
    if (found := len(opening.legal_moves)) != (right := 2 * pins - 1):
        yield NotYet(f"{row} should have {counted(right, 'move')}, and has {found}.")
    if opening.player != 1:
        yield NotYet("Player 1 should open the game.", opening)
    ways = 0
    for level in plies(opening):
        ways += sum(paths for state, paths in level.items() if state.is_over)
        for state in level:
            yield from _faults_of_moves(state)
    if ways != (right := _ways((pins,))):
        question = "Which pins and pairs are left once a pin is down?"
        yield NotYet(f"{row} can be played in {right:,} ways, and yours in {ways:,}. {question}")


def _faults_of_moves(state: State) -> Iterator[NotYet]:
    for move in state.legal_moves:
        after, played = state.play(move), f"Player {state.player} plays {state.notation(move)} here"
        if after.is_over and after.winner != state.player:
            fault = f"{played} and ends the game, so should win, but `winner` is {after.winner}."
            yield NotYet(fault, state)
        if not after.is_over and after.player == state.player:
            yield NotYet(f"{played}, and is then to move again. The players take turns.", state)


@cache
def _ways(rows: tuple[int, ...]) -> int:
    """How many games can be played from unbroken rows of these lengths."""
    left = (
        (*rows[:n], *rows[n + 1 :], before, row - taken - before)
        for n, row in enumerate(rows)
        for taken in (1, 2)
        for before in range(row - taken + 1)
    )
    return sum(_ways(tuple(sorted(filter(None, rest)))) for rest in left) or 1
