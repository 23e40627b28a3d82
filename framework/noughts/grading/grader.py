"""Grading a class against a rubric: which version of the work counts, and when a mark is held."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import as_completed
from dataclasses import replace
from operator import attrgetter
from pathlib import PurePath

from noughts.core.errors import SetupError, explained
from noughts.core.wording import listed
from noughts.grading.grades import Grade, Mark
from noughts.grading.marker import Marker
from noughts.grading.rubric import Rubric
from noughts.runners import watchdog
from noughts.submissions.entry import Entry
from noughts.submissions.versions import Version, Work, distinct
from noughts.system import resources
from noughts.system.capabilities import IS_OLDER_PYTHON, NEWEST_PYTHON, PYTHON, cores
from noughts.tournaments import executors

MOST_VERSIONS = 3  # with more, the best might be a lucky one
UNFINISHED = "Grading ran out of time before this part was finished."
OLDER_PYTHON = (
    f"Some of the work fails to load in the grader's Python {PYTHON}, and may be written for a "
    f"newer one. Grade again with Python {NEWEST_PYTHON}, or type the mark."
)


class Grader:
    """`on_mark` is given a student's grade so far, in which the parts still to come are held."""

    def __init__(
        self, rubric: Rubric, memory: int, on_mark: Callable[[Grade], object] | None = None
    ) -> None:
        self._rubric, self._on_mark, self._stopped = rubric, on_mark, threading.Event()
        groups = [[part for part in rubric.parts if not part.function]]
        groups += [[part] for part in rubric.parts if part.function]
        self._markers = [Marker(parts, memory, self._carry_on) for parts in groups if parts]

    def grade_all(self, entries: Sequence[Entry], jobs: int | None) -> Iterator[Grade]:
        """Yield each grade when it is ready. A fault that is no student's raises `SetupError`."""
        threads = executors.thread_pool(jobs or cores())
        try:
            resources.verify()
            for marker in self._markers if entries else ():
                marker.try_out()
            for future in as_completed(threads.submit(self.grade, entry) for entry in entries):
                yield future.result()
        finally:
            self._stopped.set()
            threads.shutdown(wait=False, cancel_futures=True)
            watchdog.kill_all()

    def _carry_on(self, *_: int) -> None:
        if self._stopped.is_set():
            raise InterruptedError

    def grade(self, entry: Entry) -> Grade:
        grade, work = Grade(entry, self._rubric.variant), Work(entry)
        try:
            for number, marker in enumerate(self._markers):
                self._carry_on()
                if self._on_mark:
                    rest = [mark for one in self._markers[number:] for mark in one.blanks]
                    self._on_mark(replace(grade, marks=grade.marks + _held(rest, UNFINISHED)))
                grade.marks += map(self._keeping_secrets, self._marks(marker, entry, work))
        except (SetupError, InterruptedError):
            raise
        except Exception as error:
            raise SetupError(f"{entry.name} could not be graded: {explained(error)}") from error
        return grade

    def _keeping_secrets(self, mark: Mark) -> Mark:
        """A command would give away the seed that its part shares with a hidden one."""
        seeds = {part.column: part.terms.seed for part in self._rubric.parts}
        secret = {part.terms.seed for part in self._rubric.parts if part.is_hidden} - {0}
        return replace(mark, command="") if seeds[mark.part] in secret else mark

    def _marks(self, marker: Marker, entry: Entry, work: Work) -> list[Mark]:
        if marker.blanks[0].is_manual:
            return [replace(mark, held=True) for mark in marker.blanks]
        if entry.problem:
            return _held(marker.blanks, entry.problem)
        if entry.bundle and not marker.function:  # an installed bot
            return marker.marks(entry.bundle)
        versions = work.versions_of(marker.function) if marker.function else work.bots()
        if versions:
            marks = self._best_marks(marker, versions)
        else:
            why = work.why_missing(marker.function, self._rubric.functions)
            marks = [replace(mark, remark=why, note=why) for mark in marker.blanks]
            if near := work.names_near(marker.function, self._rubric.functions):
                marks = self._under_another_name(marker, work.versions_of(near[0]), why)
            elif entry.classmates:
                marks = _held(marks, _borrowing(entry.classmates))
        if entry.unreadable:  # which may hold a better version
            marks = [
                mark if mark.passed else _held([mark], entry.unreadable[0])[0] for mark in marks
            ]
        return marks

    def _under_another_name(self, marker: Marker, versions: list[Version], why: str) -> list[Mark]:
        """Try a function whose name is nearly right. Only the teacher can say if it was meant."""
        (mark,) = self._best_marks(marker, versions)
        earns = "" if mark.held else f" It would earn {mark.points:g} of {mark.out_of:g}."
        return [replace(mark, held=True, remark=why, note=f"{why}{earns}")]

    def _best_marks(self, marker: Marker, versions: list[Version]) -> list[Mark]:
        """Grade each version of the function, and keep the best."""
        different = distinct(versions)
        label = attrgetter("file") if marker.function else str
        names = listed(map(label, different), ", ", 6)
        if len(different) > MOST_VERSIONS:
            return _held(
                marker.blanks, f"There are {len(different)} versions to choose from: {names}."
            )
        if borrowed := [name for version in different for name in version.borrowed_from]:
            return _held(marker.blanks, _borrowing(borrowed))
        # Files with one version are each graded too, in case other code in one of them breaks it.
        to_grade = {
            (one.source.code, one.digest) if different[1:] else one.source.code: one
            for one in versions
        }
        results: list[tuple[Version, list[Mark]]] = []
        for version in to_grade.values():
            results.append((version, _marks_of(marker, version)))
            if all(mark.passed for mark in results[-1][1]):
                break
        best, marks = max(results, key=lambda result: sum(one.points or 0 for one in result[1]))
        if len(different) == 1:
            return marks
        choice = f"{label(best)} counts, as the best of these: {names}."
        held = [mark for _, others in results for mark in others if mark.held]
        return [_among_versions(mark, choice, names, marker.matches, held) for mark in marks]


def _among_versions(
    mark: Mark, choice: str, names: str, matches: list[str], held: list[Mark]
) -> Mark:
    """Return the best version's mark, unless another version leaves it unsettled."""
    if mark.part in matches:
        why = f"A match needs one bot, and there are several: {names}."
        return _held([replace(mark, remark="", report=None, command="")], why)[0]
    mark = replace(mark, remark=f"{mark.remark} {choice}", note=f"{choice} {mark.note}".strip())
    rival = next((other for other in held if other.part == mark.part), None)
    return replace(mark, held=True, note=rival.note) if rival and not mark.passed else mark


def _marks_of(marker: Marker, version: Version) -> list[Mark]:
    # What is said of the work names its function or its file, and not the student.
    bundle = replace(
        version.bundle, name=(marker.function and version.function) or PurePath(version.file).name
    )
    marks = [replace(mark, file=version.file) for mark in marker.marks(bundle)]
    if version.is_blank:  # a teacher's test may have tripped over its None
        why = f"{version.function} is still blank."
        marks = [replace(m, held=False, remark=why, note=why) if m.held else m for m in marks]
    if IS_OLDER_PYTHON and not bundle.is_outside:
        return [_held_if_unloaded(mark, version) for mark in marks]
    return marks


def _held_if_unloaded(mark: Mark, version: Version) -> Mark:
    """Code that is right in a newer Python may be a syntax error, or a NameError, in this one."""
    fails_to_load = (
        mark.report.fails_to_load if mark.report is not None else not version.source.is_valid
    )
    if mark.passed or mark.held or not (fails_to_load or version.has_invalid_helper):
        return mark
    return replace(mark, held=True, note=f"{OLDER_PYTHON} {mark.note}".strip())


def _held(marks: list[Mark], why: str) -> list[Mark]:
    """Hold these marks, for a reason that the student may read too."""
    return [
        replace(one, held=True, remark=f"{one.remark} {why}".strip(), note=why) for one in marks
    ]


def _borrowing(files: list[str]) -> str:
    return f"The work uses {listed(dict.fromkeys(files), ' and ')}, which has a row of its own."
