"""The Python in a notebook file, without its magics."""

import ast
import json
import linecache
import re
from dataclasses import dataclass, field

from noughts.core.errors import NoughtsError

_MAGIC = re.compile(
    r"^([ \t]*)(?:[\w, ]+=\s*)?(?:%[a-zA-Z%]|![\w.]).*$|^[\w.]+\?\??$", re.MULTILINE
)
_RUNS_PYTHON = ("%%time", "%%capture", "%%writefile", "%%prun")


@dataclass
class Notebook:
    cells: dict[ast.stmt, str] = field(default_factory=dict)  # each statement, and its cell's name
    broken: dict[str, SyntaxError] = field(default_factory=dict)  # by the cell's source


def parse(content: bytes, file: str) -> Notebook:
    try:
        cells = json.loads(content)["cells"]
        sources = ["".join(cell["source"]) if cell["cell_type"] == "code" else "" for cell in cells]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise NoughtsError(f"{file} is damaged, or is not a notebook.") from None
    notebook = Notebook()
    for number, source in enumerate(sources, 1):
        if source.lstrip().startswith("%%") and not source.lstrip().startswith(_RUNS_PYTHON):
            continue
        name = f"{file}, cell {number}"
        linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
        try:
            notebook.cells |= dict.fromkeys(_parsed(source, name).body, name)
        except SyntaxError as error:
            notebook.broken[source] = error
    return notebook


def _parsed(source: str, name: str) -> ast.Module:
    try:
        return ast.parse(source, name)
    except SyntaxError:  # only then, since a line of plain Python may begin with % too
        return ast.parse(_MAGIC.sub(r"\1pass", source), name)
