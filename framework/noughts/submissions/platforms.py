"""How learning platforms name the files in a download, and so whose each one is."""

import re
import unicodedata
from dataclasses import dataclass, replace
from pathlib import Path

from noughts.submissions.unpacking import File, of_path

_CANVAS = re.compile(
    r"(?P<name>.+?)(?P<late>_LATE|_late)?_(?P<id>\d+)_(?P<upload>\d+)_(?P<file>.+\.\w+)"
)
_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_(file|onlinetext)_?(?P<file>.*)")


@dataclass(frozen=True)
class Upload:
    platform: str
    student: str
    id: str
    file: File  # under the name that the student gave it


def upload_of(file: File) -> Upload | None:
    """Whose it is, if a platform has named the file or its top folder."""
    if found := _MOODLE.fullmatch(file.parts[0]):
        parts = (*filter(None, [found["file"]]), *file.parts[1:])
        return Upload(
            "Moodle", found["name"], found["id"], replace(file, parts=parts or file.parts)
        )
    if len(file.parts) == 1 and (found := _CANVAS.fullmatch(file.name)):
        # A file handed in again gains -1, -2…, and imports know it by its first name.
        name = re.sub(r"-\d+(\.\w+)$", r"\1", found["file"])
        own = replace(file, parts=(name,), upload=int(found["upload"]), late=bool(found["late"]))
        return Upload("Canvas", found["name"], found["id"], own)
    return None


def student_of(path: Path) -> tuple[str, str] | None:
    """The name and id, for a file or folder that was taken out of a download."""
    parts = [unicodedata.normalize("NFC", part) for part in path.resolve().parts]
    matches = (*map(_CANVAS.fullmatch, parts[-1:]), *map(_MOODLE.fullmatch, reversed(parts)))
    return next(((found["name"], found["id"]) for found in matches if found), None)


def uploads_with(path: Path) -> list[File]:
    """A file from an unzipped download, and then the latest of each other that its student sent."""
    own = upload_of(of_path(path))
    if own is None:
        return []
    beside = (upload_of(of_path(other)) for other in path.parent.iterdir() if other.is_file())
    theirs = [upload.file for upload in beside if upload and upload.id == own.id]
    latest = {file.parts: file for file in sorted(theirs, key=lambda file: file.upload)}
    return [own.file, *(file for file in latest.values() if file.parts != own.file.parts)]


def is_download(files: list[File]) -> bool:
    """Whether a platform has named any of these, however deep in folders."""
    return any(_CANVAS.fullmatch(f.name) or any(map(_MOODLE.fullmatch, f.parts)) for f in files)
