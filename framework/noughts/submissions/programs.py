"""A student's program, read without running it: whether it holds a bot, and what it needs."""

import ast
import re
import sys
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from noughts.loading import notebooks, outline
from noughts.submissions.unpacking import File

SUFFIXES = (".py", ".ipynb")
MOST_BYTES = 20 * 10**6  # in one submission
_FILE_NAME = re.compile(r"[\w/ -]+\.\w+")


class Claim(IntEnum):
    """How surely a program holds a bot."""

    NONE = 0
    POSSIBLE = 1
    MARKED = 2  # with @noughts.bot


@dataclass(frozen=True)
class Program:
    file: File

    @cached_property
    def statements(self) -> list[ast.stmt] | None:
        """None if it is not valid, so that only loading it can say what is wrong."""
        if self.file.size > MOST_BYTES:
            return None
        try:
            if self.file.suffix == ".py":
                return ast.parse(self.file.read()).body
            notebook = notebooks.parse(self.file.read(), self.file.name)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return None
        statements = list(notebook.cells)
        return None if notebook.broken and not outline.candidates(statements) else statements

    @property
    def claim(self) -> Claim:
        if self.statements is None:
            return Claim.POSSIBLE
        if outline.decorated(self.statements):
            return Claim.MARKED
        return Claim.POSSIBLE if outline.candidates(self.statements) else Claim.NONE

    def needs(self, name: str) -> bool:
        """Whether it uses the file or folder of this name beside it."""
        used = name.removesuffix(".py") in self._imports or name in self._paths
        return used and name != self.file.name

    @cached_property
    def _nodes(self) -> list[ast.AST]:
        return [node for statement in self.statements or () for node in ast.walk(statement)]

    @cached_property
    def _imports(self) -> set[str]:
        names = [alias.name for n in self._nodes if isinstance(n, ast.Import) for alias in n.names]
        names += [node.module or "" for node in self._nodes if isinstance(node, ast.ImportFrom)]
        return {name.partition(".")[0] for name in names} - {"noughts", *sys.stdlib_module_names}

    @cached_property
    def _paths(self) -> set[str]:
        """The files and folders that it may open."""
        texts = [str(node.value) for node in self._nodes if isinstance(node, ast.Constant)]
        return {part for text in filter(_FILE_NAME.fullmatch, texts) for part in text.split("/")}


def among(files: list[File]) -> list[Program]:
    return [Program(file) for file in files if file.suffix in SUFFIXES]
