"""`noughts tournament` and `noughts grade`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from noughts.cli.common import Json, Memory, Seed, Variant, bots_aside, print_table, progress, show
from noughts.core.errors import NoughtsError
from noughts.core.words import clipped, printable
from noughts.views import classroom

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
        with bots_aside(), progress("Games") as update:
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
    jobs: Jobs = None,
    memory: Memory = 1024,
    as_json: Json = False,
) -> None:
    """Grade every submission, with a page of feedback for each."""
    from noughts.grading.grades import Grade, Grader
    from noughts.grading.rubric import read
    from noughts.grading.submissions import gather
    from noughts.views.pages import feedback

    with bots_aside(), progress("Submissions") as update:
        rules, entries = read(rubric), gather(submissions, single)
        if out.exists() and not out.is_dir():
            raise NoughtsError(f"{out} is a file. Give a folder for the results.")
        earlier = feedback.earlier_rows(out, list(rules.parts))
        folders, done = feedback.folder_names(entries), []

        def publish(one: Grade) -> None:
            feedback.publish_one(one, out / folders[one.entry.name])
            done.append(one)
            update(len(done), len(entries))

        grades = Grader(rules, memory).grade_all(entries, jobs, publish)
        feedback.publish_all(grades, earlier, out)
    rows = [one.as_row() for one in grades]
    if as_json:
        print(json.dumps(rows))
        return
    brief = [
        (r["name"], f"{r['total']:g} / {r['out_of']:g}", r["mistake"] or clipped(r["note"], 90))
        for r in rows
    ]
    print_table(["Name", "Grade", "Note"], sorted(brief))
    print(printable(f"\nWrote {out / 'grades.csv'}, and a folder of feedback for each."))
