"""`graded.json`: what was graded and the marks that it got.

It lets a stopped run go on, tells unchanged work from new work, and shows what the teacher typed.
"""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from noughts.core.errors import NoughtsError
from noughts.core.paths import write_atomically
from noughts.grading.cells import Row
from noughts.grading.parts import column_for
from noughts.submissions import programs, unpacking
from noughts.submissions.entry import Entry
from noughts.submissions.platforms import Download
from noughts.submissions.upload import GRADESCOPE, Account

FORMAT = 2


@dataclass
class Record:
    folder: str  # of its feedback
    bot: str  # the file and function that the teacher named, or why there was no program
    files: dict[str, str]  # a digest of each
    rubric: dict[str, Any]
    memory: int
    row: Row  # for grades.csv, as it was graded
    is_entered: bool = False  # in grades.csv
    is_singled_out: bool = False
    # The `bot` and `files` of the download's work, where the teacher has graded other work instead.
    overrules: list[Any] | None = None
    faults: list[list[str]] = field(default_factory=list)  # as `Grade.faults`
    prefix: str = ""  # of the student's files in a platform's download
    accounts: list[list[str]] = field(default_factory=list)  # each an `Account`
    python: str = ""  # the grader's version, which format 1 did not record
    kept: list[str] = field(default_factory=list)  # the teacher's cells, which `row` leaves alone

    def is_of(self, entry: Entry) -> bool:
        """Whether this is the record of the entry's work as it now is."""
        bot, files = contents_of(entry)
        if not entry.is_singled_out:
            known = [(self.bot, self.files), *filter(None, [self.overrules])]
            return any(_is_same_work(entry, files, theirs) for _, theirs in known)
        # A file that is given by itself brings only some of its student's files.
        is_same = files.items() <= self.files.items() if entry.wanted else files == self.files
        return is_same and (bot == self.bot or not entry.wanted)


def _is_same_work(entry: Entry, files: dict[str, str], recorded: dict[str, str]) -> bool:
    if files == recorded:
        return True
    if not recorded:  # format 1 has no digests of work without a program
        return bool(entry.problem)
    # For one bot, format 1 has only the files in the bot's own folder.
    bundles = (entry.bundled(one.file, "") for one in programs.among(entry.contents))
    return any(_digests(bundle.files) == recorded for bundle in bundles)


def contents_of(entry: Entry) -> tuple[str, dict[str, str]]:
    """Return a record's `bot` and `files` for this entry."""
    main = entry.contents[0].name if entry.has_main_file and entry.contents else ""
    bot = entry.bundle.spec if entry.bundle else f"{main}{entry.wanted}".rstrip(":")
    files = {"/".join(file.parts): file.read() for file in entry.contents}
    return entry.problem or bot, _digests(files)


def _digests(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}


class Records:
    """Both tables are by the student's key."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.students: dict[str, Record] = {}
        self.last_written: dict[str, Row] = {}  # the marks that were last put in grades.csv
        if not path.exists():
            return
        try:
            stored = json.loads(path.read_bytes())
            if (found := stored["format"]) > FORMAT:
                raise NoughtsError(f"{path} is in a newer format. Upgrade noughts to grade here.")
            self.students = {key: Record(**fields) for key, fields in stored["students"].items()}
            self.last_written = dict(stored.get("last_written", {}))
            if found == 1:
                self._migrate()
        except (json.JSONDecodeError, UnicodeError, LookupError, TypeError, AttributeError):
            raise NoughtsError(f"{path} is damaged. Delete it to grade everyone anew.") from None

    @property
    def sheet_has_status(self) -> bool:
        return any("status" in row for row in self.last_written.values())

    def _migrate(self) -> None:
        for key, record in self.students.items():
            record.row = {column_for(name): cell for name, cell in record.row.items()}
            record.faults = [[column_for(part), *rest] for part, *rest in record.faults]
            record.accounts = [list(account) for account in _accounts_in(record)]
            if record.is_entered:
                self.last_written[key] = dict(record.row)

    def write(self) -> None:
        students = {key: vars(record) for key, record in self.students.items()}
        stored = {"format": FORMAT, "students": students, "last_written": self.last_written}
        write_atomically(self._path, json.dumps(stored).encode())


def _accounts_in(record: Record) -> tuple[Account, ...]:
    """Read the platform from the name that the student's file had in the download."""
    if re.fullmatch(r"submission_\d+/", record.prefix):
        return (Account(GRADESCOPE, record.row["name"], record.row["id"]),)
    name = record.prefix + next(iter(record.files), "work.py")
    file = unpacking.stand_in(tuple(name.split("/")), "")
    upload = Download([file]).upload_of(file) if record.prefix else None
    return upload.students[0].accounts if upload and upload.students else ()
