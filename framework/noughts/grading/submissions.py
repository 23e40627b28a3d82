"""From specs, files, folders and a learning platform's download, to one entry for each student."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from noughts.arena.isolation.parcel import Parcel, parcel_for
from noughts.core.errors import NoughtsError
from noughts.core.words import clipped
from noughts.grading import handins, unpacking
from noughts.grading.unpacking import File
from noughts.plugins import files
from noughts.plugins.bots import BotLike
from noughts.plugins.registry import registry
from noughts.plugins.specs import fold

_CANVAS = re.compile(r"(?P<name>.+?)(_LATE|_late)?_(?P<id>\d+)_(?P<upload>\d+)_(?P<file>.+\.\w+)")
_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_(file|onlinetext)_?(?P<file>.*)")


@dataclass
class Entry:
    name: str
    id: str = ""  # the platform's
    parcel: Parcel | None = None
    problem: str = ""  # why there is no parcel
    files: list[File] = field(default_factory=list, repr=False)
    wanted: str = ""


def gather(sources: Iterable[BotLike], single: bool = False) -> list[Entry]:
    """Every entry, each with a name of its own and either a parcel or a problem.

    With `single`, a folder or zip is one person's, whatever it holds.
    """
    entries = _Entries(single)
    try:
        for source in sources:
            entries.add(source)
    except OSError as error:
        raise NoughtsError(f"Cannot read {error.filename}: {error.strerror}.") from None
    found = list(entries.found.values())
    shared, taken, size = Counter(entry.name for entry in found), set[str](), 0
    for entry in found:
        name = f"{entry.name} ({entry.id})" if entry.id and shared[entry.name] > 1 else entry.name
        base, number = (name := clipped(" ".join(name.split()), 100) or "unnamed"), 1
        while name in taken:
            name = f"{base} ({(number := number + 1)})"
        taken.add(name)
        entry.name = name
        try:
            parcel = entry.parcel or handins.parcel_of(name, entry.files, entry.wanted)
            entry.parcel = replace(parcel, name=name)
        except (NoughtsError, OSError) as error:
            entry.problem = str(error)
        size += sum(map(len, entry.parcel.files.values())) if entry.parcel else 0
        if size > unpacking.MOST_BYTES:  # which zips within zips can hide until now
            limit = unpacking.MOST_BYTES // 10**6
            raise NoughtsError(f"The submissions are too large: the limit is {limit} MB unpacked.")
    return found


class _Entries:
    def __init__(self, single: bool) -> None:
        self._single = single
        self.found: dict[object, Entry] = {}

    def _new(self, entry: Entry) -> None:
        self.found[len(self.found)] = entry

    def add(self, source: BotLike) -> None:
        path = Path(source).expanduser() if isinstance(source, str | os.PathLike) else None
        is_bot = isinstance(source, str) and fold(source) in registry.catalogue().entries["bot"]
        if path and path.is_file() and self._from_a_platform(unpacking.of_path(path)):
            return
        if located := files.locate(source):
            path, wanted, options = located
            ending = f"{f'::{wanted}' if wanted else ''}:{options}"
            name = f"{wanted or path.stem}:{options}".removesuffix(":")
            self._new(Entry(name, files=handins.neighbours(path), wanted=ending))
        elif path and path.is_dir() and not is_bot:
            name = path.resolve().name
            self._collection(unpacking.limited(unpacking.of_folder(path), name), name)
        elif path and path.is_file() and not is_bot:
            self._collection(
                unpacking.limited(unpacking.of_zip(unpacking.of_path(path)), path.name), path.stem
            )
        elif path and (
            path.suffix.lower() == ".zip" or len(path.parts) > 1 or not isinstance(source, str)
        ):
            raise NoughtsError(f"There is no file or folder {path}.")
        else:
            parcel = parcel_for(source)
            self._new(Entry(parcel.name, parcel=parcel))

    def _from_a_platform(self, file: File) -> bool:
        """Give a file to its student, if a platform has named it or its folder."""
        if found := _MOODLE.fullmatch(file.parts[0]):
            parts = (*filter(None, [found["file"]]), *file.parts[1:])
            file = replace(file, parts=parts or file.parts)
        elif len(file.parts) == 1 and (found := _CANVAS.fullmatch(file.name)):
            # A file handed in again gains -1, -2…, and imports know it by its first name.
            name = re.sub(r"-\d+(\.\w+)$", r"\1", found["file"])
            file = replace(file, parts=(name,), upload=int(found["upload"]))
        else:
            return False
        entry = self.found.setdefault((found.re, found["id"]), Entry(found["name"], found["id"]))
        same = [other for other in entry.files if other.parts == file.parts]
        latest = max([file, *same], key=lambda one: (one.upload, one.age))
        entry.files = [other for other in entry.files if other not in same] + [latest]
        return True

    def _collection(self, found: list[File], name: str) -> None:
        """A folder or zip that holds one submission, or many."""
        if self._single or not found:
            return self._new(Entry(name, files=found))
        rest = [file for file in found if not self._from_a_platform(file)]
        groups: dict[str, list[File]] = {}
        for file in rest:
            groups.setdefault(file.parts[0], []).append(file)
        if len(groups) == 1 and len(rest) == len(found) and len(rest[0].parts) > 1:
            return self._collection([file.within() for file in rest], rest[0].parts[0])

        programs = [handins.Code(f) for f in rest if len(f.parts) == 1 and f.suffix in handins.CODE]
        tests = [
            c for c in programs if c.file.name.startswith("test_") and any(map(c.needs, groups))
        ]
        programs = [code for code in programs if code not in tests]
        aside = {code.file.name for code in tests}
        aside |= {top for top in groups if any(code.needs(top) for code in programs)}
        aside -= {
            code.file.name for code in programs if code.claim == 2
        }  # a marked bot is an entry
        tops = [top for top in groups if top not in aside]
        with_code = {f.parts[0] for f in rest if f.suffix in (*handins.CODE, ".zip")}
        if len(with_code.intersection(tops)) == 1 and programs and len(rest) == len(found):
            return self._new(Entry(name, files=rest))  # one bot, with its helpers and its notes
        for top in tops or groups:
            self._group(top, groups[top], rest)
        return None

    def _group(self, top: str, found: list[File], beside: list[File]) -> None:
        first = found[0]
        if len(first.parts) > 1:
            inner = [file.within() for file in found]
            if any(map(_is_named_by_a_platform, inner)):
                self._collection(inner, top)
            else:
                self._new(Entry(top, files=inner))
            return None
        if first.suffix == ".zip":
            with suppress(unpacking.Refused):  # which its own entry will then say
                inner = unpacking.limited(unpacking.of_zip(first), top)
                if any(map(_is_named_by_a_platform, inner)):
                    return self._collection(inner, top)
        self._new(Entry(Path(top).stem, files=handins.with_helpers(first, beside)))
        return None


def _is_named_by_a_platform(file: File) -> bool:
    return bool(any(map(_MOODLE.fullmatch, file.parts)) or _CANVAS.fullmatch(file.name))
