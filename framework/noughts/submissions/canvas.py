"""Parses Canvas's file names.

A name is `name[_LATE]_userid_attachmentid_file`, or `[LATE_]anon_id_attachmentid_file`.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from noughts.submissions import programs
from noughts.submissions.unpacking import File
from noughts.submissions.upload import CANVAS, Account, Student, Upload

_ENDING = r"_(?:(?P<upload>\d+)_(?P<file>.+)|(?P<entry>(?:text|link)\.html))"
_ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<name>anon_(?P<id>[a-zA-Z0-9]{5}))" + _ENDING)
_NAMED = re.compile(r"(?P<name>.+?)(?P<late>_LATE|_late)?_(?P<id>\d+)" + _ENDING)
_NUMBERED_GROUP = re.compile(r"(?P<name>.+?_\d+)(?P<late>_LATE)?_(?P<id>\d+)" + _ENDING)
# If a student reuses a file name, Canvas adds a number or a UUID before the first dot.
_RENAMED = re.compile(r"^([^.]+?)-(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d+)(?=\.|$)")

_YEAR, _MONTH, _DAY = r"20[1-4]\d", r"(?:0?[1-9]|1[0-2])", r"(?:0?[1-9]|[12]\d|3[01])"
_DATE = re.compile(rf"(?:\d+_)?{_YEAR}_{_MONTH}_{_DAY}(?!\d)|{_DAY}_{_DAY}_{_YEAR}(?!\d)")
_PERHAPS_A_DATE = re.compile(
    rf"(?:\d+_)?{_YEAR}[01]\d[0-3]\d_|{_YEAR}_{_MONTH}_|0\d_\d\d_|\d\d_0\d_|{_DAY}_{_DAY}_\d\d[_.]"
)


class Canvas:
    def __init__(self, files: list[File]) -> None:
        names = {file.parts[0] for file in files}
        self._groups = _numbered_groups(names)
        found = [readings[0] for name in names if (readings := self._readings(name))]
        owners = defaultdict(set)
        for match in found:
            owners[match["id"]].add(match["name"])
        # A number that appears with several names is not a user id.
        self._ids = {number for number in owners if len(owners[number]) == 1}
        self._ids -= self._shared_by_several(files)
        self._is_sure = any(_is_clear(match) and match["id"] in self._ids for match in found)

    def upload_of(self, file: File) -> Upload | None:
        readings = self._readings(file.parts[0])
        if not (readings and self._is_sure and readings[0]["id"] in self._ids):
            return None
        found = readings[0]
        name = found["file"] or found["entry"]
        first_name = _RENAMED.sub(r"\1", name) if len(file.parts) == 1 else name
        own = replace(
            file,
            parts=(name, *file.parts[1:]),
            upload=int(found["upload"] or 0),
            late=bool(found["late"]),
            first_name="" if first_name == name else first_name,
        )
        accounts = tuple(Account(CANVAS, one["name"], one["id"]) for one in readings)
        return Upload([Student(accounts, f"{CANVAS} {found['id']}")], own)

    def _readings(self, name: str) -> list[re.Match[str]]:
        readings = _readings(name)
        return readings[::-1] if readings and readings[-1]["name"] in self._groups else readings

    def _shared_by_several(self, files: list[File]) -> set[str]:
        """Return the numbers in names such as `cs_101_2026_ann.py` and `cs_101_2026_bo.py`.

        Canvas gives each file a number of its own, so these are separate programs under one prefix.
        """
        alike = defaultdict(list)
        for file in files:
            for found in self._readings(file.name)[:1] if len(file.parts) == 1 else ():
                own = replace(file, parts=(found["file"] or found["entry"],))
                alike[found["id"], found["upload"]].append(own)
        groups = {key: programs.among(group) for key, group in alike.items() if len(group) > 1}
        return {
            number
            for (number, _), group in groups.items()
            if len(group) > 1 and not any(a.needs(b.file.name) for a in group for b in group)
        }


def _readings(name: str) -> list[re.Match[str]]:
    """Return each way to read a file's name, the one with the shortest owner's name first.

    `team_7_104_9004_hw.py` may be from user 104 of the group Team_7, or from user 7 with a file
    called `9004_hw.py`. Only the gradebook can settle that, so both readings are kept.
    """
    if anonymous := _ANONYMOUS.fullmatch(name):
        return [anonymous]
    if not (plain := _NAMED.fullmatch(name)) or _DATE.match(name, plain.start("id")):
        return []
    group = _NUMBERED_GROUP.fullmatch(name)
    return [plain, group] if group and group.end("name") == plain.end("id") else [plain]


def _numbered_groups(file_names: Iterable[str]) -> set[str]:
    """Return the names, such as `team_7`, that are read as a numbered group's."""
    uploads = defaultdict[str, list[re.Match[str]]](list)
    for plain, *others in filter(None, map(_readings, file_names)):
        uploads[f"{plain['name']}_{plain['id']}"].append(others[0] if others else plain)
    groups = set()
    for name, found in uploads.items():
        if {(one["name"], one["id"]) for one in found} == {(name, found[0]["id"])}:
            number, user = int(name.rpartition("_")[2]), int(found[0]["id"])
            is_in_order = number < min(100, user) and user < int(found[0]["upload"] or 10**20)
            if len(found) > 1 or is_in_order:
                groups.add(name)
    return groups


def _is_clear(found: re.Match[str]) -> bool:
    """Return whether this file name alone proves that the download is from Canvas."""
    if found["late"] or found["entry"]:
        return True
    return "." in found["file"] and not _PERHAPS_A_DATE.match(found.string, found.start("id"))


def first_path(file: File) -> tuple[str, ...]:
    """Return a file's path without Canvas's renaming of the file or of its zip."""
    top, *rest = file.parts
    return (_RENAMED.sub(r"\1", top) if file.upload else top, *rest)


def under_first_names(files: list[File]) -> list[File]:
    """Restore the names that Canvas changed, unless the student's programs use the new names."""
    if not any(file.first_name for file in files):
        return files
    users, result = programs.among(files), list(files)
    for first_name in dict.fromkeys(file.first_name for file in files if file.first_name):
        if any(file.parts == (first_name,) for file in files):
            continue
        alike = [file for file in files if file.first_name == first_name]
        latest = max(alike, key=lambda file: file.upload)
        restored = replace(latest, parts=(first_name,), first_name="")
        if len(alike) == 1 and not any(user.may_open(latest.name) for user in users):
            result[result.index(latest)] = restored
        elif any(user.may_open(first_name) for user in users):
            result.append(restored)
    return result


def as_latest_version(main: File, files: list[File]) -> tuple[File, list[File]]:
    """Return `main` under its original name, and the files without its other versions.

    For example, `bot-2.py` runs as `bot.py`. Nothing changes if a program needs one of the
    versions.
    """
    versions = [f for f in files if main.first_name in (f.first_name, "/".join(f.parts))]
    users = programs.among(files)
    if not main.first_name or any(user.needs(one.name) for user in users for one in versions):
        return main, files
    main = replace(main, parts=(main.first_name,))
    return main, [main, *(file for file in files if file not in versions)]
