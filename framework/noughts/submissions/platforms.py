"""Parses each learning platform's file names, to find the student who owns each file."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from typing import Any

from noughts.core.paths import is_file
from noughts.submissions import unpacking
from noughts.submissions.canvas import Canvas
from noughts.submissions.layout import Neighbours
from noughts.submissions.unpacking import File, Refused
from noughts.submissions.upload import GRADESCOPE, MOODLE, Platform, Student, Upload, student

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]


def _renamed(file: File, name: str | None, attempt: int = 0) -> File:
    """Return the file with `name` in place of the platform's file or folder name."""
    parts = (*filter(None, [name]), *file.parts[1:])
    return replace(file, parts=parts or file.parts, attempt=attempt)


def _text_of(file: File) -> str:
    with suppress(Refused):
        return file.read().decode("utf-8-sig", "replace")
    return ""


class Moodle:
    """Parses `Full Name_id_assignsubmission_file`, as a folder or a prefix. The id is optional."""

    _NAME = re.compile(
        r"(?P<name>.+?)(?:_(?P<id>\d*))?_assignsubmission_(file|onlinetext|[a-z]+)_?(?P<file>.*)"
    )

    def __init__(self, files: list[File]) -> None:
        pass

    def upload_of(self, file: File) -> Upload | None:
        if not (found := self._NAME.fullmatch(file.parts[0])):
            return None
        owner = student(MOODLE, found["name"], found["id"] or "")
        return Upload([owner], _renamed(file, found["file"]))


class Blackboard:
    """Parses `Assignment_user_attempt_time_file`, and reads the student's name from a receipt."""

    _NAME = re.compile(
        r"(?P<whose>.+_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
    )

    def __init__(self, files: list[File]) -> None:
        found = [(file, match) for file in files if (match := self._NAME.fullmatch(file.parts[0]))]
        self._names: dict[str, tuple[str, str]] = {}
        for file, match in found:
            said = not match["file"] and re.match(r"[^:\n]+: *(.*) \((.+)\)", _text_of(file))
            if said and match["whose"].endswith(f"_{said[2]}"):
                self._names[match["whose"]] = said[1].strip() or said[2], said[2]
        # Both an assignment's name and a user's may hold an underscore.
        titles = [whose.removesuffix(user) for whose, (_, user) in self._names.items()]
        titles = titles or [match["whose"] for _, match in found]
        words = zip(*(title.split("_")[:-1] for title in titles), strict=False)
        self._title = "".join(f"{same[0]}_" for same in takewhile(lambda w: len({*w}) == 1, words))

    def upload_of(self, file: File) -> Upload | None:
        if not (found := self._NAME.fullmatch(file.parts[0])):
            return None
        user = found["whose"].removeprefix(self._title)
        name, user = self._names.get(found["whose"], (user, user))
        own = _renamed(file, found["file"], int(found["time"].replace("-", "")))
        return Upload([student("Blackboard", name, user)], own if found["file"] else None)


class Brightspace:
    """Parses `userid-assignmentid - Name - Mar 1, 2026 1200 PM`, as a folder or a prefix."""

    _NAME = re.compile(
        r"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<date>\w+\.? \w+\.?,?) (?P<year>\d{4}),? "
        r"(?P<hour>\d\d?)\D?(?P<minute>\d\d)(?:\s?(?P<half>[AaPp])\.?[Mm]\.?)?(?: - (?P<file>.+))?"
    )

    def __init__(self, files: list[File]) -> None:
        self._is_present = any(self._NAME.fullmatch(file.parts[0]) for file in files)

    def upload_of(self, file: File) -> Upload | None:
        if self._is_present and file.parts == ("index.html",):
            return Upload([], None)
        if not (found := self._NAME.fullmatch(file.parts[0])):
            return None
        owner = student("Brightspace", found["name"], found["id"])
        return Upload([owner], _renamed(file, found["file"], self._time_of(found)))

    @staticmethod
    def _time_of(found: re.Match[str]) -> int:
        """Return the time of submission as a sortable number, such as 202603011200."""
        month = next((n for n, name in enumerate(_MONTHS, 1) if name in found["date"].lower()), 0)
        day, hour = re.sub(r"\D", "", found["date"]), int(found["hour"])
        if found["half"]:
            hour = hour % 12 + 12 * (found["half"].upper() == "P")
        return int(f"{found['year']}{month:02}{day:0>2}{hour:02}{found['minute']}")


class Gradescope:
    """Parses `submission_N/` folders, and reads their students from the metadata file."""

    _METADATA = ("submission_metadata.yml",)

    def __init__(self, files: list[File]) -> None:
        self._metadata: Any = None
        for file in files:
            if file.parts == self._METADATA:
                import yaml

                self._metadata = {}
                with suppress(yaml.YAMLError, RecursionError):  # BaseLoader keeps 007 as text
                    self._metadata = yaml.load(_text_of(file), yaml.BaseLoader) or {}

    def upload_of(self, file: File) -> Upload | None:
        if self._metadata is None:
            return None
        if file.parts == self._METADATA:
            listed = self._metadata if isinstance(self._metadata, dict) else ()
            return Upload([owner for one in listed for owner in self._submitters(one)], None)
        if not re.fullmatch(r"submission_\d+", top := file.parts[0]):
            return None
        unnamed = student(GRADESCOPE, top, "")
        return Upload([*self._submitters(top)] or [unnamed], _renamed(file, None))

    def _submitters(self, submission: str) -> Iterator[Student]:
        with suppress(LookupError, TypeError, AttributeError):
            for person in self._metadata[submission][":submitters"]:
                number = str(person.get(":sid") or person.get(":email") or "")
                name = str(person.get(":name") or number or submission)
                yield student(GRADESCOPE, name, number)._replace(key=f"{submission} {name}")


class Download:
    """The files of a folder or zip, whose names may follow any platform's convention."""

    def __init__(self, files: list[File]) -> None:
        # Canvas's names are the least distinctive, so they come last.
        kinds: list[type[Platform]] = [Moodle, Blackboard, Brightspace, Gradescope, Canvas]
        self.files, self._platforms = files, [kind(files) for kind in kinds]

    def upload_of(self, file: File) -> Upload | None:
        upload = next(filter(None, (one.upload_of(file) for one in self._platforms)), None)
        if not (upload and upload.file):
            return upload
        prefix = "/".join(file.parts).removesuffix("/".join(upload.file.parts))
        return replace(upload, file=replace(upload.file, prefix=prefix))

    @classmethod
    def in_folder(cls, folder: Path) -> "Download":
        """Return the download made of the folder's files, ignoring its subfolders."""
        with suppress(OSError):
            return cls([unpacking.of_path(path) for path in folder.iterdir() if is_file(path)])
        return cls([])


def is_download(files: list[File]) -> bool:
    """Return whether these files, or those in any subfolder, are named by a platform."""
    download = Download(files)
    if any(map(download.upload_of, files)):
        return True
    folders = Neighbours([file for file in files if len(file.parts) > 1]).by_top.values()
    return any(is_download([file.within() for file in inside]) for inside in folders)
