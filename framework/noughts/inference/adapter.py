"""Writes the adapter for a program, as code that its author can read and correct."""

import json
import textwrap
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from noughts.inference.choice import Undecided, chosen
from noughts.inference.conventions import CELLS, IMPORTS, mentions
from noughts.loading.call_graph import CallGraph
from noughts.loading.loaders import Adaptation, NoWayToCall, Source
from noughts.loading.standalone import graph_of

TEMPLATE = """\
# This adapter lets noughts play your program. If it calls the program wrongly, correct it.
{remarks}
{imports}

program = noughts.load_program(Path(__file__).parent / {file})
CELLS = {cells}  # in reading order


@noughts.bot(variants=["classic:size=3"])
def adapter(state):
{body}
"""
TO_COMPLETE = [
    'marks = {state.mark(state.player): "O", state.mark(state.opponent): "X", None: " "}',
    "board = [marks[state.cells[name]] for name in CELLS]  # build your kind of board",
    "number = program.YOUR_FUNCTION(board)  # call the function that picks the move",
    "return CELLS[number]  # turn its answer into a cell's name",
]


class Adapter(NamedTuple):
    entry: str
    assumed: str
    body: list[str]

    def code(self, file: str) -> str:
        """Return the adapter's file. `file` is the path from there to the program."""
        imports = [line for name, line in IMPORTS.items() if mentions(self.body, name)]
        imports = sorted([*imports, "from pathlib import Path", "import noughts"])
        return TEMPLATE.format(
            remarks="".join(f"# {line}\n" for line in textwrap.wrap(self.assumed, 90)),
            imports="\n".join(imports),
            file=json.dumps(file, ensure_ascii=False),
            cells=json.dumps(CELLS),
            body=textwrap.indent("\n".join(self.body), "    "),
        )


def adapter_for(path: Path, name: str | None) -> Adapter:
    if isinstance(found := _inferred(path, name, graph_of(path)), Adapter):
        return found
    blank = Adapter("", "", TO_COMPLETE).code(path.name)
    raise NoWayToCall(
        f"noughts cannot tell how to call {path.name}. {found}\n\n"
        f"Save this beside the program as adapter.py, complete it, and check that file:\n\n{blank}"
    )


@lru_cache(maxsize=8)
def _inferred(path: Path, name: str | None, _: CallGraph) -> Adapter | str:
    """Return the adapter, or why there is none. A program is loaded again for every game."""
    try:
        trial = chosen(path, name)
    except Undecided as error:
        return str(error)
    convention, reading = trial.convention, trial.reading
    body = [*convention.lines, *reading.lines]
    return Adapter(convention.entry, convention.sentence(reading), body)


def bot_for(path: Path, name: str | None) -> Source:
    adapter = adapter_for(path, name)
    # Under our own name, the adapter is left out of tracebacks and is never blamed.
    names: dict[str, Any] = {"__name__": __name__, "__file__": str(path)}
    exec(adapter.code(path.name), names)
    names["adapter"].__module__ = names["program"].__name__  # it is not a built-in bot
    adaptation = Adaptation(adapter.entry, adapter.assumed, has_own_board=True)
    return adaptation.attached_to(names["adapter"])
