"""Detects a machine's shortage of resources, so that a bot is not blamed for it."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from noughts.core.errors import SetupError

LEAST_SPACE = 50 * 10**6  # bytes, free in the temporary folder
LEAST_HANDLES = 32  # files that can still be opened
_SPACE = "Make room in the temporary folder, or name another in TMPDIR."
_HANDLES = "Allow more open files (ulimit -n), or give fewer --jobs."
_PROCESSES = "Close other programs, or give fewer --jobs."
_ADVICE = {
    errno.ENOSPC: _SPACE,
    errno.EDQUOT: _SPACE,
    errno.ENOENT: _SPACE,  # tempfile raises this when no temporary folder is writable
    errno.EFBIG: "Allow larger files (ulimit -f).",
    errno.EMFILE: _HANDLES,
    errno.ENFILE: _HANDLES,
    errno.ENOMEM: _PROCESSES,
    errno.EAGAIN: _PROCESSES,
}


@contextmanager
def required(task: str) -> Iterator[None]:
    """Turn an `OSError` in the framework's own work into a `SetupError` with advice."""
    try:
        yield
    except OSError as error:
        why = f"{error.strerror or error}. {_ADVICE.get(error.errno or 0, '')}".strip()
        raise SetupError(f"This machine cannot {task}: {why}") from error


def is_shortage(error: BaseException | None) -> bool:
    """Return whether an error, or its cause, is a lack of disk space, file handles or processes."""
    while error is not None:
        if isinstance(error, OSError) and error.errno in _ADVICE.keys() - {errno.ENOENT}:
            return True
        error = error.__context__
    return False


def verify() -> None:
    """Raise `SetupError` unless the machine has enough disk space and file handles for a bot."""
    with required("give a bot room to work"), ExitStack() as files:
        if shutil.disk_usage(tempfile.gettempdir()).free < LEAST_SPACE:
            raise OSError(errno.ENOSPC, f"{tempfile.gettempdir()} is nearly full")
        files.enter_context(tempfile.TemporaryFile(buffering=0)).truncate(LEAST_SPACE // 10)
        for _ in range(LEAST_HANDLES):
            files.enter_context(Path(os.devnull).open("rb"))
