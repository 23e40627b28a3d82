"""Wheels made from what is installed, so that another Python runs just the same code."""

import io
import re
import zipfile
from collections.abc import Collection, Iterable
from importlib.metadata import Distribution
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from wheel.wheelfile import WheelFile

_WHEEL = "Wheel-Version: 1.0\nGenerator: noughts\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
_COMPILED = (".so", ".pyd", ".dylib", ".dll", ".exe")


def files_of(modules: Iterable[str]) -> dict[str, bytes]:
    """Return the files of these packages or modules, without anything compiled."""
    contents = {}
    for spec in filter(None, map(find_spec, modules)):
        path = Path(spec.origin or "")
        home = path.parent if spec.submodule_search_locations else path
        for file in sorted(home.rglob("*")) if home.is_dir() else [home]:
            is_source = file.suffix not in _COMPILED and "__pycache__" not in file.parts
            if spec.origin and file.is_file() and is_source:
                contents[file.relative_to(home.parent).as_posix()] = file.read_bytes()
    return contents


def wheel(
    installed: Distribution,
    contents: dict[str, bytes],
    requirements: bool = True,
    more_requirements: Iterable[str] = (),
) -> tuple[str, bytes]:
    """Return the name and the content of a wheel of these files, for an installed package.

    Without `requirements`, the wheel leaves out those that the package declares.
    """
    stem = f"{re.sub(r'[-.]', '_', installed.name).lower()}-{installed.version}"
    texts = {name: installed.read_text(name) or "" for name in ("METADATA", "entry_points.txt")}
    if not requirements:
        texts["METADATA"] = re.sub(r"(?m)^Requires-.*\n", "", texts["METADATA"])
    first, _, rest = texts["METADATA"].partition("\n")
    more = [f"Requires-Dist: {requirement}" for requirement in more_requirements]
    texts["METADATA"] = "\n".join([first, *more, rest])
    own = {f"{stem}.dist-info/{name}": text for name, text in (texts | {"WHEEL": _WHEEL}).items()}
    contents = contents | {name: text.encode() for name, text in own.items()}
    for file in (file for file in installed.files or () if _is_licence(file.as_posix())):
        contents[f"{stem}.dist-info/licenses/{file.name}"] = file.read_binary()
    with TemporaryDirectory() as folder:
        path = Path(folder, f"{stem}-py3-none-any.whl")
        with WheelFile(path, "w", zipfile.ZIP_STORED) as archive:
            for name, content in contents.items():
                archive.writestr(name, content)
        # WheelFile stamps the time, so repack: the same files must always give the same bytes.
        with WheelFile(path) as archive:
            return path.name, zipped({name: archive.read(name) for name in archive.namelist()})


def _is_licence(path: str) -> bool:
    return bool(re.search(r"\.dist-info/(.*/)?(LICEN|COPYING|NOTICE)[^/]*$", path, re.I))


def zipped(contents: dict[str, bytes], executable: Collection[str] = ()) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in contents.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, whose permissions these are
            member.external_attr = (0o100755 if name in executable else 0o100644) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
