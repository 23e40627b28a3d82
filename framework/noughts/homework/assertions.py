"""Parts that another function judges: one of the course's exercises, or a teacher's own test."""

import inspect
import traceback
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

from noughts.checking.exercises.verify import verify
from noughts.checking.report import Finding, Report
from noughts.core.wording import clipped
from noughts.homework.session import PartSession
from noughts.loading import files
from noughts.loading.bots import BotConfig
from noughts.runners.faults import Fault

EXERCISE_SECONDS = 600  # `verify` has a limit of its own for each call
TEST_SECONDS = 20


def of_exercise(session: PartSession, name: str) -> Report:
    scope = f"tried as the answer to the exercise {name}"
    return _report(session, scope, EXERCISE_SECONDS, _exercise_failure, name)


def of_test(session: PartSession, file: Path, name: str, seconds: float | None) -> Report:
    scope = f"given to the test {name}"
    return _report(session, scope, seconds or TEST_SECONDS, _test_failure, file, name)


def _report(
    session: PartSession, scope: str, limit: float, failure: Callable[..., str], *arguments: object
) -> Report:
    try:
        message, _, boards = session.call(limit, failure, *arguments).partition("\n\n")
    except Fault as fault:
        if fault.kind == "time":
            fault.message = f"was stopped after {limit:g} s."
        return session.report(scope, session.finding_of(fault))
    return session.report(scope, *([Finding(message, traceback=boards)] if message else []))


# The functions below run in the student's own process.


def _exercise_failure(config: BotConfig, name: str) -> str:
    verdict = verify(name, config.source)
    return "" if verdict else verdict.message


def _test_failure(config: BotConfig, file: Path, name: str) -> str:
    _, test, environment = files.load_bot(file, name)
    try:
        with environment.active():
            outcome = test(_in_its_own_environment(config))
    except AssertionError as error:
        last = traceback.extract_tb(error.__traceback__)[-1]
        return clipped(f"The test {name} fails: {str(error).strip() or last.line}", 2000)
    return f"The test {name} returns False." if outcome is False else ""


def _in_its_own_environment(config: BotConfig) -> Callable[..., Any]:
    """So that it finds its own helpers and data, and not the teacher's."""

    @wraps(config.source)
    def function(*arguments: object, **named: object) -> Any:
        with config.active():
            return config.source(*arguments, **named)

    return function if inspect.isfunction(config.source) else config.source
