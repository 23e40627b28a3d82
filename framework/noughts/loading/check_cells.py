"""The statements with which a notebook checks its own answers."""

import ast
from collections.abc import Sequence

from noughts.loading import outline
from noughts.plugins.specs import fold

_CHECKS = ("check", "verify")


def checked_by(statements: Sequence[ast.stmt]) -> dict[ast.stmt, set[str]]:
    """Return each statement that calls `check` or `verify`, with the names that it checks."""
    spellings, found = set[str](), dict[ast.stmt, set[str]]()
    for statement in statements:
        spellings |= _spellings_in(statement)
        nodes = () if isinstance(statement, outline.Definition) else ast.walk(statement)
        for call in (node for node in nodes if isinstance(node, ast.Call)):
            if ast.unparse(call.func) in spellings:
                named = [word.value for word in call.keywords if word.arg in ("bot", "answer")]
                given = (
                    call.args[:2] if ast.unparse(call.func).endswith("verify") else call.args[:1]
                )
                names = (one.id for one in [*given, *named] if isinstance(one, ast.Name))
                found.setdefault(statement, set()).update(map(fold, names))
    return found


def _spellings_in(statement: ast.stmt) -> set[str]:
    """Return the ways to call a check that an import makes possible."""
    spellings = set[str]()
    for alias in statement.names if isinstance(statement, ast.Import | ast.ImportFrom) else ():
        own = alias.asname or alias.name
        if isinstance(statement, ast.Import) and alias.name == "noughts":
            spellings |= {f"{own}.{check}" for check in _CHECKS}
        elif isinstance(statement, ast.ImportFrom) and statement.module == "noughts":
            spellings |= {*_CHECKS} if own == "*" else {own} if alias.name in _CHECKS else set()
    return spellings


def up_to_its_check(statements: Sequence[ast.stmt], function: str) -> list[ast.stmt]:
    """Return the statements that have run when the notebook last checks this function.

    A later part may define a helper of the same name, which the check never saw. If the function
    is never checked, or is itself defined again afterwards, every statement counts.
    """
    checks = [one for one, names in checked_by(statements).items() if fold(function) in names]
    end = statements.index(checks[-1]) if checks else len(statements)
    is_redefined = fold(function) in (
        fold(name) for one in statements[end:] for name in _bound(one)
    )
    return list(statements if is_redefined else statements[:end])


def _bound(statement: ast.stmt) -> set[str]:
    if isinstance(statement, outline.Definition):
        return {statement.name}
    targets = statement.targets if isinstance(statement, ast.Assign) else []
    return {target.id for target in targets if isinstance(target, ast.Name)}
