"""Finds the first wrong call of a function whose right results are declared, as an exercise's are.

The first call to return a wrong result is the culprit, since all of its own calls ended before it.
"""

import inspect
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from numbers import Real
from types import FrameType
from typing import Any

from noughts.core.state import State
from noughts.core.wording import listed
from noughts.explain.culprit import Culprit, Step
from noughts.explain.source import FunctionSource
from noughts.search.arguments import plain
from noughts.search.functions import Function, function_in
from noughts.search.values import written_call
from noughts.system.timeouts import Interrupted

# It takes a call's result and then its arguments, the state first. It says what is wrong, or "".
Contract = Callable[..., str]
QUESTIONS: dict[Step, str] = {
    "leaf": "The game is over here. What does this line make of its result?",
    "moves": "It returns without calling itself on any move. Where does this value come from?",
    "backup": "Each of its own calls was right for the arguments that it got. Were those the right "
    "arguments? How does it combine the results?",
}


@dataclass
class _Call:
    arguments: list[Any]
    results: list[tuple[State, Any]] = field(default_factory=list)  # of the calls that it made


def first_wrong_call(
    function: Callable[..., Any], trial: Callable[[], object], contract: Contract, early: str = ""
) -> Culprit | None:
    """Run a trial of `function` again, and return the first of its calls that breaks the contract.

    `early` is a further question, for a call that returns a wrong result without any search.
    """
    code = getattr(inspect.unwrap(function), "__code__", None)
    count = len(inspect.signature(contract).parameters) - 1
    stack, found, previous = list[_Call](), list[Culprit](), sys.gettrace()

    def on_call(frame: FrameType, *_: object) -> Any:
        if frame.f_code is not code:
            return None
        names = frame.f_code.co_varnames[: frame.f_code.co_argcount]
        stack.append(_Call([frame.f_locals[name] for name in names]))
        frame.f_trace_lines = False
        return on_return

    def on_return(frame: FrameType, event: str, result: Any) -> Any:
        if event == "return":
            first, call = stack[0], stack.pop()
            # The contract says nothing of a call that sets parameters of the learner's own.
            is_covered = call.arguments[count:] == first.arguments[count:]
            if is_covered and (fault := _fault(contract, result, call.arguments[:count])):
                found.append(_culprit(function_in(frame), frame.f_lineno, call, fault, early))
                raise Interrupted
            if stack and call.arguments:
                stack[-1].results.append((call.arguments[0], result))
        return on_return

    sys.settrace(on_call)
    try:
        with suppress(Interrupted):
            trial()
    finally:
        sys.settrace(previous)
    return next(iter(found), None)


def _fault(contract: Contract, result: object, arguments: list[Any]) -> str:
    with suppress(TypeError, AttributeError, LookupError):  # it was given something else entirely
        return contract(result, *arguments) if isinstance(result, Real) else ""
    return ""


def _culprit(function: Function, line: int, call: _Call, fault: str, early: str) -> Culprit:
    state: State = call.arguments[0]
    step: Step = "backup" if call.results else "leaf" if state.is_over else "moves"
    arguments = dict(zip(function.parameters, map(plain, call.arguments), strict=False))
    facts = [("The call", written_call(function.name, arguments, state))]
    moves = [(state.play(move), state.notation(move)) for move in state.legal_moves]
    results = [
        f"{m} → {result}" for child, result in call.results for after, m in moves if after == child
    ]
    if results:
        facts.append(("Its calls returned", listed(results, ",  ", 12)))
    question = f"{QUESTIONS[step]} {early if step == 'moves' else ''}".strip()
    source = FunctionSource(function).excerpt(line)
    return Culprit(
        function.name, function.file, line, [], step, fault, question, state, source, facts
    )
