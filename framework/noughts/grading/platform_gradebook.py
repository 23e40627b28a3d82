"""Canvas's export or Moodle's grading worksheet, written back with the grades in one column."""

import codecs
import csv
import io
import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from noughts.core import csv_files
from noughts.core.errors import NoughtsError
from noughts.core.paths import write_atomically
from noughts.core.wording import listed, suggestion
from noughts.grading.run import Student

Line = list[str]
OTHER_SCALE = (
    "The gradebook is out of {:g}, and the rubric out of {:g}. The points are not scaled, so "
    "change one of the two before you import."
)
_ASSIGNMENT = re.compile(r"(?P<name>.*?)\s*\(\d+\)", re.S)  # as Canvas heads its column


class PlatformGradebook:
    """It is read, and its column found, before anything is graded."""

    def __init__(self, path: Path, column: str) -> None:
        self._path, content = path, path.read_bytes()
        self._encoding = "utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8"
        try:
            text = content.decode(self._encoding)
            self._separator = csv_files.separator_of(text.partition("\n")[0])
            self._lines = list(csv.reader(io.StringIO(text, ""), delimiter=self._separator))
        except (UnicodeError, csv.Error):
            raise NoughtsError(f"{path} is not a CSV file in UTF-8. Export it again.") from None
        self._ending = "\r\n" if "\r\n" in text else "\n"
        self._headings = [cell.strip() for line in self._lines[:1] for cell in line]
        self._is_moodle = {"Identifier", "Grade"} <= {*self._headings}
        if not (
            self._is_moodle
            or ("ID" in self._headings and {"Student", "Section"} & {*self._headings})
        ):
            raise NoughtsError(
                f"{path} is neither Canvas's export, with the headings Student and ID, nor "
                "Moodle's grading worksheet, with Identifier and Grade. They go in the first row."
            )
        self._column = self._headings.index("Grade") if self._is_moodle else self._find(column)

    def _find(self, typed: str) -> int:
        matches = (_ASSIGNMENT.fullmatch(heading) for heading in self._headings)
        assignments = {place: found for place, found in enumerate(matches) if found}
        fitting = [
            place
            for place, found in assignments.items()
            if not typed.strip() or _plain(typed) in (_plain(found["name"]), _plain(found[0]))
        ]
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            choices = listed((self._headings[place] for place in fitting), ", ")
            raise NoughtsError(f"Say which assignment of {self._path} with --column: {choices}.")
        if not assignments:
            raise NoughtsError(f"{self._path} has no assignment. Make one, and export it again.")
        hint = suggestion(typed, (found["name"] for found in assignments.values()))
        raise NoughtsError(f"{self._path} has no assignment {typed!r}. {hint}")

    def write(self, path: Path, students: Sequence[Student], out_of: float) -> list[str]:
        """Returns a sentence for each thing that the teacher must see to."""
        people = [line for line in self._lines[1:] if self._id(line)]
        claims = defaultdict[int, list[Student]](list)  # by the line's place among the people
        for student in students:
            for place in self._places_of(student, people):
                claims[place].append(student)
        entered = set[str]()
        for place, (student, *rivals) in claims.items():
            if not rivals and self._enter(people[place], student.points("total")):
                entered.add(student.key)
        text = io.StringIO()
        csv.writer(text, delimiter=self._separator, lineterminator=self._ending).writerows(
            self._lines
        )
        write_atomically(path, text.getvalue().encode(self._encoding))
        matched = {student.key for found in claims.values() for student in found}
        lists = {
            "Graded, but not matched with a row of the gradebook": [
                s.name for s in students if s.key not in matched
            ],
            "Not entered, since they are excused, share an id or have no number for a total": [
                s.name for s in students if s.key in matched - entered
            ],
            "In the gradebook with no submission, and left as they were": [
                self._name(line) for place, line in enumerate(people) if place not in claims
            ],
        }
        sentences = [f"{what}: {'; '.join(names)}." for what, names in lists.items() if names]
        return sentences + self._on_the_scale(out_of)

    def _places_of(self, student: Student, people: list[Line]) -> list[int]:
        """Moodle names a group's work after the group, and numbers it apart from the people."""
        if members := [
            n for n, line in enumerate(people) if self._cell(line, "Group") == student.name
        ]:
            return members
        ids = [self._id(line) for line in people]
        exact = [place for place, number in enumerate(ids) if number == student.id]
        # A spreadsheet saves 007 as 7.
        alike = [n for n, number in enumerate(ids) if number.lstrip("0") == student.id.lstrip("0")]
        found = exact or alike
        return found if student.id and len(found) == 1 else []

    def _enter(self, line: Line, total: float | None) -> bool:
        line += [""] * (self._column + 1 - len(line))
        if total is None or line[self._column].strip().upper() == "EX":
            return False
        mark = "," if self._separator == ";" else "."
        line[self._column] = f"{total:g}".replace(".", mark)
        return True

    def _on_the_scale(self, out_of: float) -> list[str]:
        cells = [self._cell(line, "Maximum Grade") for line in self._lines[1:2]]
        possible = (line for line in self._lines if line and line[0].strip() == "Points Possible")
        cells += ["".join(line[self._column :][:1]) for line in possible]
        with suppress(ValueError, IndexError):
            if (most := float(cells[-1].replace(",", "."))) != out_of:
                return [OTHER_SCALE.format(most, out_of)]
        return []

    def _cell(self, line: Line, heading: str) -> str:
        cells = zip(self._headings, line, strict=False)
        return next((c.strip() for name, c in cells if _plain(name) == _plain(heading)), "")

    def _id(self, line: Line) -> str:
        if self._is_moodle:
            return "".join(re.findall(r"\d+$", self._cell(line, "Identifier")))
        return self._cell(line, "ID")

    def _name(self, line: Line) -> str:
        return self._cell(line, "Full name") or line[0].strip()


def _plain(name: str) -> str:
    return " ".join(name.casefold().split())
