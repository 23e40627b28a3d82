"""Compares a program's own rules with the game, in every position."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from noughts.core.state import State
from noughts.core.wording import quoted
from noughts.loading.loaders import RuleQuestion
from noughts.plugins.registry import name_of
from noughts.runners import faults
from noughts.search.call_log import CallLog, CallLogger
from noughts.search.proxy import Listener, RecordingProxy
from noughts.system.timeouts import Interrupted

Questions = Callable[[State], Iterator[RuleQuestion]]


@dataclass
class Breach:
    """The simplest call in which a rule function disagrees with the game."""

    rule: str  # the function's name
    kind: str  # the name that CS50 gives to this rule
    moves: list[str]
    fault: str  # what it did, as "returns 0"
    right: str  # what it should return
    changes_board: bool
    log: CallLog


def breaches(questions: Questions, opening: State) -> list[Breach]:
    found: dict[str, Breach] = {}
    for state, moves in _every_position(opening):
        for number, question in enumerate(questions(state)):
            kind, before = question.rule, repr(question.arguments[0])
            if kind not in found and (fault := _fault(question, before)):
                log = _logged([*questions(state)][number], state)
                facts = fault, repr(question.right), repr(question.arguments[0]) != before, log
                found[kind] = Breach(name_of(question.function), kind, moves, *facts)
    return list(found.values())


def _every_position(opening: State) -> Iterator[tuple[State, list[str]]]:
    positions, seen = [(opening, list[str]())], {opening}
    for state, moves in positions:
        yield state, moves
        for move in state.legal_moves:
            if (after := state.play(move)) not in seen:
                seen.add(after)
                positions.append((after, [*moves, state.notation(move)]))


def _fault(question: RuleQuestion, before: str) -> str:
    try:
        answer = question.function(*question.arguments)
    except Exception as error:
        return faults.from_error(error).message.rstrip(".")
    if repr(question.arguments[0]) != before:
        return "changes the board that it is given"
    with suppress(TypeError, ValueError):
        if (plain := question.plain(answer)) == question.right:
            return ""
        answer = plain if isinstance(plain, list) else answer
    return f"returns {quoted(answer)}"


def _logged(question: RuleQuestion, state: State) -> CallLog:
    logger = CallLogger(most=200)
    with suppress(Exception, Interrupted), logger.following(RecordingProxy(state, Listener())):
        question.function(*question.arguments)
    return logger.log()
