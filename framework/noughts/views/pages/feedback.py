"""Each student's folder of feedback."""

import json
import re
from pathlib import Path
from typing import Any

from markupsafe import Markup

from noughts.core.errors import NoughtsError
from noughts.core.paths import is_file
from noughts.grading import corrections
from noughts.grading.grades import Grade
from noughts.grading.students import Student
from noughts.judge.report import Finding
from noughts.views.pages import culprits, rendering
from noughts.views.pictures import findings, svg, trees
from noughts.views.pictures.sketch import Sketch

# What `marks.html` writes, in the pages of every release.
_MARKS = re.compile(r'<h1>.*?</h1>(?P<introduction>.*?)<div class="nx-table".*?</div>', re.S)
_POINTS_IN_A_HEADING = re.compile(r": [\d.]+ of [\d.]+(?=</h2>)")  # in older pages


def publish(grade: Grade, folder: Path) -> None:
    values = {"grade": grade, "name": grade.entry.name, "results": grade.for_gradescope()}
    page = rendering.render("feedback.html", pictures_of=_pictures, **values)
    rendering.write(folder / "feedback.html", page)
    write_results(grade, folder)


def write_results(grade: Grade, folder: Path) -> None:
    rendering.write(folder / "results.json", json.dumps(grade.for_gradescope(), indent=2))


def correct(student: Student, parts: list[str], folder: Path) -> None:
    """Put the marks that grades.csv now has into the feedback. The work is not graded again."""
    page, path = folder / "feedback.html", folder / "results.json"
    if not (student.folder and is_file(page) and is_file(path)):
        return
    try:
        stored = json.loads(path.read_bytes())
        results = corrections.applied(stored, student, parts)
    except (ValueError, LookupError, TypeError):
        raise NoughtsError(f"{path} is damaged. Delete it, and grade that work again.") from None
    if results == stored:
        return

    def marks(old: re.Match[str]) -> str:
        introduction = Markup(old["introduction"])
        values = {"name": student.name, "results": results, "introduction": introduction}
        return rendering.render("marks.html", **values)

    text = _MARKS.sub(marks, page.read_text("utf-8"), count=1)
    rendering.write(page, _POINTS_IN_A_HEADING.sub("", text))
    rendering.write(path, json.dumps(results, indent=2))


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
