"""Measures how much code each pair of submissions shares. The list accuses nobody.

A fingerprint is the hash of a short run of one definition's syntax tree, without the names that the
student chose. So renaming, comments and the order of the definitions change no fingerprint.
"""

import ast
import builtins
import json
import re
import zlib
from array import array
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from noughts.core.paths import write_atomically
from noughts.loading.programs import Program
from noughts.submissions import layout, programs, unpacking
from noughts.submissions.entry import Entry
from noughts.submissions.unpacking import File
from noughts.system.course import lessons

RUN = 12  # nodes
FEWEST = 20  # fingerprints that a pair must share, which is about two lines
MOST_PAIRS = 1000
BLOCK = 2**20  # bytes of stored fingerprints that are read at once
_BUILT_IN = frozenset(dir(builtins))
_MEMBER = re.compile(rb'\s*[{,]\s*("(?:[^"\\]|\\.)*")\s*:\s*(\[[^\]]*\])')  # "key": [1, 2]


class Pair(NamedTuple):
    first: str
    second: str
    share: float  # the weight of the code that both have, over that of the code that either has


def fingerprints(entry: Entry) -> Sequence[int]:
    """Return the fingerprints in order, as an array, which is a tenth of the size of a list."""
    return array("I", sorted(_fingerprints_in(entry.contents)))


def _fingerprints_in(files: list[File]) -> set[int]:
    found = set[int]()
    for program in filter(None, (one.program for one in programs.among(files))):
        with suppress(RecursionError):
            for words in _definitions(program):
                shown = [ascii(word).encode() for word in words]
                runs = (shown[start : start + RUN] for start in range(len(words) - RUN + 1))
                found.update(zlib.crc32(b"[%b]" % b", ".join(run)) for run in runs)
    return found


def _definitions(program: Program) -> Iterator[list[str]]:
    """Yield the words of each function, and of each other statement at the top."""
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
    """Yield a word for each node. The student's `own` names and object `members` are left out."""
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


def remembered(path: Path, fresh: Mapping[str, Sequence[int]]) -> dict[str, Sequence[int]]:
    """Store `fresh`, and return it with the fingerprints of earlier runs.

    A late submission is then compared with the whole class.
    """
    known: dict[str, Sequence[int]] = {}
    with suppress(OSError, ValueError, TypeError, OverflowError):  # the file is missing or damaged
        for key, numbers in _stored(path):
            known[key] = fresh[key] if key in fresh else array("I", json.loads(numbers))
    known |= fresh
    text = BytesIO()
    text.write(b"{")
    for place, (key, found) in enumerate(known.items()):
        member = json.dumps({key: list(found)}, separators=(",", ":"))[1:-1]
        text.write(f"{',' if place else ''}\n{member}".encode())
    text.write(b"\n}\n")
    write_atomically(path, text.getvalue())
    return known


def _stored(path: Path) -> Iterator[tuple[str, bytes]]:
    """Yield each key with its list as JSON. Parsing the whole file would take too much memory."""
    with path.open("rb") as file:
        text = b""
        while block := file.read(BLOCK):
            text, end = text + block, 0
            while member := _MEMBER.match(text, end):
                yield json.loads(member[1]), member[2]
                end = member.end()
            text = text[end:]


def handed_out(handout: Path | None, submissions: Collection[Sequence[int]]) -> set[int]:
    """Return the fingerprints of the code that the students were given.

    That is the handout with the files that it uses, and any lesson that a student has handed in.
    With neither, it is the code that every student has, in a class of three or more.
    """
    given = _fingerprints_in(layout.from_disk(handout)) if handout else set()
    course = set[int]().union(*_lessons())
    for from_course in map(course.intersection, submissions):
        given.update(*(one for one in _lessons() if len(one & from_course) > len(one) / 2))
    if not (handout or given) and len(submissions) > 2:
        first, *others = submissions
        return set(first).intersection(*others)
    return given


@cache
def _lessons() -> list[set[int]]:
    """Return the fingerprints of each lesson that has enough code to be recognised."""
    found = (_fingerprints_in([unpacking.of_path(lesson)]) for lesson in lessons())
    return [one for one in found if len(one) >= FEWEST]


def closest_pairs(by_name: Mapping[str, Sequence[int]], given: Collection[int] = ()) -> list[Pair]:
    """Return the pairs that share most, the closest first. The `given` fingerprints are ignored."""
    from noughts.grading.overlap import Overlap  # NumPy is slow to import

    own = {name: array("I", (n for n in by_name[name] if n not in given)) for name in by_name}
    names = sorted(name for name in own if own[name])
    if len(names) < 2:
        return []
    overlap = Overlap([own[name] for name in names])
    closest: list[Pair] = []
    for number, name in enumerate(names):
        counts, weights = overlap.shared_with_later(number)
        (others,) = (counts >= FEWEST).nonzero()
        both = weights[others]
        shares = both / (overlap.totals[number] + overlap.totals[others] - both)
        # These pairs lose a tie, so one enters a full list only if it rounds to a higher share.
        enters = shares > (closest[-1].share + 0.000499 if len(closest) == MOST_PAIRS else 0)
        for other, share in zip(others[enters].tolist(), shares[enters].tolist(), strict=True):
            closest.append(Pair(name, names[other], round(share, 3)))
        closest.sort(key=lambda pair: -pair.share)  # which keeps ties in the order of their names
        del closest[MOST_PAIRS:]
    return closest
