"""What grading writes: `grades.csv`, and a folder for each student."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup

from noughts.core.errors import NoughtsError
from noughts.grading import sheets
from noughts.grading.grades import TITLES, Grade
from noughts.grading.report import Finding
from noughts.grading.submissions import Entry
from noughts.tracing.comparison import side_by_side
from noughts.views.pages import rendering
from noughts.views.pictures import findings, svg, trees


def folder_names(entries: Sequence[Entry]) -> dict[str, str]:
    """For each entry a name that any system takes, and that differs from the others in any case."""
    found: dict[str, str] = {}
    for entry in entries:
        base = name = re.sub(r"[^\w-]+", "_", entry.name).strip("_-")[:60] or "entry"
        reserved = re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", base, re.IGNORECASE)
        number = 1
        while name.casefold() in map(str.casefold, found.values()) or (reserved and number == 1):
            name = f"{base}_{(number := number + 1)}"
        found[entry.name] = name
    return found


def publish_one(grade: Grade, folder: Path) -> None:
    found = grade.report.findings if grade.report else []
    shown = [(finding, _pictures(finding)) for finding in found]
    page = rendering.render("feedback.html", grade=grade, titles=TITLES, findings=shown)
    rendering.write(folder / "feedback.html", page)
    write_results(grade, folder)


def write_results(grade: Grade, folder: Path) -> None:
    rendering.write(folder / "results.json", json.dumps(grade.for_gradescope(), indent=2))


def earlier_rows(folder: Path, parts: list[str]) -> list[dict[str, str]]:
    """The grades that the folder holds already, so that grading one late student loses none."""
    rows = sheets.read(folder / "grades.csv")
    if rows and [column for column in rows[0] if column in TITLES] != parts:
        raise NoughtsError(f"{folder} holds grades by a different rubric. Choose another folder.")
    return rows


def publish_all(grades: Sequence[Grade], earlier: list[dict[str, str]], folder: Path) -> None:
    new = [grade.as_row() for grade in grades]
    rows = {row.get("id") or row.get("name"): row for row in (*earlier, *new)}.values()
    columns = list(dict.fromkeys(column for row in (new[0], *earlier[:1]) for column in row))
    in_order = sorted(rows, key=lambda row: str(row.get("name")).casefold())
    sheets.write(
        folder / "grades.csv", columns, ([row.get(c, "") for c in columns] for row in in_order)
    )
    if len(grades) == 1:  # as Gradescope runs it, and where it looks
        write_results(grades[0], folder)


def _pictures(finding: Finding) -> dict[str, Markup]:
    sketches = {}
    if finding.state is not None:
        sketches["proof"] = (
            findings.strip(finding),
            "The position, the move played and what follows",
        )
    if finding.trees:
        sketches["trees"] = trees.of_comparison(side_by_side(*finding.trees)), "The two searches"
    return {name: Markup(svg.markup(*drawn, zoom=1.2)) for name, drawn in sketches.items()}
