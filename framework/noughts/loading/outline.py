"""Which of a program's functions is its bot, going by its source alone."""

import ast
import symtable
from collections.abc import Sequence
from contextlib import suppress

from noughts.loading import cs50
from noughts.loading.styles import AIMA_PARAMETERS

Definition = ast.FunctionDef | ast.ClassDef


def definitions(statements: Sequence[ast.stmt]) -> dict[str, Definition]:
    """The last function or class of each name."""
    return {node.name: node for node in statements if isinstance(node, Definition)}


def decorated(statements: Sequence[ast.stmt]) -> list[str]:
    return [
        name
        for name, node in definitions(statements).items()
        if {"bot", "noughts.bot"} & {ast.unparse(m).partition("(")[0] for m in node.decorator_list}
    ]


def candidates(statements: Sequence[ast.stmt]) -> list[str]:
    """The functions and classes that could be the bot; only one, where one is obvious."""
    defined = definitions(statements)
    able = [
        name
        for name, node in defined.items()
        if (_could_play(node) or _is_aima(node, defined)) and not name.startswith(("_", "test"))
    ]
    below = {name: _reached(name, defined) for name in able}
    if defined.keys() >= {*cs50.FUNCTIONS} and _parameters(defined["minimax"])[:1] != ["state"]:
        # The other functions of a board are its rules. One of a state is the learner's adapter.
        adapters = [n for n in able if "minimax" in below[n] and "state" in _parameters(defined[n])]
        able = adapters or [*filter(is_named_a_bot, able)] or ["minimax"]
        below.setdefault("minimax", set())
    tops = [n for n in able if not any(n in below[m] and m not in below[n] for m in able)]
    named = [name for name in tops if is_named_a_bot(name)]
    return named if len(named) == 1 else tops


def confidence(statements: Sequence[ast.stmt]) -> tuple[bool, ...]:
    """How surely the bot is among these. A greater one is surer."""
    found = candidates(statements)
    return bool(decorated(statements)), any(map(is_named_a_bot, found)), bool(found)


def is_named_a_bot(name: str) -> bool:
    return "bot" in name.lower()


def _parameters(node: Definition) -> list[str]:
    return [one.arg for one in node.args.args] if isinstance(node, ast.FunctionDef) else []


def _is_aima(node: Definition, defined: dict[str, Definition]) -> bool:
    """It takes a state and a game, and somewhere that game is asked for its `actions`."""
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


def uses(statement: ast.stmt) -> set[str]:
    """The global names that a definition reads."""
    tables, names = [], set()
    with suppress(SyntaxError):  # it parses, and does not compile
        tables = [symtable.symtable(ast.unparse(statement), "<cell>", "exec")]
    for table in tables:
        tables += table.get_children()
        read = (symbol for symbol in table.get_symbols() if symbol.is_referenced())
        names |= {one.get_name() for one in read if table is tables[0] or one.is_global()}
    return names
