"""The check `test`: a student's function is given to a teacher's own test."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from noughts.core.errors import NoughtsError, SetupError
from noughts.core.wording import suggestion
from noughts.judge.check import Check
from noughts.judge.own_work import borrowed_by
from noughts.judge.report import Finding, Report
from noughts.judge.session import Session, Terms
from noughts.judge.teacher_tests import run as assertion_run
from noughts.judge.teacher_tests.boundary import Timesheet
from noughts.judge.teacher_tests.run import Job, Outcome
from noughts.loading import files, outline, programs
from noughts.loading.notebook_loading import copy_or_link
from noughts.loading.programs import Program
from noughts.runners.bundle import BotBundle
from noughts.runners.faults import Fault
from noughts.system import resources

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


@dataclass(frozen=True)
class TeacherTest(Check):
    """A function that passes a test of the teacher's own."""

    test: Annotated[str, "path"] = ""
    own_work: bool = True  # the function may not hand its work to a built-in bot

    judges_a_bot = gives_partial_credit = False

    @property
    def _located(self) -> tuple[Path, str]:
        path, name, _ = files.locate(self.test) or (None, None, None)
        if not (path and name):
            raise NoughtsError('A test is a file and a function in it, as "checks.py::my_test".')
        return path.resolve(), name

    def require_suitable(self, terms: Terms) -> None:
        path, name = self._located
        if not (program := Program(path.name, path.read_bytes())).is_valid:
            raise NoughtsError(f"{path.name} is not valid Python.")
        if name not in (defined := outline.definitions(program.statements)):
            raise NoughtsError(f"{path.name} has no function {name!r}. {suggestion(name, defined)}")

    def try_out(self, terms: Terms) -> None:
        _try_out(*self._located, terms)

    def run(self, session: Session) -> Report:
        return _report(session, *self._located, self.own_work)


def _try_out(file: Path, name: str, terms: Terms) -> None:
    """Load a teacher's test, and raise `SetupError` if it could judge nobody."""
    outcome = _without_a_student(file, name, terms, probe="")
    if outcome.kind != "passed":
        raise _refusal(file, name, outcome)


def _report(session: Session, file: Path, name: str, own_work: bool) -> Report:
    """Give a student's function to a teacher's test. The report never holds the test's source.

    An error in the test's own code holds the part. If it is an error in loading, a NameError or
    an ImportError, and it happens again without this student, it raises `SetupError`.
    """
    scope = f"given to the test {name}"
    try:
        outcome = _within(session.terms.seconds or TEST_SECONDS, session, file, name)
    except Fault as fault:
        return session.report(scope, session.finding_of(fault))
    if outcome.kind == "passed":
        return session.report(scope, *[borrowed_by(session.name)] * (own_work and outcome.borrows))
    if outcome.kind == "failed":
        return session.report(scope, Finding.of_text(f"The test {name} {outcome.message}"))
    if outcome.kind == "broken":
        _try_out(file, name, session.terms)
        if _without_a_student(file, name, session.terms, outcome.probe).kind == "broken":
            raise _refusal(file, name, outcome)
    return replace(session.report(scope, Finding(HELD)), held=f"The test {name} {outcome.message}")


def _within(limit: float, session: Session, file: Path, name: str) -> Outcome:
    """Run a test, and raise `Fault` if the student's code is at fault."""
    try:
        return _run(limit, session, file, name)
    except _LateWhileTraced:
        session.runner().reset()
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
    limit: float, session: Session, file: Path, name: str, probe: str | None = None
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


def _without_a_student(file: Path, name: str, terms: Terms, probe: str | None) -> Outcome:
    with Session(_NOBODY, terms) as session:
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
