"""Canvas's gradebook export."""

import re
import unicodedata
from collections.abc import Iterator

from noughts.core.errors import NoughtsError
from noughts.core.wording import listed, suggestion
from noughts.grading.gradebook import Export, Gradebook, Line, plain
from noughts.grading.students import Student
from noughts.submissions.upload import CANVAS, GRADESCOPE, Account

_NAMES = ("Student", "LastName", "FirstName")
_IDENTITY = (
    *_NAMES,
    "ID",
    "SIS User ID",
    "SIS Login ID",
    "Integration ID",
    "Root Account",
    "Section",
)
_ASSIGNMENT = re.compile(r"(?P<name>.*?)\s*\(\d+\)", re.S)


def is_canvas(export: Export) -> bool:
    has_people = any(export.column(heading) is not None for heading in (*_NAMES, "Section"))
    return has_people and export.column("ID") is not None


class CanvasGradebook(Gradebook):
    def __init__(self, export: Export, assignment: str) -> None:
        column, self._id = _assignment_column(export, assignment), export.column("ID") or 0
        self._name_columns = [n for n in map(export.column, _NAMES) if n is not None]
        self._sis, self._login = export.column("SIS User ID"), export.column("SIS Login ID")
        self._points = [line for line in export.lines if "points possible" in map(plain, line)]
        people = [line for line in export.lines if line[self._id].strip()]
        most = self._points[0][column].strip() if self._points else ""
        super().__init__(export, column, people, most)

    def _places_of(self, student: Student) -> list[int]:
        match student.accounts:
            case [Account(platform, _, number)] if platform == GRADESCOPE:
                return self._only_place(self._login if "@" in number else self._sis, number)
            case [Account(platform, _, number)] if platform == CANVAS:
                return self._only_place(self._id, number)
            case [_, _]:
                return self._settled(*sorted(student.accounts, key=lambda one: len(one.name)))
        return []

    def _settled(self, person: Account, group: Account) -> list[int]:
        """Settle a file name that reads both as a person's and as a numbered group's."""
        places = self._only_place(self._id, person.id)
        if places and self._is_called(self._people[places[0]], person):
            return places
        return self._only_place(self._id, group.id)

    def _is_called(self, line: Line, account: Account) -> bool:
        return _letters(self._name(line)) == _letters(account.name)

    def _name(self, line: Line) -> str:
        return ", ".join(line[column].strip() for column in self._name_columns) or line[0]

    def _is_locked(self, line: Line) -> bool:
        return line[self._column].strip().upper() in ("EX", "N/A")

    def _lines_to_import(self, entered: list[Line]) -> list[Line]:
        """Canvas takes every cell for a change, even a blank, so it gets only the new grades."""
        found = map(self._export.column, _IDENTITY)
        columns = [*sorted(n for n in found if n is not None), self._column]
        lines = [self._export.headings, *self._points, *entered]
        return [[line[column] for column in columns] for line in lines]

    def _advice(self, claims: dict[int, list[Student]]) -> Iterator[str]:
        own = [(self._people[place], one) for place in claims for one in claims[place]]
        own = [(line, one) for line, one in own if one.accounts[0].platform == CANVAS]
        others = [
            f"{student.name} for {self._name(line)}"
            for line, student in own
            if not any(self._is_called(line, account) for account in student.accounts)
        ]
        if others:
            yield (
                "Canvas lists a group's work under one member. If the assignment grades each "
                f"student individually, copy the grade to the others: {listed(others, '; ')}."
            )


def _letters(name: str) -> str:
    """Canvas puts a name into a file's name in lower case, without spaces or punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name).casefold())


def _assignment_column(export: Export, typed: str) -> int:
    matches = (_ASSIGNMENT.fullmatch(heading.strip()) for heading in export.headings)
    assignments = {place: found for place, found in enumerate(matches) if found}
    fitting = [
        place
        for place, found in assignments.items()
        if not typed.strip() or plain(typed) in (plain(found["name"]), plain(found[0]))
    ]
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        choices = listed((export.headings[place] for place in fitting), ", ")
        raise NoughtsError(f"Say which assignment of {export.path} with --column: {choices}.")
    if not assignments:
        raise NoughtsError(f"{export.path} has no assignment. Make one, and export it again.")
    hint = suggestion(typed, (found["name"] for found in assignments.values()))
    raise NoughtsError(f"{export.path} has no assignment {typed!r}. {hint}")
