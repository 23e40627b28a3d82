"""Tells a function that is left blank for students from one that has been written.

It searches the text, so it also works on a file with a syntax error, on a notebook's Markdown, and
on a copy with any name.
"""

import ast
import html
import re
import textwrap
from collections.abc import Collection, Iterator
from itertools import takewhile

from noughts.site import formats

# Code that has only these nodes computes nothing, as in `best = None` or `return 0`.
_PLACEHOLDERS = (
    ast.Expr,
    ast.Pass,
    ast.Return,
    ast.Assign,
    ast.Constant,
    ast.Name,
    ast.Tuple,
    ast.List,
    ast.Dict,
    ast.expr_context,
)


def filled_in(content: bytes, functions: Collection[str], allow_skeleton: bool) -> list[str]:
    """Return those of the functions that the file has written.

    A skeleton has some code, and `...` in place of a value or a block.
    """
    texts = [*map(_without_markup, formats.texts_of(content))]
    return [
        name
        for name in sorted(functions)
        if any(_is_written(code, allow_skeleton) for text in texts for code in _code_of(name, text))
    ]


def _without_markup(text: str) -> str:
    """Return the code in a notebook that was exported as HTML. Other text stays as it is."""
    if not text.lstrip().startswith("<"):
        return text
    return html.unescape(re.sub(r"<[^<>]*>", "", re.sub(r"</?pre\b", "\n<pre", text)))


def _code_of(name: str, text: str) -> Iterator[str]:
    """Yield each definition of the name, and each top-level assignment to it."""
    word = re.escape(name)
    start = rf"^(?:([ \t]*)(?:def|class) +{word} *[(:]|{word} *(?::.*)?=(?!=))"
    for found in re.finditer(start, text, re.M | re.I):
        first, *rest = text[found.start() :].split("\n")
        belongs = re.compile(rf"{found[1] or ''}[ \t)\]}}]|\s*(#|$)")
        yield "\n".join([textwrap.dedent(first), *takewhile(belongs.match, rest), ""])


def _is_written(code: str, allow_skeleton: bool) -> bool:
    try:
        statement = ast.parse(code).body[0]
    except (SyntaxError, ValueError, RecursionError):
        # Code that cannot be parsed may be an answer, unless it is a heading with no body.
        return not re.fullmatch(r"[^#\n]*:\s*(#.*\s*)*", code)
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        return not isinstance(statement.value, ast.Constant)
    if allow_skeleton and _has_a_gap(statement):
        return False
    return _computes(statement)


def _computes(node: ast.AST) -> bool:
    if isinstance(node, ast.Raise):
        return False
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return any(map(_computes, node.body))
    if isinstance(node, ast.AnnAssign):
        return node.value is not None and _computes(node.value)
    return not isinstance(node, _PLACEHOLDERS) or any(map(_computes, ast.iter_child_nodes(node)))


def _has_a_gap(definition: ast.stmt) -> bool:
    """Return whether `...` stands for a value that is assigned, or for a whole block.

    Anywhere else it proves nothing, since an answer is often typed beside the `...`.
    """
    for node in ast.walk(definition):
        match node:
            case ast.Assign(value=value):
                gap = value
            case ast.If(body=[ast.Expr(value=value)]) | ast.For(body=[ast.Expr(value=value)]):
                gap = value
            case _:
                continue
        if isinstance(gap, ast.Constant) and gap.value is ...:
            return True
    return False
