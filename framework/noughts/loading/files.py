"""Loads bots and variants from files: `my_bot.py`, `my_bot.py::name` or `my_bot.ipynb`."""

import os
import pathlib
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatchcase
from typing import Any

from noughts.core import paths
from noughts.core.errors import NoughtsError
from noughts.core.paths import is_file
from noughts.core.wording import clipped, suggestion
from noughts.loading import loaders, notebook_loading, notebooks, scripts, variant_files
from noughts.loading.environment import SCRIPT, Environment
from noughts.loading.notebook_run import Supervision
from noughts.loading.outside_files import MANIFEST
from noughts.plugins.registry import registry
from noughts.plugins.specs import fold

Source = Callable[..., Any]

_REST = r"(::(?P<name>[^:]+))?(:(?P<options>[^/\\]*))?"


def split(spec: object) -> tuple[str, str | None, str] | None:
    """Split a spec into its file, function name and options. Return None if it names no file."""
    if not isinstance(spec, str | os.PathLike) or "." not in (text := os.fspath(spec).strip()):
        return None
    patterns = ["*.py", "*.ipynb", *(one for loader in loaders.installed() for one in loader.files)]
    ends = "|".join(re.escape(pattern.rpartition("*")[2]) for pattern in patterns)
    found = re.fullmatch(rf"(?P<path>.*?({ends})){_REST}", text, re.I)
    return (found["path"], found["name"], found["options"] or "") if found else None


def locate(spec: object, folders: bool = True) -> tuple[pathlib.Path, str | None, str] | None:
    """Split a spec as `split` does, and raise an error if the file does not exist.

    With `folders`, a folder stands for the `bot.toml` in it. A registered bot's name comes first.
    """
    if not (parts := split(spec)):
        return _in_a_folder(spec) if folders and isinstance(spec, str | os.PathLike) else None
    if not is_file(path := paths.typed(parts[0])):
        raise NoughtsError(f"There is no file {clipped(str(path), 300)}.")
    return path, *parts[1:]


def _in_a_folder(spec: str | os.PathLike[str]) -> tuple[pathlib.Path, None, str] | None:
    found = re.fullmatch(r"(.+?)(?::([^/\\]*))?", os.fspath(spec).strip())
    if not found or fold(found[1]) in registry.catalogue().entries["bot"]:
        return None
    path = paths.typed(found[1]) / MANIFEST
    return (path, None, found[2] or "") if is_file(path) else None


def name_for(path: pathlib.Path, wanted: str | None) -> str:
    return wanted or (path.resolve().parent.name if path.name.lower() == MANIFEST else path.stem)


def absolute_spec(path: pathlib.Path, wanted: str | None, options: str) -> str:
    return f"{path.resolve()}{f'::{wanted}' if wanted else ''}:{options}"


def load_bot(
    path: pathlib.Path, wanted: str | None, supervision: Supervision | None = None
) -> tuple[str, Source, Environment]:
    """Return the name, source and environment of a file's bot, by the first loader that can."""
    file = path.resolve()
    for loader in loaders.installed():
        if any(fnmatchcase(file.name.lower(), pattern) for pattern in loader.files):
            with _unregistered():
                source = loader.from_file(file, wanted)
            if source:
                environment = Environment(file, SCRIPT, pathlib.Path.cwd(), [])
                return name_for(path, wanted), source, environment
    return load_function(path, wanted, supervision)


@contextmanager
def _unregistered() -> Iterator[dict[str, Source]]:
    """Collect the bots that a file marks with `@noughts.bot`, and do not register them."""
    before, marked = registry.decorated.sources["bot"], dict[str, Source]()
    registry.decorated.sources["bot"] = marked
    try:
        yield marked
    finally:
        registry.decorated.sources["bot"] = before


def load_function(
    path: pathlib.Path, wanted: str | None, supervision: Supervision | None = None
) -> tuple[str, Source, Environment]:
    """Run a file, and return the name, source and environment of its `wanted` or only bot."""
    supervision, file = supervision or Supervision(), path.resolve()
    content, cells = file.read_bytes(), supervision.cells
    with _unregistered() as marked:
        if (cells := cells or notebooks.cells_of(str(file), content)) is None:
            environment, obvious = scripts.run(file, content)
        else:
            environment, obvious = notebook_loading.run(file, cells, wanted, supervision)
    names = vars(environment.module)
    offered = [
        name for name, thing in names.items() if any(thing is bot for bot in marked.values())
    ]
    own = [name for name in offered if getattr(names[name], "__module__", "") == names["__name__"]]
    obvious = [name for name in obvious if callable(names.get(name))]
    # An imported bot may be only an opponent, so the file's own bots come first.
    options = list({id(names[name]): name for name in own or obvious or offered}.values())
    if wanted:
        options = [name for name, thing in names.items() if callable(thing) and name[0] != "_"]
    return wanted or path.stem, names[choose(path, options, wanted)], environment


def load_variant(path: pathlib.Path, wanted: str | None) -> tuple[str, Source]:
    found = variant_files.variants_in(path.resolve())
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
        else:
            message += " A class is a bot if it has @noughts.bot above it."
        raise NoughtsError(message)
    if len(names) > 1:
        raise NoughtsError(
            f"{path.name} has several possible {kind}s: {', '.join(names)}. Name one, as "
            f"{path.name}::NAME, or put @noughts.{kind} on just one."
        )
    return names[0]
