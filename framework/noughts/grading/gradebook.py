"""A platform's exported gradebook, and the file to import with the totals entered."""

import codecs
import csv
import io
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from noughts.core import csv_files
from noughts.core.errors import NoughtsError
from noughts.core.paths import write_atomically
from noughts.grading import cells, totals
from noughts.grading.students import Student

Line = list[str]


@dataclass
class Export:
    """A CSV file, with what is needed to write it back in the same form."""

    path: Path
    headings: Line
    lines: list[Line]  # each as long as the headings
    encoding: str
    separator: str
    ending: str

    @classmethod
    def read(cls, path: Path) -> "Export":
        content = path.read_bytes()
        encoding = "utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8"
        try:
            text = content.decode(encoding)
            separator = csv_files.separator_of(text)
            table = csv.reader(io.StringIO(text, ""), delimiter=separator)
            headings, *lines = [line for line in table if "".join(line).strip()] or [[]]
        except (UnicodeError, csv.Error):
            raise NoughtsError(f"{path} is not a CSV file in UTF-8. Export it again.") from None
        lines = [line + [""] * (len(headings) - len(line)) for line in lines]
        return cls(path, headings, lines, encoding, separator, "\r\n" if "\r\n" in text else "\n")

    def column(self, heading: str) -> int | None:
        found = (n for n, name in enumerate(self.headings) if plain(name) == plain(heading))
        return next(found, None)

    def write(self, path: Path, lines: list[Line]) -> None:
        text = io.StringIO()
        csv.writer(text, delimiter=self.separator, lineterminator=self.ending).writerows(lines)
        write_atomically(path, text.getvalue().encode(self.encoding))


class Gradebook(ABC):
    """A platform's gradebook. It is read, and its column found, before anything is graded."""

    def __init__(self, export: Export, column: int, people: list[Line], most: str) -> None:
        """`column` is the assignment's, and `most` is the cell that has its points."""
        self._export, self._column, self._people, self._most = export, column, people, most
        self._indexes: dict[int | None, dict[str, list[int]]] = {}

    def write(self, path: Path, students: Sequence[Student], out_of: float) -> list[str]:
        """Write the file to import. Return a sentence for each thing that the teacher must know."""
        claims = defaultdict[int, list[Student]](list)  # by the line's place among the people
        lists = defaultdict[str, list[str]](list)
        for student in students:
            for place in (places := self._places_of(student)):
                claims[place].append(student)
            if not places:
                lists["Not matched with a row of the gradebook"].append(student.name)
        most = cells.number(self._most) or out_of
        entered = []
        for place, line in enumerate(self._people):
            name, old = self._name(line), line[self._column].strip()
            if obstacle := self._obstacle(line, claims[place]):
                lists[obstacle].append(name)
                continue
            total = claims[place][0].points("total") or 0
            line[self._column] = new = self._written(total * most / out_of if out_of else total)
            if old and not cells.is_same(old, new):
                lists["The import changes these grades"].append(f"{name} from {old} to {new}")
            entered.append(line)
        self._export.write(path, self._lines_to_import(entered))
        sentences = [f"{what}: {'; '.join(names)}." for what, names in lists.items()]
        return [*self._on_the_scale(out_of), *sentences, *self._advice(claims)]

    def _obstacle(self, line: Line, claimants: list[Student]) -> str:
        """Return the reason why no total goes into this line, if there is one."""
        if not claimants or all(one.status == totals.MISSING for one in claimants):
            return "No submission, and left as they were"
        if len(claimants) > 1:
            return "Not entered, since several submissions match"
        if claimants[0].status != totals.GRADED:
            return "Not entered, since they are held"
        return "Not entered, since they are excused or locked" if self._is_locked(line) else ""

    def _written(self, points: float) -> str:
        """Return a grade with the decimal mark that the export has."""
        has_comma = self._most[-3:-2] == "," or (
            "." not in self._most and self._export.separator == ";"
        )
        return f"{points:.2f}".rstrip("0").rstrip(".").replace(".", "," if has_comma else ".")

    def _on_the_scale(self, out_of: float) -> Iterator[str]:
        if not (most := cells.number(self._most)):
            yield f"The export has no points possible, so the totals stay out of {out_of:g}."
        elif most != out_of:
            yield f"The totals are scaled from {out_of:g} points to the assignment's {most:g}."

    def _only_place(self, column: int | None, value: str) -> list[int]:
        """Return the place of the one person with this id or address, or nothing."""
        if column not in self._indexes:
            index = self._indexes[column] = defaultdict(list)
            for place, line in enumerate(self._people if column is not None else ()):
                index[_loosely(self._identifier(line, column or 0))].append(place)
        alike = self._indexes[column].get(_loosely(value), []) if value else []
        exact = [n for n in alike if self._identifier(self._people[n], column or 0) == value]
        return found if len(found := exact or alike) == 1 else []

    def _identifier(self, line: Line, column: int) -> str:
        return line[column].strip()

    @abstractmethod
    def _places_of(self, student: Student) -> list[int]:
        """Return the people who get this student's total. A group's work has several."""

    @abstractmethod
    def _name(self, line: Line) -> str: ...

    @abstractmethod
    def _is_locked(self, line: Line) -> bool: ...

    @abstractmethod
    def _lines_to_import(self, entered: list[Line]) -> list[Line]: ...

    @abstractmethod
    def _advice(self, claims: dict[int, list[Student]]) -> Iterator[str]: ...


def plain(name: str) -> str:
    return " ".join(name.casefold().split())


def _loosely(identifier: str) -> str:
    """A spreadsheet saves 007 as 7, and the case of an address does not matter."""
    return identifier.lstrip("0").casefold()
