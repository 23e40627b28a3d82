"""One person's files: which of them is the bot, and which are its helpers."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from noughts.core.errors import NoughtsError
from noughts.core.wording import listed
from noughts.loading.programs import MOST_BYTES, SUFFIXES, used_beside
from noughts.submissions import programs, unpacking
from noughts.submissions.programs import Candidate
from noughts.submissions.unpacking import File

# What decides between files that could each be the bot, the weightiest first.
_MERITS: list[Callable[[Candidate], Any]] = [
    lambda program: program.file.upload,
    lambda program: program.claim,
    lambda program: -len(program.file.parts),  # not a copy in a folder such as old/
    lambda program: program.file.age,
    lambda program: "bot" in program.file.name.lower(),
    lambda program: program.file.suffix == ".py",
    lambda program: bool(program.program and program.program.is_valid),
    lambda program: not re.search(r"old|backup|copy|draft", program.file.name.lower()),
    lambda program: "final" in program.file.name.lower(),
    lambda program: [*map(int, re.findall(r"\d{1,9}", program.file.name))],  # the highest version
]


class NoProgram(NoughtsError):
    """There is no .py or .ipynb file."""


def contents(main: File, files: list[File]) -> dict[str, bytes]:
    """What to lay out in the bot's scratch folder, with its own file at the top."""
    home = main.parts[:-1]
    inside = [file.within(len(home)) for file in files if file.parts[: len(home)] == home]
    # A helper may have been handed in beside a zip, and not in it.
    loose = [file for file in files if home and len(file.parts) == 1 and file.suffix == ".py"]
    return {"/".join(file.parts): file.read() for file in loose + inside}


def likeliest(files: list[File]) -> list[File]:
    """The bot's file, and then those that it was a close thing to pass over."""
    found = programs.among(files)
    if not found:
        held = listed((file.name for file in files), ", ", 5) or "nothing"
        raise NoProgram(f"It has no .py or .ipynb file, only {held}.")
    found = [one for one in found if not one.file.name.startswith(("test_", "setup."))] or found
    able = [program for program in found if program.claim]
    unused = [helper for helper in able if not any(_uses(user, helper) for user in able)]
    rivals = close = unused or able or found[:1]
    for merit in _MERITS:
        best = max(map(merit, rivals))
        rivals = [program for program in rivals if merit(program) == best]
    main = min(rivals, key=lambda program: program.file.parts)
    return [main.file, *(p.file for p in close if p is not main and p.claim >= main.claim)]


def _uses(user: Candidate, helper: Candidate) -> bool:
    level = len(user.file.parts) - 1
    return level < len(helper.file.parts) and user.needs(helper.file.parts[level])


def with_helpers(main: File, beside: list[File]) -> list[File]:
    """A file, and whatever it needs from among its neighbours, which may be other people's."""
    with_code = {file.parts[0] for file in beside if file.suffix in (*SUFFIXES, ".zip")}
    tops, found = dict.fromkeys(file.parts[0] for file in beside if file != main), [main]
    for file in found:
        if file.suffix in SUFFIXES:
            user = Candidate(file)
            for top in [*tops]:
                if user.needs(top) if top in with_code else user.may_open(top):
                    del tops[top]
                    found += [other for other in beside if other.parts[0] == top]
    return found


def from_disk(path: Path) -> list[File]:
    """The same for a file on disk."""
    main = unpacking.of_path(path)
    program = Candidate(main).program
    used = used_beside(path, program) if program else []
    return [main, *(file for other in used for file in _files_at(other))]


def _files_at(path: Path) -> list[File]:
    if not path.is_dir():
        return [unpacking.of_path(path)]
    inner = unpacking.limited(unpacking.of_folder(path), path.name, MOST_BYTES)
    return [replace(file, parts=(path.name, *file.parts)) for file in inner]
