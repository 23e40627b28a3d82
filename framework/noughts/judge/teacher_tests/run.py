"""One run of a teacher's test. This code runs in the student's own process."""

import traceback
from pathlib import Path
from types import FrameType, TracebackType
from typing import Literal, NamedTuple

from noughts.core.wording import cause, clipped, quoted
from noughts.judge.teacher_tests import rules as assertion_rules
from noughts.judge.teacher_tests.boundary import Boundary
from noughts.judge.teacher_tests.rules import Test
from noughts.loading import files, notebooks, scripts
from noughts.loading.bots import BotConfig
from noughts.loading.environment import Environment
from noughts.loading.errors import FailedToLoad
from noughts.system.timeouts import Timeout

LONGEST = 2000  # characters of a test's message


class Job(NamedTuple):
    file: Path
    name: str
    folder: Path | None  # where the test works, unless it shares the student's folder
    timesheet: Path
    probe: str | None = None  # code to run in the test's module, in place of the test


class Outcome(NamedTuple):
    """The message follows the test's name. Only that of a failure is for the student.

    A test is "broken" if the same might happen whoever the student is.
    """

    kind: Literal["passed", "failed", "unsettled", "broken"]
    message: str = ""
    probe: str | None = None  # code that would repeat the error of a broken test
    borrows: bool = False  # the student's code called a built-in bot or the solver


def run(config: BotConfig, job: Job) -> Outcome:
    """Give the student's function to the test. An error in the student's code is raised."""
    student = config.environment or Environment(Path.cwd() / "bot.py", "bot", Path.cwd(), [])
    try:
        test, environment = _load(job)
    except FailedToLoad as error:
        frames = traceback.extract_tb((error.__cause__ or error).__traceback__)
        lines = [f" (line {one.lineno})" for one in frames if one.filename == str(job.file)]
        why = cause(error.__cause__ or error)
        return Outcome("broken", f"failed to load: {why}{''.join(lines[-1:])}")
    helpers = [vars(module).get("__file__") for module in environment.helpers.values()]
    if flaw := assertion_rules.flaw_of(test, [job.file, *map(Path, filter(None, helpers))]):
        return Outcome("broken", flaw)
    if (probe := job.probe) is not None:
        test = lambda _: exec(probe, vars(environment.module))  # noqa: E731
    with job.timesheet.open("wb", buffering=0) as record:
        boundary = Boundary(environment, student, record)
        try:
            result = boundary.call(test, config.source)
        except BaseException as error:
            return _outcome_of_error(error, boundary)
    return _outcome_of_result(test, result)._replace(borrows=boundary.borrows)


def _load(job: Job) -> tuple[Test, Environment]:
    """Run the test's file, out of reach of the student's modules."""
    folder, content = job.folder or Path.cwd(), job.file.read_bytes()
    with Environment.suspended():
        if notebooks.cells_of(job.file.name, content) is not None:
            return files.load_bot(job.file, job.name)[1:]
        environment, _ = scripts.run(job.file, content, folder=folder)
    return getattr(environment.module, job.name, None), environment  # type: ignore[return-value]


def _outcome_of_result(test: Test, result: object) -> Outcome:
    verdict = assertion_rules.verdict_of(test, result)
    if verdict is None:
        advice = "A test must either assert and return nothing, or always return True or False."
        return Outcome("unsettled", f"returned {quoted(result)}. {advice}")
    return Outcome("passed") if verdict else Outcome("failed", "returns False.")


def _outcome_of_error(error: BaseException, boundary: Boundary) -> Outcome:
    """The error belongs to the side whose code was the last to run, apart from libraries."""
    places = [one for one in traceback.walk_tb(error.__traceback__) if boundary.owner(one[0])]
    students = [one for one in places if boundary.owner(one[0]) is boundary.student]
    is_students = students and (students[-1] == places[-1] or isinstance(error, RecursionError))
    if is_students:
        boundary.blame_student()
    if is_students or isinstance(error, KeyboardInterrupt | Timeout):
        raise error.with_traceback(_traceback_of(students)) from None
    if assertion_rules.is_a_failure(error):
        message = clipped(str(error).strip(), LONGEST)
        return Outcome("failed", f"fails: {message}" if message else "fails.")
    message = f"raised {clipped(cause(error), 300)}"
    if not places:
        return Outcome("unsettled", message)
    frame, line = places[-1]
    message += f" ({Path(frame.f_code.co_filename).name}, line {line})"
    # A function that the student's code calls back runs among the student's modules.
    if isinstance(error, NameError) or (isinstance(error, ImportError) and not students):
        return Outcome("broken", message, assertion_rules.probe_for(error, frame, line))
    return Outcome("unsettled", message)


def _traceback_of(places: list[tuple[FrameType, int]]) -> TracebackType | None:
    result = None
    for frame, line in reversed(places):
        result = TracebackType(result, frame, frame.f_lasti, line)
    return result
