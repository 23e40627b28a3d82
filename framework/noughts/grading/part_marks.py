"""The mark for one part of some homework."""

from pathlib import PurePath

from noughts.checking.report import Report
from noughts.core.errors import SetupError
from noughts.core.progress import Progress
from noughts.core.wording import for_any_shell
from noughts.grading.grades import Grade, Mark
from noughts.grading.parts import Part
from noughts.homework.session import PartSession
from noughts.runners.bundle import BotBundle
from noughts.runners.faults import BotRefused, Fault
from noughts.runners.runner import MEMORY


def try_out(part: Part, memory: int) -> None:
    """Load the teacher's test, before anybody's mark rests on it."""
    if test := part.expectation.test:
        bundle = BotBundle(test[1], f"{test[0]}::{test[1]}", is_bot=False)
        with PartSession(bundle, part.expectation.setup.opening, 0, memory) as session:
            try:
                session.load()
            except Fault as fault:
                raise SetupError(fault.in_full(f"The rubric's test, {test[1]},")) from None


def add(grade: Grade, part: Part, memory: int, on_progress: Progress) -> None:
    """Give a grade its mark for this part, and a note if the teacher should look."""
    entry, points, report = grade.entry.functions[part.function], part.settings["points"], None
    problem = entry.problem
    try:
        report = entry.bundle and part.expectation.check(entry.bundle, memory, on_progress)
    except BotRefused as refusal:
        problem = str(refusal)
    grade.notes += filter(None, [problem, entry.doubt.replace("the bot", part.function, 1)])
    if not report:
        grade.marks.append(Mark(part.name, 0, points, problem, part.name, part.function))
        return
    words = part.command(PurePath(entry.chosen).name)
    words += ["--memory", f"{memory}"] if words and memory != MEMORY else []
    share = report.share if part.settings["partial"] else report.passed
    remark = _remark(part, report, share)
    grade.marks.append(
        Mark(
            part.name, share, points, remark, part.name, part.function, report, for_any_shell(words)
        )
    )
    if _needs_a_look(report):
        grade.notes.append(f"{part.name}: {remark.splitlines()[0]}")


def _remark(part: Part, report: Report, share: float) -> str:
    if report.passed:
        return f"{part.function} passed, {report.scope}."
    finding = report.findings[0]
    unmet = [criterion.text for criterion in report.criteria if not criterion.passed]
    others = f", and {len(unmet) - 1} more" if len(unmet) > 1 else ""
    remark = f"Not met: “{unmet[0]}”{others}." if unmet and finding.state else finding.message
    if not share:
        return remark
    if report.criteria:
        met = len(report.criteria) - len(unmet)
        weights = {criterion.weight for criterion in report.criteria}
        heavy = ", the last of which counts for half" if len(weights) > 1 else ""
        how = f"it meets {met} of {len(report.criteria)} criteria{heavy}"
    else:
        how = "that is how far it has come towards what is asked"
    return f"{remark} It earns {share:.0%} of the points, since {how}."


def _needs_a_look(report: Report) -> bool:
    """It was not judged on its merits."""
    failures = [finding for finding in report.findings if not finding.advice]
    is_judged = report.criteria or report.accuracy or report.is_measured
    return bool(failures) and not is_judged
