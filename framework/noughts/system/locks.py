"""One run at a time in a folder of results."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from noughts.core.errors import NoughtsError
from noughts.core.paths import is_file
from noughts.system.browser import IS_BROWSER


@contextmanager
def locked(folder: Path, on_busy: Callable[[], object]) -> Iterator[None]:
    """Make the folder, and hold its lock. If another run has it, call `on_busy` and then wait."""
    if is_file(folder):
        raise NoughtsError(f"{folder} is a file. Give a folder for the results.")
    if IS_BROWSER:  # which has no other process to keep out
        folder.mkdir(parents=True, exist_ok=True)
        yield
        return
    import filelock

    lock = filelock.FileLock(folder / ".running")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            on_busy()
            lock.acquire()
    except OSError as error:
        raise NoughtsError(f"Cannot use the folder {folder}: {error.strerror}.") from None
    try:
        yield
    finally:
        lock.release()
