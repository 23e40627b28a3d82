"""`noughts tournament` and `noughts grade`."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from noughts.api import classroom
from noughts.cli.common import (
    Json,
    Memory,
    Seed,
    Variant,
    print_table,
    progress,
    show,
    stdout_to_stderr,
)
from noughts.core.errors import NoughtsError
from noughts.core.wording import clipped, printable

Out = Annotated[Path, typer.Option(help="The folder for the results.", show_default=False)]
Jobs = Annotated[int | None, typer.Option(min=1, help="How many at once. All cores by default.")]


def tournament(
    variant: Variant,
    entries: Annotated[list[str], typer.Argument(help="Bots, files, folders or zips.")],
    out: Out,
    seconds: Annotated[float, typer.Option(help="The time for each move.")] = 1,
    games: Annotated[int, typer.Option(help="For each pair, sides swapped.")] = 2,
    seed: Seed = 0,
    swiss: Annotated[int | None, typer.Option(metavar="ROUNDS", help="For a large field.")] = None,
    pseudonyms: Annotated[bool, typer.Option("--pseudonyms", help="Publish no names.")] = False,
    jobs: Jobs = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Of Dask.")] = None,
    memory: Memory = 1024,
    as_json: Json = False,
) -> None:
    """Run a tournament. The same command resumes one that was stopped."""
    try:
        with stdout_to_stderr(), progress("Games") as update:
            result = classroom.tournament(
                variant,
                entries,
                out,
                games=games,
                seconds=seconds,
                seed=seed,
                swiss=swiss,
                pseudonyms=pseudonyms,
                jobs=jobs,
                scheduler=scheduler,
                memory=memory,
                on_progress=update,
            )
    except KeyboardInterrupt:
        print("\nStopped. The same command goes on from here.", file=sys.stderr)
        raise typer.Exit(130) from None
    show(result, as_json)
    print(printable(f"Open {out / 'index.html'} for the games."), file=sys.stderr)


def grade(
    submissions: Annotated[list[str], typer.Argument(help="A zip, a folder or files.")],
    out: Out,
    rubric: Annotated[Path | None, typer.Option(help="A TOML file.")] = None,
    single: Annotated[bool, typer.Option("--single", help="It is all one student's.")] = False,
    student: Annotated[str, typer.Option(metavar="NAME|ID", help="Whose it all is.")] = "",
    jobs: Jobs = None,
    memory: Memory = 1024,
    as_json: Json = False,
) -> None:
    """Grade every submission, with a page of feedback for each."""
    from noughts.grading.gradebook import Gradebook
    from noughts.grading.grades import Grader
    from noughts.grading.rubric import read
    from noughts.submissions.collection import gather
    from noughts.views.pages import feedback

    with stdout_to_stderr(), progress("Submissions") as update:
        rules, entries = read(rubric), gather(submissions, single or bool(student))
        book = Gradebook(out, rules)
        if student:
            if len(entries) > 1:
                raise NoughtsError("--student takes one file, folder or zip.")
            entries[0].name, entries[0].id = book.student(student)
        book.admit(entries)
        grades = Grader(rules, memory).grade_all(entries, jobs, update)
        for one, folder in zip(grades, feedback.folder_names(entries), strict=True):
            feedback.publish(one, out / folder)
        if book.write(grades) == 1:  # as Gradescope runs it, and where it looks
            feedback.write_results(grades[0], out)
    if as_json:
        print(json.dumps([one.as_row() for one in grades]))
        return
    rows = [_brief(one.as_row(), book.earlier_total(one.entry), bool(book.rows)) for one in grades]
    print_table(["Name", "Grade", "Note"], sorted(rows))
    print(printable(f"\nWrote {book.path}, and a folder of feedback for each."))


def _brief(row: dict[str, Any], earlier: str | None, is_rerun: bool) -> tuple[str, str, str]:
    points = f"{row['total']:g} / {row['out_of']:g}"
    note = clipped(f"{row['mistake']} {row['note']}".strip(), 90)
    if is_rerun:
        points += " (new)" if earlier is None else f" (was {earlier})"
    return row["name"], points, note
