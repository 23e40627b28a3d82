"""A file that was handed in, as a program: whether it holds a bot, and what it needs."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from noughts.loading import outline
from noughts.loading.programs import MOST_BYTES, SUFFIXES, Program
from noughts.submissions.unpacking import File, Refused


class Claim(IntEnum):
    """How surely a program holds a bot."""

    NONE = 0
    POSSIBLE = 1
    NAMED = 2  # with "bot" in its function's name
    MARKED = 3  # with @noughts.bot


@dataclass(frozen=True)
class Candidate:
    file: File

    @cached_property
    def program(self) -> Program | None:
        """None if it cannot be read, which is said if it is then taken for the bot."""
        try:
            readable = self.file.size <= MOST_BYTES
            return Program(self.file.name, self.file.read()) if readable else None
        except Refused:
            return None

    @property
    def claim(self) -> Claim:
        if not (self.program and self.program.is_valid):
            return Claim.POSSIBLE
        if outline.decorated(self.program.statements):
            return Claim.MARKED
        if any(map(outline.is_named_a_bot, self.program.bots)):
            return Claim.NAMED
        return Claim.POSSIBLE if self.program.bots else Claim.NONE

    def needs(self, name: str) -> bool:
        """Whether it surely uses the file or folder of this name beside it."""
        return name != self.file.name and bool(self.program and self.program.needs(name))

    def may_open(self, name: str) -> bool:
        return bool(self.program and self.program.may_open(name))


def among(files: list[File]) -> list[Candidate]:
    return [Candidate(file) for file in files if file.suffix in SUFFIXES]
