"""Lists the versions of a function or a bot in one student's files, without choosing one."""

import ast
import difflib
import hashlib
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from noughts.core.wording import listed
from noughts.loading import check_cells, files, outline
from noughts.loading.outside_files import MANIFEST
from noughts.plugins.specs import fold
from noughts.runners.bundle import BotBundle
from noughts.submissions import canvas, layout, programs
from noughts.submissions.entry import Entry
from noughts.submissions.programs import Candidate
from noughts.submissions.unpacking import File


@dataclass(frozen=True)
class Version:
    entry: Entry
    source: Candidate
    function: str  # empty if no bot was found; loading the file explains why
    wanted: str  # the end of its spec, as `::name:options`

    @property
    def file(self) -> str:
        return "/".join(self.source.file.parts)

    def __str__(self) -> str:
        return f"{self.function} in {self.file}" if self.function else self.file

    @cached_property
    def bundle(self) -> BotBundle:
        return self.entry.bundled(self.source.file, self.wanted)

    @cached_property
    def digest(self) -> str:
        """Return a hash of the code that the function can reach, and of its helper files."""
        program, code = self.source.program, [self.source.code]
        if program and program.is_valid and self.definition:
            statements = check_cells.up_to_its_check(program.statements, self.function)
            code = [*map(ast.dump, outline.reached(statements, [self.definition.name]))]
        contents = [ascii(code).encode(), *(file.read() for file in self._helpers)]
        return hashlib.sha256(b"\0".join(contents)).hexdigest()

    @cached_property
    def _helpers(self) -> list[File]:
        folder = self.source.file.parts[:-1]
        inside = [file for file in self.entry.contents if file.parts[: len(folder)] == folder]
        neighbours = layout.Neighbours([file.within(len(folder)) for file in inside])
        return neighbours.with_helpers(self.source.file.within(len(folder)))[1:]

    @property
    def has_invalid_helper(self) -> bool:
        """Return whether the function uses a student's module that this Python cannot parse."""
        invalid = (one for one in programs.among(self._helpers) if not one.is_valid)
        return any(self.source.builds_on([self.function], one.file) for one in invalid)

    @cached_property
    def definition(self) -> outline.Definition | None:
        defined = outline.definitions(self.source.program.statements if self.source.program else [])
        alike = (node for name, node in defined.items() if fold(name) == fold(self.function))
        return defined.get(self.function) or next(alike, None)

    @property
    def is_blank(self) -> bool:
        return bool(self.definition and outline.is_blank(self.definition))

    @property
    def borrowed_from(self) -> list[str]:
        """Return the names of the other students' files that this version uses."""
        theirs = (file for file in self.entry.contents if file.name in self.entry.classmates)
        if not self.function:
            return [file.name for file in theirs]
        return [file.name for file in theirs if self.source.builds_on([self.function], file)]


class Work:
    """One student's programs, each parsed at most once."""

    def __init__(self, entry: Entry) -> None:
        self._entry = entry
        self._programs = programs.among(entry.contents)
        main = entry.files[0].read if entry.has_main_file else None  # Canvas may have renamed it
        self._main = [one for one in self._programs if one.file.read is main][:1]
        self._outside = [] if self._main else _latest(programs.outside_among(entry.contents))
        if main and not self._main:
            self._outside = [Candidate(file) for file in entry.contents if file.read is main][:1]

    def versions_of(self, function: str) -> list[Version]:
        """Return a version for each file that defines the function, or else imports it."""
        found = [one for one in self._main if one.defines(function) or one.imports(function)]
        own = [one for one in self._programs if one.file.name not in self._entry.classmates]
        found = found or [one for one in own if one.defines(function)]
        found = found or [one for one in own if one.imports(function)]
        own = [
            one for one in _latest(found) if not (self._outside and programs.is_a_test(one.file))
        ]
        named = [Version(self._entry, one, function, f"::{function}") for one in own]
        return named or self._outside_bots()

    def _outside_bots(self) -> list[Version]:
        """Return the programs in other languages. Each stands for any function of the work."""
        return [Version(self._entry, one, "", self._entry.wanted) for one in self._outside]

    def bots(self) -> list[Version]:
        """Return every function that could be the student's one bot."""
        entry = self._entry
        if named := (files.split(f"bot.py{entry.wanted}") or (None, None))[1]:
            return [Version(entry, one, named, entry.wanted) for one in self._main]
        found = self._outside_bots()
        if any(one.file.name.lower() == MANIFEST for one in self._outside):
            return found
        for one in self._main or self._with_bots():
            if len(names := one.bots) > 1:
                found += [Version(entry, one, name, f"::{name}{entry.wanted}") for name in names]
            else:
                found.append(Version(entry, one, "".join(names), entry.wanted))
        return found

    def _with_bots(self) -> list[Candidate]:
        if self._outside:
            return _latest([p for p in self._programs if p.bots and not programs.is_a_test(p.file)])
        able = [one for one in self._programs if one.bots or not one.is_valid]
        able = [one for one in able if not _only_prints(one)] or able
        helpers = [one for one in able if any(_builds_on(user, one) for user in able)]
        unused = [one for one in able if one not in helpers]
        return _latest(unused or able or self._programs[:1])

    def names_near(self, function: str, asked_for: Collection[str]) -> list[str]:
        """Return the student's names that may be misspellings of this one, the closest first."""
        names = {name for one in self._programs for name in one.defined}
        near = [
            name
            for name in sorted(names)
            if all(_likeness(name, function) >= _likeness(name, other) for other in asked_for)
            and _likeness(name, function) >= 0.75
        ]
        return sorted(near, key=lambda name: -_likeness(name, function))[:3]

    def why_missing(self, function: str, asked_for: Collection[str]) -> str:
        """Say that no file defines a function, and suggest names that are close to it."""
        where = listed((one.file.name for one in self._programs), " or ", 3)
        near = self.names_near(function, asked_for)
        hint = f" Did you mean {' or '.join(near)}?" if near else ""
        return f"Nothing in {where} is called {function}.{hint}"


def _likeness(name: str, other: str) -> float:
    """Return how alike two names are, from 0 to 1. Case and underscores do not count."""
    first, second = (one.casefold().replace("_", "") for one in (name, other))
    return difflib.SequenceMatcher(None, first, second).ratio()


def _only_prints(source: Candidate) -> bool:
    defined = outline.definitions(source.program.bot_statements if source.program else [])
    return source.is_valid and all(outline.returns_nothing(defined[name]) for name in source.bots)


def _builds_on(user: Candidate, helper: Candidate) -> bool:
    return user.builds_on(user.bots, helper.file)


def _latest(found: list[Candidate]) -> list[Candidate]:
    """Leave out the files that a resubmission replaces, by the platform's own order.

    A later attempt replaces an earlier one, and a later upload replaces a file of the same name.
    """
    attempt = max((one.file.attempt for one in found), default=0)
    in_order = sorted(found, key=lambda one: (one.file.upload, one.file.parts))
    by_name = {canvas.first_path(one.file): one for one in in_order if one.file.attempt == attempt}
    return sorted(by_name.values(), key=lambda one: one.file.parts)


def distinct(versions: list[Version]) -> list[Version]:
    """Return the first of each set of versions that have the same code."""
    if len(versions) == 1:
        return versions
    firsts: dict[str, Version] = {}
    for version in versions:
        firsts.setdefault(version.digest, version)
    return list(firsts.values())
