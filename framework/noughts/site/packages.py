"""The Python packages that the browser's kernel loads as it starts."""

import hashlib
import re
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution, entry_points, packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from noughts.plugins.built_in import PACKAGES
from noughts.system import wheels

# The kernel's own needs, and then those of noughts, apart from what a browser cannot use.
WANTED = ("ipython", "jedi", "comm", "anywidget", "jinja2", "pluggy", "platformdirs")
NOT_FOR_PYTHON = ("jupyterlab-widgets", "widgetsnbextension")  # they hold only JavaScript
BROWSER = {"sys_platform": "emscripten", "platform_system": "Emscripten", "extra": ""}
# Lessons are among the site's files. Stubs of other libraries take seconds to unpack.
_UNUSED = re.compile(r"\.ipynb$|^jedi/third_party/(typeshed/stubs|django-stubs)/")


def write_wheels(folder: Path, python: str) -> list[Path]:
    """Write each wheel to a folder named by its hash, so that no browser uses a stale copy."""
    written = []
    for installed, modules in [*_libraries(python), *_plugins()]:
        files = wheels.files_of(modules)
        files = {name: data for name, data in files.items() if not _UNUSED.search(name)}
        name, content = wheels.wheel(installed, files, requirements=False)
        written.append(path := folder / hashlib.sha256(content).hexdigest()[:8] / name)
        path.parent.mkdir(parents=True)
        path.write_bytes(content)
    return written


def _libraries(python: str) -> Iterator[tuple[Distribution, list[str]]]:
    owners, names = packages_distributions(), list(WANTED)
    for name in names:
        installed = distribution(name)
        yield installed, [module for module in owners if installed.name in owners[module]]
        for need in map(Requirement, installed.requires or ()):
            applies = not need.marker or need.marker.evaluate(BROWSER | {"python_version": python})
            if applies and (other := canonicalize_name(need.name)) not in (*names, *NOT_FOR_PYTHON):
                names.append(other)


def _plugins() -> Iterator[tuple[Distribution, list[str]]]:
    """Yield noughts itself, and each installed package of games or bots."""
    modules = {"noughts": set(PACKAGES)}
    for point in entry_points(group="noughts"):
        if point.dist:
            modules.setdefault(point.dist.name, set()).add(point.module.partition(".")[0])
    for name, own in modules.items():
        yield distribution(name), sorted(own)
