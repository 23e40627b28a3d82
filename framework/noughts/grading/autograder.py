"""The zip that Gradescope runs: a rubric with its files and packages, two scripts, and noughts."""

from importlib.metadata import distribution, entry_points
from pathlib import Path

from noughts.core.errors import NoughtsError
from noughts.grading import rubric
from noughts.grading.settings import file_in
from noughts.loading.programs import SUFFIXES, Program
from noughts.plugins.built_in import PACKAGES
from noughts.plugins.registry import Registration, registry
from noughts.plugins.specs import fold, split
from noughts.submissions import layout
from noughts.system import wheels
from noughts.system.course import lessons
from noughts.system.packages import Packages


def packed(folder: Path, scripts: dict[str, str]) -> bytes:
    """Return the zip for the homework in this folder."""
    contents, packages = {name: text.encode() for name, text in scripts.items()}, Packages()
    parts = rubric.read(folder / "rubric.toml").parts
    for part in parts:
        _add_package_of(part.entry, packages)
    for spec in {spec for part in parts for spec in part.specs.values()}:
        if path := file_in(spec):
            contents |= (found := _with_helpers(path, folder))
            _add_imports(found, packages)
        else:
            _add_plugin(spec, packages)
    contents["rubric.toml"] = (folder / "rubric.toml").read_bytes()
    return wheels.zipped(
        contents | packages.wheels() | _wheel(packages.requirements), executable=scripts
    )


def _add_plugin(spec: str, packages: Packages) -> None:
    """Add the package that provides the variant or the bot of this name."""
    name = fold(split(spec)[0])
    for entry in filter(None, (one.get(name) for one in registry.catalogue().entries.values())):
        _add_package_of(entry, packages)


def _add_package_of(entry: Registration, packages: Packages) -> None:
    for point in entry_points(group="noughts"):
        if point.dist and entry.plugin == f"{point.dist.name} ({point.value})":
            packages.add(point.dist)
    # A package may also register by a decorator, and then the registry does not name it.
    packages.add_module(getattr(entry.source, "func", entry.source).__module__)


def _add_imports(found: dict[str, bytes], packages: Packages) -> None:
    """Add the packages that these files import."""
    beside = {Path(part).stem for name in found for part in Path(name).parts}
    for name, content in found.items():
        if name.lower().endswith(SUFFIXES):
            packages.add_imports(Program(name, content).statements, beside)


def _with_helpers(path: Path, folder: Path) -> dict[str, bytes]:
    if not path.resolve().is_relative_to(folder.resolve()):
        raise NoughtsError(f"The rubric names {path}. Move it into {folder}, so that it is packed.")
    home = path.resolve().parent.relative_to(folder.resolve())
    found = layout.from_disk(path)
    return {home.joinpath(*file.parts).as_posix(): file.read() for file in found}


def _wheel(requirements: list[str]) -> dict[str, bytes]:
    """Return a wheel of the installed noughts, so that Gradescope gives the teacher's verdicts."""
    course = {f"noughts/notebooks/{path.name}": path.read_bytes() for path in lessons()}
    contents = course | wheels.files_of(PACKAGES)
    return dict([wheels.wheel(distribution("noughts"), contents, more_requirements=requirements)])
