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
from noughts.submissions.programs import Candidate, Claim
from noughts.submissions.unpacking import File

# What decides between files that could each be the bot, the weightiest first.
_MERITS: list[Callable[[Candidate], Any]] = [
    lambda program: program.file.attempt,
    lambda program: program.claim,
    lambda program: program.file.upload,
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


def contents(main: File, files: list[File]) -> tuple[str, dict[str, bytes]]:
    """The bot's path in its scratch folder, and what to lay out there."""
    top = _top_folder(main, files)
    inside = [file.within(len(top)) for file in files if file.parts[: len(top)] == top]
    # A helper may have been handed in beside a zip and not in it, or again in a later attempt.
    loose = [file for file in files if top and len(file.parts) == 1 and file.suffix == ".py"]
    in_order = sorted(loose + inside, key=lambda file: file.attempt)
    return "/".join(main.parts[len(top) :]), {"/".join(f.parts): f.read() for f in in_order}


def _top_folder(main: File, files: list[File]) -> tuple[str, ...]:
    """The bot's own folder, or the one above if it is part of a package or has its data there."""
    home, program = main.parts[:-1], Candidate(main).program
    if not (home and program) or home[-1].lower().endswith(".zip"):
        return home
    own = {file.parts[len(home)] for file in files if file.parts[: len(home)] == home}
    above = {
        file.parts[len(home) - 1] for file in files if file.parts[: len(home) - 1] == home[:-1]
    }
    needs_more = any(program.may_open(name) for name in above - own if not name.endswith(".py"))
    return home[:-1] if needs_more or program.imports_relatively else home


def likeliest(files: list[File]) -> list[File]:
    """The bot's file, and then those that it was a close thing to pass over."""
    found = programs.among(files)
    if not found:
        held = listed((file.name for file in files), ", ", 5)
        raise NoProgram(f"It has no .py or .ipynb file, only {held}." if held else unpacking.EMPTY)
    found = [one for one in found if not one.file.name.startswith(("test_", "setup."))] or found
    able = [program for program in found if program.claim]
    unused = [one for one in able if not any(_is_helper_of(user, one) for user in able)]
    rivals = close = unused or able or found[:1]
    for merit in _MERITS:
        best = max(map(merit, rivals))
        rivals = [program for program in rivals if merit(program) == best]
    main = min(rivals, key=lambda program: program.file.parts)
    close = close + [p for p in able if p not in close and p.file.name.lower().startswith("bot.")]
    return [main.file, *(p.file for p in close if p is not main and _is_close(p, main))]


def _is_close(rival: Candidate, main: Candidate) -> bool:
    return rival.claim >= Claim.NAMED or main.claim < Claim.MARKED


def _is_helper_of(user: Candidate, helper: Candidate) -> bool:
    """A program that imports what is more surely a bot is only trying that one out."""
    if helper.claim > user.claim == Claim.POSSIBLE and user.program and user.program.is_valid:
        return False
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
