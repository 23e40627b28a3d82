"""The exercise `my_evaluation`: a guess at a position of the cube that is good enough to win."""

from itertools import product

from noughts import Move, State, match, position
from noughts.checks import Attempt, NotYet, SearchLog, own_work
from noughts_exercises.classic import for_player, winning_moves

GAMES, WINS = 20, 12
# Each of these cells lies in four lines. No two on one board share a line, but for IN_A_LINE.
SCATTERED, IN_A_LINE = ("1c2", "2b4", "4c4"), ("4a2", "4b2", "4c2")
ELSEWHERE, SPARE = ("2a1", "3a4", "3c1"), "3d3"
# Each of these cells lies in seven lines, none of which holds a mark of the other player.
BETTER = {"1d4": "more open lines", "2c2": "more open lines, and two marks in one of them"}


def my_evaluation(attempt: Attempt) -> str:
    for me, owner in product((1, 2), repeat=2):
        _require_a_line_to_count(attempt, me, owner)
        _require_no_line_to_harm(attempt, me, owner)

    def yours(state: State) -> Move:
        def promise(move: Move) -> float:
            return attempt.number(state.play(move), state.player)

        return (winning_moves(state) or [max(state.legal_moves, key=promise)])[0]

    result = match("3d", yours, "rule-based", games=GAMES)
    if result.wins < WINS:
        question = "Does a line of three count for much more than two lines of two?"
        raise NotYet(f"{result}\nIt needs {WINS} wins. {question}")
    return str(result)


def _require_a_line_to_count(attempt: Attempt, me: int, owner: int) -> None:
    calm, threatening = (_after_a_move(me, owner, marks) for marks in (SCATTERED, IN_A_LINE))
    before, after = _own_value(attempt, calm, me), _own_value(attempt, threatening, me)
    if not (after > before if owner == me else after < before):
        raise NotYet(
            f"When {calm.mark(owner)}'s scattered marks become three in a line, the value "
            f"{for_player(calm, me)} should {'rise' if owner == me else 'fall'}. It goes from "
            f"{before:g} to {after:g}. Do the lines of state.mark(me) count for it, and the other "
            "mark's against? Do three marks count for more together than apart?",
            threatening,
        )


def _require_no_line_to_harm(attempt: Attempt, me: int, owner: int) -> None:
    before = _own_value(attempt, _after_a_move(me, owner, SCATTERED), me)
    for cell, gain in BETTER.items():
        state = _after_a_move(me, owner, (cell, *SCATTERED[1:]))
        after = _own_value(attempt, state, me)
        if after < before if owner == me else after > before:
            raise NotYet(
                f"With a mark at {cell} in place of {SCATTERED[0]}, {state.mark(owner)} has "
                f"{gain}. Yet the value {for_player(state, me)} goes from {before:g} to "
                f"{after:g}. Does each kind of line have the right sign?",
                state,
            )


def _after_a_move(me: int, owner: int, marks: tuple[str, ...]) -> State:
    """A position in which `owner` has these marks, and `me` has just moved."""
    first, second = (marks, ELSEWHERE) if owner == 1 else (ELSEWHERE, marks)
    moves = [move for pair in zip(first, second, strict=True) for move in pair]
    return position("3d", moves=[*moves, SPARE] if me == 1 else moves)


def _own_value(attempt: Attempt, state: State, me: int) -> float:
    log = SearchLog(state)
    with own_work():
        value = attempt.number(log.state, me)
    if log.evaluated:
        raise NotYet("It asks the built-in state.evaluate. Work it out from the cells and lines.")
    return value
