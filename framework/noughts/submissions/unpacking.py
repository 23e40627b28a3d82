"""Reads a zip or a folder into memory, within limits. Nothing is written to disk here."""

import io
import os
import re
import time
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from noughts.core.errors import NoughtsError

MOST_BYTES = 500 * 10**6  # unpacked, in one download
MOST_FILES = 20_000
DEEPEST = 3  # zips within zips, the download included
_LITTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "venv", "node_modules"}
_RESULTS = {"tournament.json", "grades.csv"}  # which mark a folder that an earlier run wrote


class Refused(NoughtsError):
    """An archive that is damaged, or past a limit."""


@dataclass(frozen=True)
class File:
    parts: tuple[str, ...]
    size: int
    read: Callable[[], bytes]
    age: tuple[float, ...] = ()  # a later one sorts higher
    nesting: int = 0  # how many zips it is in
    upload: int = 0  # a platform's running number, which is surer than its age
    late: bool = False  # as a platform has marked it

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()

    def within(self, levels: int = 1) -> "File":
        return replace(self, parts=self.parts[levels:])


def _is_system_file(name: str) -> bool:
    return name.lower() in _LITTER or (name.startswith(".") and name.strip(".") != "")


def _tidy(name: str) -> tuple[str, ...]:
    """A path that stays inside its folder, and is a legal name on every system."""
    parts = re.split(r"[/\\]", unicodedata.normalize("NFC", name))
    return tuple(re.sub(r"[:\0]", "_", part) for part in parts if part.strip(". "))


def of_path(path: Path) -> File:
    stat = path.stat()
    return File(_tidy(path.name), stat.st_size, path.read_bytes, time.localtime(stat.st_mtime)[:6])


def limited(files: Iterator[File], name: str, most_bytes: int = MOST_BYTES) -> list[File]:
    found, size = [], 0
    for file in files:
        found.append(file)
        if (size := size + file.size) > most_bytes:
            raise Refused(f"{name} is too large: the limit is {most_bytes // 10**6} MB unpacked.")
        if len(found) > MOST_FILES:
            raise Refused(f"{name} has too many files: the limit is {MOST_FILES:,}.")
    return found


def of_folder(folder: Path) -> Iterator[File]:
    for parent, folders, names in os.walk(folder):
        if Path(parent) != folder and _RESULTS.intersection(names):
            folders.clear()
            continue
        folders[:] = sorted(name for name in folders if not _is_system_file(name))
        for path in sorted(Path(parent, name) for name in names):
            if path.is_file() and not _is_system_file(path.name):
                yield replace(of_path(path), parts=_tidy(str(path.relative_to(folder))))


def of_zip(file: File) -> Iterator[File]:
    """Its files, by their declared sizes. zipfile reads no more of each than was declared."""
    if file.nesting >= DEEPEST:
        raise Refused(
            f"{file.name} is nested too deep: the limit is {DEEPEST} zips in one another."
        )
    if file.size > MOST_BYTES:
        raise Refused(f"{file.name} is too large: the limit is {MOST_BYTES // 10**6} MB.")
    try:
        archive = zipfile.ZipFile(io.BytesIO(file.read()))
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        raise Refused(f"{file.name} is damaged, or is not a zip.") from None
    for member in archive.infolist():
        name = member.filename
        if not member.flag_bits & 0x800:  # macOS writes UTF-8 names without saying so
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
        parts = _tidy(name)
        if parts and not name.endswith(("/", "\\")) and not any(map(_is_system_file, parts)):
            read = partial(_member, archive, member)
            yield File(parts, member.file_size, read, member.date_time, file.nesting + 1)


def unzipped(file: File) -> list[File]:
    return limited(of_zip(file), file.name)


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(member) as stream:
            return stream.read(member.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, OSError, EOFError) as error:
        why = "needs a password" if member.flag_bits & 1 else f"is damaged ({error})"
        raise Refused(f"{_tidy(member.filename)[-1]} {why}.") from None


def flattened(files: list[File]) -> Iterator[File]:
    """With each zip replaced by a folder of its files, each as recent as the zip."""
    for file in files:
        if file.suffix == ".zip":
            for inner in flattened(unzipped(file)):
                yield replace(
                    inner, parts=file.parts + inner.parts, upload=file.upload, late=file.late
                )
        else:
            yield file
