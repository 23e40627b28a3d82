"""The zip that Gradescope runs: a rubric with its files, two scripts, and this very noughts."""

from importlib.metadata import distribution
from pathlib import Path

from noughts.core.errors import NoughtsError
from noughts.grading import rubric
from noughts.loading import files
from noughts.plugins.built_in import PACKAGES
from noughts.submissions import find_bot_file
from noughts.system import wheels
from noughts.system.course import lessons


def packed(folder: Path, scripts: dict[str, str]) -> bytes:
    """For the homework in this folder."""
    contents = {name: text.encode() for name, text in scripts.items()}
    for spec in rubric.read(folder / "rubric.toml").specs:
        if located := files.locate(spec):
            contents |= _with_helpers(located[0], folder)
    contents["rubric.toml"] = (folder / "rubric.toml").read_bytes()
    return wheels.zipped(contents | _wheel(), executable=scripts)


def _with_helpers(path: Path, folder: Path) -> dict[str, bytes]:
    if not path.resolve().is_relative_to(folder.resolve()):
        raise NoughtsError(f"The rubric names {path}. Move it into {folder}, so that it is packed.")
    home = path.resolve().parent.relative_to(folder.resolve())
    found = find_bot_file.from_disk(path)
    return {home.joinpath(*file.parts).as_posix(): file.read() for file in found}


def _wheel() -> dict[str, bytes]:
    """Made from what is installed, so that Gradescope gives the teacher's own verdicts."""
    course = {f"noughts/notebooks/{path.name}": path.read_bytes() for path in lessons()}
    return dict([wheels.wheel(distribution("noughts"), course | wheels.files_of(PACKAGES))])
