"""Finds a script's or notebook's statements and the files that it uses, without running it."""

import ast
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path

from noughts.loading import magics, notebooks, outline
from noughts.loading.notebooks import Cell

SUFFIXES = (".py", ".ipynb")
MOST_BYTES = 20 * 10**6  # in one submission
_FILE_NAME = re.compile(r"[\w/ -]+\.\w+")
_PATTERN = re.compile(r"[^*]+|.*\.\w+")  # a plain name, or a wildcard pattern with a suffix


class Program:
    """A parsed script or notebook. Pass `cells` if known, since nbformat is slow to import."""

    def __init__(self, name: str, content: bytes, cells: tuple[Cell, ...] | None = None) -> None:
        self.statements: list[ast.stmt] = []
        self.bot_statements: list[ast.stmt] = []  # the statements among which the bot is defined
        self.places: dict[ast.stmt, str] = {}  # in a notebook, the name of each statement's cell
        self.is_valid = False  # if false, load the program to find the error
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            if (cells := cells or notebooks.cells_of(name, content)) is None:
                self.statements, self.is_valid = ast.parse(content).body, True
                self.bot_statements = self.statements
            else:
                notebook = notebooks.parse(cells, lambda file: None)
                self.statements, self.bot_statements = list(notebook.statements), notebook.with_bots
                self.places = {node: cell.name for node, cell in notebook.statements.items()}
                self.is_valid = not notebook.broken

    @cached_property
    def bots(self) -> list[str]:
        return outline.likeliest_bots(self.bot_statements)

    @cached_property
    def needed_names(self) -> set[str]:
        """Return the names of the files and folders beside the program that it certainly uses."""
        return {*self._modules, *(f"{module}.py" for module in self._modules), *self._path_parts}

    def needs(self, name: str) -> bool:
        """Return whether the program certainly uses the file or folder of this name beside it."""
        return name in self.needed_names

    def is_used_by(self, functions: list[str], name: str) -> bool:
        """Return whether these functions use the named file. An unused import does not count."""
        module = name.removesuffix(".py")
        if module in outline.modules_in(outline.reached(self.statements, functions)):
            return True
        return self.needs(name) and module not in outline.modules_in(self.statements)

    def may_open(self, name: str) -> bool:
        """Return whether the program may open this file, even by a name like `f"book{n}.json"`."""
        return self.needs(name) or any(fnmatchcase(name, pattern) for pattern in self._patterns)

    @cached_property
    def paths(self) -> set[str]:
        """Return the strings in the program that look like file paths."""
        return set(filter(_FILE_NAME.fullmatch, {*self._texts, *self._magic_words}))

    @cached_property
    def looks_upward(self) -> bool:
        """Return whether the program contains a path that starts with `..`."""
        return any(re.match(r"\.\.($|[/\\])", text) for text in self._texts)

    @cached_property
    def imports_relatively(self) -> bool:
        return any(isinstance(node, ast.ImportFrom) and node.level for node in self._nodes)

    @cached_property
    def _magic_words(self) -> list[str]:
        return [word for node in self._nodes for word in magics.of_call(node).arguments.split()]

    @cached_property
    def _nodes(self) -> list[ast.AST]:
        return [node for statement in self.statements for node in ast.walk(statement)]

    @cached_property
    def _texts(self) -> set[str]:
        texts = (node.value for node in self._nodes if isinstance(node, ast.Constant))
        return {text for text in texts if isinstance(text, str) and len(text) < 200}

    @cached_property
    def _modules(self) -> set[str]:
        names = [alias.name for n in self._nodes if isinstance(n, ast.Import) for alias in n.names]
        names += [node.module or "" for node in self._nodes if isinstance(node, ast.ImportFrom)]
        ran = [magic.arguments for magic in map(magics.of_call, self._nodes) if magic.name == "run"]
        names += map(magics.file_named, ran)
        return {name.partition(".")[0] for name in names} - {"noughts", *sys.stdlib_module_names}

    @cached_property
    def _path_parts(self) -> set[str]:
        return {part for path in self.paths for part in path.split("/")}

    @cached_property
    def _patterns(self) -> set[str]:
        texts = [*self._texts, *map(_with_wildcards, self._nodes)]
        texts += [f"*{text}" for text in texts if re.fullmatch(r"\.\w+", text)]
        texts += self._magic_words
        parts = (part for text in texts for part in re.split(r"[/\\]", text))
        starred = (re.sub(r"\{[^}]*\}|%[sd]", "*", part).replace("[", "[[]") for part in parts)
        return {pattern for pattern in starred if _PATTERN.fullmatch(pattern)}


def _with_wildcards(node: ast.AST) -> str:
    pieces = node.values if isinstance(node, ast.JoinedStr) else []
    return "".join(str(one.value) if isinstance(one, ast.Constant) else "*" for one in pieces)


def used_beside(path: Path, program: Program) -> list[Path]:
    """Return the files and folders beside `path` that the program or its helpers use."""
    found: list[Path] = []
    with suppress(OSError):
        around, users = sorted(set(path.parent.iterdir()) - {path}), [program]
        for user in users:
            for other in [other for other in around if _uses(user, other)]:
                around.remove(other)
                found.append(other)
                users += _programs_at(other)
    return found


def _uses(program: Program, path: Path) -> bool:
    return (program.needs if path.suffix.lower() in SUFFIXES else program.may_open)(path.name)


def _programs_at(path: Path) -> Iterator[Program]:
    for file in path.glob("*.py") if path.is_dir() else [path]:
        with suppress(OSError):
            if file.suffix.lower() in SUFFIXES and file.stat().st_size <= MOST_BYTES:
                yield Program(file.name, file.read_bytes())
