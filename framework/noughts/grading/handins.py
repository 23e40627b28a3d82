"""One person's files: which of them is the bot, and which are its helpers."""

import ast
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from noughts.arena.isolation.parcel import Parcel
from noughts.core.errors import NoughtsError
from noughts.core.words import listed
from noughts.grading import unpacking
from noughts.grading.unpacking import File
from noughts.plugins import notebooks, outline

MOST_BYTES = 20 * 10**6  # in one submission
CODE = (".py", ".ipynb")


@dataclass(frozen=True)
class Code:
    """A program, read without running it."""

    file: File

    @cached_property
    def statements(self) -> list[ast.stmt] | None:
        """None if it is not valid, so that only loading it can say what is wrong."""
        try:
            if self.file.size > MOST_BYTES:
                return None
            if self.file.suffix == ".py":
                return ast.parse(self.file.read()).body
            notebook = notebooks.parse(self.file.read(), self.file.name)
            return (
                None
                if notebook.broken and not outline.candidates([*notebook.cells])
                else [*notebook.cells]
            )
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return None

    @cached_property
    def mentions(self) -> set[str]:
        """The modules that it imports, and the files and folders that it may open."""
        names = set()
        for node in (node for statement in self.statements or () for node in ast.walk(statement)):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                names.add(node.module or "")
            elif isinstance(node, ast.Constant) and re.fullmatch(r"[\w/ -]+\.\w+", str(node.value)):
                names |= {f"/{part}" for part in str(node.value).split("/")}
        tops = {name if name.startswith("/") else name.partition(".")[0] for name in names}
        return tops - {"noughts", *sys.stdlib_module_names}

    def needs(self, name: str) -> bool:
        """Whether it uses the file or folder of this name beside it."""
        return name != self.file.name and not self.mentions.isdisjoint(
            {name.removesuffix(".py"), f"/{name}"}
        )

    @property
    def claim(self) -> int:
        """2 if it marks a bot, 1 if it may hold one, and 0 if it does not."""
        if self.statements is None:
            return 1
        return (
            2
            if outline.decorated(self.statements)
            else int(bool(outline.candidates(self.statements)))
        )


def with_helpers(main: File, beside: Sequence[File]) -> list[File]:
    """A file, and whatever it needs from among its neighbours."""
    found = [main]
    for file in found:
        if file.suffix in CODE:
            code = Code(file)
            found += [f for f in beside if f not in found and code.needs(f.parts[0])]
    return found


def parcel_of(name: str, files: list[File], wanted: str = "") -> Parcel:
    """Wrap up a submission. `wanted` ends a spec, and then the first file is the bot's."""
    files = unpacking.limited(unpacking.flattened(files), "The submission", MOST_BYTES)
    main = files[0] if wanted else _main(files)
    home = main.parts[:-1]
    inside = [file.within(len(home)) for file in files if file.parts[: len(home)] == home]
    # A helper may have been handed in beside a zip, and not in it.
    loose = [file for file in files if home and len(file.parts) == 1 and file.suffix == ".py"]
    contents = {"/".join(file.parts): file.read() for file in loose + inside}
    return Parcel(name, main.name + wanted, files=contents)


def _main(files: list[File]) -> File:
    programs = [Code(file) for file in files if file.suffix in CODE]
    if not programs:
        held = listed((file.name for file in files), ", ", 5) or "nothing"
        raise NoughtsError(f"It has no .py or .ipynb file, only {held}.")
    programs = [
        code for code in programs if not code.file.name.startswith(("test_", "setup."))
    ] or programs
    able = [code for code in programs if code.claim]
    tops = [code for code in able if not any(map(_uses(code), able))] or able or programs[:1]
    merits: list[Callable[[Code], Any]] = [
        lambda code: code.file.upload,
        lambda code: code.claim,
        lambda code: -len(code.file.parts),  # not a copy in a folder such as old/
        lambda code: code.file.age,
        lambda code: "bot" in code.file.name.lower(),
        lambda code: code.file.suffix == ".py",
    ]
    for merit in merits:
        best = max(map(merit, tops))
        tops = [code for code in tops if merit(code) == best]
    if len(tops) > 1:
        names = listed((code.file.name for code in tops), ", ", 5)
        raise NoughtsError(f"It has several files that could be the bot: {names}.")
    return tops[0].file


def _uses(helper: Code) -> Callable[[Code], bool]:
    return lambda code: any(map(code.needs, helper.file.parts[len(code.file.parts) - 1 :][:1]))


def neighbours(path: Path) -> list[File]:
    """The files around a bot on disk that it mentions, without reading a whole home folder."""
    found, names = [unpacking.of_path(path)], sorted(path.parent.iterdir())
    for file in found:
        code = Code(file)
        for other in [n for n in names if file.suffix in CODE and n != path and code.needs(n.name)]:
            names.remove(other)
            if other.is_dir():
                inner = unpacking.limited(unpacking.of_folder(other), other.name, MOST_BYTES)
                found += [replace(one, parts=(other.name, *one.parts)) for one in inner]
            else:
                found.append(unpacking.of_path(other))
    return found
