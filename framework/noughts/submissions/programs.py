"""Reads a submitted file as a program, to find what it defines and what it needs."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from noughts.core.errors import NoughtsError
from noughts.loading import notebooks, outline, outside_files
from noughts.loading.programs import MOST_BYTES, SUFFIXES, Program
from noughts.plugins.specs import fold
from noughts.submissions.unpacking import File, Refused

# These match the text, since a file with a syntax error still has functions to grade.
_DEFINED = re.compile(r"^[ \t]*(?:def|class) +(\w+)|^(\w+) *[:=]|import .* as (\w+)", re.M)
_IMPORTED = re.compile(r"^from \S+ import +(\([^)]*|.*)", re.M)


@dataclass(frozen=True)
class Candidate:
    file: File

    @property
    def is_outside(self) -> bool:
        return outside_files.is_outside(self.file.name)

    @cached_property
    def program(self) -> Program | None:
        """Return the parsed file, or None if it cannot be read."""
        try:
            readable = self.file.size <= MOST_BYTES and not self.is_outside
            return Program(self.file.name, self.file.read()) if readable else None
        except Refused:
            return None

    @cached_property
    def code(self) -> str:
        """Return the file's Python code, without a notebook's text and outputs."""
        with suppress(NoughtsError):
            content = self.file.read() if self.file.size <= MOST_BYTES else b""
            if (cells := notebooks.cells_of(self.file.name, content)) is not None:
                return "\n".join(cell.source for cell in cells)
            return content.decode("utf-8-sig", "replace")
        return ""

    @cached_property
    def defined(self) -> list[str]:
        return ["".join(found) for found in _DEFINED.findall(self.code)]

    def defines(self, function: str) -> bool:
        return fold(function) in map(fold, self.defined)

    def imports(self, function: str) -> bool:
        return function in re.findall(r"\w+", " ".join(_IMPORTED.findall(self.code)))

    @property
    def is_valid(self) -> bool:
        return bool(self.program and self.program.is_valid)

    @property
    def bots(self) -> list[str]:
        """Return the functions that are declared to be bots, or else all that could be."""
        return outline.possible_bots(self.program.bot_statements) if self.program else []

    def builds_on(self, functions: list[str], other: File) -> bool:
        """Return whether these functions use the `other` file. Importing it is not enough."""
        if not self.program or other.name == self.file.name:
            return False
        return self.program.is_used_by(functions, other.name)

    def needs(self, name: str) -> bool:
        """Return whether the program certainly uses the neighbouring file or folder `name`."""
        return name != self.file.name and bool(self.program and self.program.needs(name))

    def may_open(self, name: str) -> bool:
        return bool(self.program and self.program.may_open(name))


def among(files: list[File]) -> list[Candidate]:
    return [Candidate(file) for file in files if file.suffix in SUFFIXES]


def is_runnable(file: File) -> bool:
    """Return whether a file is a `bot.toml`, or a source in another language that has a main."""
    if not outside_files.is_outside(file.name) or file.size > MOST_BYTES:
        return False
    with suppress(Refused):
        return file.name.lower() == outside_files.MANIFEST or outside_files.has_main(file.read())
    return False


def outside_among(files: list[File]) -> list[Candidate]:
    """Return one student's programs in other languages. A `bot.toml` settles which one plays."""
    found = [file for file in files if is_runnable(file) and not is_a_test(file)]
    declared = [file for file in found if file.name.lower() == outside_files.MANIFEST]
    return [*map(Candidate, declared or found)]


def is_a_test(file: File) -> bool:
    """Return whether the file, or the folder that it is in, is named as a test."""
    return outside_files.is_a_test("/".join(file.parts[-2:]))
