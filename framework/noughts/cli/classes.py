"""`noughts tournament` and `noughts grade`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from noughts.api import classroom
from noughts.cli.common import (
    GameClock,
    Jobs,
    Json,
    Memory,
    Scheduler,
    Seed,
    Variant,
    print_table,
    progress,
    resumable,
    show,
    stdout_to_stderr,
)
from noughts.core import paths
from noughts.core.wording import clipped, counted, printable

if TYPE_CHECKING:
    from noughts.grading.run import Submission
    from noughts.grading.students import Student

Out = Annotated[Path, typer.Option(help="The folder for the results.", show_default=False)]


def tournament(
    variant: Variant,
    entries: Annotated[list[str], typer.Argument(help="Bots, files, folders or zips.")],
    out: Out,
    seconds: Annotated[
        float | None,
        typer.Option(help="The time for each move. Without --clock, the default is 1."),
    ] = None,
    clock: GameClock = None,
    games: Annotated[int, typer.Option(help="The number of games for each pair of entries.")] = 2,
    seed: Seed = 0,
    swiss: Annotated[
        int | None,
        typer.Option(metavar="ROUNDS", help="Play Swiss rounds in place of a round robin."),
    ] = None,
    pseudonyms: Annotated[
        bool, typer.Option("--pseudonyms", help="Publish pseudonyms in place of names.")
    ] = False,
    update: Annotated[
        bool, typer.Option("--update", help="Apply new, changed and withdrawn entries.")
    ] = False,
    function: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The function to play in each student's work."),
    ] = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    memory: Memory = 1024,
    as_json: Json = False,
) -> None:
    """Run a tournament. The same command resumes one that was stopped."""
    with resumable(), stdout_to_stderr(), progress("Games") as advance:
        result = classroom.tournament(
            variant,
            entries,
            out,
            games=games,
            seconds=seconds,
            clock=clock,
            seed=seed,
            swiss=swiss,
            pseudonyms=pseudonyms,
            jobs=jobs,
            scheduler=scheduler,
            memory=memory,
            update=update,
            function=function,
            on_progress=advance,
        )
    show(result, as_json)
    print(printable(f"Open {out / 'index.html'} for the games."), file=sys.stderr)


def grade(
    submissions: Annotated[
        list[str], typer.Argument(help="The platform's download, a folder, or files.")
    ],
    out: Out,
    rubric: Annotated[Path | None, typer.Option(help="The rubric, which is a TOML file.")] = None,
    single: Annotated[
        bool, typer.Option("--single", help="Treat all the files as one student's work.")
    ] = False,
    student: Annotated[
        str, typer.Option(metavar="NAME|ID", help="The student whose work these files are.")
    ] = "",
    regrade: Annotated[
        bool, typer.Option("--regrade", help="Also grade work that has not changed.")
    ] = False,
    gradebook: Annotated[
        Path | None, typer.Option(help="A gradebook exported from Canvas or Moodle, as CSV.")
    ] = None,
    column: Annotated[
        str, typer.Option(metavar="NAME", help="The gradebook's column to fill in.")
    ] = "",
    jobs: Jobs = None,
    memory: Memory = 1024,
    as_json: Json = False,
) -> None:
    """Grade a class, and write feedback for each student. Run it again to resume or update."""
    from noughts.api import marking
    from noughts.grading.totals import GRADED, HELD

    rubric, gradebook = (path and paths.typed(path) for path in (rubric, gradebook))
    options = marking.Options(rubric, single, student, regrade, gradebook, column, jobs, memory)
    with resumable(), stdout_to_stderr(), progress("Submissions") as update:
        run = marking.grade(submissions, paths.typed(out), options, update)
    students = {one.key: one for one in run.students}
    given = [(one, students[one.key]) for one in run.submissions if one.key in students]
    if as_json:
        print(json.dumps([student.as_dict() for _, student in given]))
        for sentence in run.warnings:
            print(printable(sentence), file=sys.stderr)
        return
    if given:
        rows = [_brief(*both, is_rerun=bool(run.sheet.rows)) for both in given]
        print_table(["Name", "Grade", "Note"], sorted(rows))
    lines = [f"\nWrote {run.sheet.path}, and a folder of feedback for each student."]
    if held := sum(one.status == HELD for one in run.students):
        lines.append(
            f"Held: {counted(held, 'student')}. Read the notes in grades.csv, type the missing "
            "marks there, and run this command again."
        )
    if not all(one.is_graded for one in run.submissions):
        lines.append("Unchanged work keeps its row. To grade it again, add --regrade.")
    if not single:
        lines.append(f"Open {out / 'class.html'} for the class as a whole.")
        lines.append("similar.csv is a list of pairs to look at, and accuses nobody.")
    if gradebook and any(one.status == GRADED for one in run.students):
        lines.append(f"Import {out / 'gradebook.csv'}, and upload {out / 'feedback.zip'}.")
    print(*map(printable, [*lines, *run.warnings]), sep="\n")


def _brief(submission: "Submission", student: "Student", is_rerun: bool) -> tuple[str, str, str]:
    from noughts.grading.cells import is_same, text
    from noughts.grading.totals import HELD, MISSING

    row, earlier, total = student.row, submission.earlier, student.points("total")
    note, faults = text(row.get("note")), student.record.faults if student.record else []
    unnoted = (f"{part}: {kind}" for part, kind, example in faults if example[:30] not in note)
    mistake = "" if student.status == HELD else text(row.get("mistake")) or next(unnoted, "")
    note = clipped(". ".join(filter(None, [mistake, note])), 90)
    grade = student.status if total is None else f"{total:g} / {student.points('out_of') or 0:g}"
    if not earlier:
        return student.name, f"{grade} (new)" if is_rerun else grade, note
    status = text(earlier.get("status"))
    was = status if status in (HELD, MISSING) else text(earlier["total"]) or HELD
    if not submission.is_graded and is_same(was, student.status if total is None else total):
        return student.name, f"{grade} (unchanged)", note
    return student.name, f"{grade} (was {was})", note
