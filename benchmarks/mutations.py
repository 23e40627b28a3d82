"""Every single slip of a few kinds that can be made inside the functions of a source file."""

import ast
import re
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from itertools import accumulate, pairwise

FLIPPED: dict[type[ast.cmpop], tuple[bytes, bytes]] = {
    ast.Lt: (b"<", b">"),
    ast.Gt: (b">", b"<"),
    ast.LtE: (b"<=", b">="),
    ast.GtE: (b">=", b"<="),
    ast.Eq: (b"==", b"!="),
    ast.NotEq: (b"!=", b"=="),
}
OPPOSITE = {"min": b"max", "max": b"min"}
INFINITY = re.compile(r"(\w+\.)?(inf|infinity)|float\('[+-]?(inf|infinity)'\)", re.IGNORECASE)

Positioned = ast.expr | ast.stmt
Edit = tuple[str, int, int, bytes]  # a kind, where the old text starts and ends, and the new text
NEIGHBOURS: dict[type[ast.AST], type[ast.AST]] = {ast.Lt: ast.LtE, ast.Gt: ast.GtE, ast.Or: ast.And}
NEIGHBOURS |= {ast.Add: ast.Sub, ast.Mult: ast.Div, ast.In: ast.NotIn}
NEIGHBOURS |= {new: old for old, new in NEIGHBOURS.items()}


@dataclass(frozen=True)
class Mutant:
    """A source with one edit, in which every other line keeps its number."""

    kind: str  # such as flipped-comparison or dropped-line
    function: str  # the innermost one that holds the edit
    line: int
    source: str


def mutants(source: str, more_kinds: bool = False) -> list[Mutant]:
    """Each one compiles and differs from the source, though it may still behave the same.

    With `more_kinds`, a variable or an operator may also be replaced by another.
    """
    text = _Text(source)
    found = []
    for function, node, parent in _inside_functions(ast.parse(source)):
        edits = [*_edits(text, node, parent)]
        edits += _replacements(text, node, function) if more_kinds else ()
        for kind, start, end, new in edits:
            if _compiles(edited := text.replaced(start, end, new)):
                found.append(Mutant(kind, function.name, text.line_at(start), edited))
    return sorted(found, key=lambda mutant: mutant.line)


class _Text:
    """A source as UTF-8, since `ast` counts columns in bytes."""

    def __init__(self, source: str) -> None:
        self.data = source.encode()
        self.starts = [0, *accumulate(map(len, self.data.splitlines(keepends=True)))]

    def span(self, node: Positioned) -> tuple[int, int]:
        assert node.end_lineno is not None and node.end_col_offset is not None
        start = self.starts[node.lineno - 1] + node.col_offset
        return start, self.starts[node.end_lineno - 1] + node.end_col_offset

    def before(self, node: Positioned) -> bytes:
        """What comes before a node on its line."""
        return self.data[self.starts[node.lineno - 1] : self.span(node)[0]]

    def line_at(self, offset: int) -> int:
        return self.data.count(b"\n", 0, offset) + 1

    def replaced(self, start: int, end: int, new: bytes) -> str:
        """Blank lines make up for any that the edit removes."""
        padding = b"\n" * self.data.count(b"\n", start, end)
        return (self.data[:start] + new + padding + self.data[end:]).decode()


def _inside_functions(
    parent: ast.AST, function: ast.FunctionDef | None = None
) -> Iterator[tuple[ast.FunctionDef, ast.AST, ast.AST]]:
    """Each node in a function, with that function and the node's parent."""
    if isinstance(parent, ast.JoinedStr):  # positions in an f-string are unreliable before 3.12
        return
    if isinstance(parent, ast.FunctionDef):
        function = parent
    for node in ast.iter_child_nodes(parent):
        if function:
            yield function, node, parent
        yield from _inside_functions(node, function)


def _edits(text: _Text, node: ast.AST, parent: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.Compare):
        yield from _flipped_comparisons(text, node)
    if isinstance(node, ast.Name) and node.id in OPPOSITE and isinstance(node.ctx, ast.Load):
        yield "min-max", *text.span(node), OPPOSITE[node.id]
    if isinstance(node, ast.Attribute) and node.attr in OPPOSITE and isinstance(node.ctx, ast.Load):
        end = text.span(node)[1]
        yield "min-max", end - len(node.attr), end, OPPOSITE[node.attr]
    if isinstance(node, ast.expr):
        for new in _wrong_constants(node, parent):
            yield "wrong-constant", *text.span(node), new.encode()
    if isinstance(node, ast.stmt) and _can_be_dropped(node):
        yield "dropped-line", *text.span(node), b"pass"
    if isinstance(node, ast.For | ast.While):
        yield from _moved_returns(text, node, parent)


def _replacements(text: _Text, node: ast.AST, function: ast.FunctionDef) -> Iterator[Edit]:
    names = {one.arg for one in ast.walk(function) if isinstance(one, ast.arg)}
    names |= {
        n.id
        for n in ast.walk(function)
        if isinstance(getattr(n, "ctx", 0), ast.Store) and isinstance(n, ast.Name)
    }
    match node:
        case ast.Name(id=name, ctx=ast.Load()) if name in names:
            for other in sorted(names - {name}):
                yield "wrong-variable", *text.span(node), other.encode()
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            yield "wrong-operator", *text.span(node), f"({ast.unparse(operand)})".encode()
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.Compare(ops=[op]) if type(op) in NEIGHBOURS:
            changed, other = copy(node), NEIGHBOURS[type(op)]()
            vars(changed).update(op=other, ops=[other])
            yield "wrong-operator", *text.span(node), f"({ast.unparse(changed)})".encode()


def _flipped_comparisons(text: _Text, node: ast.Compare) -> Iterator[Edit]:
    operands = pairwise([node.left, *node.comparators])
    for operator, (left, right) in zip(node.ops, operands, strict=True):
        if type(operator) in FLIPPED:
            old, new = FLIPPED[type(operator)]
            start, end = text.span(left)[1], text.span(right)[0]
            between = re.sub(rb"#.*", lambda comment: b" " * len(comment[0]), text.data[start:end])
            start += between.index(old)
            yield "flipped-comparison", start, start + len(old), new


def _wrong_constants(node: ast.expr, parent: ast.AST) -> Iterator[str]:
    match node:
        case ast.Constant(value=bool(value)):
            yield str(not value)
        case ast.Constant(value="X" | "O" as mark):
            yield '"O"' if mark == "X" else '"X"'
        case ast.Constant(value=0):
            yield "1"
        case ast.Constant(value=1):
            yield "0"
    is_negated = isinstance(parent, ast.UnaryOp) and isinstance(parent.op, ast.USub)
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        if _has_sign(node.operand):
            yield ast.unparse(node.operand)
    elif _has_sign(node) and not is_negated:
        needs_brackets = isinstance(parent, ast.BinOp | ast.Attribute)
        yield f"(-{ast.unparse(node)})" if needs_brackets else f"-{ast.unparse(node)}"


def _has_sign(node: ast.expr) -> bool:
    """Whether it is an infinity, or a number other than zero."""
    if isinstance(node, ast.Constant):
        return type(node.value) in (int, float) and node.value != 0
    return bool(INFINITY.fullmatch(ast.unparse(node)))


def _can_be_dropped(node: ast.stmt) -> bool:
    """Whether it is a simple statement that does something, which a docstring does not."""
    is_compound = hasattr(node, "body") or isinstance(node, ast.Match)
    is_constant = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return not (is_compound or is_constant or isinstance(node, ast.Pass))


def _moved_returns(text: _Text, loop: ast.For | ast.While, parent: ast.AST) -> Iterator[Edit]:
    """The return that follows a loop, indented as the loop's body is."""
    indent = text.before(loop.body[0])
    if loop.orelse or not indent.isspace():
        return
    for block in ("body", "orelse", "finalbody"):
        for first, second in pairwise(getattr(parent, block, [])):
            if first is loop and isinstance(second, ast.Return):
                yield "moved-return", text.starts[second.lineno - 1], text.span(second)[0], indent


def _compiles(source: str) -> bool:
    try:
        compile(source, "<mutant>", "exec", dont_inherit=True)
    except SyntaxError:
        return False
    return True
