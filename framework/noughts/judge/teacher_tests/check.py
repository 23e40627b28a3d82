"""Parts that another function judges: one of the course's exercises, or a teacher's own test."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from noughts.api.verify import verify
from noughts.core.errors import SetupError
from noughts.core.state import State
from noughts.judge.report import Finding, Report
from noughts.judge.session import PartSession
from noughts.judge.teacher_tests import run as assertion_run
from noughts.judge.teacher_tests.boundary import Timesheet
from noughts.judge.teacher_tests.run import Job, Outcome
from noughts.loading import programs
from noughts.loading.bots import BotConfig
from noughts.loading.notebook_loading import copy_or_link
from noughts.loading.programs import Program
from noughts.runners.bundle import BotBundle
from noughts.runners.faults import Fault
from noughts.system import resources

EXERCISE_SECONDS = 600  # `verify` has a limit of its own for each call
TEST_SECONDS = 20
TRACING_SLOWDOWN = 10  # `Boundary` slows a method that does little but recurse about 8 times
HELD = "The test gave no verdict, so the teacher will mark this part."

# Stands for a student, and ends a test at the first call.
_NOBODY = BotBundle(
    "nobody",
    "nobody.py::nobody",
    files={"nobody.py": b"def nobody(*arguments, **named): raise SystemExit"},
    is_bot=False,
)


def of_exercise(session: PartSession, name: str) -> Report:
    scope = f"tried as the answer to the exercise {name}"
    try:
        failure = session.call(EXERCISE_SECONDS, _exercise_failure, name)
    except Fault as fault:
        return session.report(scope, session.finding_of(_reworded(fault, EXERCISE_SECONDS)))
    return session.report(scope, *([_finding(failure)] if failure else []))


def _exercise_failure(config: BotConfig, name: str) -> str:
    """Return why an answer is wrong, or "". This runs in the student's own process."""
    verdict = verify(name, config.source)
    return "" if verdict else verdict.message


def try_out(file: Path, name: str, opening: State, memory: int) -> None:
    """Load a teacher's test, and raise `SetupError` if it could judge nobody."""
    outcome = _without_a_student(file, name, opening, memory, probe="")
    if outcome.kind != "passed":
        raise _refusal(file, name, outcome)


def of_test(session: PartSession, file: Path, name: str, seconds: float | None) -> Report:
    """Give a student's function to a teacher's test. The report never holds the test's source.

    An error in the test's own code holds the part. If it is an error in loading, a NameError or
    an ImportError, and it happens again without this student, it raises `SetupError`.
    """
    scope = f"given to the test {name}"
    try:
        outcome = _within(seconds or TEST_SECONDS, session, file, name)
    except Fault as fault:
        return session.report(scope, session.finding_of(fault))
    if outcome.kind == "passed":
        return session.report(scope)
    if outcome.kind == "failed":
        return session.report(scope, _finding(f"The test {name} {outcome.message}"))
    if outcome.kind == "broken":
        opening, memory = session.pool.opening, session.memory
        try_out(file, name, opening, memory)
        if _without_a_student(file, name, opening, memory, outcome.probe).kind == "broken":
            raise _refusal(file, name, outcome)
    return replace(session.report(scope, Finding(HELD)), held=f"The test {name} {outcome.message}")


def _within(limit: float, session: PartSession, file: Path, name: str) -> Outcome:
    """Run a test, and raise `Fault` if the student's code is at fault."""
    try:
        return _run(limit, session, file, name)
    except _LateWhileTraced:
        session.runner.reset()
    try:
        outcome = _run(TRACING_SLOWDOWN * limit, session, file, name)
    except Fault as fault:
        raise _reworded(fault, limit) from None
    if outcome.kind != "passed":
        return outcome
    why = "noughts slows down methods and generators, so the code may be fast enough."
    return Outcome("unsettled", f"passes, but took over {limit:g} s. {why}")


class _LateWhileTraced(Fault):
    """The student's code ran out of time, and tracing may be the cause."""


def _run(
    limit: float, session: PartSession, file: Path, name: str, probe: str | None = None
) -> Outcome:
    with _job(file, name, probe) as job:
        try:
            return Outcome(*session.call(limit, assertion_run.run, job))
        except Fault as caught:
            fault, sheet = _reworded(caught, limit), Timesheet.read(job.timesheet)
    is_late = fault.kind == "time"
    if is_late and sheet.test >= sheet.student:
        return Outcome("unsettled", f"was stopped after {limit:g} s, mostly spent in its own code.")
    if not (is_late or sheet.in_student or fault.loading):
        return Outcome("unsettled", fault.message)
    # A crash lists the test's frames too, and the test may have printed its answers.
    fault = replace(fault, frames=fault.frames if is_late or not fault.fatal else [], output="")
    raise _LateWhileTraced(**vars(fault)) if is_late and sheet.was_traced else fault


def _without_a_student(
    file: Path, name: str, opening: State, memory: int, probe: str | None
) -> Outcome:
    with PartSession(_NOBODY, opening, 0, memory) as session:
        try:
            return _run(TEST_SECONDS, session, file, name, probe)
        except Fault as fault:
            return Outcome("unsettled", fault.message)


@contextmanager
def _job(file: Path, name: str, probe: str | None) -> Iterator[Job]:
    with resources.required("make a folder for a test"):
        scratch = tempfile.TemporaryDirectory(prefix="noughts-", ignore_cleanup_errors=True)
        folder = _working_folder(file, Path(scratch.name, "test"))
    with scratch:
        yield Job(file.resolve(), name, folder, Path(scratch.name, "timesheet"), probe)


def _working_folder(file: Path, copy: Path) -> Path | None:
    """Return a copy of the test's folder, or None if the test has no data there."""
    program = Program(file.name, file.read_bytes())
    if program.looks_upward:
        return file.parent
    used = programs.used_beside(file, program)
    if all(one.suffix == ".py" for one in used):
        return None
    copy.mkdir()
    for one in file.parent.iterdir():
        if one in used:
            copy_or_link(one, copy / one.name)
        else:
            with suppress(OSError):  # Windows may not allow links
                (copy / one.name).symlink_to(one)
    return copy


def _refusal(file: Path, name: str, outcome: Outcome) -> SetupError:
    return SetupError(f"The rubric's test, {file.name}::{name}, {outcome.message}")


def _reworded(fault: Fault, limit: float) -> Fault:
    if fault.kind == "time":
        return replace(fault, message=f"was stopped after {limit:g} s.")
    return fault


def _finding(text: str) -> Finding:
    message, _, boards = text.partition("\n\n")
    return Finding(message, traceback=boards)
