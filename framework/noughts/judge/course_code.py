"""Tells the course's own examples, bots and solutions from a student's work."""

import ast
import hashlib
import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from noughts.judge.report import Finding
from noughts.loading import outline
from noughts.loading.programs import Program
from noughts.plugins.specs import fold
from noughts.runners.bundle import BotBundle
from noughts.system.course import lessons

FEWEST_WORDS = 40  # names, numbers and signs in a function that can count as copied
EXAMPLE = "{} is the course's own example code, so it earns nothing. Hand in your own."


def example_in(bundle: BotBundle, is_search: bool) -> Finding | None:
    """Return a finding if the function that a bundle names, or its only bot, is the course's."""
    if not (source := bundle.source):
        return None
    program = Program(source.file, source.content, bundle.cells)
    names = [source.function] if source.function else program.bots
    if len(names) == 1 and _is_example(program, names[0], is_search):
        return Finding(EXAMPLE.format(names[0]), "not-own-work")
    return None


def _is_example(program: Program, name: str, is_search: bool = False) -> bool:
    """Whether a function, and all that it uses, stand so in the lessons.

    In a copy of a lesson, it is not enough for a search to wrap that lesson's own.
    """
    bound = _bindings(program.statements)
    reached = [bound[one] for one in bound if fold(one) == fold(name)][:1]
    reached += _used_by(reached[0], bound) if reached else []
    examples = set[str]().union(*_lessons())
    own = [statement for statement in reached if _shape(statement) not in examples]
    if not reached or not own:
        return bool(reached)
    shapes = {*map(_shape, program.statements)}
    is_a_lesson = any(len(shapes & lesson) > len(lesson) / 2 for lesson in _lessons())
    is_all_theirs = not any(_searches(statement, bound) for statement in own)
    return is_search and is_a_lesson and is_all_theirs and any(_searches(s, bound) for s in reached)


def _searches(statement: ast.stmt, bound: dict[str, ast.stmt]) -> bool:
    """Whether it recurses or has a `while` loop, one of which any search needs."""
    nodes = list(ast.walk(statement))
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    is_nested = isinstance(statement, ast.ClassDef) or len(functions) > 1
    loops = any(isinstance(node, ast.While) for node in nodes)
    return loops or is_nested or statement in _used_by(statement, bound)


def _used_by(statement: ast.stmt, bound: dict[str, ast.stmt]) -> list[ast.stmt]:
    found = [statement]
    used = set[ast.stmt]()
    for user in found:
        new = {bound[name] for name in outline.uses(user) & bound.keys()} - used
        used |= new
        found += new
    return found[1:]


@cache
def _lessons() -> list[set[str]]:
    return [{*map(_shape, Program(one.name, one.read_bytes()).statements)} for one in lessons()]


def _bindings(statements: Sequence[ast.stmt]) -> dict[str, ast.stmt]:
    return {name: statement for statement in statements for name in _names_set(statement)}


def _names_set(statement: ast.stmt) -> Iterator[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        yield statement.name
    elif isinstance(statement, ast.Assign):
        yield from (target.id for target in statement.targets if isinstance(target, ast.Name))


def _shape(statement: ast.stmt) -> str:
    """Without its comments, docstring and decorators."""
    if isinstance(statement, ast.FunctionDef):
        body = statement.body[ast.get_docstring(statement) is not None :]
        return "\n".join([statement.name, *map(ast.dump, [statement.args, *body])])
    return ast.dump(statement)


def copied_in(bundle: BotBundle) -> str:
    """Return the name of a function that the bundle's work takes from our bots or solutions."""
    if not (source := bundle.source):
        return ""
    program = Program(source.file, source.content, bundle.cells)
    reached = outline.reached(
        program.statements, [source.function] if source.function else program.bots
    )
    return next((name for name, digest in digests_in(reached) if digest in _our_digests()), "")


def digests_in(statements: Sequence[ast.stmt]) -> Iterator[tuple[str, str]]:
    """Yield the name and a digest of each function that is too long to be alike by accident.

    The digest leaves out the function's own name, its docstring and its annotations.
    """
    for node in (inner for statement in statements for inner in ast.walk(statement)):
        if isinstance(node, ast.FunctionDef):
            body = node.body[ast.get_docstring(node) is not None :]
            words = re.findall(r"\w+|[^\s()]", "\n".join(map(ast.unparse, body)))
            if len(words) >= FEWEST_WORDS:
                text = " ".join("self" if word == node.name else word for word in words)
                yield node.name, hashlib.sha256(text.encode()).hexdigest()[:12]


@cache
def _our_digests() -> set[str]:
    """The solutions are not installed with noughts, so only their digests are."""
    return set(Path(__file__).with_name("our_code.txt").read_text("ascii").split())
