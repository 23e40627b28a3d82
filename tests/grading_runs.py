"""Grading a small class in this process, and editing its sheet as a teacher would."""

import csv

from classroom import folder_of, zipped
from noughts.api import marking

OWN_TEST = '[part.own]\nfunction = "double"\ntest = "checks.py::doubles"\npoints = 5\nseconds = 1\n'
CHECKS = "def doubles(double):\n    assert double(2) == 4, 'Twice 2 is 4.'\n"
DOUBLES, TRIPLES = "def double(n): return 2 * n", "def double(n): return 3 * n"


def table(path, **dialect):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, **dialect))


def saved(path, rows, encoding="utf-8", **dialect):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(rows)
    return path


def graded(folder, rules, files, gradebook=None, column="", **options):
    """Return the rows by name, and the run."""
    folder_of(folder, {"rubric.toml": rules, "checks.py": CHECKS})
    (download := folder / "download.zip").write_bytes(zipped(files))
    terms = marking.Options(folder / "rubric.toml", gradebook=gradebook, column=column, **options)
    run = marking.grade([str(download)], folder / "grades", terms)
    return {row["name"]: row for row in table(folder / "grades/grades.csv")}, run


def type_into(folder, name, **cells):
    rows = table(folder / "grades.csv")
    rows = [dict.fromkeys(cells, "") | row | (cells if row["name"] == name else {}) for row in rows]
    columns = list(dict.fromkeys([*table(folder / "grades.csv")[0], *cells]))
    saved(folder / "grades.csv", [columns, *([row[one] for one in columns] for row in rows)])
