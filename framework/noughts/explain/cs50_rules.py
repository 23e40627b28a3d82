"""Compares the rule functions of a bot in CS50's style with the game, in every position."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from noughts.core.state import State
from noughts.core.wording import quoted
from noughts.loading.cs50 import ACTIONS, ROWS, Board, board_of
from noughts.runners import faults
from noughts.search.call_log import CallLog, CallLogger
from noughts.search.proxy import Listener, RecordingProxy
from noughts.system.timeouts import Interrupted

Rule = Callable[..., Any]


class RuleQuestion(NamedTuple):
    rule: str
    right: Any
    arguments: tuple[Any, ...] = ()  # after the board


@dataclass
class Breach:
    """The simplest call in which a rule function disagrees with the game."""

    rule: str
    moves: list[str]
    fault: str  # what it did, as "returns 0"
    right: str  # what it should return
    changes_board: bool
    log: CallLog


def breaches(rules: Mapping[str, Rule], opening: State) -> list[Breach]:
    found: dict[str, Breach] = {}
    for state, moves in _every_position(opening):
        for question in _questions(state):
            name, board = question.rule, board_of(state)
            if name not in found and (fault := _fault(rules[name], board, state, question)):
                log = _logged(rules[name], state, question)
                changes_board = board != board_of(state)
                found[name] = Breach(name, moves, fault, repr(question.right), changes_board, log)
    return list(found.values())


def _every_position(opening: State) -> Iterator[tuple[State, list[str]]]:
    positions, seen = [(opening, list[str]())], {opening}
    for state, moves in positions:
        yield state, moves
        for move in state.legal_moves:
            if (after := state.play(move)) not in seen:
                seen.add(after)
                positions.append((after, [*moves, state.notation(move)]))


def _questions(state: State) -> Iterator[RuleQuestion]:
    """Yield the calls whose answers CS50's specification defines in this position."""
    yield RuleQuestion("winner", state.winner and state.mark(state.winner))
    yield RuleQuestion("terminal", state.is_over)
    if state.is_over:
        yield RuleQuestion("utility", round(state.utility(1)))
        return
    moves = {ACTIONS[state.notation(move)]: move for move in state.legal_moves}
    yield RuleQuestion("player", state.mark(state.player))
    yield RuleQuestion("actions", sorted(moves))
    for action, move in moves.items():
        yield RuleQuestion("result", board_of(state.play(move)), (action,))


def _fault(rule: Rule, board: Board, state: State, question: RuleQuestion) -> str:
    try:
        answer = _plainly(question.rule, rule(board, *question.arguments))
    except Exception as error:
        return faults.from_error(error).message.rstrip(".")
    if board != board_of(state):
        return "changes the board that it is given"
    is_right = answer == question.right or (
        question.rule in ("winner", "terminal") and not (answer or question.right)
    )
    return "" if is_right else f"returns {quoted(answer)}"


def _plainly(rule: str, answer: Any) -> Any:
    """Any kind of collection will do for the actions, and for a board's rows."""
    with suppress(TypeError, ValueError):
        if rule == "actions":
            return sorted({tuple(action) for action in answer})
        if rule == "result" and len(answer) == len(ROWS):
            return [list(row) for row in answer]
    return bool(answer) if rule == "terminal" and answer else answer


def _logged(rule: Rule, state: State, question: RuleQuestion) -> CallLog:
    logger, board = CallLogger(most=200), board_of(state)
    with suppress(Exception, Interrupted), logger.following(RecordingProxy(state, Listener())):
        rule(board, *question.arguments)
    return logger.log()
