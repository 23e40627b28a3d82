"""Bots and variants in files: `my_bot.py`, `my_bot.py::name` or `my_bot.ipynb`."""

import __future__

import ast
import os
import pathlib
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from types import CodeType, ModuleType
from typing import Any

from noughts.core.errors import NoughtsError
from noughts.core.wording import cause, suggestion
from noughts.loading import notebooks, outline
from noughts.plugins.registry import name_of, registry
from noughts.plugins.specs import fold

Source = Callable[..., Any]

MODULE = "noughts_file"  # with the file's name, what a file is imported as
_SPEC = re.compile(r"(?P<path>.+?\.(py|ipynb))(::(?P<name>[^:]+))?(:(?P<options>[^/\\]*))?", re.I)
_MARKED = re.compile(r"^@(noughts\.)?bot\b", re.M)
_folders: dict[str, set[str]] = {}  # the last file's folder, and the modules that were there before


class FailedToLoad(NoughtsError):
    """The file's own code raised, or is not valid Python."""


def locate(spec: object) -> tuple[pathlib.Path, str | None, str] | None:
    """The file, the name in it and the options, if the spec names a file."""
    found = isinstance(spec, str | os.PathLike) and _SPEC.fullmatch(os.fspath(spec).strip())
    if not found:
        return None
    path = pathlib.Path(found["path"]).expanduser()
    if not path.is_file():
        raise NoughtsError(f"There is no file {path}.")
    return path, found["name"], found["options"] or ""


def load_bot(path: pathlib.Path, wanted: str | None) -> tuple[str, Source]:
    """Run a file afresh, and return the name and the bot that was asked for, or its only one."""
    with _blamed_on(path, but=NoughtsError):
        codes, obvious = _compiled(path, path.read_bytes(), wanted)
    before = registry.decorated.sources["bot"]
    marked: dict[str, Source] = {}
    registry.decorated.sources["bot"] = marked  # a file's bots take no names for good
    try:
        with _blamed_on(path):
            names = vars(_run(path, codes))
    finally:
        registry.decorated.sources["bot"] = before
    offered = [
        name for name, thing in names.items() if any(thing is bot for bot in marked.values())
    ]
    own = [name for name in offered if getattr(names[name], "__module__", "") == names["__name__"]]
    options = list({id(names[name]): name for name in own or offered}.values()) or obvious
    if wanted:
        options = [name for name, thing in names.items() if callable(thing) and name[0] != "_"]
    return wanted or path.stem, names[choose(path, options, wanted)]


def load_variant(path: pathlib.Path, wanted: str | None) -> tuple[str, Source]:
    with _blamed_on(path):
        module = _run(path, [compile(path.read_bytes(), path.resolve(), "exec")])
    registered = registry.decorated.sources["variant"].values()
    found = {
        name_of(source): source for source in registered if source.__module__ == module.__name__
    }
    if not found:
        raise NoughtsError(f"{path.name} has no function with @noughts.variant above it.")
    name = choose(path, list(found), wanted, "variant")
    return name, found[name]


def choose(path: pathlib.Path, names: Sequence[str], wanted: str | None, kind: str = "bot") -> str:
    if wanted:
        alike = sorted((name for name in names if fold(name) == fold(wanted)), key=wanted.__ne__)
        if not alike:
            hint = suggestion(wanted, names) if names else "It defines nothing."
            raise NoughtsError(f"{path.name} has nothing called {wanted!r}. {hint}")
        return alike[0]
    if not names:
        message = f"{path.name} has no bot: a function from a state to a move."
        if b"noughts.variant" in path.read_bytes():
            message += " It has a variant, which noughts.check_variant tests."
        raise NoughtsError(message)
    if len(names) > 1:
        raise NoughtsError(
            f"{path.name} has several possible {kind}s: {', '.join(names)}. Name one, as "
            f"{path.name}::{names[-1]}, or put @noughts.{kind} on just one."
        )
    return names[0]


@lru_cache(maxsize=8)
def _compiled(
    path: pathlib.Path, source: bytes, wanted: str | None
) -> tuple[list[CodeType], list[str]]:
    """The code to run, and the bots that the source suggests."""
    if path.suffix.lower() == ".py":
        tree = ast.parse(source, path.resolve())
        return [compile(tree, path.resolve(), "exec")], outline.candidates(tree.body)
    notebook = notebooks.parse(source, path.name)
    statements = list(notebook.cells)
    names = outline.decorated(statements) or outline.candidates(statements)
    if wanted:
        names = list(outline.definitions(statements))
    for text, error in notebook.broken.items():  # it may be the very cell that holds the bot
        if not names or (_MARKED.search(text) and not outline.decorated(statements)):
            raise error
    name = choose(path, names, wanted)
    future = any(isinstance(s, ast.ImportFrom) and s.module == "__future__" for s in statements)
    flags = __future__.annotations.compiler_flag if future else 0
    needed = outline.needed_for(name, statements)
    return [compile(ast.Module([s], []), notebook.cells[s], "exec", flags) for s in needed], [name]


@contextmanager
def _blamed_on(path: pathlib.Path, but: type[Exception] | tuple[()] = ()) -> Iterator[None]:
    try:
        yield
    except but:
        raise
    except (Exception, SystemExit) as error:
        raise FailedToLoad(f"{path.name} failed to load: {cause(error)}") from error


def _run(path: pathlib.Path, codes: Sequence[CodeType]) -> ModuleType:
    _forget_helpers()
    name, folder = f"{MODULE}_{re.sub(r'[^0-9a-zA-Z]', '_', path.stem)}", str(path.resolve().parent)
    _folders[folder] = set(sys.modules)
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path.resolve())
    sys.path.insert(0, folder)  # it stays, for a helper that is imported inside a function
    for code in codes:
        exec(code, vars(module))
    return module


def _forget_helpers() -> None:
    """Two bots may each have a `utils.py`, and each run must import its own anew."""
    while _folders:
        folder, before = _folders.popitem()
        with suppress(ValueError):
            sys.path.remove(folder)
        sys.path_importer_cache.pop(folder, None)
        for name in sys.modules.keys() - before:
            home = pathlib.Path(folder, name.partition(".")[0])
            file = getattr(sys.modules[name], "__file__", None)
            if file.startswith(str(home)) if isinstance(file, str) else home.is_dir():
                del sys.modules[name]
