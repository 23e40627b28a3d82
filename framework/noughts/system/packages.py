"""Packs the installed packages that some code needs, so that another machine can install them."""

import ast
import json
import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import metadata
from importlib.metadata import Distribution, PackageNotFoundError
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlparse
from urllib.request import url2pathname

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from noughts.core.errors import NoughtsError
from noughts.plugins.built_in import is_ours
from noughts.system import wheels

_COMPILED = re.compile(r"\.(so(\.\d+)*|pyd|dylib|dll|exe)$")


class Packages:
    """Collects packages and all that they need, apart from noughts and its own requirements.

    A package of pure Python becomes a wheel. One with compiled code becomes a requirement.
    """

    def __init__(self) -> None:
        self.requirements: list[str] = []
        self._files: dict[str, dict[str, bytes]] = {}  # by the name of a package
        self._owners = metadata.packages_distributions()
        self._projects = {
            folder: one for one in metadata.distributions() if (folder := _project_folder(one))
        }
        self._modules: set[str] = set()
        self._seen = {"noughts"}
        for package in (needed := [metadata.distribution("noughts")]):
            needed += [other for other in _needs(package) if self._is_new(other)]

    def add_module(self, module: str) -> None:
        """Add the packages that provide a module, if any do."""
        top = module.partition(".")[0]
        if top in self._modules or top in sys.stdlib_module_names or is_ours(top):
            return
        self._modules.add(top)
        for name in self._owners.get(top, ()):
            self.add(metadata.distribution(name))
        files = _files_of_module(top)
        if project := self._project_of(files.values()):
            self.add(project)
            self._add_files(project, files)

    def add_imports(self, statements: Iterable[ast.AST], beside: Iterable[str] = ()) -> None:
        """Add the packages that some code imports. The modules `beside` it need no package."""
        for module in sorted(set(_imports(statements)).difference(beside)):
            self.add_module(module)

    def add(self, package: Distribution) -> None:
        if not self._is_new(package):
            return
        is_listed = package.files is not None and not _project_folder(package)
        files = _listed_files(package) if is_listed else {}
        if any(map(_COMPILED.search, files)) and not _origin(package):  # it came from an index
            self.requirements.append(f"{package.name}=={Version(package.version).public}")
            return
        self._add_files(package, files)
        if not is_listed:
            modules = [point.module for point in package.entry_points.select(group="noughts")]
            modules += (package.read_text("top_level.txt") or "").split()
            for top in {module.partition(".")[0] for module in modules}:
                self._add_files(package, _files_of_module(top))
            self.add_module(canonicalize_name(package.name).replace("-", "_"))
        for other in _needs(package):
            self.add(other)

    def wheels(self) -> dict[str, bytes]:
        """Return the content of each wheel, by its file's name."""
        packages = map(metadata.distribution, self._files)
        return dict(
            wheels.wheel(one, self._files[one.name], False, self._requirements_of(one))
            for one in packages
        )

    def _requirements_of(self, package: Distribution) -> Iterator[str]:
        """Yield a package's requirements, without local URLs for the packages that are packed."""
        for need in map(Requirement, package.requires or ()):
            if canonicalize_name(need.name) in ("noughts", *map(canonicalize_name, self._files)):
                need.url = None
            yield str(need)

    def _is_new(self, package: Distribution) -> bool:
        is_new = (name := canonicalize_name(package.name)) not in self._seen
        self._seen.add(name)
        return is_new

    def _add_files(self, package: Distribution, files: dict[str, Path]) -> None:
        if package.name == "noughts":
            return
        if compiled := next(filter(_COMPILED.search, files), None):
            raise NoughtsError(
                f"The package {package.name} cannot be packed, because it has compiled code "
                f"({compiled}). Publish it on PyPI and install it from there, or use pure Python."
            )
        packed = self._files.setdefault(package.name, {})
        new = {name: path.read_bytes() for name, path in files.items() if name not in packed}
        packed |= new
        # A package from an index declares what it needs. A teacher's own may not.
        for name in new if _origin(package) else ():
            with suppress(SyntaxError):
                self.add_imports(ast.parse(new[name]).body if name.endswith(".py") else ())

    def _project_of(self, files: Iterable[Path]) -> Distribution | None:
        """Return the package, installed in editable mode, whose folder holds these files."""
        file = next(iter(files), None)
        if not file or file.is_relative_to(sysconfig.get_path("purelib")):
            return None
        found = (self._projects.get(folder) for folder in file.resolve().parents)
        return next(filter(None, found), None)


def _origin(package: Distribution) -> dict[str, Any]:
    """Return the folder, file or repository that a package came from, or {} for an index."""
    return dict(json.loads(package.read_text("direct_url.json") or "{}"))


def _project_folder(package: Distribution) -> Path | None:
    origin = _origin(package)
    if not origin.get("dir_info", {}).get("editable"):
        return None
    return Path(url2pathname(urlparse(origin["url"]).path)).resolve()


def _needs(package: Distribution) -> Iterator[Distribution]:
    for need in map(Requirement, package.requires or ()):
        if not need.marker or need.marker.evaluate({"extra": ""}):
            with suppress(PackageNotFoundError):
                yield metadata.distribution(need.name)


def _listed_files(package: Distribution) -> dict[str, Path]:
    """Return what a package has installed, without its scripts and its metadata."""
    return {
        file.as_posix(): Path(file.locate())
        for file in package.files or ()
        if not ({"..", "__pycache__"} & {*file.parts} or file.parts[0].endswith(".dist-info"))
        and Path(file.locate()).is_file()
    }


def _files_of_module(name: str) -> dict[str, Path]:
    if not (spec := name.isidentifier() and name != "__main__" and find_spec(name)):
        return {}
    if spec.submodule_search_locations is None:
        return (
            {Path(spec.origin).name: Path(spec.origin)} if spec.has_location and spec.origin else {}
        )
    return {
        Path(name, file.relative_to(folder)).as_posix(): file
        for folder in spec.submodule_search_locations
        for file in sorted(Path(folder).rglob("*"))
        if file.is_file() and "__pycache__" not in file.parts
    }


def _imports(statements: Iterable[ast.AST]) -> Iterator[str]:
    for node in (node for statement in statements for node in ast.walk(statement)):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0]
