"""What the rubrics in a folder declare. None of the teacher's code is run."""

import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from noughts.core import paths
from noughts.core.errors import NoughtsError
from noughts.loading import files
from noughts.loading.programs import Program, used_beside
from noughts.site import formats, private

LARGEST_RUBRIC = 200_000  # bytes


@dataclass
class Homework:
    """A folder with at least one rubric. All its paths are resolved."""

    folder: Path
    handouts: set[Path] = field(default_factory=set)
    functions: set[str] = field(default_factory=set)  # that students write
    grades_a_bot: bool = False  # whose function may have any name
    test_files: set[Path] = field(default_factory=set)
    test_functions: set[str] = field(default_factory=set)
    grading_files: set[Path] = field(default_factory=set)  # tests, opponents and what they use
    variant_files: set[Path] = field(default_factory=set)  # which students need

    def is_grading_file(self, content: bytes) -> bool:
        """Return whether this is the content of a file that grading uses."""
        same_size = (path for path in self.grading_files if path.stat().st_size == len(content))
        return bool(content.strip()) and any(path.read_bytes() == content for path in same_size)


def in_folder(folder: Path) -> Homework | None:
    """Return what the folder's rubrics declare, or None if it has no rubric."""
    if not (rubrics := dict(_rubrics_in(folder))):
        return None
    homework = Homework(folder.resolve())
    for path, rubric in rubrics.items():
        _include(rubric, path, homework)
    homework.handouts = homework.handouts or {(folder / f"{folder.name}.ipynb").resolve()}
    # A test may import the handout or the game, which students need all the same.
    homework.grading_files -= homework.handouts | homework.variant_files
    homework.grading_files |= homework.test_files
    return homework


def _rubrics_in(folder: Path) -> Iterator[tuple[Path, dict[str, Any]]]:
    for path in sorted(folder.glob("[!.]*")):
        text = ""
        with suppress(OSError):
            if path.is_file() and path.stat().st_size <= LARGEST_RUBRIC:
                text = formats.text_of(path.read_bytes())
        if private.is_rubric(text):
            try:
                yield path, tomllib.loads(text)
            except tomllib.TOMLDecodeError as error:
                raise _damaged(path, str(error)) from None


def _include(rubric: dict[str, Any], path: Path, homework: Homework) -> None:
    def setting(table: object, key: str) -> str:
        if not isinstance(table, dict):
            raise _damaged(path, "each part needs a section, as [part.minimax]")
        if not isinstance(value := table.get(key, ""), str):
            raise _damaged(path, f"{key} must be one name in quotes")
        return value.strip()

    if handout := setting(rubric, "handout"):
        homework.handouts.add((path.parent / paths.typed(handout)).resolve())
    parts = rubric.get("part", {})
    if not isinstance(parts, dict):
        raise _damaged(path, "each part needs a section, as [part.minimax]")
    homework.grades_a_bot |= not parts or bool(rubric.keys() & private.BOT_SECTIONS)
    for name, part in parts.items():
        homework.functions.add(setting(part, "function") or name.replace("-", "_"))

    for table in rubric, rubric.get("match", {}), *parts.values():
        homework.variant_files |= _files_of(setting(table, "variant"), path.parent)
        for spec in setting(table, "test"), setting(table, "opponent"):
            homework.grading_files |= _files_of(spec, path.parent)
        if test := files.split(setting(table, "test")):
            homework.test_files |= set(_places_of(test[0], path.parent))
            homework.test_functions |= {test[1]} if test[1] else set()


def _places_of(file: str, folder: Path) -> list[Path]:
    """Return the file, if any, that the grader finds beside the rubric or in the working folder."""
    places = folder / paths.typed(file), paths.typed(file)
    return [place.resolve() for place in places if paths.is_file(place)][:1]


def _files_of(spec: str, folder: Path) -> set[Path]:
    """Return the file that a spec names, with the modules that it imports and the data it opens."""
    found = set[Path]()
    for path in _places_of(parts[0], folder) if (parts := files.split(spec)) else ():
        program = Program(path.name, path.read_bytes())
        if not program.is_valid:
            raise NoughtsError(
                f"{path} is not valid Python, so noughts cannot tell which files it uses. "
                "Correct it before you publish."
            )
        for used in path, *used_beside(path, program):
            found |= {file.resolve() for file in (used, *used.rglob("*")) if file.is_file()}
    return found


def _damaged(rubric: Path, why: str) -> NoughtsError:
    return NoughtsError(
        f"The rubric {rubric} cannot be read: {why}. It says which files are private, "
        "so correct it before you publish."
    )
