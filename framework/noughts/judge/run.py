"""The one path by which `check`, `verify` and `grade` get a verdict."""

import ast
from dataclasses import replace
from typing import Any

from noughts.core.progress import Progress
from noughts.judge import course_code
from noughts.judge.check import Check
from noughts.judge.deepening import Deepening
from noughts.judge.exercise import Exercise
from noughts.judge.mcts import MonteCarlo
from noughts.judge.report import UNLOADED, Report
from noughts.judge.session import Session, Terms
from noughts.judge.trees.algorithms import Search
from noughts.loading import check_cells, notebooks
from noughts.loading.loaders import NoWayToCall
from noughts.loading.programs import Program
from noughts.runners.bundle import BotBundle, Source
from noughts.runners.faults import Fault
from noughts.runners.runner import ATTEMPTS

NEEDS_PYTHON = "This check has to look inside the program as it runs, so it needs Python."


def judge(
    check: Check,
    bundle: BotBundle,
    terms: Terms,
    on_progress: Progress | None = None,
    shared: dict[object, Any] | None = None,
) -> Report:
    """Run a check on a function, and return its report."""
    if bundle.is_outside and check.needs_python:
        return Report(bundle.name, UNLOADED, held=NEEDS_PYTHON)
    source, bundle = bundle.source, replace(bundle, is_bot=check.judges_a_bot)
    must_be_own = (terms.is_graded or not check.judges_a_program) and not isinstance(
        check, Exercise
    )
    is_search = isinstance(check, Search | MonteCarlo | Deepening)
    if must_be_own and (finding := course_code.example_in(bundle, is_search)):
        return Report(bundle.name, "by its source", [finding], legal=False)
    if source and source.function and not bundle.cells and _checks_itself(source):
        bundle = replace(bundle, cells=notebooks.cells_of_script(source.file, source.content))
    report = _in_a_session(check, bundle, terms, on_progress, shared)
    is_one_function = source and (source.function or not check.judges_a_program)
    if not report.is_loaded and source and is_one_function and not bundle.cells:
        # An error elsewhere in a script need not cost this function, so run it as a notebook.
        bundle = replace(bundle, cells=notebooks.cells_of_script(source.file, source.content))
        if (other := _in_a_session(check, bundle, terms, on_progress, None)).is_loaded:
            return other
    return report


def _checks_itself(source: Source) -> bool:
    """Whether a script has a notebook's check cells, other than under `if __name__ == ...`."""
    statements = Program(source.file, source.content).statements
    return any(not isinstance(one, ast.If) for one in check_cells.checked_by(statements))


def _in_a_session(
    check: Check,
    bundle: BotBundle,
    terms: Terms,
    on_progress: Progress | None,
    shared: dict[object, Any] | None,
) -> Report:
    for _ in range(ATTEMPTS):
        with Session(bundle, terms, on_progress, shared) as session:
            try:
                report = _report(check, session)
            except NoWayToCall as error:
                return Report(bundle.name, UNLOADED, held=str(error))
            if report.is_loaded and check.judges_a_bot:
                report.entry, report.assumed, _ = session.adaptation
            report.skips = report.skips or session.skipped()
        if not session.was_killed:
            break
    return report


def _report(check: Check, session: Session) -> Report:
    is_loaded = False
    try:
        check.load(session)
        is_loaded = True
        return check.run(session)
    except Fault as fault:
        fault.raise_if_refusal()
        session.was_killed |= fault.killed
        is_loaded = is_loaded and not fault.loading
        scope = "until it went wrong" if is_loaded else UNLOADED
        return replace(session.report(scope, session.finding_of(fault)), is_loaded=is_loaded)
