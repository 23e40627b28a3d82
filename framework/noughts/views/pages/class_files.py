"""What is written for the class as a whole: a page, the similar pairs and a zip of feedback."""

import io
import zipfile
from collections.abc import Sequence
from pathlib import Path

from noughts.core import csv_files
from noughts.core.paths import is_file, write_atomically
from noughts.grading import summary
from noughts.grading.rubric import Rubric
from noughts.grading.run import Student
from noughts.grading.similarity import Pair
from noughts.views.pages import rendering


def publish(folder: Path, rubric: Rubric, students: Sequence[Student], pairs: list[Pair]) -> None:
    csv_files.write(folder / "similar.csv", Pair._fields, pairs)
    parts = [summary.of_part(name, points, students) for name, points in rubric.columns.items()]
    total = summary.of_part("total", sum(rubric.columns.values()), students)
    page = rendering.render("class.html", students=students, total=total, parts=parts, pairs=pairs)
    rendering.write(folder / "class.html", page)
    write_atomically(folder / "feedback.zip", _feedback_zip(folder, students))


def _feedback_zip(folder: Path, students: Sequence[Student]) -> bytes:
    """A platform knows whose each page is by the prefix that it gave their own files."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for record in filter(None, (student.record for student in students)):
            name = f"{record.prefix}feedback.html"
            if not record.prefix or name in archive.NameToInfo:
                name = f"{record.folder}/feedback.html"
            if is_file(page := folder / record.folder / "feedback.html"):
                archive.writestr(name, page.read_bytes())
    return packed.getvalue()
