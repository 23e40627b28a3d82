"""Names each kind of fault, so that the faults of a class can be counted."""

import re

from noughts.core.wording import clipped
from noughts.judge import mistakes
from noughts.judge.report import Finding, Report

_STEPS = {
    "rules": "A wrong rule of the game, or an error",
    "leaf": "A position scored wrongly",
    "moves": "Moves left out",
    "call": "The wrong side or window passed down",
    "backup": "A wrong value backed up",
    "choice": "The wrong move chosen from right values",
}


def kind_of(finding: Finding | None, report: Report | None) -> str:
    if finding is None or report is None:
        return "The function is missing or blank"
    if not report.is_loaded:
        return "It cannot be loaded"
    if finding.mistake:
        return mistakes.described(finding.mistake).title
    if finding.cause:
        return finding.cause
    unmet = [criterion.text for criterion in report.criteria if not criterion.passed]
    if len(unmet) == 1:
        return f"Not met: {unmet[0]}"
    if finding.culprit:
        return _STEPS[finding.culprit.step]
    if unmet:
        return f"Not met: {unmet[0]}"
    if report.is_measured:
        return "Too low a score"
    # The same message, apart from its numbers, shows the same fault.
    return clipped(re.sub(r"-?\d[\d.,]*", "…", finding.headline), 100).removesuffix(".")
