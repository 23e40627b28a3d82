"""Reports an error that a file's own code raises while it is loaded."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from noughts.core.errors import NoughtsError, SetupError
from noughts.core.wording import cause


class FailedToLoad(NoughtsError):
    """The file's own code raised an exception, or is not valid Python."""


@contextmanager
def blamed_on(path: Path) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        raise FailedToLoad(f"{path.name} failed to load: {cause(error)}") from error


class DoesNotBuild(NoughtsError):
    """A program in another language does not compile. That is its author's fault."""

    def __init__(self, name: str, output: str) -> None:
        super().__init__(f"{name} does not build.\n{output}")
        self.output = output


class MissingTool(SetupError):
    """This machine lacks a compiler that we chose. That is no bot's fault."""
