"""`noughts tournament` and `noughts grade`."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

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
from noughts.core import paths
from noughts.core.wording import clipped, printable

if TYPE_CHECKING:
    from noughts.grading.run import Submission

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
    update: Annotated[bool, typer.Option("--update", help="Take in changed entries.")] = False,
    jobs: Jobs = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Of Dask.")] = None,
    memory: Memory = 1024,
    as_json: Json = False,
) -> None:
    """Run a tournament. The same command resumes one that was stopped."""
    with _resumable(), stdout_to_stderr(), progress("Games") as advance:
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
            update=update,
            on_progress=advance,
        )
    show(result, as_json)
    print(printable(f"Open {out / 'index.html'} for the games."), file=sys.stderr)


def grade(
    submissions: Annotated[list[str], typer.Argument(help="A zip, a folder or files.")],
    out: Out,
    rubric: Annotated[Path | None, typer.Option(help="A TOML file.")] = None,
    single: Annotated[bool, typer.Option("--single", help="It is all one student's.")] = False,
    student: Annotated[str, typer.Option(metavar="NAME|ID", help="Whose it all is.")] = "",
    regrade: Annotated[bool, typer.Option("--regrade", help="Unchanged work too.")] = False,
    gradebook: Annotated[Path | None, typer.Option(help="Canvas's or Moodle's, as CSV.")] = None,
    column: Annotated[str, typer.Option(metavar="NAME", help="Its assignment.")] = "",
    jobs: Jobs = None,
    memory: Memory = 1024,
    as_json: Json = False,
) -> None:
    """Grade every submission, with a page of feedback for each. The same command resumes."""
    from noughts.api import marking

    with _resumable(), stdout_to_stderr(), progress("Submissions") as update:
        run = marking.grade(
            submissions,
            paths.typed(out),
            rubric,
            single,
            student,
            regrade,
            jobs,
            memory,
            update,
            gradebook and paths.typed(gradebook),
            column,
        )
    if as_json:
        print(json.dumps([one.row for one in run.submissions]))
        for sentence in run.to_see_to:
            print(printable(sentence), file=sys.stderr)
        return
    rows = [_brief(one, is_rerun=bool(run.book.rows)) for one in run.submissions]
    print_table(["Name", "Grade", "Note"], sorted(rows))
    print(printable(f"\nWrote {run.book.path}, and a folder of feedback for each."))
    if not all(one.is_graded for one in run.submissions):
        print("Unchanged work keeps its row. To grade it again, add --regrade.")
    if not single:
        print(printable(f"Open {out / 'class.html'} for the class as a whole."))
        print("similar.csv is a list of pairs to look at, and accuses nobody.")
    if gradebook:
        print(printable(f"Import {out / 'gradebook.csv'}, and upload {out / 'feedback.zip'}."))
        print(*map(printable, run.to_see_to), sep="\n")


@contextmanager
def _resumable() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        print("\nStopped. The same command goes on from here.", file=sys.stderr)
        raise typer.Exit(130) from None


def _brief(submission: "Submission", is_rerun: bool) -> tuple[str, str, str]:
    row, earlier = submission.row, submission.earlier
    note = clipped(f"{row.get('mistake', '')} {row.get('note', '')}".strip(), 90)
    if earlier and not submission.is_graded:
        return submission.entry.name, f"{earlier['total']} / {row.get('out_of')} (unchanged)", note
    points = f"{row['total']:g} / {row['out_of']:g}"
    if is_rerun:
        points += f" (was {earlier['total']})" if earlier else " (new)"
    return submission.entry.name, points, note
