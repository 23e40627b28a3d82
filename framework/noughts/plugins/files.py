"""Bots in files: `my_bot.py` or `my_bot.py::name`."""

import importlib.util
import inspect
import os
import pathlib
import re
import sys
from collections.abc import Callable
from itertools import count
from types import ModuleType
from typing import Any

from noughts.core.errors import NoughtsError
from noughts.core.words import cause, suggestion
from noughts.plugins.registry import name_of, registry
from noughts.plugins.specs import fold, parameters

Path = str | os.PathLike[str]

_SPEC = re.compile(r"(?P<path>.+?\.py)(::(?P<name>[^:]+))?(:(?P<options>[^/\\]*))?", re.IGNORECASE)
_numbers = count(1)


def locate(spec: object) -> tuple[pathlib.Path, str | None, str] | None:
    """The file, the bot's name in it and the options, if the spec names a file."""
    found = isinstance(spec, str | os.PathLike) and _SPEC.fullmatch(os.fspath(spec).strip())
    if not found:
        return None
    return pathlib.Path(found["path"]).expanduser(), found["name"], found["options"] or ""


def load(path: pathlib.Path, wanted: str | None) -> tuple[str, Callable[..., Any]]:
    """Run a file, and return the name and the bot that was asked for, or its only one."""
    if not path.is_file():
        raise NoughtsError(f"There is no file {path}.")
    decorated = registry.decorated.sources["bot"]
    marked: dict[str, Callable[..., Any]] = {}
    registry.decorated.sources["bot"] = marked  # a file's bots take no names for good
    try:
        module = _run(path)
    finally:
        registry.decorated.sources["bot"] = decorated
    defined = {
        name: source
        for name, source in vars(module).items()
        if callable(source) and getattr(source, "__module__", None) == module.__name__
    }
    if wanted:
        by_name = {fold(name): source for name, source in vars(module).items() if callable(source)}
        if fold(wanted) not in by_name:
            hint = suggestion(wanted, defined) if defined else "It defines nothing."
            raise NoughtsError(f"{path} has nothing called {wanted!r}. {hint}")
        return wanted, by_name[fold(wanted)]
    bots = [source for source in marked.values() if source in defined.values()] or [
        source for name, source in defined.items() if name[0] != "_" and _could_play(source)
    ]
    if not bots:
        raise NoughtsError(f"{path} has no bot: a function that takes a state and returns a move.")
    if len(bots) > 1:
        names = [name_of(source) for source in bots]
        raise NoughtsError(
            f"{path} has several possible bots: {', '.join(names)}. Name one, as "
            f"{path}::{names[-1]}, or put @noughts.bot on just one."
        )
    return path.stem, bots[0]


def _run(path: pathlib.Path) -> ModuleType:
    name = f"noughts_file_{next(_numbers)}"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path.resolve())
    folder = str(path.resolve().parent)
    sys.path.insert(0, folder)  # for the helper modules beside it
    try:
        source = importlib.util.decode_source(path.read_bytes())
        exec(compile(source, module.__file__, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise NoughtsError(f"{path} failed to load: {cause(error)}") from error
    finally:
        sys.path.remove(folder)
    return module


def _could_play(source: Callable[..., Any]) -> bool:
    if inspect.isclass(source):
        return "__call__" in vars(source)
    found = parameters(source)
    return bool(found) and all(p.name == "turn" or p.default is not p.empty for p in found[1:])
