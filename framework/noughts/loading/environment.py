"""What a script expects of its process, given to each bot's file for as long as its code runs.

Several files share one process in a match. Each is `__main__` in its turn, and has its own helper
modules, import path, arguments, working folder and output streams.
"""

import os
import sys
import sysconfig
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from functools import partial
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import Any

from noughts.plugins.built_in import is_ours
from noughts.system.streams import Forwarder

# multiprocessing's name for a script that it imports. Its children find such a module's functions.
SCRIPT = "__mp_main__"
_LIBRARIES = "stdlib", "purelib", "platlib"

_stack: list["Environment"] = []  # the last is the one in place
_lock = threading.RLock()
_shared: set[str] = set()  # helpers that a variant's file has left in `sys.modules`


class Environment:
    """For a file that runs as the module `name` in a `folder`, with its helpers in `roots`."""

    def __init__(self, path: Path, name: str, folder: Path, roots: Sequence[Path]) -> None:
        self.module = ModuleType(name)
        self.module.__file__ = str(path)
        self._folder = str(folder)
        self._roots = list(dict.fromkeys(map(str, roots)))
        self._modules: dict[str, ModuleType | None] = dict.fromkeys(_shadowed(path.parent))
        self._modules |= dict.fromkeys(["__main__", SCRIPT, name], self.module)
        self._forwarders = Forwarder(), Forwarder()
        self._streams = stdout, stderr = [one.as_text() for one in self._forwarders]
        self._settings: dict[str, Any] = {"stdout": stdout, "stderr": stderr, "argv": [str(path)]}
        self._settings["path"] = [*self._roots, *sys.path]
        self._snapshot: tuple[dict[str, Any], dict[str, Any]] | None = None
        for root in self._roots:
            sys.path_importer_cache.pop(root, None)

    @contextmanager
    def active(self) -> Iterator[None]:
        with _lock:
            self._change_stack([*_stack, self])
        try:
            yield
        finally:
            with _lock:
                others = _stack[::-1]
                others.remove(self)  # which is not the last, if another thread has a bot running
                self._change_stack(others[::-1])

    @classmethod
    @contextmanager
    def suspended(cls) -> Iterator[None]:
        """Put the process's own state back, so that a file loaded here inherits nothing."""
        with _lock:
            stack = list(_stack)
            cls._change_stack([])
        try:
            yield
        finally:
            with _lock:
                cls._change_stack(stack)

    @staticmethod
    def _change_stack(stack: list["Environment"]) -> None:
        old, new, _stack[:] = _stack[-1:], stack[-1:], stack
        if old != new:
            for environment in old:
                environment._swap_out()
            for environment in new:
                environment._swap_in()

    def _swap_in(self) -> None:
        sys.modules.setdefault(SCRIPT, sys.modules["__main__"])
        self._forwarders[0].target, self._forwarders[1].target = sys.stdout, sys.stderr
        self._swap()
        self._module_count = len(sys.modules)

    def _swap_out(self) -> None:
        if (added := len(sys.modules) - self._module_count) > 0:
            self._claim_helpers(list(islice(reversed(sys.modules), added)))
        streams = [stream for stream in (sys.stdout, sys.stderr) if stream not in self._streams]
        self._swap()
        for stream in streams:  # the bot's own, which may hold text back
            with suppress(Exception):
                stream.flush()

    def _swap(self) -> None:
        """Exchange what is kept here with what the process has."""
        for name, module in self._modules.items():
            self._modules[name] = sys.modules.pop(name, None)
            if module:
                sys.modules[name] = module
        for name, value in self._settings.items():
            self._settings[name] = getattr(sys, name)
            setattr(sys, name, value)
        with suppress(OSError):  # a bot may remove its folder
            folder, self._folder = self._folder, os.getcwd()  # noqa: PTH109
            if folder != self._folder:
                os.chdir(folder)

    def _claim_helpers(self, names: list[str]) -> None:
        """Of the modules that it has imported, those from its own folders leave with it."""
        own = {*map(str, sys.path)} - {*map(str, self._settings["path"])}
        for root in {*own, *self._roots}:
            sys.path_importer_cache.pop(root, None)
            for name in filter(partial(_is_from, Path(root).absolute()), names):
                self._modules.setdefault(name, None)

    @property
    def helpers(self) -> dict[str, ModuleType]:
        """The modules that it has imported from its own folders. Read this while it is inactive."""
        return {name: one for name, one in self._modules.items() if one and one is not self.module}

    def nearness(self, file: Path) -> int:
        """Return the depth of its deepest folder that holds this file, or 0 for a library's."""
        if any(file.is_relative_to(sysconfig.get_path(name)) for name in _LIBRARIES):
            return 0
        if file.is_relative_to(Path(__file__).parents[1]):
            return 0
        roots = [Path(root) for root in self._roots if file.is_relative_to(root)]
        return max((len(root.parts) for root in roots), default=0)

    def share(self) -> None:
        """Leave the module and its helpers imported for good, as a variant's states need.

        Its own folders stay off the import path, since they may hold a teacher's solution.
        """
        sys.modules.update(self.helpers | {self.module.__name__: self.module})
        _shared.update(self.helpers)
        sys.path += [one for one in self._settings["path"] if one not in (*sys.path, *self._roots)]

    def take_snapshot(self) -> None:
        """Note its globals, and what is in its lists, sets and dicts."""
        names = dict(vars(self.module))
        containers = {n: v for n, v in names.items() if isinstance(v, list | set | dict)}
        self._snapshot = names, {n: copy(v) for n, v in containers.items() if n[:2] != "__"}

    def restore_snapshot(self) -> bool:
        """Put them back as they were. Returns whether there is a snapshot."""
        if self._snapshot is None:
            return False
        names, contents = self._snapshot
        vars(self.module).update(names)
        for name, items in contents.items():
            container = names[name]
            container.clear()
            container.extend(items) if isinstance(container, list) else container.update(items)
        return True


def _is_from(folder: Path, name: str) -> bool:
    home = folder / name.partition(".")[0]
    file = getattr(sys.modules[name], "__dict__", {}).get("__file__")
    inside = file.startswith(str(home)) if isinstance(file, str) else home.is_dir()
    return inside and not is_ours(name)


def _shadowed(folder: Path) -> list[str]:
    """The modules in use that must make way for this folder's files of the same names."""
    stems = {path.stem for path in folder.glob("*.py")} - sys.stdlib_module_names
    installed = (sys.prefix, sys.base_prefix)
    return [
        *_shared,
        *(
            name
            for name in stems & sys.modules.keys()
            if not (is_ours(name) or _is_from(folder, name))
            and not str(getattr(sys.modules[name], "__file__", "")).startswith(installed)
        ),
    ]
