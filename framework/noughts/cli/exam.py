"""`noughts exam`."""

import secrets
from pathlib import Path
from typing import Annotated

import typer

from noughts.archive.database import default_path
from noughts.core import paths
from noughts.core.errors import NoughtsError
from noughts.core.wording import counted, printable
from noughts.exams import questions
from noughts.system import locks


def exam(
    out: Annotated[Path, typer.Option(help="The folder for the papers.")],
    count: Annotated[int, typer.Option(help="The number of questions.")] = 10,
    shape: Annotated[
        str | None,
        typer.Option(
            help="The branches at each level. The default is 3,3,2, or 3,2,2 with --chance."
        ),
    ] = None,
    unread: Annotated[
        int | None, typer.Option(help="The number of pruned leaves. The default is a quarter.")
    ] = None,
    first: Annotated[str, typer.Option(metavar="MAX|MIN", help="The player at the root.")] = "MAX",
    chance: Annotated[
        bool, typer.Option("--chance", help="Make every second level a chance node.")
    ] = False,
    seed: Annotated[
        int | None, typer.Option(help="Selects the questions. The default is your private seed.")
    ] = None,
    title: Annotated[str, typer.Option(help="The heading of every page.")] = "Game trees",
) -> None:
    """Write different game-tree questions of equal difficulty, with their answers."""
    seed = _private_seed() if seed is None else seed
    usual = questions.SHAPE if chance else questions.VARIED_SHAPE
    dealt = questions.deal(count, usual if shape is None else shape, unread, first, chance, seed)
    from noughts.views.pages import exam_papers  # slow to import, so validate the options first

    def refuse() -> None:
        raise NoughtsError(
            f"Another run is writing to {out}. Wait for it to end, or choose another folder."
        )

    with locks.locked(folder := paths.typed(out), refuse):
        exam_papers.publish(dealt, folder, title)
    patterns = {tuple(question.as_dict()["unread"]) for question in dealt}
    each = counted(len(min(patterns)), "unread leaf", "unread leaves")
    print(printable(f"Wrote {counted(count, 'question')} to {folder}, each with {each}:"))
    print("questions.pdf and answers.pdf, the same two as .tex, and exam.json.")
    if len(patterns) < count and any(patterns):
        allowed = counted(len(patterns), "pattern")
        print(
            f"This shape allows only {allowed} of cutoffs with {each}. "
            "For more, try a larger --shape or another --unread."
        )
    if lost := exam_papers.letters_that_latex_lacks(title):
        print(
            f"LaTeX's fonts lack some letters of the title, so the .tex files have ? for: {lost}\n"
            "Check the title in the PDF files too."
        )
    print(f"Keep the seed private. It gives the same exam on any machine: --seed {seed}")


def _private_seed() -> int:
    """Return this user's own seed. With a fixed default, students could print the answers too."""
    path = default_path().with_name("exam-seed")
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        paths.write_atomically(path, secrets.token_bytes(5))
    return int.from_bytes(path.read_bytes()[:5])
