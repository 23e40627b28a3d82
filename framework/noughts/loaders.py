"""The built-in loaders. They register as any other package's do."""

from pathlib import Path

from noughts.loading.aima import AimaStyle
from noughts.loading.cs50 import Cs50Style
from noughts.loading.loaders import Loader, Source
from noughts.loading.outline import is_standalone, is_written_for_noughts
from noughts.loading.standalone import graph_of, statements_of
from noughts.plugins.hooks import hookimpl


class OrdinaryProgram(Loader):
    """A tic-tac-toe program with a board of its own, played through an inferred adapter."""

    files = ("*.py", "*.ipynb")

    def from_file(self, path: Path, name: str | None) -> Source | None:
        if is_written_for_noughts(statements_of(path)) or not is_standalone(graph_of(path)):
            return None
        from noughts.inference.adapter import bot_for

        return bot_for(path, name)


@hookimpl
def noughts_loaders() -> dict[str, type[Loader]]:
    return {"cs50": Cs50Style, "aima": AimaStyle, "program": OrdinaryProgram}
