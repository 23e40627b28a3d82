"""How much code each pair of submissions shares. It is a list to look at, and accuses nobody.

A fingerprint is the hash of a short run of one definition's syntax tree, without the names that the
student chose. So renaming, comments and the order of the definitions change none.
"""

import ast
import builtins
import json
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from noughts.core.paths import write_atomically
from noughts.loading.programs import Program
from noughts.submissions import programs
from noughts.submissions.entry import Entry

RUN = 12  # nodes
FEWEST = 20  # fingerprints that a pair must share, which is about two lines
MOST_PAIRS = 1000
_BUILT_IN = frozenset(dir(builtins))


class Pair(NamedTuple):
    first: str
    second: str
    share: float  # of all that either has, beyond what most of the class has


def fingerprints(entry: Entry) -> list[int]:
    found = set[int]()
    for program in filter(None, (one.program for one in programs.among(entry.contents))):
        with suppress(RecursionError):
            for words in _definitions(program):
                runs = (words[start : start + RUN] for start in range(len(words) - RUN + 1))
                found.update(zlib.crc32(ascii(run).encode()) for run in runs)
    return sorted(found)


def _definitions(program: Program) -> Iterator[list[str]]:
    """The words of each function, and of each other statement at the top."""
    nodes = [node for statement in program.statements for node in ast.walk(statement)]
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    stored = (n for n in nodes if isinstance(getattr(n, "ctx", None), ast.Store))
    own = {getattr(n, "id", "") or getattr(n, "attr", "") for n in stored}
    own |= {node.name for node in functions} | {n.arg for n in nodes if isinstance(n, ast.arg)}
    members = {n.attr for n in nodes if isinstance(n, ast.Attribute) and type(n.ctx) is ast.Store}
    classes = (node for node in nodes if isinstance(node, ast.ClassDef))
    members |= {n.name for one in classes for n in one.body if isinstance(n, ast.FunctionDef)}
    for node in {*functions, *program.statements}:
        body = node.body if isinstance(node, ast.FunctionDef) else [node]
        yield [word for statement in body for word in _words(statement, own, members)]


def _words(node: ast.AST, own: set[str], members: set[str]) -> Iterator[str]:
    """`own` are the names that the student has bound, and `members` those of their objects."""
    match node:
        case ast.FunctionDef() | ast.ClassDef() | ast.Import() | ast.ImportFrom():
            return
        case ast.Expr(value=ast.Constant()) | ast.expr_context():
            return
        case ast.Name(id=name) if name in _BUILT_IN and name not in own:
            yield name
        case ast.Attribute(attr=name) if name not in members:
            yield name
        case ast.Constant(value=int() | float() | None as value):
            yield str(value) if abs(value or 0) < 1e18 else "large"
        case _:
            yield type(node).__name__
    for child in ast.iter_child_nodes(node):
        yield from _words(child, own, members)


def remembered(path: Path, fresh: dict[str, list[int]]) -> dict[str, list[int]]:
    """With those of earlier runs, so that a late submission is compared with the whole class."""
    known = fresh
    with suppress(OSError, ValueError, TypeError):
        known = json.loads(path.read_bytes()) | fresh
    write_atomically(path, json.dumps(known).encode())
    return known


def closest_pairs(by_name: Mapping[str, list[int]]) -> list[Pair]:
    holders = defaultdict[int, list[str]](list)
    names = sorted(name for name in by_name if by_name[name])
    for name in names:
        for fingerprint in by_name[name]:
            holders[fingerprint].append(name)
    groups = Counter(tuple(one) for one in holders.values() if len(one) <= max(2, len(names) / 2))
    sizes, shared = Counter[str](), Counter[tuple[str, str]]()
    for group, count in groups.items():
        sizes.update(dict.fromkeys(group, count))
        shared.update(dict.fromkeys(combinations(group, 2), count))
    pairs = [
        Pair(first, second, round(count / (sizes[first] + sizes[second] - count), 3))
        for (first, second), count in shared.items()
        if count >= FEWEST
    ]
    return sorted(pairs, key=lambda pair: (-pair.share, pair))[:MOST_PAIRS]
