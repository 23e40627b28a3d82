"""The built-in loaders. They register as any other package's do."""

from pathlib import Path

from noughts.core.errors import NoughtsError
from noughts.loading.aima import AimaStyle
from noughts.loading.cs50 import Cs50Style
from noughts.loading.loaders import Loader, Source
from noughts.loading.outline import is_standalone, is_written_for_noughts
from noughts.loading.outside_files import MANIFEST, SOURCES
from noughts.loading.standalone import graph_of, statements_of
from noughts.plugins.hooks import hookimpl
from noughts.system.browser import IS_BROWSER


class OrdinaryProgram(Loader):
    """A tic-tac-toe program with a board of its own, played through an inferred adapter."""

    files = ("*.py", "*.ipynb")

    def from_file(self, path: Path, name: str | None) -> Source | None:
        if is_written_for_noughts(statements_of(path)) or not is_standalone(graph_of(path)):
            return None
        from noughts.inference.adapter import bot_for

        return bot_for(path, name)


class OutsideProgram(Loader):
    """A program in another language, which plays through its standard input and output."""

    files = (MANIFEST, *(f"*{suffix}" for suffix in SOURCES))

    def from_file(self, path: Path, name: str | None) -> Source | None:
        if IS_BROWSER:
            raise NoughtsError("A browser cannot run a bot in another language. Install noughts.")
        from noughts.outside.bot import bot_for

        return bot_for(path)


@hookimpl
def noughts_loaders() -> dict[str, type[Loader]]:
    styles = {"cs50": Cs50Style, "aima": AimaStyle}
    return {**styles, "program": OrdinaryProgram, "outside": OutsideProgram}
