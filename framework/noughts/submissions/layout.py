"""Finds the files that a program needs, and where each goes in its scratch folder."""

from dataclasses import replace
from pathlib import Path

from noughts.loading import outside_files
from noughts.loading.programs import MOST_BYTES, SUFFIXES, used_beside
from noughts.submissions import unpacking
from noughts.submissions.programs import Candidate
from noughts.submissions.unpacking import File


def is_code(file: File) -> bool:
    return file.suffix in (*SUFFIXES, ".zip") or outside_files.is_outside(file.name)


def contents(main: File, files: list[File]) -> tuple[str, dict[str, bytes]]:
    """Return the path of `main` in its scratch folder, and the files to write there."""
    top = _top_folder(main, files)
    inside = [file.within(len(top)) for file in files if file.parts[: len(top)] == top]
    # A helper may have been handed in beside a zip and not in it, or again in a later attempt.
    loose = [file for file in files if top and len(file.parts) == 1 and file.suffix == ".py"]
    in_order = sorted(loose + inside, key=lambda file: file.attempt)
    return "/".join(main.parts[len(top) :]), {"/".join(f.parts): f.read() for f in in_order}


def _top_folder(main: File, files: list[File]) -> tuple[str, ...]:
    """Return the program's folder, or the folder above if its package or its data is there."""
    home, program = main.parts[:-1], Candidate(main).program
    if not (home and program) or home[-1].lower().endswith(".zip"):
        return home
    own = {file.parts[len(home)] for file in files if file.parts[: len(home)] == home}
    above = {
        file.parts[len(home) - 1] for file in files if file.parts[: len(home) - 1] == home[:-1]
    }
    needs_more = any(program.may_open(name) for name in above - own if not name.endswith(".py"))
    return home[:-1] if needs_more or program.imports_relatively else home


class Neighbours:
    """The files and subfolders of one folder, which may belong to several students."""

    def __init__(self, files: list[File]) -> None:
        self.by_top: dict[str, list[File]] = {}  # grouped by the first part of their path
        for file in files:
            self.by_top.setdefault(file.parts[0], []).append(file)
        self._with_code = {file.parts[0] for file in files if is_code(file)}
        self._data = [top for top in self.by_top if top not in self._with_code]

    def imported_by(self, user: Candidate) -> list[str]:
        """Return the top-level names that a program imports, or opens by their exact name."""
        names = user.program.needed_names if user.program else ()
        return sorted(name for name in names if name in self.by_top and name != user.file.name)

    def with_helpers(self, main: File) -> list[File]:
        """Return a file, followed by the modules and data that it uses."""
        found, taken = [main], {main.parts[0]}
        for file in found:
            if file.suffix in SUFFIXES:
                user = Candidate(file)
                for top in [*self.imported_by(user), *filter(user.may_open, self._data)]:
                    found += [] if top in taken else self.by_top[top]
                    taken.add(top)
        if main.suffix in outside_files.SOURCES:
            files = {"/".join(file.parts): file for top in self.by_top.values() for file in top}
            files["/".join(main.parts)] = main
            used = outside_files.used_by(
                "/".join(main.parts), files, lambda name: files[name].read()
            )
            return [files[name] for name in used]
        return found


def from_disk(path: Path) -> list[File]:
    """Return a file on disk, followed by the modules and data that it uses."""
    main = unpacking.of_path(path)
    if path.name.lower() == outside_files.MANIFEST:
        inside = unpacking.limited(unpacking.of_folder(path.parent), path.name, MOST_BYTES)
        return [main, *(file for file in inside if file.parts != main.parts)]
    if main.suffix in outside_files.SOURCES:
        return [
            replace(unpacking.of_path(path.parent / name), parts=tuple(name.split("/")))
            for name in outside_files.used_on_disk(path)
        ]
    program = Candidate(main).program
    used = used_beside(path, program) if program else []
    return [main, *(file for other in used for file in _files_at(other, path.name))]


def _files_at(path: Path, user: str) -> list[File]:
    if not path.is_dir():
        return [unpacking.of_path(path)]
    name = f"The folder {path.name}, which {user} may use,"
    inner = unpacking.limited(unpacking.of_folder(path), name, MOST_BYTES)
    return [replace(file, parts=(path.name, *file.parts)) for file in inner]
