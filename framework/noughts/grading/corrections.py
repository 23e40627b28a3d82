"""A student's `results.json`, corrected for the marks that the teacher has typed."""

from typing import Any

from noughts.grading.grades import AWAITS
from noughts.grading.students import Student

Json = dict[str, Any]


def applied(results: Json, student: Student, parts: list[str]) -> Json:
    """Return the results with the row's marks. `parts` are its columns, the manual ones last."""
    automatic, manual = results["tests"], results.get("extra_data", {}).get("manual", [])
    marks = zip([*automatic, *manual], map(student.points, parts), strict=True)
    tests = [_corrected(test, points) for test, points in marks]
    total = student.points("total")
    facts: Json = {"status": student.status}
    facts |= {
        name: student.points(name) for name in ("penalty", "adjustment") if student.points(name)
    }
    if total is None:
        total = round(sum(test.get("score", 0) for test in tests), 6)
    else:
        tests = [test if "score" in test else _within_the_total(test) for test in tests]
    facts |= {"manual": tests[len(automatic) :]} if manual else {}
    return results | {"score": total, "tests": tests[: len(automatic)], "extra_data": facts}


def _corrected(test: Json, points: float | None) -> Json:
    """The test keeps the grader's own version, in case the teacher takes the mark back."""
    graded: Json = test.get("extra_data", {}).get("graded", test)
    if points == graded.get("score"):
        return graded
    reason = graded["output"].removeprefix(AWAITS).strip()
    corrected = {"name": graded["name"], "max_score": graded["max_score"]}
    if points is None:
        corrected["output"] = f"{AWAITS} {reason}".strip()
    else:
        was = f", in place of {graded['score']:g}" if "score" in graded else ""
        corrected["output"] = (
            f"Your teacher gave this mark{was}. {reason and 'The grader said: '}{reason}".strip()
        )
        corrected |= {
            "score": points,
            "status": "passed" if points >= test["max_score"] else "failed",
        }
    return corrected | {"extra_data": {"graded": graded}}


def _within_the_total(test: Json) -> Json:
    output = test["output"].replace(AWAITS, "Your teacher's total covers this part.", 1)
    return test | {"output": output, "extra_data": test.get("extra_data", {"graded": test})}
