"""Gives each bot's file the process state that a script expects, while the file's code runs.

In a match, several files share one process. Each file is `__main__` while it runs, and has its own
helper modules, import path, arguments, working folder and output streams.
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

# multiprocessing imports a script under this name, so its child processes can find the functions.
SCRIPT = "__mp_main__"
_LIBRARIES = "stdlib", "purelib", "platlib"

_stack: list["Environment"] = []  # the last environment is the active one
_lock = threading.RLock()
_shared: set[str] = set()  # helpers that a variant's file has left in `sys.modules`


class Environment:
    """The process state of a file that runs as `name` in `folder`, and imports from `roots`."""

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
                others.remove(self)  # it may not be last, if another thread is running a bot
                self._change_stack(others[::-1])

    @classmethod
    @contextmanager
    def suspended(cls) -> Iterator[None]:
        """Restore the process's own state in this block, so that a new file inherits nothing."""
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
        for stream in streams:  # streams that the bot installed may still buffer text
            with suppress(Exception):
                stream.flush()

    def _swap(self) -> None:
        """Exchange the state stored in this object with the state of the process."""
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
        """Record the modules imported from the file's own folders, to swap them out too."""
        own = {*map(str, sys.path)} - {*map(str, self._settings["path"])}
        for root in {*own, *self._roots}:
            sys.path_importer_cache.pop(root, None)
            for name in filter(partial(_is_from, Path(root).absolute()), names):
                self._modules.setdefault(name, None)

    @property
    def helpers(self) -> dict[str, ModuleType]:
        """Return the modules imported from the file's own folders. Read this while inactive."""
        return {name: one for name, one in self._modules.items() if one and one is not self.module}

    def nearness(self, file: Path) -> int:
        """Return the depth of the deepest root that holds `file`, or 0 for a library's file."""
        if any(file.is_relative_to(sysconfig.get_path(name)) for name in _LIBRARIES):
            return 0
        if file.is_relative_to(Path(__file__).parents[1]):
            return 0
        roots = [Path(root) for root in self._roots if file.is_relative_to(root)]
        return max((len(root.parts) for root in roots), default=0)

    def share(self) -> None:
        """Keep the module and its helpers imported permanently, since a variant's states need them.

        The file's folders stay off the import path, since they may hold a teacher's solution.
        """
        sys.modules.update(self.helpers | {self.module.__name__: self.module})
        _shared.update(self.helpers)
        sys.path += [one for one in self._settings["path"] if one not in (*sys.path, *self._roots)]

    def take_snapshot(self) -> None:
        """Save the module's globals, and the contents of its lists, sets and dicts."""
        names = dict(vars(self.module))
        containers = {n: v for n, v in names.items() if isinstance(v, list | set | dict)}
        self._snapshot = names, {n: copy(v) for n, v in containers.items() if n[:2] != "__"}

    def restore_snapshot(self) -> bool:
        """Restore the saved globals, and return whether there was a snapshot."""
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
    """Return the imported modules that must be hidden while a file in this folder runs."""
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
