"""Estimates which statements of a notebook its bot depends on, from the names that they use.

The estimate can be wrong. So it decides only how long a statement may take, and whether to run a
game, a plot or a shell command. All other statements are always run.
"""

import ast
import dis
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import CodeType

from noughts.loading import magics
from noughts.loading.outline import Definition

_GAMES = {
    *("match", "play", "tournament", "check", "check_variant", "trace", "compare"),
    *("stepper", "pruning_lab", "mcts_explorer"),
}
_DRAWING = {"matplotlib", "pylab", "seaborn", "plotly", "graphviz", "ipywidgets"}
_WINDOWS = {"tkinter", "pygame", "turtle", "webbrowser"}
_LIBRARIES = {"noughts", "numpy", *_DRAWING, *_WINDOWS, *sys.stdlib_module_names}
_DYNAMIC_ACCESS = {"globals", "exec", "setattr"}  # these can change any global
PLAYS, DRAWS, ASKS = "plays or shows a game", "draws a picture", "asks for input"


@dataclass(eq=False)
class Statement:
    node: ast.stmt
    code: CodeType

    @cached_property
    def is_definition(self) -> bool:
        return isinstance(self.node, Definition | ast.Import | ast.ImportFrom)

    @cached_property
    def binds(self) -> set[str]:
        star = isinstance(self.node, ast.ImportFrom) and self.node.names[0].name == "*"
        return _names(self.code, "STORE_NAME") | ({"*"} if star else set())

    @cached_property
    def uses(self) -> set[str]:
        """Return the globals and the files that the statement uses. A file is given as "/stem"."""
        operations = "LOAD_NAME", "LOAD_GLOBAL", "STORE_GLOBAL"
        names = {name for code in _nested_code(self.code) for name in _names(code, *operations)}
        return names | {f"/{stem}" for node in ast.walk(self.node) for stem in _files(node)}

    @cached_property
    def fills(self) -> set[str]:
        """Return the names of the objects, functions included, on which it sets attributes."""
        targets = (node for node in ast.walk(self.node) if isinstance(node, ast.Attribute))
        return {_dotted(one).partition(".")[0] for one in targets if isinstance(one.ctx, ast.Store)}

    @cached_property
    def calls(self) -> set[str]:
        """Return the dotted names that the statement calls, such as `noughts.match`."""
        return {_dotted(node.func) for node in ast.walk(self.node) if isinstance(node, ast.Call)}


class Dependencies:
    def __init__(self, statements: Sequence[Statement], bots: Iterable[str]) -> None:
        self._statements = statements
        self._definitions = [one for one in statements if one.is_definition]
        self._activity_names = dict(_activity_names(statements))
        self.activities = {statement: self._activity(statement) for statement in statements}
        read = self._with_dependencies({*bots, "*"})
        assigned = {
            name for one in statements if not _is_function_or_import(one) for name in one.binds
        }
        files = {name for name in read if name.startswith("/")}
        changeable = read & (assigned | files | self._set_inside_functions())
        changeable |= read & {name for one in statements for name in one.fills}
        changing = self._changing(changeable)
        read = self._with_dependencies(read.union(*(one.uses for one in changing)))
        self.globals_read = read
        self.needed = changing | {one for one in statements if one.binds & read}

    def _changing(self, changeable: set[str]) -> set[Statement]:
        """Return the statements that may change these names, or objects derived from them."""
        others = [one for one in self._statements if not one.is_definition]
        reached = {one: set(self._reached_from(one)) for one in others}
        found = {one for one in others if reached[one] & changeable or magics.makes_files(one.node)}
        shared = changeable | _DYNAMIC_ACCESS
        work = [one for one in others if not self.activities[one]]
        while new := [one for one in work if reached[one] & shared]:
            work = [one for one in work if one not in new]
            found.update(new)
            shared = shared.union(*(one.binds for one in new))
        return found

    def _activity(self, statement: Statement) -> str | None:
        """Return why the statement may be skipped (`PLAYS`, `DRAWS` or `ASKS`), or None."""
        if isinstance(statement.node, Definition):
            return None
        if statement.is_definition:  # an import, which is worth skipping only if it is slow
            return DRAWS if DRAWS in map(self._activity_names.get, statement.binds) else None
        names = set[str]()
        for one in self._closure(statement, _called):
            names = names | one.calls | _called(one)
        return next((why for name, why in self._activity_names.items() if name in names), None)

    def _reached_from(self, statement: Statement) -> Iterator[str]:
        """Yield the names that the statement uses, directly or through the notebook's functions.

        A statement that plays a game is followed only through its calls. Passing a bot to
        `noughts.match` tries the bot out, and does not train it.
        """
        follow = _called if self.activities[statement] else lambda one: one.uses
        return (name for one in self._closure(statement, follow) for name in one.uses)

    def _closure(
        self, statement: Statement, follow: Callable[[Statement], set[str]]
    ) -> list[Statement]:
        found = [statement]
        for user in found:
            names = follow(user)
            found += [one for one in self._definitions if one.binds & names and one not in found]
        return found

    def _with_dependencies(self, names: set[str]) -> set[str]:
        """Return these names, and every name that was used to compute them."""
        while new := {n for s in self._statements if s.binds & names for n in s.uses} - names:
            names = names | new
        return names

    def _set_inside_functions(self) -> set[str]:
        codes = (code for one in self._statements for code in _nested_code(one.code))
        return {name for code in codes for name in _names(code, "STORE_GLOBAL")}


def _is_function_or_import(statement: Statement) -> bool:
    """Return whether it defines a function or imports. A class or a variable may change later."""
    return statement.is_definition and not isinstance(statement.node, ast.ClassDef)


def _called(statement: Statement) -> set[str]:
    return {call.partition(".")[0] for call in statement.calls}


def _activity_names(statements: Sequence[Statement]) -> Iterator[tuple[str, str]]:
    """Yield each name by which the notebook can play, draw or ask for input, with its activity."""
    yield "input", ASKS
    yield from ((f"noughts.{game}", PLAYS) for game in _GAMES)
    for node in (statement.node for statement in statements):
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            package = (getattr(node, "module", None) or alias.name).partition(".")[0]
            name = alias.asname or alias.name.partition(".")[0]
            if package in _DRAWING | _WINDOWS:
                yield name, DRAWS
            elif package == "noughts":
                yield from ((f"{name}.{game}", PLAYS) for game in _GAMES)
                yield from ((game, PLAYS) for game in _GAMES if alias.name == "*")
                yield from ((name, PLAYS) for game in _GAMES if alias.name == game)


def _nested_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _nested_code(inner)


def _names(code: CodeType, *operations: str) -> set[str]:
    return {one.argval for one in dis.get_instructions(code) if one.opname in operations}


def _dotted(node: ast.expr) -> str:
    if isinstance(node, ast.Attribute):
        return f"{_dotted(node.value)}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def _files(node: ast.AST) -> set[str]:
    """Return the stems of the files, folders and helper modules that a node may name."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        modules = [getattr(node, "module", None) or alias.name for alias in node.names]
        return {module.partition(".")[0] for module in modules} - _LIBRARIES
    magic = magics.of_call(node)
    if magic.name in magics.SHELLS:
        return set(re.findall(r"(?<![.\w])\w[\w-]*", f"{magic.arguments} {magic.body}"))
    text = node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""
    if re.fullmatch(r"[\w/\\. -]+\.[a-zA-Z]\w*", text):
        return set(re.findall(r"(?<![.\w])\w[\w-]*", text))
    return set()
