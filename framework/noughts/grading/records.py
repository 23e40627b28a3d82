"""`graded.json`: what was graded and what it was given, written as each submission is done.

It lets a stopped run go on, and tells an unchanged submission from a new one.
"""

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from noughts.core.errors import NoughtsError
from noughts.core.paths import write_atomically
from noughts.submissions.entry import Entry

FORMAT = 1


@dataclass
class Record:
    folder: str  # of its feedback
    bot: str  # the spec that was loaded, or why there was none
    files: dict[str, str]  # a digest of each
    rubric: dict[str, Any]
    memory: int
    row: dict[str, Any]  # for grades.csv, as it was graded
    is_entered: bool = False  # in grades.csv
    is_singled_out: bool = False
    # The `bot` and `files` of the download's work, where the teacher has graded other work instead.
    overrules: list[Any] | None = None
    faults: list[list[str]] = field(default_factory=list)  # as `Grade.faults`
    prefix: str = ""  # of the student's files in a platform's download

    def is_of(self, entry: Entry) -> bool:
        """A bot's file that is given by itself brings only some of its student's files."""
        bot, files = contents_of(entry)
        if not entry.is_singled_out and self.overrules == [bot, files]:
            return True
        same = files.items() <= self.files.items() if entry.wanted else files == self.files
        return same and bot == self.bot


def contents_of(entry: Entry) -> tuple[str, dict[str, str]]:
    if not (bundle := entry.bundle):
        return entry.problem, {}
    files = dict(bundle.files)
    if entry.functions:  # which may be anywhere
        files = {"/".join(file.parts): file.read() for file in entry.contents}
    digests = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    return bundle.spec.rstrip(":"), digests


def read(path: Path) -> dict[str, Record]:
    """By each student's key."""
    if not path.exists():
        return {}
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > FORMAT:
            raise NoughtsError(f"{path} is in a newer format. Upgrade noughts to grade here.")
        return {key: Record(**fields) for key, fields in stored["students"].items()}
    except (json.JSONDecodeError, UnicodeError, LookupError, TypeError, AttributeError):
        raise NoughtsError(f"{path} is damaged. Delete it to grade everyone anew.") from None


def write(path: Path, records: dict[str, Record]) -> None:
    students = {key: vars(record) for key, record in records.items()}
    write_atomically(path, json.dumps({"format": FORMAT, "students": students}).encode())
