"""Loads a program that was written to be run by itself, without starting its game."""

import __future__

import ast
import builtins
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout, suppress
from functools import lru_cache, partial
from importlib.util import resolve_name
from math import inf
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from noughts.core import paths
from noughts.core.display import FilePath
from noughts.core.errors import NoughtsError
from noughts.loading import stand_ins
from noughts.loading.call_graph import CallGraph
from noughts.loading.notebook_run import UNNEEDED
from noughts.loading.outline import Definition, changed_by, uses
from noughts.loading.programs import Program, used_beside
from noughts.system.streams import Forwarder
from noughts.system.timeouts import Timeout, call_within


def load_program(path: FilePath) -> ModuleType:
    """Load a script or a notebook as a module, without starting its game.

    Top-level statements that ask for input, loop, run the search or fail are left out. No window
    opens, and `time.sleep` does not wait. An adapter from `noughts adapt` uses this call.

    Args:
        path: The program's file. Its helper modules are loaded in the same way.
    """
    if not paths.is_file(file := paths.typed(path).resolve()):
        raise NoughtsError(f"There is no file {file}.")
    with redirect_stdout(Forwarder().as_text()):
        program = (importer := _Importer(file)).run(file, "noughts_program")
    for module in importer.modules.values():  # so that an adapter can make any of its objects
        classes = {name: one for name, one in vars(module).items() if isinstance(one, type)}
        vars(program).update(classes | vars(program))
    return program


def statements_of(path: Path) -> list[ast.stmt]:
    return _parsed(path, path.read_bytes())[0].statements


def graph_of(path: Path) -> CallGraph:
    """Return the call graph of a program together with its helper modules."""
    beside = used_beside(path, _parsed(path, path.read_bytes())[0])
    files = [
        path,
        *(file for one in beside for file in (one.glob("*.py") if one.is_dir() else [one])),
    ]
    return _graph(
        tuple((file, file.read_bytes()) for file in files if file is path or file.suffix == ".py")
    )


@lru_cache(maxsize=8)
def _graph(files: tuple[tuple[Path, bytes], ...]) -> CallGraph:
    return CallGraph([statement for file in files for statement in _parsed(*file)[1]])


@lru_cache(maxsize=32)
def _parsed(path: Path, content: bytes) -> tuple[Program, dict[ast.stmt, str]]:
    """Return a program, and each statement with its file's name. The main block is unwrapped."""
    program, statements = Program(str(path), content), dict[ast.stmt, str]()
    for node in program.statements:
        is_main = isinstance(node, ast.If) and "__name__" in ast.unparse(node.test)
        inside = node.body if isinstance(node, ast.If) and is_main else [node]
        statements |= dict.fromkeys(inside, program.places.get(node, str(path)))
    return program, statements


@lru_cache(maxsize=32)
def _to_run(path: Path, content: bytes, graph: CallGraph) -> list[tuple[CodeType, float]]:
    """Return the statements that do not play the game, each with its time limit."""
    found, flags = [], 0
    for node, file in _parsed(path, content)[1].items():
        with suppress(SyntaxError):
            if not graph.plays_a_game(node):
                code = compile(ast.Module([node], []), file, "exec", flags, dont_inherit=True)
                flags |= code.co_flags & __future__.annotations.compiler_flag
                is_safe = isinstance(node, Definition | ast.Import | ast.ImportFrom)
                found.append((code, inf if is_safe else UNNEEDED))
    return found


class _Importer:
    """Runs a program's own modules, and replaces what they import."""

    def __init__(self, main: Path) -> None:
        self._folder, self._graph = main.parent, graph_of(main)
        self.modules: dict[str, ModuleType] = {}
        replaced = {"__import__": self._import, "input": stand_ins.no_input}
        self._builtins = vars(builtins) | replaced | dict.fromkeys(["exit", "quit"], sys.exit)

    def run(self, file: Path, name: str) -> ModuleType:
        module = self.modules[name] = ModuleType(name)
        package = name if file.stem == "__init__" else name.rpartition(".")[0]
        names = vars(module)
        names |= {"__file__": str(file), "__package__": package, "__builtins__": self._builtins}
        is_new = sys.modules.setdefault(name, module) is module  # dataclasses look for it there
        for code, limit in _to_run(file, file.read_bytes(), self._graph) if file.exists() else ():
            with suppress(Exception, SystemExit, Timeout):
                call_within(limit, partial(exec, code, names))
        if is_new:
            del sys.modules[name]
        return module

    def _import(
        self, name: str, scope: Any = None, _: Any = None, parts: Sequence[str] = (), level: int = 0
    ) -> Any:
        name = resolve_name("." * level + name, scope["__package__"]) if level else name
        top = name.partition(".")[0]
        if top in stand_ins.WINDOWS:
            window = stand_ins.StandIn()
            vars(window)["__all__"] = _undefined(self._graph) if parts else []
            return window
        if name in stand_ins.QUIET:
            return stand_ins.QUIET[name]
        if top in sys.stdlib_module_names or not (module := self._own(name)):
            return builtins.__import__(name, scope, None, parts or ())
        for part in parts or ():
            self._own(f"{name}.{part}")
        return module if parts else self.modules[top]

    def _own(self, name: str) -> ModuleType | None:
        """Return a module of the program's own, or None if there is no such file or folder."""
        path = self._folder.joinpath(*name.split("."))
        file = path / "__init__.py" if any(path.glob("*.py")) else path.with_suffix(".py")
        if name not in self.modules and (file.exists() or file.parent == path):
            package, _, last = name.rpartition(".")
            parent = self._own(package) if package else None
            module = self.modules.get(name) or self.run(file, name)
            if parent:
                setattr(parent, last, module)
        return self.modules.get(name)


@lru_cache(maxsize=8)
def _undefined(graph: CallGraph) -> list[str]:
    """Return the names that `from tkinter import *` must supply."""
    used = set[str]().union(*map(uses, graph.statements))
    defined = set[str]().union(*map(changed_by, graph.statements))
    return sorted(used - defined - vars(builtins).keys())
