"""Collects one entry for each student from specs, files, folders and platform downloads."""

import os
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from noughts.core import paths
from noughts.core.errors import NoughtsError
from noughts.core.paths import is_file, is_folder
from noughts.core.progress import say
from noughts.core.wording import clipped, listed
from noughts.loading import files
from noughts.loading.bots import BotLike
from noughts.loading.outside_files import SOURCES
from noughts.loading.programs import SUFFIXES
from noughts.plugins.registry import registry
from noughts.plugins.specs import fold, split
from noughts.runners.bundle import bundle_for
from noughts.submissions import layout, platforms, unpacking
from noughts.submissions.entry import Entry
from noughts.submissions.plain_folder import PlainFolder
from noughts.submissions.platforms import Download
from noughts.submissions.unpacking import File
from noughts.submissions.upload import Student, Upload


def gather(
    sources: Iterable[BotLike], single: bool = False, functions: Collection[str] = ()
) -> list[Entry]:
    """Return an unpacked entry for each student, with a unique name.

    With `single`, a folder or zip is one student's, whatever it holds. `functions` are the names
    that the students were asked to define. Without any, each was asked for one bot.
    """
    sources = list(sources)
    sorter = _Sorter(single, functions, [path for source in sources if (path := _path_of(source))])
    try:
        for source in sources:
            sorter.add(source)
    except OSError as error:
        raise NoughtsError(f"Cannot read {error.filename}: {error.strerror}.") from None
    _make_names_unique(sorter.entries)
    _unpack(sorter.entries)
    return sorter.entries


def _make_names_unique(entries: list[Entry]) -> None:
    namesakes, taken = Counter(entry.name for entry in entries), set[str]()
    for entry in entries:
        name = (
            f"{entry.name} ({entry.id})" if entry.id and namesakes[entry.name] > 1 else entry.name
        )
        entry.name = name = clipped(" ".join(name.split()), 100) or "unnamed"
        number = 1
        while entry.name in taken:
            number += 1
            entry.name = f"{name} ({number})"
        taken.add(entry.name)


def _unpack(entries: list[Entry]) -> None:
    size = 0
    for entry in entries:
        if not entry.bundle:
            entry.unpack()
        size += sum(file.size for file in entry.contents)
        if size > unpacking.MOST_BYTES:  # nested zips hide their size until they are unpacked
            limit = unpacking.MOST_BYTES // 10**6
            raise NoughtsError(f"The submissions are too large: the limit is {limit} MB unpacked.")


class _Sorter:
    """Works out which student each file belongs to."""

    def __init__(self, single: bool, functions: Collection[str], given: list[Path]) -> None:
        self.entries: list[Entry] = []
        self._single, self._functions = single, functions
        self._students: dict[str, Entry] = {}  # by `Student.key`
        self._download_in = cache(Download.in_folder)
        self._files_given = Counter(map(self._student_of, given))

    def add(self, source: BotLike) -> None:
        path, located = _path_of(source), files.locate(source, folders=False)
        upload = self._upload_at(path) if path and is_file(path) else None
        # One program given for a student is the bot. Several are treated as that student's upload.
        if upload and not (located and self._files_given[self._student_of(located[0])] <= 1):
            self._add_upload(upload)
        elif located:
            self._add_bot_file(*located)
        elif path and (is_folder(path) or is_file(path)):
            self._add_from_disk(path)
        elif path and (path.suffix.lower() == ".zip" or path.name != source):
            raise NoughtsError(f"There is no file or folder {clipped(str(path), 300)}.")
        else:
            bundle = bundle_for(source)
            self.entries.append(Entry(bundle.name, bundle=bundle))

    def _upload_at(self, path: Path) -> Upload | None:
        return self._download_in(path.absolute().parent).upload_of(unpacking.named(path))

    def _student_of(self, path: Path) -> Student | None:
        """Return the student who owns a path at any depth of an unzipped download, or None."""
        path = Path(os.path.realpath(path))
        uploads = (self._upload_at(place) for place in (path, *path.parents) if place.name)
        return next((one.students[0] for one in uploads if one and one.students), None)

    def _add_bot_file(self, path: Path, bot: str | None, options: str) -> None:
        name = f"{files.name_for(path, bot)}:{options}".removesuffix(":")
        wanted = f"::{bot}:{options}" if bot else f":{options}"
        student, found = self._student_of(path), self._uploads_with(path)
        entry = Entry.of(student) if student else Entry(name)
        entry.files, entry.wanted = found or layout.from_disk(path), wanted
        entry.has_main_file = entry.is_singled_out = True
        self.entries.append(entry)

    def _uploads_with(self, path: Path) -> list[File]:
        """Return a top-level file of an unzipped download, then its student's other files."""
        download = self._download_in(path.absolute().parent)
        if not ((own := download.upload_of(unpacking.of_path(path))) and own.file):
            return []
        uploads = filter(None, map(download.upload_of, download.files))
        theirs = _latest([one.file for one in uploads if one.students == own.students and one.file])
        return [own.file, *(file for file in theirs if file.parts != own.file.parts)]

    def _add_from_disk(self, path: Path) -> None:
        name = path.resolve().name if is_folder(path) else path.stem
        student = self._student_of(path)
        try:
            inside = unpacking.of_folder(path) if is_folder(path) else _unzipped(path)
            found = unpacking.limited(inside, path.resolve().name)
        except unpacking.Refused as refusal:
            if not (student or self._single):
                raise
            found = [unpacking.stand_in((path.name,), str(refusal))]
        upload = self._upload_at(path.resolve())
        if upload and upload.file and found:
            for file in found:
                self._add_upload(
                    replace(
                        upload,
                        file=replace(file, attempt=upload.file.attempt, prefix=upload.file.prefix),
                    )
                )
        elif student and not platforms.is_download(found):
            self.entries.append(Entry.of(student, found))
        else:
            self._add_collection(name, found)

    def _add_upload(self, upload: Upload) -> None:
        for student in upload.students:
            if student.key not in self._students:
                self._students[student.key] = Entry.of(student)
                self.entries.append(self._students[student.key])
            entry = self._students[student.key]
            entry.files = _latest([*entry.files, upload.file]) if upload.file else entry.files

    def _add_collection(self, name: str, found: list[File]) -> None:
        """Add the entries in a folder or zip, which may hold one submission or many."""
        if self._single or not found:
            self.entries.append(Entry(name, files=found))
            return
        download, rest = Download(found), []
        for file in found:
            self._add_upload(upload) if (upload := download.upload_of(file)) else rest.append(file)
        unclaimed, folder = len(rest) == len(found), PlainFolder(rest, self._functions)
        tops = folder.submissions()
        filled = [file for file in rest if not file.is_empty_folder]
        if unclaimed and _in_one_folder(filled):
            top = filled[0].parts[0]
            self._add_collection(top, [file.within() for file in folder.by_top[top]])
            tops.remove(top)
        elif unclaimed and folder.is_one_submission():
            if helpers := folder.helpers_with_bots():
                names = listed(helpers, " and ")
                say(f"{name} is taken for one student's work, with {names} as a helper.")
            self.entries.append(Entry(name, files=rest))
            return
        for top in tops:
            self._add_top(top, folder)

    def _add_top(self, top: str, folder: PlainFolder) -> None:
        """Add a program, folder or zip as one entry, unless it is itself a download."""
        own, inner = folder.by_top[top], []
        if len(own[0].parts) > 1:
            inner = [file.within() for file in own]
            entry = Entry(top, files=inner)
        else:
            entry = Entry(Path(top).stem, files=folder.with_helpers(own[0]))
            entry.has_main_file = own[0].suffix in (*SUFFIXES, *SOURCES)
            entry.classmates = folder.classmates_among(entry.files[1:])
            with suppress(unpacking.Refused):  # unpacking the entry reports this later
                inner = unpacking.unzipped(own[0]) if own[0].suffix == ".zip" else []
        if platforms.is_download(inner):
            self._add_collection(top, inner)
        else:
            self.entries.append(entry)


def _unzipped(path: Path) -> Iterator[File]:
    return unpacking.of_zip(unpacking.of_path(path))


def _latest(found: list[File]) -> list[File]:
    """Return the most recently submitted file of each name."""
    in_order = sorted(found, key=lambda file: (file.attempt, file.upload, file.age))
    return list({file.parts: file for file in in_order}.values())


def _path_of(source: BotLike) -> Path | None:
    """Return the source as a path, or None. A registered bot's name wins over a folder's."""
    bots = registry.catalogue().entries["bot"]
    if isinstance(source, str) and fold(split(source)[0]) in bots:
        return None
    return paths.typed(source) if isinstance(source, str | os.PathLike) else None


def _in_one_folder(found: list[File]) -> bool:
    return len({file.parts[0] for file in found}) == 1 and len(found[0].parts) > 1
