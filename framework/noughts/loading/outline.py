"""What a program's source says, unrun: which function is its bot, and what that needs."""

import ast
import symtable
from collections.abc import Iterator, Sequence
from functools import reduce

Definition = ast.FunctionDef | ast.ClassDef

# A notebook's statement that calls one of these is an experiment, and no part of a bot.
_ACTIVITIES = {
    *("match", "play", "tournament", "check", "check_variant", "trace", "compare"),
    *("stepper", "pruning_lab", "mcts_explorer"),
}


def definitions(statements: Sequence[ast.stmt]) -> dict[str, Definition]:
    """The last function or class of each name."""
    return {node.name: node for node in statements if isinstance(node, Definition)}


def decorated(statements: Sequence[ast.stmt]) -> list[str]:
    return [
        name
        for name, node in definitions(statements).items()
        if {"bot", "noughts.bot"} & {ast.unparse(mark) for mark in node.decorator_list}
    ]


def candidates(statements: Sequence[ast.stmt]) -> list[str]:
    """The functions and classes that could be the bot; only one, where one is obvious."""
    defined = definitions(statements)
    able = [
        n for n, node in defined.items() if _could_play(node) and not n.startswith(("_", "test"))
    ]
    below = {name: _reached(name, defined) for name in able}
    tops = [n for n in able if not any(n in below[m] and m not in below[n] for m in able)]
    named = [name for name in tops if "bot" in name.lower()]
    return named if len(named) == 1 else tops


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
        new = (_uses(defined[user]) & defined.keys()) - found
        found |= new
        waiting += new
    return found


def needed_for(name: str, statements: Sequence[ast.stmt]) -> list[ast.stmt]:
    """The imports, definitions and constants that one definition rests on, in their order."""
    activities = _activities(statements)
    usable = [s for s in statements if isinstance(s, Definition) or not _calls(s) & activities]
    sets = {statement: set(_sets(statement)) for statement in usable}
    imported = {n for s in usable if isinstance(s, ast.Import | ast.ImportFrom) for n in sets[s]}
    names, kept = {name, "*"}, set[ast.stmt]()

    def matters(statement: ast.stmt) -> bool:
        changed = set(_changes(statement)) - imported - definitions(usable).keys()
        return bool(names & (sets[statement] | changed))

    while new := [s for s in usable if s not in kept and matters(s)]:
        kept.update(new)
        names = reduce(set.union, map(_uses, new), names)
    return [statement for statement in usable if statement in kept]


def _activities(statements: Sequence[ast.stmt]) -> set[str]:
    """The ways in which this program names an activity, its own functions that run one included."""
    found = {f"noughts.{name}" for name in _ACTIVITIES} | {"input", "get_ipython"}
    for node in statements:
        if isinstance(node, ast.ImportFrom) and node.module == "noughts":
            found |= {a.asname or a.name for a in node.names if a.name in _ACTIVITIES}
        elif isinstance(node, ast.Import):
            aliases = [a.asname for a in node.names if a.name == "noughts" and a.asname]
            found |= {f"{alias}.{name}" for alias in aliases for name in _ACTIVITIES}
        elif isinstance(node, Definition) and _calls(node) & found:
            found.add(node.name)
    return found


def _calls(statement: ast.stmt) -> set[str]:
    return {ast.unparse(node.func) for node in ast.walk(statement) if isinstance(node, ast.Call)}


def _table(statement: ast.stmt) -> symtable.SymbolTable:
    return symtable.symtable(ast.unparse(statement), "<cell>", "exec")


def _uses(statement: ast.stmt) -> set[str]:
    """The global names that a statement reads."""
    top = _table(statement)
    tables, names = [top], set()
    for table in tables:
        tables += table.get_children()
        # `global count` and then `count += 1` is not listed as a reference.
        read = (s for s in table.get_symbols() if s.is_referenced() or s.is_declared_global())
        names |= {symbol.get_name() for symbol in read if table is top or symbol.is_global()}
    return names


def _sets(statement: ast.stmt) -> Iterator[str]:
    if isinstance(statement, ast.ImportFrom) and (
        statement.module == "__future__" or statement.names[0].name == "*"
    ):
        yield "*"
    for symbol in _table(statement).get_symbols():
        if symbol.is_assigned() or symbol.is_imported():
            yield symbol.get_name()


def _changes(statement: ast.stmt) -> Iterator[str]:
    """The objects that a statement fills in, as `TABLE[key] = 1` and `LINES.append(line)` do."""
    for node in () if isinstance(statement, Definition) else ast.walk(statement):
        target: ast.AST | None = None
        if isinstance(node, ast.Subscript | ast.Attribute) and isinstance(node.ctx, ast.Store):
            target = node
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            target = node.value.func if isinstance(node.value.func, ast.Attribute) else None
        while isinstance(target, ast.Subscript | ast.Attribute):
            target = target.value
        if isinstance(target, ast.Name):
            yield target.id
