"""Each student's folder of feedback."""

import json
from pathlib import Path
from typing import Any

from markupsafe import Markup

from noughts.checking.report import Finding
from noughts.grading.grades import Grade
from noughts.views.pages import culprits, rendering
from noughts.views.pictures import findings, svg, trees
from noughts.views.pictures.sketch import Sketch


def publish(grade: Grade, folder: Path) -> None:
    page = rendering.render("feedback.html", grade=grade, pictures_of=_pictures)
    rendering.write(folder / "feedback.html", page)
    rendering.write(folder / "results.json", json.dumps(grade.for_gradescope(), indent=2))


def _pictures(finding: Finding) -> dict[str, Any]:
    def drawn(sketch: Sketch, name: str) -> Markup:
        return Markup(svg.markup(sketch, name))

    pictures: dict[str, Any] = {"proof": None, "trees": []}
    if finding.state is not None:
        name = "The position, the move played and what follows"
        pictures["proof"] = drawn(findings.strip(finding), name)
    pictures["culprit"] = culprits.markup(finding.shown_culprit) if finding.shown_culprit else ""
    if comparison := finding.comparison:
        pictures["explanation"] = comparison.explanation
        pictures["trees"] = [
            drawn(trees.framed(tree, folding.item(), style), f"The search of {tree.bot}")
            for tree, folding, style in trees.compared(comparison)
        ]
    return pictures
