"""A site's folder. A kill at any step loses no added file, and the next run completes the site."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import count
from pathlib import Path

from noughts.archive.database import default_path
from noughts.core import paths
from noughts.core.errors import NoughtsError
from noughts.core.progress import say
from noughts.core.wording import suggestion
from noughts.system.course import lessons

MARKER = "noughts-site.txt"
RECORD = "noughts-added.json"  # a digest of each added file, which was screened when it was added
STAGING = ".publishing"  # inside the site, since a rename cannot cross from one disk to another


class SiteFolder:
    """Whoever reads or changes the site's files holds the folder's lock."""

    def __init__(self, path: Path) -> None:
        self.path, self.files = path, path / "files"
        advice = "Give a new folder, directly after `noughts site`."
        if paths.is_file(path):
            raise NoughtsError(f"{path} is a file, and not a site. {advice}")
        # A host's own files may be there first, such as CNAME and .git.
        others = {entry.name for entry in path.glob("[!.]*")} - {"files", "CNAME"}
        if others and not (path / MARKER).exists():
            raise NoughtsError(f"{path} holds something other than a site. {advice}")

    @cached_property
    def _record(self) -> dict[str, str]:
        with suppress(OSError, ValueError, TypeError):
            return dict(json.loads((self.path / RECORD).read_bytes()))
        return {}

    @cached_property
    def _store(self) -> Path:
        """Where withdrawn files go. It is not beside the site, where a host might serve it too."""
        site = self.path.resolve()
        name = f"{site.name}-{_digest(os.fsencode(site))[:8]}"
        return default_path().with_name("withdrawn") / name

    def added_files(self) -> dict[str, Path]:
        """Return the teacher's files that are on the site now, by name."""
        for path in self.files, *self.files.rglob("*"):
            if path.is_symlink() and not path.is_file():
                raise NoughtsError(f"{path} is a link, and not to a file. Remove it from the site.")
        course = {lesson.name for lesson in lessons()} - self._record.keys()
        return {name: path for name, path in _files_in(self.files) if name not in course}

    def is_as_published(self, name: str) -> bool:
        """Return whether an added file is unchanged since a run screened and published it."""
        return self._record.get(name) == _digest((self.files / name).read_bytes())

    def names_meant_by(self, withdrawn: Sequence[str]) -> list[str]:
        """Return the added files that `--withdraw` names, by name, by folder or by path."""
        public, found = self.added_files(), []
        for typed in withdrawn:
            path = paths.typed(typed.replace("\\", "/"))
            with suppress(ValueError):
                path = path.absolute().relative_to(self.files.absolute())
            found += (names := [name for name in public if Path(name).is_relative_to(path)])
            # A run that was killed may have withdrawn it already.
            stored = (name for name, _ in _files_in(self._store))
            if not (names or any(Path(name).is_relative_to(path) for name in stored)):
                hint = suggestion(path.as_posix(), public) if public else "It has none."
                raise NoughtsError(f"The site has no added file {typed}. {hint}")
        return found

    def withdraw(self, name: str, reason: str) -> None:
        """Move a file off the site. It is not deleted, since it may be the only copy."""
        content, first = (self.files / name).read_bytes(), self._store / name
        self._store.mkdir(mode=0o700, parents=True, exist_ok=True)
        for number in count(1):
            target = first.with_stem(f"{first.stem}-{number}") if number > 1 else first
            if not target.exists() or (target.is_file() and target.read_bytes() == content):
                break
        target.parent.mkdir(parents=True, exist_ok=True)
        paths.write_atomically(target, content)
        say(f"Took {name} off the site: it {reason}. It is now {target}")
        (self.files / name).unlink()

    def replace_with(self, built: Path, added: Sequence[str]) -> None:
        """Put a new build in place. `added` names the teacher's files in it."""
        staging = self.path / STAGING
        if staging.exists():
            shutil.rmtree(staging)
        shutil.copytree(built, new := staging / "new")
        (self.path / MARKER).write_text(
            "`noughts site` made this folder, and may replace what is in it.\n"
        )
        record = {name: _digest((new / "files" / name).read_bytes()) for name in added}
        # The record goes first, or a file that replaces a lesson could be taken for that lesson.
        (new / RECORD).write_text(json.dumps(record, indent=2), "utf-8")
        (new / RECORD).replace(self.path / RECORD)
        self._update_files(new / "files")
        for entry in sorted(new.iterdir()):
            if entry.name != "files":
                if (old := self.path / entry.name).is_dir():
                    old.replace(staging / entry.name)
                entry.replace(old)
        shutil.rmtree(staging)

    def _update_files(self, new: Path) -> None:
        """Replace the changed files one at a time, so that an added file is never missing."""
        for folder in sorted(filter(Path.is_dir, self.files.rglob("*")), reverse=True):
            if not any(folder.iterdir()):  # its name may be a student's
                folder.rmdir()
        for name, path in _files_in(new):
            target = self.files / name
            if not (target.is_file() and target.read_bytes() == path.read_bytes()):
                target.parent.mkdir(parents=True, exist_ok=True)
                path.replace(target)


def _files_in(folder: Path) -> Iterator[tuple[str, Path]]:
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            yield path.relative_to(folder).as_posix(), path


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
