"""Files on disk."""

import os
import shutil
import tempfile
import uuid
from contextlib import suppress
from pathlib import Path

from noughts.core.errors import NoughtsError
from noughts.core.wording import quoted

# Unlike Path's methods, these say no to a name that is too long or cannot be looked at.
is_file, is_folder = os.path.isfile, os.path.isdir


def typed(path: object) -> Path:
    """Return a path that a user typed, with `~` expanded."""
    if isinstance(path, str | os.PathLike) and isinstance(text := os.fspath(path), str):
        with suppress(UnicodeError):
            if b"\0" not in os.fsencode(text):
                return Path(os.path.expanduser(text))  # noqa: PTH111, as Path's would raise
    raise NoughtsError(f"{quoted(path)} is not the path of a file or folder.")


def require_writable(path: Path) -> None:
    if is_folder(path):
        raise NoughtsError(f"Cannot save {path}: it is a folder. Name a file.")
    try:
        if not path.exists():
            tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise NoughtsError(f"Cannot save {path}: {error.strerror}.") from None


def write_atomically(path: Path, content: bytes) -> None:
    """Write a file so that a failure leaves its old content, and never a part of the new."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{uuid.uuid4().hex[:8]}.draft") if target.name else target
    try:
        if target.exists() and not target.is_file():  # a device or a pipe must not be replaced
            path.write_bytes(content)
            return
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        hint = " Is it open elsewhere?" if isinstance(error, PermissionError) else ""
        raise NoughtsError(f"Cannot save {path}: {error.strerror}.{hint}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
