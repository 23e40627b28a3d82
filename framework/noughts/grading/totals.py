"""A row's total and status, worked out again after the teacher has edited grades.csv.

    total = the parts − penalty + adjustment

To tell what the teacher has typed, each row is compared with the row as it was last written.
"""

from collections.abc import Iterator, Mapping

from noughts.core.errors import NoughtsError
from noughts.grading.cells import Row, is_same, number, text

GRADED, HELD, MISSING = "graded", "held", "missing"
COLUMNS = ("status", "penalty", "adjustment")
# These are keys of the remembered row, and no columns.
_BY_TEACHER, _ONLY_A_TOTAL = "held by the teacher", "has a total, and unmarked parts"
_OWN_PENALTY = "the teacher typed the penalty"


class RowTotal:
    """`parts` has each part's points by its column. `last` is the row as it was last written."""

    def __init__(
        self, row: Row, last: Row, parts: Mapping[str, float], late_penalty: float = 0
    ) -> None:
        self._row, self._last, self._parts = row, last, parts
        for column in (*parts, *COLUMNS):  # the teacher may have deleted one
            row.setdefault(column, last.get(column))
        self._name = text(row["name"]) or text(row["id"])
        self._is_held_by_teacher, self._late_penalty = False, late_penalty
        is_typed = self._is_typed("penalty") or _OWN_PENALTY in last
        self._has_own_penalty = is_typed and bool(text(row["penalty"]))

    def settle(self) -> list[str]:
        """Fill in the row's total, adjustment and status. Return what the teacher should know."""
        row, remarks = self._row, list(self._marks_out_of_range())
        if column := self._column_without_a_number():
            row["status"] = HELD
            row["total"] = row["total"] if column == "total" or self._is_typed("total") else None
            return [
                f"{self._name} is held, since {text(row[column])!r} under {column} is no number."
            ]
        earned = sum(number(row[part]) or 0 for part in self._parts)
        if not self._has_own_penalty:
            is_late = text(row.get("late")).lower() == "yes"
            self._put("penalty", round(earned * self._late_penalty * is_late, 2))
        earned -= number(row["penalty"]) or 0
        if self._is_held():
            is_missing = self._last.get("status") == MISSING and not self._marked_parts()
            if self._has_total_for_unmarked_parts():  # which the teacher has now deleted
                self._put("adjustment", 0)
            row["total"], row["status"] = None, MISSING if is_missing else HELD
        else:
            remarks += self._keep_typed_total(earned)
            self._put("total", earned + (number(row["adjustment"]) or 0))
            row["status"] = GRADED
        for column in ("penalty", "adjustment"):
            self._put(column, number(row[column]) or 0)
        return remarks

    def as_written(self) -> Row:
        """Return what the next run needs to know of this row."""
        cells = {column: text(self._row[column]) for column in ("total", *self._parts, *COLUMNS)}
        if self._column_without_a_number():  # so that a typed total is still seen as typed
            cells["total"] = text(self._last.get("total")) if cells["total"] else ""
        is_complete = len(self._marked_parts()) == len(self._parts)
        facts = {_BY_TEACHER: self._is_held_by_teacher, _OWN_PENALTY: self._has_own_penalty}
        facts[_ONLY_A_TOTAL] = self._row["status"] == GRADED and not is_complete
        return cells | {fact: True for fact in facts if facts[fact]}

    def _is_held(self) -> bool:
        row = self._row
        if text(row["total"]) and self._is_typed("total"):
            return False
        if text(row["status"]).lower() == HELD:
            self._is_held_by_teacher = self._is_typed("status") or _BY_TEACHER in self._last
        is_complete = len(self._marked_parts()) == len(self._parts)
        keeps_total = bool(text(row["total"])) and self._has_total_for_unmarked_parts()
        return self._is_held_by_teacher or not (is_complete or keeps_total)

    def _keep_typed_total(self, earned: float) -> Iterator[str]:
        """Turn a total that the teacher has typed into the adjustment that gives it."""
        row, total = self._row, number(self._row["total"])
        if total is None:
            if self._has_total_for_unmarked_parts() and not self._is_typed("adjustment"):
                self._put("adjustment", 0)
            return
        difference = round(total - earned, 6)
        if self._is_typed("adjustment") and text(row["adjustment"]):
            if self._is_typed("total") and not is_same(row["adjustment"], difference):
                raise NoughtsError(
                    f"In grades.csv, {self._name} has a new total and a new adjustment that "
                    "disagree. Delete one of the two, and run the command again."
                )
        elif self._is_typed("total") or self._has_total_for_unmarked_parts():
            if difference and not is_same(row["adjustment"], difference):
                yield f"{self._name}: your total of {total:g} is an adjustment of {difference:+g}."
            self._put("adjustment", difference)

    def _has_total_for_unmarked_parts(self) -> bool:
        """Whether the teacher earlier typed a total, instead of a mark for each held part."""
        return _ONLY_A_TOTAL in self._last

    def _marked_parts(self) -> list[str]:
        return [part for part in self._parts if text(self._row[part])]

    def _marks_out_of_range(self) -> Iterator[str]:
        for part, points in self._parts.items():
            mark = number(self._row[part])
            if mark is not None and self._is_typed(part) and not 0 <= mark <= points:
                yield f"{self._name}: your {mark:g} for {part} is outside 0 to {points:g}."

    def _column_without_a_number(self) -> str | None:
        columns = "total", *self._parts, "penalty", "adjustment"
        filled = (column for column in columns if text(self._row[column]))
        return next((column for column in filled if number(self._row[column]) is None), None)

    def _is_typed(self, column: str) -> bool:
        return not is_same(self._row[column], self._last.get(column))

    def _put(self, column: str, value: float) -> None:
        """Leave a cell as the teacher wrote it, if it already has this value."""
        if not is_same(self._row[column], value := round(value, 6)):
            self._row[column] = value
