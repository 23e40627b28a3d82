"""From specs, files, folders and a learning platform's download, to one entry for each student."""

import os
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from noughts.core.errors import NoughtsError
from noughts.core.wording import clipped, listed
from noughts.loading import files, notebooks
from noughts.loading.bots import BotLike
from noughts.loading.programs import MOST_BYTES, SUFFIXES
from noughts.plugins.registry import registry
from noughts.plugins.specs import fold
from noughts.runners.bundle import BotBundle, bundle_for
from noughts.submissions import find_bot_file, platforms, programs, unpacking
from noughts.submissions.programs import Claim
from noughts.submissions.unpacking import File


@dataclass
class Entry:
    name: str
    id: str = ""  # the platform's
    bundle: BotBundle | None = None
    problem: str = ""  # why there is no bundle
    files: list[File] = field(default_factory=list, repr=False)
    wanted: str = ""  # the end of a spec, where the first file is known to be the bot's
    chosen: str = ""  # the file that is taken for the bot's
    passed_over: list[str] = field(default_factory=list)  # others that might have been

    @property
    def doubt(self) -> str:
        others = listed(self.passed_over, " or ", 3)
        return f"{self.chosen} is taken for the bot, and not {others}." if others else ""


def gather(sources: Iterable[BotLike], single: bool = False) -> list[Entry]:
    """Every entry, each with a name of its own and either a bundle or a problem.

    With `single`, a folder or zip is one person's, whatever it holds.
    """
    sources = list(sources)
    sorter = _Sorter(single, [path for source in sources if (path := _path_of(source))])
    try:
        for source in sources:
            sorter.add(source)
    except OSError as error:
        raise NoughtsError(f"Cannot read {error.filename}: {error.strerror}.") from None
    _tell_apart(sorter.entries)
    _add_bundle(sorter.entries)
    return sorter.entries


def _tell_apart(entries: list[Entry]) -> None:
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


def _add_bundle(entries: list[Entry]) -> None:
    size = 0
    for entry in entries:
        try:
            bundle = entry.bundle or _bundle_of(entry)
        except (NoughtsError, OSError) as error:
            entry.problem = str(error)
            continue
        entry.bundle = replace(bundle, name=entry.name)
        size += sum(map(len, bundle.files.values()))
        if size > unpacking.MOST_BYTES:  # which zips within zips can hide until now
            limit = unpacking.MOST_BYTES // 10**6
            raise NoughtsError(f"The submissions are too large: the limit is {limit} MB unpacked.")


def _bundle_of(entry: Entry) -> BotBundle:
    found = unpacking.limited(unpacking.flattened(entry.files), "The submission", MOST_BYTES)
    main, *others = found[:1] if entry.wanted else find_bot_file.likeliest(found)
    entry.chosen, *entry.passed_over = ("/".join(file.parts) for file in (main, *others))
    contents = find_bot_file.contents(main, found)
    cells = notebooks.cells_of(main.name, contents[main.name])
    return BotBundle(entry.name, main.name + entry.wanted, files=contents, cells=cells)


class _Sorter:
    """Works out whose each file is."""

    def __init__(self, single: bool, paths: list[Path]) -> None:
        self.entries: list[Entry] = []
        self._single = single
        self._students: dict[tuple[str, str], Entry] = {}  # by platform and id
        self._files_given = Counter(map(platforms.student_of, paths))

    def add(self, source: BotLike) -> None:
        path = _path_of(source)
        located = files.locate(source)
        # A student's program that is given by itself is the bot. Several are theirs to choose from.
        alone = located and self._files_given[platforms.student_of(located[0])] <= 1
        if path and path.is_file() and not alone and self._add_upload(unpacking.of_path(path)):
            return
        if located:
            self._add_bot_file(*located)
        elif path and path.is_dir():
            name = path.resolve().name
            self._add_from_disk(path, name, unpacking.limited(unpacking.of_folder(path), name))
        elif path and path.is_file():
            self._add_from_disk(path, path.stem, unpacking.unzipped(unpacking.of_path(path)))
        elif path and (path.suffix.lower() == ".zip" or path.name != source):
            raise NoughtsError(f"There is no file or folder {path}.")
        else:
            bundle = bundle_for(source)
            self.entries.append(Entry(bundle.name, bundle=bundle))

    def _add_bot_file(self, path: Path, bot: str | None, options: str) -> None:
        name = f"{bot or path.stem}:{options}".removesuffix(":")
        wanted = f"::{bot}:{options}" if bot else f":{options}"
        found = platforms.uploads_with(path) or find_bot_file.from_disk(path)
        who = platforms.student_of(path) or (name, "")
        self.entries.append(Entry(*who, files=found, wanted=wanted))

    def _add_from_disk(self, path: Path, name: str, found: list[File]) -> None:
        if student := platforms.student_of(path):
            self.entries.append(Entry(*student, files=found))
        else:
            self._add_collection(name, found)

    def _add_upload(self, file: File) -> bool:
        """Give a file to its student, if a platform has named it. The latest of a name counts."""
        upload = platforms.upload_of(file)
        if upload is None:
            return False
        key = upload.platform, upload.id
        if key not in self._students:
            self._students[key] = Entry(upload.student, upload.id)
            self.entries.append(self._students[key])
        entry = self._students[key]
        same = [other for other in entry.files if other.parts == upload.file.parts]
        latest = max([upload.file, *same], key=lambda one: (one.upload, one.age))
        entry.files = [*(other for other in entry.files if other not in same), latest]
        return True

    def _add_collection(self, name: str, found: list[File]) -> None:
        """A folder or zip that holds one submission, or many."""
        if self._single or not found:
            self.entries.append(Entry(name, files=found))
            return
        rest = [file for file in found if not self._add_upload(file)]
        unclaimed = len(rest) == len(found)
        tops = _tops(rest)
        if unclaimed and _in_one_folder(rest):
            self._add_collection(tops[0], [file.within() for file in rest])
        elif unclaimed and _is_one_bot(rest, tops):
            self.entries.append(Entry(name, files=rest))
        else:
            for top in tops:
                self._add_top(top, rest)

    def _add_top(self, top: str, beside: list[File]) -> None:
        """A program, folder or zip in a collection: one entry, unless it is itself a download."""
        own = [file for file in beside if file.parts[0] == top]
        if len(own[0].parts) > 1:
            inner = [file.within() for file in own]
            entry = Entry(top, files=inner)
        else:
            inner, entry = (
                [],
                Entry(Path(top).stem, files=find_bot_file.with_helpers(own[0], beside)),
            )
            with suppress(unpacking.Refused):  # which its own entry will then say
                inner = unpacking.unzipped(own[0]) if own[0].suffix == ".zip" else []
        if platforms.is_download(inner):
            self._add_collection(top, inner)
        else:
            self.entries.append(entry)


def _path_of(source: BotLike) -> Path | None:
    """Where the source would be on disk. A bot's name goes before a folder's."""
    if isinstance(source, str) and fold(source) in registry.catalogue().entries["bot"]:
        return None
    return Path(source).expanduser() if isinstance(source, str | os.PathLike) else None


def _tops(found: list[File]) -> list[str]:
    """The names at the top of a collection, without the helpers and tests of the programs there."""
    names = list(dict.fromkeys(file.parts[0] for file in found))
    loose = programs.among([file for file in found if len(file.parts) == 1])
    tests = [p for p in loose if p.file.name.startswith("test_") and any(map(p.needs, names))]
    loose = [program for program in loose if program not in tests]
    aside = {test.file.name for test in tests}
    aside |= {name for name in names if any(program.needs(name) for program in loose)}
    aside -= {program.file.name for program in loose if program.claim == Claim.MARKED}
    return [name for name in names if name not in aside] or names


def _in_one_folder(found: list[File]) -> bool:
    return len({file.parts[0] for file in found}) == 1 and len(found[0].parts) > 1


def _is_one_bot(found: list[File], tops: list[str]) -> bool:
    """Whether all but one of the programs at the top are helpers, and the rest is notes."""
    with_code = {f.parts[0] for f in found if f.suffix in (*SUFFIXES, ".zip")}
    loose = programs.among([file for file in found if len(file.parts) == 1])
    return bool(loose) and len(with_code.intersection(tops)) == 1
