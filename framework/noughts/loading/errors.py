"""Reports an error that a file's own code raises while it is loaded."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from noughts.core.errors import NoughtsError
from noughts.core.wording import cause


class FailedToLoad(NoughtsError):
    """The file's own code raised an exception, or is not valid Python."""


@contextmanager
def blamed_on(path: Path) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        raise FailedToLoad(f"{path.name} failed to load: {cause(error)}") from error
