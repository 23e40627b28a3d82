"""A class's grades as a whole: the spread in each part, and the commonest faults."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean, median
from typing import NamedTuple

from noughts.grading.students import Student

BANDS = ("none", "under half", "half or more", "full marks")
MOST_KINDS = 4


class CommonFault(NamedTuple):
    kind: str
    students: list[Student]
    example: str  # the first one's


class PartSummary(NamedTuple):
    name: str
    out_of: float
    mean: float
    median: float
    bands: dict[str, int]  # how many students are in each
    faults: list[CommonFault]  # the commonest first
    others: list[CommonFault]  # those beyond `MOST_KINDS`


def of_part(name: str, out_of: float, students: Sequence[Student]) -> PartSummary:
    marks = [points for student in students if (points := student.points(name)) is not None]
    bands = [BANDS[(p > 0) + (2 * p >= out_of) + (p >= out_of)] for p in marks]
    by_kind = defaultdict[str, list[tuple[Student, str]]](list)
    for student in students:
        for part, kind, example in student.record.faults if student.record else ():
            if part == name and (student.points(name) or 0) < out_of:
                by_kind[kind].append((student, example))
    faults = [
        CommonFault(kind, [s for s, _ in found], found[0][1]) for kind, found in by_kind.items()
    ]
    faults.sort(key=lambda fault: -len(fault.students))
    counts = {band: bands.count(band) for band in BANDS}
    return PartSummary(
        name,
        out_of,
        fmean(marks or [0]),
        median(marks or [0]),
        counts,
        faults[:MOST_KINDS],
        faults[MOST_KINDS:],
    )
