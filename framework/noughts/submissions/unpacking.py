"""Reads a zip or a folder into memory, within limits. Nothing is written to disk here."""

import io
import os
import re
import stat
import time
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from noughts.core.errors import NoughtsError
from noughts.core.paths import is_file, is_folder
from noughts.system import resources

MOST_BYTES = 500 * 10**6  # unpacked, in one download
MOST_FILES = 20_000
DEEPEST = 3  # zips within zips, the download included
_SYSTEM_FILES = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "venv", "node_modules"}
# Matches hidden files, but not the folder that Moodle starts with a dot if a student has one name.
_HIDDEN = re.compile(r"\._|\.+[^. ](?!.*_assignsubmission_)")
CLASS_FILES = ("class.html", "similar.csv", "fingerprints.json", "feedback.zip", "gradebook.csv")
# Results of an earlier run are skipped. Each key is a file that marks the listed files as results.
_RESULTS = {
    "tournament.json": ("games.jsonl", "earlier-games.jsonl", "standings.csv", "index.html"),
    "graded.json": ("grades.csv", "rubric.json", "results.json", *CLASS_FILES),
    "grades.csv": ("rubric.json", "results.json"),
    "feedback.html": ("results.json",),
}


EMPTY = "It is empty."


class Refused(NoughtsError):
    """A file that is unreadable, damaged or past a limit."""


@dataclass(frozen=True)
class File:
    """A submitted file. `parts` is its path, and `read` returns its content."""

    parts: tuple[str, ...]
    size: int
    read: Callable[[], bytes]
    age: tuple[float, ...] = ()  # its modification time; later sorts higher
    nesting: int = 0  # how many zips it is in
    attempt: int = 0  # later sorts higher, if a download holds several attempts
    upload: int = 0  # the platform's upload number, which is more reliable than `age`
    late: bool | None = None  # None if the platform does not mark late work
    first_name: str = ""  # its original name, if a platform may have renamed it
    prefix: str = ""  # the text that a platform put before its name
    problem: str = ""  # set if this is a placeholder for something empty or unreadable
    is_empty_folder: bool = False

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()

    @property
    def is_unreadable(self) -> bool:
        return bool(self.problem) and not self.is_empty_folder

    def within(self, levels: int = 1) -> "File":
        return replace(self, parts=self.parts[levels:])


def _is_system_file(name: str) -> bool:
    return name.lower() in _SYSTEM_FILES or bool(_HIDDEN.match(name))


def _safe_parts(name: str) -> tuple[str, ...]:
    """Split a path into parts that stay inside their folder, and have no colon or null byte."""
    parts = re.split(r"[/\\]", unicodedata.normalize("NFC", name))
    return tuple(re.sub(r"[:\0]", "_", part) for part in parts if part.strip(". "))


def of_path(path: Path) -> File:
    facts = path.stat()
    read = partial(_content, path)
    return File(_safe_parts(path.name), facts.st_size, read, time.localtime(facts.st_mtime)[:6])


def named(path: Path) -> File:
    """Return a `File` with this path's name, even for a folder, which a platform may have named."""
    return of_path(path) if is_file(path) else _empty_folder(_safe_parts(path.name) or ("*",))


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise Refused(_unreadable(path, error)) from None


def _unreadable(path: Path, error: OSError) -> str:
    with resources.required(f"read {path}"):
        if resources.is_shortage(error):
            raise error
    return f"{path.name} cannot be read: {error.strerror}."


def stand_in(parts: tuple[str, ...], problem: str) -> File:
    """Return a placeholder file, so that a student with no readable work still gets a row."""
    return File(parts, 0, bytes, problem=problem)


def _empty_folder(parts: tuple[str, ...]) -> File:
    return replace(stand_in(parts, EMPTY), is_empty_folder=True)


def limited(files: Iterator[File], name: str, most_bytes: int = MOST_BYTES) -> list[File]:
    found, size = [], 0
    for file in files:
        found.append(file)
        if (size := size + file.size) > most_bytes:
            raise Refused(f"{name} is too large: the limit is {most_bytes // 10**6} MB unpacked.")
        if len(found) > MOST_FILES:
            raise Refused(f"{name} has too many files: the limit is {MOST_FILES:,}.")
    return found


def of_folder(folder: Path, above: tuple[Path, ...] = ()) -> Iterator[File]:
    """Yield the files in a folder, recursively. Follow links, except to the folders `above`."""
    try:
        names = sorted(name for name in os.listdir(folder) if not _is_system_file(name))  # noqa: PTH208
    except OSError as error:
        if not above:
            raise
        yield stand_in(("*",), _unreadable(folder, error))
        return
    if folder.resolve() in above:
        return
    if above and not names:
        yield _empty_folder(("*",))
    for marker, others in _RESULTS.items():
        if marker in names:
            names = [name for name in names if name != marker and name not in others]
    folders = [name for name in names if is_folder(folder / name)]
    for path in (folder / name for name in names if name not in folders):
        try:
            yield from [of_path(path)] if stat.S_ISREG(path.stat().st_mode) else []
        except OSError as error:
            yield stand_in(_safe_parts(path.name), _unreadable(path, error))
    for name in folders:
        for file in of_folder(folder / name, (*above, folder.resolve())):
            yield replace(file, parts=_safe_parts(name) + file.parts)


def of_zip(file: File) -> Iterator[File]:
    """Yield a zip's files with their declared sizes. zipfile never reads more than is declared."""
    if file.nesting >= DEEPEST:
        raise Refused(
            f"{file.name} is nested too deep: the limit is {DEEPEST} zips in one another."
        )
    if file.size > MOST_BYTES:
        raise Refused(f"{file.name} is too large: the limit is {MOST_BYTES // 10**6} MB.")
    try:
        archive = zipfile.ZipFile(io.BytesIO(file.read()))
    except Refused:
        raise
    except Exception:  # a damaged zip can raise almost any error
        raise Refused(f"{file.name} is damaged, or is not a zip.") from None
    folders, filled = list[tuple[str, ...]](), set[tuple[str, ...]]()
    for member in archive.infolist():
        name = member.filename
        if not member.flag_bits & 0x800:  # macOS writes UTF-8 names without setting the UTF-8 flag
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
        parts = _safe_parts(name)
        if not parts or any(map(_is_system_file, parts)):
            continue
        filled.update(parts[:depth] for depth in range(len(parts)))
        if name.endswith(("/", "\\")):
            folders.append(parts)
        else:
            read = partial(_member, archive, member)
            yield File(parts, member.file_size, read, member.date_time, file.nesting + 1)
    yield from (_empty_folder((*parts, "*")) for parts in folders if parts not in filled)


def unzipped(file: File) -> list[File]:
    return limited(of_zip(file), file.name)


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(member) as stream:
            return stream.read(member.file_size + 1)
    except Exception as error:  # each kind of compression has errors of its own
        why = "needs a password" if member.flag_bits & 1 else f"is damaged ({error})"
        raise Refused(f"{_safe_parts(member.filename)[-1]} {why}.") from None


def flattened(
    files: list[File], is_kept: Callable[[str], bool] = lambda name: False
) -> Iterator[File]:
    """Yield the files, with each zip replaced by its contents, which inherit its upload details."""
    for file in files:
        if file.suffix != ".zip" or file.problem or is_kept(file.name):
            yield file
            continue
        try:
            inside = unzipped(file)
        except Refused as refusal:
            yield replace(file, size=0, problem=str(refusal))
            continue
        for inner in flattened(inside):
            facts: Any = {"attempt": file.attempt, "upload": file.upload, "late": file.late}
            yield replace(inner, parts=file.parts + inner.parts, **facts)
