"""Decides whether students may see one file, from its content and the rubrics near it."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from noughts.core.errors import NoughtsError
from noughts.core.wording import listed
from noughts.loading.programs import SUFFIXES, Program
from noughts.site import blanks, formats, private
from noughts.site.homework import Homework
from noughts.submissions import platforms
from noughts.submissions.unpacking import File

HIDDEN = "is a hidden file or a cache"
GRADING = "is a rubric's test or opponent, or a file that they use"
SUBMISSIONS = "may hold students' work"
UNREADABLE = "is in a format that noughts cannot look inside"
DEEPEST = 5  # archives within archives


def is_hidden(name: str) -> bool:
    parts = PurePosixPath(name).parts
    return name.endswith(".pyc") or any(part.startswith((".", "__pycache__")) for part in parts)


def reason(path: Path, content: bytes, homeworks: Sequence[Homework]) -> str:
    """Return why a file must not be public, as words that follow "it". Return "" if it may be.

    `path` is where the teacher keeps the file, and `homeworks` are those whose rubrics apply to it.
    """
    if any(path.resolve() in homework.grading_files for homework in homeworks):
        return GRADING
    if homeworks and _is_named_by_a_platform([path.name]):
        return SUBMISSIONS
    try:
        why = _of_content(path, path.name, content, homeworks, depth=0)
    except formats.Unreadable:
        return UNREADABLE
    return "" if why == private.TOURNAMENT and _has_pseudonyms(path.parent) else why


def _of_content(
    path: Path, name: str, content: bytes, homeworks: Sequence[Homework], depth: int
) -> str:
    """`name` and `content` are those of the file at `path`, or of a file in that archive."""
    if any(homework.is_grading_file(content) for homework in homeworks):
        return GRADING
    if not (members := formats.members(content)):
        answers = (_of_code(path, name, content, homework) for homework in homeworks)
        return private.reason(content) or next(filter(None, answers), "")
    if depth == DEEPEST:
        raise formats.Unreadable
    if _may_be_submissions(path, list(members), homeworks):
        return SUBMISSIONS
    for inner, packed in members.items():
        if why := _of_content(path, inner, packed, homeworks, depth + 1):
            return f"contains {inner}, which {why}" if inner else why
    return ""


def _of_code(path: Path, name: str, content: bytes, homework: Homework) -> str:
    is_handout = path.resolve() in homework.handouts
    functions = set(homework.functions)
    if path.resolve() not in homework.variant_files:
        if not is_handout and blanks.filled_in(content, homework.test_functions, False):
            return GRADING
        if homework.grades_a_bot and (is_handout or _is_beside(path, homework)):
            with suppress(NoughtsError):  # a damaged notebook is refused when it is converted
                functions.update(Program(name, content).bots)
    filled = blanks.filled_in(content, functions, allow_skeleton=is_handout)
    return f"has {listed(filled, ', ')} filled in" if filled else ""


def _is_beside(path: Path, homework: Homework) -> bool:
    return homework.folder in (path.parent.resolve(), path.resolve().parent)


def _may_be_submissions(path: Path, names: list[str], homeworks: Sequence[Homework]) -> bool:
    """Nothing tells a zip of students' programs from a zip of examples, so both count."""
    if any(path.resolve() in homework.handouts for homework in homeworks):
        return False
    work = [name for name in names if name.lower().endswith((*SUFFIXES, ".zip"))]
    fewest = 1 if any(_is_beside(path, homework) for homework in homeworks) else 2
    return len(work) >= fewest or _is_named_by_a_platform(names)


def _is_named_by_a_platform(names: list[str]) -> bool:
    return platforms.is_download([File(tuple(name.split("/")), 0, bytes) for name in names])


def _has_pseudonyms(folder: Path) -> bool:
    """Return whether the folder holds a tournament that was run with --pseudonyms."""
    with suppress(OSError):
        settings = formats.json_of(formats.text_of((folder / "tournament.json").read_bytes()))
        return isinstance(settings, dict) and settings.get("pseudonyms") is True
    return False
