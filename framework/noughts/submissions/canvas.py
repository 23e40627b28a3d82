"""Canvas's names: `name[_LATE]_userid_attachmentid_file`, or `[LATE_]anon_id_attachmentid_file`."""

import re
from collections import defaultdict
from dataclasses import replace

from noughts.submissions import programs
from noughts.submissions.unpacking import File
from noughts.submissions.upload import Student, Upload

_ENDING = r"_(?:(?P<upload>\d+)_(?P<file>.+)|(?P<entry>(?:text|link)\.html))"
_ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<name>anon_(?P<id>[a-zA-Z0-9]{5}))" + _ENDING)
_NAMED = re.compile(r"(?P<name>.+?)(?P<late>_LATE|_late)?_(?P<id>\d+)" + _ENDING)
# A name that the student has used before gains a number or a UUID before its first dot.
_RENAMED = re.compile(r"^([^.]+?)-(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d+)(?=\.|$)")

_YEAR, _MONTH, _DAY = r"20[1-4]\d", r"(?:0?[1-9]|1[0-2])", r"(?:0?[1-9]|[12]\d|3[01])"
_DATE = re.compile(rf"(?:\d+_)?{_YEAR}_{_MONTH}_{_DAY}(?!\d)|{_DAY}_{_DAY}_{_YEAR}(?!\d)")
_PERHAPS_A_DATE = re.compile(
    rf"(?:\d+_)?{_YEAR}[01]\d[0-3]\d_|{_YEAR}_{_MONTH}_|0\d_\d\d_|\d\d_0\d_|{_DAY}_{_DAY}_\d\d[_.]"
)


class Canvas:
    def __init__(self, files: list[File]) -> None:
        found = [match for file in files if (match := _match(file.parts[0]))]
        names = defaultdict(set)
        for match in found:
            names[match["id"]].add(match["name"])
        # A number that goes with several names is no user's id.
        self._ids = {number for number in names if len(names[number]) == 1}
        self._ids -= _shared_by_several(files)
        self._is_sure = any(_is_clear(match) and match["id"] in self._ids for match in found)

    def upload_of(self, file: File) -> Upload | None:
        found = _match(file.parts[0])
        if not (found and self._is_sure and found["id"] in self._ids):
            return None
        name = found["file"] or found["entry"]
        first_name = _RENAMED.sub(r"\1", name) if len(file.parts) == 1 else name
        own = replace(
            file,
            parts=(name, *file.parts[1:]),
            upload=int(found["upload"] or 0),
            late=bool(found["late"]),
            first_name="" if first_name == name else first_name,
        )
        return Upload([Student(found["name"], found["id"], f"Canvas {found['id']}")], own)


def _match(name: str) -> re.Match[str] | None:
    found = _ANONYMOUS.fullmatch(name) or _NAMED.fullmatch(name)
    return None if found and _DATE.match(name, found.start("id")) else found


def _shared_by_several(files: list[File]) -> set[str]:
    """The numbers in names such as `cs_101_2026_ann.py` and `cs_101_2026_bo.py`.

    Canvas gives each file a number of its own, so these are separate programs under one prefix.
    """
    alike = defaultdict(list)
    for file in files:
        if len(file.parts) == 1 and (found := _match(file.name)) and found["file"]:
            alike[found["id"], found["upload"]].append(replace(file, parts=(found["file"],)))
    groups = {key: programs.among(group) for key, group in alike.items() if len(group) > 1}
    return {
        number
        for (number, _), group in groups.items()
        if len(group) > 1 and not any(a.needs(b.file.name) for a in group for b in group)
    }


def _is_clear(found: re.Match[str]) -> bool:
    """Whether this name alone shows that it is Canvas's."""
    if found["late"] or found["entry"]:
        return True
    return "." in found["file"] and not _PERHAPS_A_DATE.match(found.string, found.start("id"))


def under_first_names(files: list[File]) -> list[File]:
    """Undo Canvas's renaming, where the student's programs do not use the name as it is."""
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
    """`bot-2.py` runs as `bot.py`, in place of the other versions, unless it uses one of them."""
    versions = [f for f in files if main.first_name in (f.first_name, "/".join(f.parts))]
    users = programs.among(files)
    if not main.first_name or any(user.needs(one.name) for user in users for one in versions):
        return main, files
    main = replace(main, parts=(main.first_name,))
    return main, [main, *(file for file in files if file not in versions)]
