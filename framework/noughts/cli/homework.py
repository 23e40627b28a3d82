"""`noughts new homework` and `noughts new autograder`."""

import json
import re
from pathlib import Path
from typing import Any

from nbformat import v4

from noughts.cli.templating import filled, write_new
from noughts.core import optional, paths
from noughts.core.errors import NoughtsError
from noughts.core.wording import printable
from noughts.grading import autograder
from noughts.judge.evaluation import Evaluation
from noughts.judge.real_games import requires_extra_turns
from noughts.judge.session import Terms
from noughts.loading import files
from noughts.loading.variants import Setup, require_unfinished, set_up
from noughts.plugins.built_in import CLASSIC
from noughts.submissions import layout
from noughts.system.capabilities import NEWEST_PYTHON

_TAKE_TURNS = "The players take turns."
_MOVE_TWICE = "**A player may move twice in a row**, so ask at every node."
_CELLS = "`state.cells` gives each cell's mark or None, and `state.mark(player)` is that player's."
_LINES = "`state.lines` gives the cells of each line."


def create(name: str, variant: str) -> None:
    """Write a homework's folder. One on a given variant also has a part for a bot of any kind."""
    if not re.fullmatch(r"\w[\w-]*", name):
        raise NoughtsError(f"{name!r} cannot be a name. Use letters, digits, - and _, as hw2.")
    require_unfinished((setup := set_up(variant or CLASSIC)).opening)
    spec, game_files = setup.spec, {}
    if located := files.locate(variant):
        path, function, options = located
        spec = f"{path.name}::{function or ''}".removesuffix("::") + f":{options}".removesuffix(":")
        game_files = {"/".join(file.parts): file.read() for file in layout.from_disk(path)}
    sections = ["", *["evaluation"] * _suits_an_evaluation(setup), "mcts", *["bot"] * bool(variant)]
    words = {"name": name, "variant": json.dumps(spec)} | _words_on(setup)
    handout, rubric = (
        "\n".join(filled(f"homework/{section or 'searches'}.{kind}", words) for section in sections)
        for kind in ("md", "toml")
    )
    contents = {f"{name}.ipynb": _notebook(handout).encode(), "rubric.toml": rubric.encode()}
    write_new(
        Path(name), {f"{name}/{file}": data for file, data in (game_files | contents).items()}
    )
    to_hand_out = " and ".join(f"{name}/{file}" for file in (f"{name}.ipynb", *game_files))
    print(printable(f"Wrote {to_hand_out}, to hand out, and {name}/rubric.toml."))
    if "evaluation" not in sections:
        print("It has no evaluation part, since noughts cannot judge an evaluation in this game.")
    pack(name)


def pack(name: str) -> None:
    folder, words = paths.typed(name), {"python": NEWEST_PYTHON}
    scripts = {script: filled(script, words) for script in ("setup.sh", "run_autograder")}
    paths.write_atomically(folder / "autograder.zip", autograder.packed(folder, scripts))
    print(printable(f"Wrote {folder / 'autograder.zip'}, for Gradescope. Or grade it yourself:"))
    rubric = folder / "rubric.toml"
    print(printable(f"  noughts grade submissions.zip --rubric {rubric} --out grades"))


def _suits_an_evaluation(setup: Setup) -> bool:
    try:
        Evaluation().require_suitable(Terms(setup))
    except NoughtsError:
        return False
    return True


def _words_on(setup: Setup) -> dict[str, str]:
    """Return what the handout says of this game."""
    opening = setup.opening
    board = [_CELLS] * bool(optional.cells(opening)) + [_LINES] * bool(optional.lines(opening))
    return {
        "rules": setup.rules,
        "turns": _MOVE_TWICE if requires_extra_turns(None, opening) else _TAKE_TURNS,
        "board": " ".join(board) or "You may use the game's own attributes.",
    }


def _notebook(markdown: str) -> str:
    """Turn Markdown into a notebook, in which each block of Python is a code cell."""
    pieces = enumerate(re.split(r"^```(?:python)?\n", markdown, flags=re.M))
    kinds: list[Any] = [v4.new_markdown_cell, v4.new_code_cell]
    cells = [kinds[number % 2](text.strip()) for number, text in pieces if text.strip()]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    return str(v4.writes(v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})))
