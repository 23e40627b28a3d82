"""Telling a machine that has run out of something from a bot that has used it up."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from noughts.core.errors import SetupError

LEAST_SPACE = 50 * 10**6  # bytes, free in the temporary folder
LEAST_HANDLES = 32  # that can still be opened
_SPACE = "Make room in the temporary folder, or name another in TMPDIR."
_HANDLES = "Allow more open files (ulimit -n), or give fewer --jobs."
_PROCESSES = "Close other programs, or give fewer --jobs."
_ADVICE = {
    errno.ENOSPC: _SPACE,
    errno.EDQUOT: _SPACE,
    errno.ENOENT: _SPACE,  # as tempfile says that it can write nowhere
    errno.EFBIG: "Allow larger files (ulimit -f).",
    errno.EMFILE: _HANDLES,
    errno.ENFILE: _HANDLES,
    errno.ENOMEM: _PROCESSES,
    errno.EAGAIN: _PROCESSES,
}


@contextmanager
def required(task: str) -> Iterator[None]:
    """For work of our own, which the machine must allow if bots are to be run fairly."""
    try:
        yield
    except OSError as error:
        why = f"{error.strerror or error}. {_ADVICE.get(error.errno or 0, '')}".strip()
        raise SetupError(f"This machine cannot {task}: {why}") from error


def is_shortage(error: BaseException | None) -> bool:
    """Whether this, or what led to it, is a lack of disk space, file handles or processes."""
    while error is not None:
        if isinstance(error, OSError) and error.errno in _ADVICE.keys() - {errno.ENOENT}:
            return True
        error = error.__context__
    return False


def verify() -> None:
    """Raise `SetupError` unless the machine has what a well-behaved bot may ask for."""
    with required("give a bot room to work"), ExitStack() as files:
        if shutil.disk_usage(tempfile.gettempdir()).free < LEAST_SPACE:
            raise OSError(errno.ENOSPC, f"{tempfile.gettempdir()} is nearly full")
        files.enter_context(tempfile.TemporaryFile(buffering=0)).truncate(LEAST_SPACE // 10)
        for _ in range(LEAST_HANDLES):
            files.enter_context(Path(os.devnull).open("rb"))
