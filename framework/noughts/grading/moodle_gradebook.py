"""Moodle's grading worksheet.

Its headings are translated, but their order is fixed: the participant, the full name, some other
columns including the group, the grade, and then either the maximum grade or a scale.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator

from noughts.core.errors import NoughtsError
from noughts.core.wording import listed, suggestion
from noughts.grading import cells
from noughts.grading.gradebook import Export, Gradebook, Line, plain
from noughts.grading.students import Student
from noughts.submissions.upload import GRADESCOPE, MOODLE, Account

_PARTICIPANT = re.compile(r"(?P<word>\D+)(?P<id>\d+)")  # as in "Participant 10"
TURN_IT_ON = (
    "In Moodle, tick “Offline grading worksheet” under the assignment's feedback types, and then "
    "download the worksheet."
)


def is_moodle(export: Export) -> bool:
    if export.column("Identifier") is not None:
        return True
    found = [_PARTICIPANT.fullmatch(line[0].strip()) for line in export.lines]
    return all(found) and len({one["word"] for one in found if one}) == 1


class MoodleGradebook(Gradebook):
    def __init__(self, export: Export, heading: str) -> None:
        self._is_english = (english := export.column("Grade")) is not None
        column = english if english is not None else _translated_column(export, heading)
        after = export.column("Maximum grade") or export.column("Scale") or column + 1
        most = "".join(export.lines[0][after : after + 1]).strip() if export.lines else ""
        if export.column("Scale") or not (self._is_english or cells.number(most)):
            raise NoughtsError(
                f"{export.path} has a scale, and no maximum, beside {export.headings[column]}. "
                "Moodle drops a number there. Set the assignment's grade type to Point, and "
                "download the worksheet again."
            )
        super().__init__(export, column, export.lines, most)
        self._id, self._can_change = (
            export.column("Identifier") or 0,
            export.column("Grade can be changed"),
        )
        self._full_name = export.column("Full name") if self._is_english else 1
        self._email, self._id_number = export.column("Email address"), export.column("ID number")
        group = export.column("Group")
        # Without its English heading, the group may be in any column before the grade.
        columns = filter(None, [group]) if self._is_english else range(2, column)
        self._may_have_groups = bool(group) or not self._is_english
        self._groups = defaultdict[str, dict[tuple[int, str], list[int]]](dict)
        for number in columns:
            for place, line in enumerate(self._people):
                name = line[number].strip()
                self._groups[_cleaned(name)].setdefault((number, name), []).append(place)

    def _places_of(self, student: Student) -> list[int]:
        match student.accounts:
            case [Account(platform, _, number)] if platform == GRADESCOPE:
                return self._only_place(self._email if "@" in number else self._id_number, number)
            case [Account(platform, name, number)] if platform == MOODLE:
                return self._participant(name, number) or self._members(name)
        return []

    def _participant(self, name: str, number: str) -> list[int]:
        """A download does not say whether a number is a person's or a group's. The name does."""
        places = self._only_place(self._id, number)
        if not (places and self._may_have_groups):
            return places
        line = self._people[places[0]]
        anonymous = line[self._id].rstrip("0123456789")
        is_a_group = self._is_english and _cleaned(name) in self._groups
        is_theirs = _cleaned(name) in (_cleaned(self._name(line)), _cleaned(anonymous))
        return places if is_theirs and not is_a_group else []

    def _members(self, group: str) -> list[int]:
        """Two groups whose names are cleaned to the same text cannot be told apart."""
        alike = list(self._groups.get(_cleaned(group), {}).values()) if _cleaned(group) else []
        return alike[0] if len(alike) == 1 else []

    def _identifier(self, line: Line, column: int) -> str:
        cell = line[column].strip()
        return "".join(re.findall(r"\d+$", cell)) if column == self._id else cell

    def _name(self, line: Line) -> str:
        return line[self._full_name or self._id].strip()

    def _is_locked(self, line: Line) -> bool:
        return self._can_change is not None and plain(line[self._can_change]) == "no"

    def _lines_to_import(self, entered: list[Line]) -> list[Line]:
        return [self._export.headings, *self._people]

    def _advice(self, claims: dict[int, list[Student]]) -> Iterator[str]:
        yield (
            "Moodle skips a row that was graded after the worksheet was downloaded. If you have "
            "imported grades since then, download a new worksheet and run this again."
        )


def _translated_column(export: Export, heading: str) -> int:
    if not heading.strip():
        raise NoughtsError(
            f"{export.path} is Moodle's worksheet, with translated headings. Name the column for "
            f"the grade with --column, from: {listed(export.headings, ', ')}."
        )
    if (column := export.column(heading)) is None:
        hint = suggestion(heading, export.headings)
        raise NoughtsError(f"{export.path} has no column {heading!r}. {hint}")
    return column


def _cleaned(name: str) -> str:
    """Return a name as Moodle puts it into a file's name."""
    name = unicodedata.normalize("NFC", name).replace("_", " ")
    # A name that was escaped for HTML first has "amp;" left of its "&".
    return " ".join(re.sub(r"amp;|[&<>\"`|':\\/\x00-\x1f]", "", name).split())
