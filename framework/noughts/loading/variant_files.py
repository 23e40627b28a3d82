"""Loads a variant's file and the files that it uses, and caches the result until they change."""

import hashlib
import re
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import wraps
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

from noughts.loading import programs, scripts
from noughts.loading.environment import Environment
from noughts.loading.programs import MOST_BYTES, Program
from noughts.plugins.registry import name_of, registry, variant

Source = Callable[..., Any]


@dataclass(frozen=True)
class VariantFile:
    """What another process needs in order to use the states of a variant's file.

    It is also an import hook. The hook finds the variant's file and its helpers, and no other
    module in that folder, where a teacher may keep a solution.
    """

    path: Path
    module: str  # the name under which the file runs
    files: dict[str, bytes] = field(repr=False)  # the file, its helpers and its data
    helpers: frozenset[str] = frozenset()  # the modules that it imported as it ran

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        is_used = any(Path(file).parts[0] in (name, f"{name}.py") for file in self.files)
        return PathFinder.find_spec(name, [str(self.path.parent)]) if is_used else None


@dataclass
class _Loaded:
    file: VariantFile
    environment: Environment
    variants: list[Source]
    helpers: dict[Path, bytes]  # the code of each helper module, which may be in any folder


_loaded: dict[Path, _Loaded] = {}
_copies: list[tempfile.TemporaryDirectory[str]] = []  # kept here until the process ends


def variants_in(path: Path) -> dict[str, Source]:
    """Return the variants that a file defines. The file runs again only after an edit."""
    files, loaded = _used_files(path), _loaded.get(path)
    if not (loaded and loaded.file.files == files and loaded.helpers == _read(loaded.helpers)):
        loaded = _loaded[path] = _run(path, files)
    _share(loaded.file, loaded.environment)
    return {name_of(one): variant(_in_environment(one, loaded)) for one in loaded.variants}


def in_use() -> list[VariantFile]:
    """Return the variant files whose states this process may hold, the latest first."""
    return [finder for finder in sys.meta_path if isinstance(finder, VariantFile)]


@contextmanager
def importing_from(file: VariantFile) -> Iterator[None]:
    """Import a variant's helpers in this block, in a process that has not run the variant's file.

    On a machine that does not have the files, the helpers are imported from a copy.
    """
    if _used_files(file.path) != file.files:
        _copies.append(copy := tempfile.TemporaryDirectory(prefix="noughts-"))
        for name, content in file.files.items():
            Path(copy.name, name).parent.mkdir(parents=True, exist_ok=True)
            Path(copy.name, name).write_bytes(content)
        file = replace(file, path=Path(copy.name, file.path.name))
    environment = Environment(file.path, file.module, file.path.parent, [file.path.parent])
    with _without_bytecode(), environment.active():
        yield
    _share(file, environment)


def _run(path: Path, files: dict[str, bytes]) -> _Loaded:
    digest = hashlib.sha256(content := path.read_bytes()).hexdigest()[:8]
    module = f"noughts_file_{re.sub(r'[^0-9a-zA-Z]', '_', path.stem)}_{digest}"
    earlier = list(registry.decorated.sources["variant"].values())
    with _without_bytecode():
        environment, _ = scripts.run(path, content, module)
    registered = registry.decorated.sources["variant"].values()
    variants = [one for one in registered if one.__module__ == module and one not in earlier]
    helpers = environment.helpers
    code = [Path(file) for one in helpers.values() if (file := vars(one).get("__file__"))]
    file = VariantFile(path, module, files, frozenset(helpers))
    return _Loaded(file, environment, variants, _read(code))


def _share(file: VariantFile, environment: Environment) -> None:
    """Make the helpers importable. The hooks come last, so that a bot's own modules win."""
    environment.share()
    earlier = [other for other in in_use() if other.module != file.module]
    others = [finder for finder in sys.meta_path if not isinstance(finder, VariantFile)]
    sys.meta_path[:] = [*others, file, *earlier]


def _in_environment(source: Source, loaded: _Loaded) -> Source:
    """Return a wrapper that makes the opening in the file's own folder, where its data is."""

    @wraps(source, updated=())
    def opening(**options: object) -> Any:
        with _without_bytecode(), loaded.environment.active():
            state = source(**options)
        loaded.environment.share()
        return state

    return opening


def _used_files(path: Path) -> dict[str, bytes]:
    """Return the contents of the file and of the files that it uses, up to `MOST_BYTES`."""
    files, room = {}, MOST_BYTES
    with suppress(OSError):
        files[path.name] = path.read_bytes()
        used = programs.used_beside(path, Program(path.name, files[path.name]))
        for top in sorted(used, key=lambda one: one.suffix != ".py"):
            for file in sorted(top.rglob("*")) if top.is_dir() else [top]:
                is_source = file.is_file() and "__pycache__" not in file.parts
                if is_source and (size := file.stat().st_size) <= room:
                    files[file.relative_to(path.parent).as_posix()] = file.read_bytes()
                    room -= size
    return files


def _read(paths: Iterable[Path]) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in paths if path.is_file()}


@contextmanager
def _without_bytecode() -> Iterator[None]:
    """Write no `__pycache__` into the variant's folder."""
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        yield
    finally:
        sys.dont_write_bytecode = before
