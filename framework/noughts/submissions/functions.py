"""Which of a student's files defines each function of some homework."""

import difflib
import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from noughts.core.errors import NoughtsError
from noughts.core.wording import listed
from noughts.loading import notebooks
from noughts.plugins.specs import fold
from noughts.submissions import find_bot_file, programs
from noughts.submissions.entry import Entry
from noughts.submissions.unpacking import File

# Read from the text, since a file with a syntax error still has functions to grade.
_DEFINED = re.compile(r"^[ \t]*(?:def|class) +(\w+)|^(\w+) *[:=]|import .* as (\w+)", re.M)
_IMPORTED = re.compile(r"^from .* import (.*)", re.M)


def locate(entry: Entry, functions: Collection[str]) -> None:
    """Fill in `entry.functions`. Each has a bundle or a problem."""
    texts = {one.file: text_of(one.file) for one in programs.among(entry.contents)}
    for function in functions:
        own = replace(entry, bundle=None, problem="", wanted=f"::{function}", functions={})
        own.chosen, own.passed_over, entry.functions[function] = "", [], own
        if holders := _holders(function, texts):
            main, *others = find_bot_file.likeliest(holders)
            own.bundle = replace(own.bundled(main, others), name=function)
        else:
            names = {name for text in texts.values() for name in _defined(text)} - {*functions}
            own.problem = entry.problem or _missing(function, texts, names)


def text_of(file: File) -> str:
    """A program's code."""
    with suppress(NoughtsError):
        if cells := notebooks.cells_of(file.name, file.read()):
            return "\n".join(cell.source for cell in cells)
        return "" if file.suffix == ".ipynb" else file.read().decode("utf-8-sig", "replace")
    return ""


def _defined(text: str) -> list[str]:
    return ["".join(found) for found in _DEFINED.findall(text)]


def _holders(function: str, texts: dict[File, str]) -> list[File]:
    """Those that define it, or else those that import it."""
    defining = [f for f, text in texts.items() if fold(function) in map(fold, _defined(text))]
    imported = {f: re.findall(r"\w+", " ".join(_IMPORTED.findall(t))) for f, t in texts.items()}
    return defining or [file for file in texts if function in imported[file]]


def _missing(function: str, files: Collection[File], names: set[str]) -> str:
    where = listed((file.name for file in files), " or ", 3) or "it"
    near = difflib.get_close_matches(function, sorted(names), cutoff=0.65)
    hint = f" Did you mean {' or '.join(near)}?" if near else ""
    return f"Nothing in {where} is called {function}.{hint}"
