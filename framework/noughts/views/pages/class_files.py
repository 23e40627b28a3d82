"""What is written for the class as a whole: a page, the similar pairs and a zip of feedback."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from noughts.core import csv_files
from noughts.core.paths import is_file, write_atomically
from noughts.core.wording import listed
from noughts.grading import summary
from noughts.grading.rubric import Rubric
from noughts.grading.similarity import Pair
from noughts.grading.students import Student
from noughts.submissions.upload import CANVAS
from noughts.views.pages import rendering


def publish(folder: Path, rubric: Rubric, students: Sequence[Student], pairs: list[Pair]) -> None:
    csv_files.write(folder / "similar.csv", Pair._fields, pairs)
    parts = [summary.of_part(name, points, students) for name, points in rubric.columns.items()]
    total = summary.of_part("total", sum(rubric.columns.values()), students)
    page = rendering.render("class.html", students=students, total=total, parts=parts, pairs=pairs)
    rendering.write(folder / "class.html", page)
    write_atomically(folder / "feedback.zip", _feedback_zip(folder, students))


def advice_on_feedback(students: Sequence[Student]) -> Iterator[str]:
    """Say what Canvas does with the zip of feedback."""
    if any(map(_is_on_canvas, students)):
        yield (
            "Canvas shows each page of feedback under the name of the student's own file. Tell "
            "the class to download it, and to rename it to feedback.html."
        )
    if names := [student.name for student in students if _lacks_an_attachment(student)]:
        yield (
            "Canvas takes no feedback file for a text or link entry, so send these students "
            f"their pages yourself: {listed(names, '; ')}."
        )


def _is_on_canvas(student: Student) -> bool:
    return any(account.platform == CANVAS for account in student.accounts)


def _lacks_an_attachment(student: Student) -> bool:
    """Whether the student's name in Canvas's download ends with their id, and no attachment's."""
    prefix = student.record.prefix if student.record else ""
    if not (prefix and _is_on_canvas(student)):
        return False
    return prefix.removeprefix("LATE_").replace("_LATE_", "_") in (
        f"{student.accounts[0].name}_{student.accounts[0].id}_",
        f"anon_{student.accounts[0].id}_",
    )


def _feedback_zip(folder: Path, students: Sequence[Student]) -> bytes:
    """A platform knows whose each page is by the prefix that it gave their own files."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for student in students:
            if not (record := student.record) or _lacks_an_attachment(student):
                continue
            name = f"{record.prefix}feedback.html"
            if not record.prefix or name in archive.NameToInfo:
                name = f"{record.folder}/feedback.html"
            if is_file(page := folder / record.folder / "feedback.html"):
                archive.writestr(name, page.read_bytes())
    return packed.getvalue()
