"""Finds which functions of a program may be its bot, from the source alone."""

import ast
import re
import symtable
from collections.abc import Sequence
from contextlib import suppress

from noughts.loading.call_graph import CallGraph, called_by, identifier

Definition = ast.FunctionDef | ast.ClassDef
AIMA_PARAMETERS = {"state", "game"}
CS50_FUNCTIONS = {"player", "actions", "result", "winner", "terminal", "utility", "minimax"}
STATE_MEMBERS = {"legal_moves", "is_over", "play", "utility", "player", "winner", "cells"}


def definitions(statements: Sequence[ast.stmt]) -> dict[str, Definition]:
    """Return the last function or class that is defined under each name."""
    return {node.name: node for node in statements if isinstance(node, Definition)}


def decorated(statements: Sequence[ast.stmt]) -> list[str]:
    return [
        name
        for name, node in definitions(statements).items()
        if {"bot", "noughts.bot"} & {ast.unparse(m).partition("(")[0] for m in node.decorator_list}
    ]


def possible_bots(statements: Sequence[ast.stmt]) -> list[str]:
    """Return the functions marked with `@noughts.bot`, or else all that could be a bot."""
    return decorated(statements) or candidates(statements)


def likeliest_bots(statements: Sequence[ast.stmt]) -> list[str]:
    """Return the possible bots, or the only one with "bot" in its name.

    The name serves people who run their own file. It never decides a grade or a tournament.
    """
    found = candidates(statements)
    named = [name for name in found if is_named_a_bot(name)]
    return decorated(statements) or (named if len(named) == 1 else found)


def candidates(statements: Sequence[ast.stmt]) -> list[str]:
    """Return the functions and classes that take a state, except those that another one calls."""
    defined = definitions(statements)
    if not is_written_for_noughts(statements) and is_standalone(graph := CallGraph(statements)):
        return [one.owner or one.name for one in graph.searches[:1]]  # its helpers are no bots
    able = [
        name
        for name, node in defined.items()
        if (_could_play(node) or _is_aima(node, defined)) and not name.startswith(("_", "test"))
    ]
    below = {name: _reached(name, defined) for name in able}
    if is_cs50(statements):
        # Functions of a board are the rules. A function of a state is the learner's adapter.
        adapters = [n for n in able if "minimax" in below[n] and "state" in _parameters(defined[n])]
        able = adapters or [*filter(is_named_a_bot, able)] or ["minimax"]
        below.setdefault("minimax", set())
    tops = [n for n in able if not any(n in below[m] and m not in below[n] for m in able)]
    return [name for name in tops if not returns_nothing(defined[name])] or tops


def is_cs50(statements: Sequence[ast.stmt]) -> bool:
    defined = definitions(statements)
    if not defined.keys() >= CS50_FUNCTIONS:
        return False
    return _parameters(defined["minimax"])[:1] != ["state"] and _could_play(defined["minimax"])


def is_written_for_noughts(statements: Sequence[ast.stmt]) -> bool:
    """Return whether code imports noughts, or asks a parameter for something that only we give."""
    nodes = [node for statement in statements for node in ast.walk(statement)]
    parameters, asked, own = set[str](), set[tuple[str, str]](), set[str]()
    for node in nodes:
        match node:
            case ast.Import([ast.alias("noughts")]) | ast.ImportFrom("noughts"):
                return True
            case ast.arg(name):
                parameters.add(name)
            case ast.Attribute(ast.Name(name), member, ast.Load()):
                asked.add((name, member))
            case ast.Attribute(_, name, ast.Store()):
                own.add(name)
            case ast.ClassDef(body=body):
                own.update(*map(changed_by, body))
            case ast.Call(function, arguments) if identifier(function) == "namedtuple":
                own.update(re.findall(r"\w+", " ".join(map(ast.unparse, arguments))))
    return any(name in parameters and member in STATE_MEMBERS - own for name, member in asked)


def is_standalone(graph: CallGraph) -> bool:
    """Return whether code is a whole program, and not a bot in one of the styles that we know."""
    statements, defined = graph.statements, definitions(graph.statements)
    if is_written_for_noughts(statements) or is_cs50(statements):
        return False
    is_interactive = any(
        isinstance(one, ast.While | ast.For) and "input" in called_by(one) for one in statements
    )
    is_aima = any(_is_aima(node, defined) for node in defined.values())
    return bool(graph.searches or is_interactive) and not is_aima


def is_blank(node: Definition) -> bool:
    """Return whether a definition has only a docstring, `...`, `pass`, `raise` or `return None`."""
    return all(
        isinstance(line, ast.Pass | ast.Raise)
        or (isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant))
        or ast.unparse(line) in ("return", "return None")
        for line in node.body
    )


def returns_nothing(node: Definition) -> bool:
    """Return whether a function does work, such as printing a board, but never returns a value."""
    returns = any(isinstance(inner, ast.Return) and inner.value for inner in ast.walk(node))
    return isinstance(node, ast.FunctionDef) and not (returns or is_blank(node))


def confidence(statements: Sequence[ast.stmt]) -> tuple[bool, ...]:
    """Return a sort key that is greater when these statements are more likely to hold the bot."""
    found = candidates(statements)
    return bool(decorated(statements)), any(map(is_named_a_bot, found)), bool(found)


def is_named_a_bot(name: str) -> bool:
    return "bot" in name.lower()


def _parameters(node: Definition) -> list[str]:
    return [one.arg for one in node.args.args] if isinstance(node, ast.FunctionDef) else []


def _is_aima(node: Definition, defined: dict[str, Definition]) -> bool:
    """Return whether a function has aima-python's style: it takes a game and uses its `actions`."""
    if {*_parameters(node)[:2]} != AIMA_PARAMETERS or not isinstance(node, ast.FunctionDef):
        return False
    nodes = (
        one
        for name in {node.name, *_reached(node.name, defined)}
        for one in ast.walk(defined[name])
    )
    asks = any(isinstance(one, ast.Attribute) and one.attr == "actions" for one in nodes)
    return asks and len(node.args.args) - len(node.args.defaults) <= 2


def _could_play(node: Definition, skip: int = 0) -> bool:
    if isinstance(node, ast.ClassDef):
        call = definitions(node.body).get("__call__")
        return call is not None and _could_play(call, skip=1)
    if {"variant", "noughts.variant"} & {ast.unparse(mark) for mark in node.decorator_list}:
        return False
    named = [*node.args.posonlyargs, *node.args.args]
    defaults = dict(zip(reversed(named), reversed(node.args.defaults), strict=False))
    if named[skip:] and isinstance(getattr(defaults.get(named[skip]), "value", None), int):
        return False  # its first parameter is an option, such as a variant's size
    required = named[skip + 1 : len(named) - len(node.args.defaults)]
    return len(named) > skip and all(parameter.arg == "turn" for parameter in required)


def _reached(name: str, defined: dict[str, Definition]) -> set[str]:
    found, waiting = set[str](), [name]
    for user in waiting:
        new = (uses(defined[user]) & defined.keys()) - found
        found |= new
        waiting += new
    return found


def reached(statements: Sequence[ast.stmt], names: Sequence[str]) -> list[ast.stmt]:
    """Return the statements that define these names, and all that their values may depend on."""
    changed = {statement: changed_by(statement) for statement in statements}
    wanted, found = {*names, "*"}, set[ast.stmt]()
    while new := [one for one in statements if one not in found and changed[one] & wanted]:
        found.update(new)
        wanted.update(*map(uses, new))
    return [statement for statement in statements if statement in found]


def changed_by(statement: ast.stmt) -> set[str]:
    """Return the global names that a statement binds, or whose objects it may change."""
    if isinstance(statement, Definition):
        return {statement.name}
    names = set[str]()
    for node in ast.walk(statement):
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name):
                names.add(name)
            case ast.alias(name, other_name):
                names.add(other_name or name.partition(".")[0])
            case ast.Attribute(owner, _, ast.Store()) | ast.Subscript(owner, _, ast.Store()):
                names |= {one.id for one in ast.walk(owner) if isinstance(one, ast.Name)}
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))) if name != "noughts":
                names.add(name)  # as in `table.update(...)`
    return names


def modules_in(statements: Sequence[ast.stmt]) -> set[str]:
    """Return each word in these statements' imports that may be the name of a module."""
    nodes = [node for statement in statements for node in ast.walk(statement)]
    paths = [node.name for node in nodes if isinstance(node, ast.alias)]
    paths += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    return {word for path in paths for word in path.split(".")}


def uses(statement: ast.stmt) -> set[str]:
    """Return the global names that a statement reads."""
    tables, names = [], set()
    with suppress(SyntaxError):  # some code parses but does not compile
        tables = [symtable.symtable(ast.unparse(statement), "<cell>", "exec")]
    for table in tables:
        tables += table.get_children()
        read = (symbol for symbol in table.get_symbols() if symbol.is_referenced())
        names |= {one.get_name() for one in read if table is tables[0] or one.is_global()}
    return names
