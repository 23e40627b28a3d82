"""The marks that one function of a student's earns."""

from dataclasses import replace
from pathlib import PurePath

from noughts.core.progress import Progress
from noughts.core.wording import for_any_shell
from noughts.grading.grades import Mark
from noughts.grading.parts import Part
from noughts.judge import course_code
from noughts.judge.report import Report
from noughts.judge.run import judge
from noughts.runners.bundle import BotBundle
from noughts.runners.faults import BotRefused
from noughts.runners.runner import MEMORY


class Marker:
    """Marks one part, or all the parts that judge the submission's one bot."""

    def __init__(self, parts: list[Part], memory: int, on_progress: Progress) -> None:
        self._parts = [replace(part, terms=replace(part.terms, memory=memory)) for part in parts]
        self._on_progress, self.function = on_progress, parts[0].function
        self.blanks = [_blank(part) for part in parts]
        self.matches = [part.column for part in parts if part.check.is_a_match]

    def try_out(self) -> None:
        """Raise `NoughtsError` if the teacher's own opponent or test does not work."""
        for part in self._parts:
            for check in filter(None, [part.check, part.test]):
                check.try_out(part.terms)

    def marks(self, bundle: BotBundle) -> list[Mark]:
        shared: dict[object, object] = {}
        try:
            # The last part goes first, so that `legal` can use the quiz that `perfect` has held.
            reports = [
                judge(part.check, bundle, part.terms, self._on_progress, shared)
                for part in reversed(self._parts)
            ]
        except BotRefused as refusal:
            return [replace(mark, remark=str(refusal), note=str(refusal)) for mark in self.blanks]
        marks = [_mark(part, bundle, reports.pop()) for part in self._parts]
        marks = [self._tested(*both, bundle) for both in zip(self._parts, marks, strict=True)]
        if copied := course_code.copied_in(bundle):
            why = f"{copied} is the same as a function in noughts's own bots or solutions."
            return [_held_as_a_copy(mark, why) for mark in marks]
        return marks

    def _tested(self, part: Part, mark: Mark, bundle: BotBundle) -> Mark:
        """Apply the teacher's test of a part that has a check too. Full marks need both."""
        if not (part.test and mark.share and mark.report is not None):
            return mark
        tested = judge(part.test, bundle, part.terms, self._on_progress)
        if tested.held:
            return replace(mark, held=True, note=f"{part.name}: {tested.held}")
        if tested.passed:
            return mark
        report = replace(mark.report, findings=[*mark.report.findings, *tested.findings])
        remark = f"{'' if mark.passed else mark.remark} {tested.failures[0].message}".strip()
        remark += " That halves the points." if mark.is_partial else ""
        share = mark.share / 2 if mark.is_partial else 0
        command = "" if mark.passed else mark.command
        return replace(mark, share=share, remark=remark, report=report, command=command)


def _held_as_a_copy(mark: Mark, why: str) -> Mark:
    earns = "" if mark.held else f" It would earn {mark.points:g} of {mark.out_of:g}."
    return replace(mark, held=True, remark="", note=f"{why}{earns}", report=None)


def _blank(part: Part) -> Mark:
    mark = Mark(part.column, part.settings["points"], part.title, part.function)
    is_partial = bool(part.settings.get("partial"))
    return replace(mark, is_hidden=part.is_hidden, is_manual=part.is_manual, is_partial=is_partial)


def _mark(part: Part, bundle: BotBundle, report: Report) -> Mark:
    if report.held:
        return replace(_blank(part), held=True, note=f"{part.name}: {report.held.splitlines()[0]}")
    file, _, function = bundle.spec.rstrip(":").partition("::")
    words = part.command(f"{PurePath(file).name}::{function}".removesuffix("::"))
    words += ["--memory", f"{part.terms.memory}"] if words and part.terms.memory != MEMORY else []
    share = report.share if part.settings.get("partial") else float(report.passed)
    remark, note = _remark(bundle.name, report, share), report.note
    if (
        not note
        and report.failures
        and not (report.criteria or report.accuracy or report.is_measured)
    ):
        note = f"{part.name}: {remark.splitlines()[0]}"  # it was not judged on its merits
    mark = replace(_blank(part), share=share, remark=remark, note=note, report=report)
    if report.assumed and not report.passed:  # the fault may lie in the inferred adapter
        mark = replace(
            mark, held=True, note=f"{part.name}: {report.assumed} {remark.splitlines()[0]}"
        )
    return replace(mark, command=for_any_shell(words))


def _remark(name: str, report: Report, share: float) -> str:
    if report.passed:
        return report.praise or f"{name} passed, {report.scope}."
    unmet = [criterion.text for criterion in report.criteria if not criterion.passed]
    others = f", and {len(unmet) - 1} more" if len(unmet) > 1 else ""
    finding = next(iter(report.failures), None)
    is_general = finding and not (unmet and finding.state)
    remark = finding.message if finding and is_general else f"Not met: “{unmet[0]}”{others}."
    if report.criteria or not share:
        return remark
    return f"{remark} It earns {share:.0%} of the points, for how near it comes."
