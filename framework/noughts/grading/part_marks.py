"""The mark for one part of some homework."""

from dataclasses import replace
from pathlib import PurePath

from noughts.core.progress import Progress
from noughts.core.wording import for_any_shell
from noughts.grading.grades import Mark
from noughts.grading.parts import Part
from noughts.judge.report import Report
from noughts.judge.teacher_tests import check as assertions
from noughts.runners.bundle import BotBundle
from noughts.runners.runner import MEMORY


class PartMarker:
    def __init__(self, part: Part, memory: int, carry_on: Progress) -> None:
        self._part, self._memory, self._carry_on = part, memory, carry_on
        self.function = part.function
        self.blanks = [Mark(part.column, part.settings["points"], part.name, part.function)]
        self.matches = [part.column] if part.expectation.match else []

    def try_out(self) -> None:
        """Load the teacher's test, before anybody's mark rests on it."""
        if test := self._part.expectation.test:
            assertions.try_out(*test, self._part.expectation.setup.opening, self._memory)

    def marks(self, bundle: BotBundle) -> list[Mark]:
        part, memory = self._part, self._memory
        report = part.expectation.check(bundle, memory, self._carry_on)
        if report.held:
            return [replace(self.blanks[0], held=True, note=f"{part.name}: {report.held}")]
        words = part.command(PurePath(bundle.spec.partition("::")[0]).name)
        words += ["--memory", f"{memory}"] if words and memory != MEMORY else []
        share = report.share if part.settings["partial"] else report.passed
        remark = _remark(part, report, share)
        note = f"{part.name}: {remark.splitlines()[0]}" if _needs_a_look(report) else ""
        mark = replace(self.blanks[0], share=share, remark=remark, note=note, report=report)
        return [replace(mark, command=for_any_shell(words))]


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
