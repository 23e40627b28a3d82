"""A file in a platform's download, and the student who handed it in."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from noughts.submissions.unpacking import File

CANVAS, MOODLE, GRADESCOPE = "Canvas", "Moodle", "Gradescope"


class Account(NamedTuple):
    """How a platform names a student or a group. The id means nothing on another platform."""

    platform: str
    name: str
    id: str


class Student(NamedTuple):
    # A Canvas file name can sometimes be read in two ways. The likelier reading comes first.
    accounts: tuple[Account, ...]
    key: str  # the same for all of one student's files, and for no other student's

    @property
    def name(self) -> str:
        return self.accounts[0].name

    @property
    def id(self) -> str:
        return self.accounts[0].id


def student(platform: str, name: str, number: str) -> Student:
    return Student((Account(platform, name, number),), f"{platform} {number or name}")


@dataclass(frozen=True)
class Upload:
    students: list[Student]  # several, for a group's work
    file: File | None  # under its original name; None for the platform's own files


class Platform(Protocol):
    """Parses one platform's file names. It is given all the files, since one may be ambiguous."""

    def __init__(self, files: list[File]) -> None: ...

    def upload_of(self, file: File) -> Upload | None: ...
