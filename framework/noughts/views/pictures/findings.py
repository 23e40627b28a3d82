"""Draws a check's report."""

from noughts.core import layout, optional, placement
from noughts.judge.report import Finding, Report
from noughts.views.pictures import culprits, trees
from noughts.views.pictures.boards import Notes, figure_for, of_move
from noughts.views.pictures.node_format import node_format
from noughts.views.pictures.sketch import Sketch, Style, beside, passage, stacked, text_width

WIDTH = 720


def strip(finding: Finding, width: float = WIDTH) -> Sketch:
    """Return boards that show the right moves, the move played, and the line that refutes it."""
    steps, boards = [], finding.boards
    if boards and not node_format(boards[0][1]).shows_position:
        return trees.of_leaves(boards[0][1])
    moves = [finding.played or "", *finding.line]
    for number, (caption, state) in enumerate(boards):
        figure = figure_for(state, 78 if len(optional.cells(state)) <= 25 else 190, fold=True)
        if number:
            notes = of_move(boards[number - 1][1], moves[number - 1], state)
        else:
            places = placement.places(state)
            right = [places[move][0] for move in finding.right if move in places]
            tints = dict.fromkeys(right, Style(fill="good", opacity=0.25))
            notes = Notes(tints, dict.fromkeys(right, "✓"), layout.kind(state) != "layers")
        step = Sketch(24 + max(figure.width, text_width(caption, 10.5)), figure.height + 44)
        figure.draw(step, 22, 20, notes)
        step.text((22, figure.height + 31), caption, 10.5, anchor="start")
        steps.append(step)
    return beside(*steps, width=width)


def of_report(report: Report) -> Sketch:
    parts = [passage(report.headline, WIDTH, 13, "good" if report.passed else "bad")]
    remarks = [*report.why_no_verdict.splitlines(), report.assumed]
    parts += [passage(text, WIDTH, 11) for text in remarks if text]
    parts += [passage(str(criterion), WIDTH, 11) for criterion in report.criteria]
    for finding in report.findings:
        parts += [passage(finding.lead, WIDTH), strip(finding)]
        parts += [passage(text, WIDTH, 11) for text in (finding.details, *finding.notes) if text]
        if finding.shown_culprit:
            parts.append(culprits.of_culprit(finding.shown_culprit, WIDTH))
        if comparison := finding.comparison:
            parts.append(trees.of_comparison(comparison))
    if report.effort:
        parts.append(passage(str(report.effort), WIDTH, 11, "muted"))
    parts += [passage(line, WIDTH, 11, "muted") for line in report.skipped_list.splitlines()]
    return stacked(*parts)
