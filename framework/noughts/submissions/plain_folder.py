"""Tells students' work from helper files, in a folder that did not come from a platform."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from noughts.loading import outline, outside_files
from noughts.loading.programs import SUFFIXES
from noughts.submissions.layout import Neighbours, is_code
from noughts.submissions.programs import Candidate, is_a_test, is_runnable
from noughts.submissions.unpacking import File


class _Summary(NamedTuple):
    """The facts kept about a program, since a whole class's syntax trees would fill the memory."""

    imported: list[str]  # the neighbouring files and folders that it uses
    bots: list[str]
    names: set[str]  # the bots that it defines, and the names that it imports
    is_declared: bool  # it defines a function that was asked for, or has `@noughts.bot`


class PlainFolder(Neighbours):
    """A folder of submissions. `functions` are the names that students were asked to define."""

    def __init__(self, files: list[File], functions: Collection[str]) -> None:
        super().__init__(files)
        self._files, self._functions = files, functions
        loose = (file for file in files if len(file.parts) == 1 and file.suffix in SUFFIXES)
        self._programs = {file.name: self._summary(Candidate(file)) for file in loose}
        self._tests = {name for name, one in self._programs.items() if _is_test(name, one)}
        self._outside_helpers = self._find_outside_helpers()
        self._importers = defaultdict[str, list[_Summary]](list)
        for name, program in self._programs.items():
            for imported in program.imported if name not in self._tests else ():
                self._importers[imported].append(program)

    def _find_outside_helpers(self) -> set[str]:
        """Return the names that programs in other languages use, and the names of their tests."""
        mains = [f for f in self._files if len(f.parts) == 1 and is_runnable(f)]
        bots = [file for file in mains if not is_a_test(file)]
        self._has_outside_bot = bool(bots)
        tests = {file.name for file in mains if bots and is_a_test(file)}
        return tests | {one.parts[0] for file in bots for one in self.with_helpers(file)[1:]}

    def _summary(self, one: Candidate) -> _Summary:
        statements = one.program.statements if one.program else []
        if self._functions:
            return _Summary(
                self.imported_by(one), [], set(), any(map(one.defines, self._functions))
            )
        names = {*one.bots} or outline.modules_in(statements)
        return _Summary(self.imported_by(one), one.bots, names, bool(outline.decorated(statements)))

    def submissions(self) -> list[str]:
        """Return the top-level names that are submissions, even if another file imports them."""
        helpers = self._helpers() - {*self.helpers_with_bots()}
        return [name for name in self.by_top if name not in helpers] or list(self.by_top)

    def is_one_submission(self) -> bool:
        """Return whether the folder's only code is one program and its helpers."""
        code = (file for file in self._files if is_code(file) or file.is_unreadable)
        is_one = len({file.parts[0] for file in code} - self._helpers()) == 1
        has_a_program = bool(self._programs) or self._has_outside_bot
        return outside_files.MANIFEST in self.by_top or (has_a_program and is_one)

    def helpers_with_bots(self) -> list[str]:
        """Return the imported programs with a function that may or may not be a bot."""
        imported = (name for name in self._importers if name in self._programs)
        return [name for name in imported if self._programs[name].bots and not self._is_work(name)]

    def classmates_among(self, files: list[File]) -> list[str]:
        return [file.name for file in files if len(file.parts) == 1 and self._is_work(file.name)]

    def _helpers(self) -> set[str]:
        imported = {name for name in self._importers if not self._is_work(name)}
        return self._tests | self._outside_helpers | imported

    def _is_work(self, name: str) -> bool:
        """Return whether a program has a required function, or a bot that its importer names."""
        if not (program := self._programs.get(name)):
            return False
        is_same_bot = any(one.names & {*program.bots} for one in self._importers.get(name, ()))
        return program.is_declared or is_same_bot


def _is_test(name: str, program: _Summary) -> bool:
    """Return whether a program is only a pytest test of a neighbouring file."""
    has_work = program.is_declared or program.bots
    return name.startswith("test_") and bool(program.imported) and not has_work
