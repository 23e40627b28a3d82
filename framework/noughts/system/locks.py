"""Locks that let only one run at a time write to a folder or a file.

The operating system releases a lock when its process ends, so a killed run blocks nobody.
"""

import os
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
    with _held(folder / ".running", f"the folder {folder}", on_busy):
        yield


@contextmanager
def locked_file(path: Path) -> Iterator[None]:
    """Hold the lock for a file. Raise a `NoughtsError` if another run has it."""

    def refuse() -> None:
        raise NoughtsError(
            f"Another run is writing to {path}. Wait for it to end, or choose another file."
        )

    target = Path(os.path.realpath(path))  # all the links to a file share its lock
    if target.exists() and not target.is_file():  # a device or a pipe holds no work to lose
        yield
        return
    # Each save replaces the file, so the lock has to be on another file beside it.
    with _held(target.with_name(f".{target.name}.lock"), str(path), refuse):
        yield


@contextmanager
def _held(lock_path: Path, what: str, on_busy: Callable[[], object]) -> Iterator[None]:
    if IS_BROWSER:  # a browser has only one process
        lock_path.parent.mkdir(parents=True, exist_ok=True)
        yield
        return
    import filelock

    lock = filelock.FileLock(lock_path)
    try:
        lock_path.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            on_busy()
            lock.acquire()
    except OSError as error:
        raise NoughtsError(f"Cannot use {what}: {error.strerror}.") from None
    try:
        yield
    finally:
        lock.release()
