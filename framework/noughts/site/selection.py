"""Chooses which of a teacher's files are public: those added now, and those added earlier."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from noughts.core.errors import NoughtsError
from noughts.core.progress import say
from noughts.core.wording import for_any_shell
from noughts.site import homework, screening
from noughts.site.folder import SiteFolder
from noughts.site.homework import Homework
from noughts.system.course import lessons

LEVELS = 3  # a rubric applies to its own folder, and to two levels of folders inside that
HomeworkIn = Callable[[Path], Homework | None]


class Selection(NamedTuple):
    files: dict[str, Path]  # by their names on the site
    left_out: dict[Path, str]  # with the reason for each
    homeworks: list[Homework]  # whose rubrics applied


def choose(added: Sequence[Path]) -> Selection:
    """Return the files that `--add` publishes, and tell the teacher which it leaves out."""
    for path in added:
        if not (path.is_file() or path.is_dir()):
            raise NoughtsError(f"There is no {path} to add.")
    homework_in = cache(homework.in_folder)
    near = {path: _homeworks_near(path, homework_in) for path in added}
    homeworks = list({one.folder: one for found in near.values() for one in found}.values())
    files: list[tuple[str, Path]] = []
    left_out: dict[Path, str] = {}
    for path in (path for path in added if path.is_file()):
        if why := _reason(path, near[path], homeworks):
            left_out[path] = why
        else:
            files.append((path.name, path))
    for folder in (path for path in added if path.is_dir()):
        if own := homework_in(_absolute(folder)):
            files += [_handout(folder, path, own, homeworks) for path in sorted(own.handouts)]
        elif folder.name == "__pycache__" or _is_among(folder, left_out):
            left_out[folder] = "is a folder"
        else:
            raise _not_a_homework(folder)
    _require_distinct(files)
    for path, why in left_out.items():
        say(f"Left out {path}: it {why}.")
    return Selection(dict(files), left_out, homeworks)


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100, as Path's would keep ".." or follow links


def _homeworks_near(path: Path, homework_in: HomeworkIn) -> list[Homework]:
    places = _absolute(path), path.resolve()
    if path.is_dir():
        folders = [places[0]]
    else:
        folders = [folder for place in places for folder in place.parents[:LEVELS]]
    return list(filter(None, map(homework_in, dict.fromkeys(folders))))


def _reason(path: Path, near: list[Homework], homeworks: list[Homework]) -> str:
    if screening.is_hidden(path.name):
        return screening.HIDDEN
    content = path.read_bytes()
    # A rubric may keep its tests far from its own folder.
    is_for_grading = any(one.is_grading_file(content) for one in homeworks)
    why = screening.GRADING if is_for_grading else screening.reason(path, content, near)
    if why and any(path.resolve() in one.handouts for one in near):
        raise NoughtsError(
            f"The handout {path} cannot be published: it {why}. In the handout, leave each "
            'function that students write blank, as "def part_a(state): ...".'
        )
    return why


def _handout(
    folder: Path, path: Path, own: Homework, homeworks: list[Homework]
) -> tuple[str, Path]:
    """Return the handout's name on the site, and its path."""
    if not path.is_file():
        raise NoughtsError(
            f"The handout of {folder} is missing: there is no file {path}. Name the handout at "
            'the top of the rubric, as handout = "starter.ipynb".'
        )
    if why := _reason(path, [own], homeworks):
        raise NoughtsError(f"The handout {path} cannot be published: it {why}.")
    inside = path.relative_to(own.folder) if path.is_relative_to(own.folder) else Path(path.name)
    return f"{_absolute(folder).name}/{inside.as_posix()}", path


def _is_among(folder: Path, left_out: Iterable[Path]) -> bool:
    """Return whether a folder was named with private files beside it, as by `--add hw2/*`."""
    return any(path.parent == folder.parent and path.is_file() for path in left_out)


def _not_a_homework(folder: Path) -> NoughtsError:
    example = for_any_shell((folder / name).as_posix() for name in ("notes.ipynb", "data.csv"))
    return NoughtsError(
        f"{folder} is a folder with no rubric, so nothing says which of its files are for "
        f"students. Name the files that you want to publish, as in: --add {example}"
    )


def _require_distinct(files: Iterable[tuple[str, Path]]) -> None:
    """Refuse two files with one name, also where they differ only in case, as macOS would."""
    taken: dict[str, Path] = {}
    for name, path in files:
        if not (other := taken.setdefault(name.casefold(), path)).samefile(path):
            raise NoughtsError(f"{other} and {path} would have one name on the site. Rename one.")
    for name, path in taken.items():
        for folder in map(str, PurePosixPath(name).parents):
            if folder in taken:
                raise NoughtsError(f"{taken[folder]} has the name of {path}'s folder. Rename one.")


def review(
    site: SiteFolder, chosen: Selection, withdrawn: Sequence[str]
) -> tuple[dict[str, Path], dict[str, str]]:
    """Return the earlier files that stay on the site, and the reason for each that must go."""
    earlier = site.added_files()
    removed = dict.fromkeys(site.names_meant_by(withdrawn), "was named by --withdraw")
    if both := sorted(removed.keys() & chosen.files.keys()):
        raise NoughtsError(f"{both[0]} cannot be both added and withdrawn.")
    refused = {path.name for path in chosen.left_out}
    unchecked = {name for name in earlier if name in refused or not site.is_as_published(name)}
    homeworks = [*chosen.homeworks, *(_homeworks_around(site) if unchecked else ())]
    for name in sorted(earlier.keys() - removed.keys()):
        content = earlier[name].read_bytes()
        if name in unchecked:
            why = _reason_on_the_site(name, earlier[name], content, homeworks)
        else:  # a rubric may have named it since then
            is_for_grading = any(one.is_grading_file(content) for one in chosen.homeworks)
            why = screening.GRADING if is_for_grading else ""
        if why:
            removed[name] = why
    gone = removed.keys() | chosen.files.keys()
    kept = {name: path for name, path in earlier.items() if name not in gone}
    course = {lesson.name: lesson for lesson in lessons()}
    _require_distinct((course | kept | chosen.files).items())
    return kept, removed


def _homeworks_around(site: SiteFolder) -> list[Homework]:
    """Return the homeworks that a file of unknown origin may belong to."""
    found = []
    for top in dict.fromkeys([Path.cwd(), site.path.resolve().parent, site.files.resolve()]):
        for folder in top, *filter(Path.is_dir, sorted(top.glob("[!.]*"))):
            with suppress(NoughtsError, OSError):  # this run did not ask for that homework
                found.append(homework.in_folder(folder))
    return list(filter(None, found))


def _reason_on_the_site(name: str, path: Path, content: bytes, homeworks: list[Homework]) -> str:
    """Screen a file as if it lay where it was added from, as far as its name shows that."""
    if screening.is_hidden(name):
        return screening.HIDDEN
    top, _, rest = name.partition("/")
    origins = [(one.folder / rest, one) for one in homeworks if rest and one.folder.name == top]
    origins += [(one.folder / name, one) for one in homeworks if (one.folder / name).is_file()]
    if not origins:
        return screening.reason(path, content, homeworks)
    reasons = (screening.reason(origin, content, [one]) for origin, one in origins)
    return next(filter(None, reasons), "")
