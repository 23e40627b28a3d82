"""Shows a check's report in a notebook, with a board to try and the two searches compared."""

from dataclasses import replace
from typing import Any

import ipywidgets

from noughts.arena.seating import PERSON, seats_for
from noughts.arena.table import Table
from noughts.core.state import State
from noughts.judge.report import Finding, Report
from noughts.loading.variants import set_up
from noughts.plugins.built_in import PERFECT
from noughts.search.tree_games import TreeGame
from noughts.views.pages import culprits
from noughts.views.pictures import findings
from noughts.views.pictures.sketch import Sketch
from noughts.views.widgets.board import BoardWidget, notebook_controller
from noughts.views.widgets.comparison import ComparisonView
from noughts.views.widgets.parts import Canvas, Panel, Sentence, column, row


class ReportView(Panel):
    def __init__(self, report: Report) -> None:
        self._report = report
        parts = [Sentence("nx-passed" if report.passed else "nx-failed", report.headline)]
        parts += [Sentence("nx-code", report.why_no_verdict)] if report.why_no_verdict else []
        parts += [Sentence("nx-words", report.assumed)] if report.assumed else []
        parts += [Sentence("nx-code", report.checklist)] if report.criteria else []
        for finding in report.findings:
            parts += _parts_of(finding)
        if report.effort:
            parts.append(Sentence("nx-words", str(report.effort)))
        if report.skipped:
            parts.append(Sentence("nx-code", report.skipped_list))
        super().__init__(*parts)

    def _sketch(self) -> Sketch:
        return findings.of_report(self._report)


def _parts_of(finding: Finding) -> list[Any]:
    parts = [Sentence("nx-words", finding.lead)]
    if finding.state is not None:
        parts.append(proof := Canvas("The position, the move played and what follows"))
        proof.draw(findings.strip(finding))
    parts += [Sentence("nx-code", finding.details)] if finding.details else []
    parts += [Sentence("nx-words", note) for note in finding.notes]
    if finding.shown_culprit:
        parts.append(ipywidgets.HTML(culprits.markup(finding.shown_culprit)))
    if finding.state is None or finding.advice or not (finding.right or finding.wrong_call):
        return parts
    beside = []
    if comparison := finding.comparison:
        beside.append(column(ComparisonView(comparison)).add_class("nx-wide"))
    if not isinstance(finding.state, TreeGame):
        title = Sentence("nx-title", "Try it yourself.")
        beside.append(column(title, _board_at(finding.state)).add_class("nx-narrow"))
    return [*parts, row(*beside)] if beside else parts


def _board_at(state: State) -> BoardWidget:
    """Return a board on which the learner takes their bot's place against perfect play."""
    controller, start = notebook_controller(), replace(set_up(state), opening=state)
    controller.seat(Table(start, seats_for(PERSON, PERFECT), opener=state.player - 1))
    return BoardWidget(controller)
