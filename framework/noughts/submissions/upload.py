"""A file in a platform's download, with whose it is."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from noughts.submissions.unpacking import File


class Student(NamedTuple):
    name: str
    id: str
    key: str  # the same for all of one student's files, and for no other's


@dataclass(frozen=True)
class Upload:
    students: list[Student]  # several, for a group's work
    file: File | None  # under the student's own name for it. None for the platform's own files.


class Platform(Protocol):
    """Made from all the files at the top of a download, since one name alone may not be clear."""

    def __init__(self, files: list[File]) -> None: ...

    def upload_of(self, file: File) -> Upload | None: ...
