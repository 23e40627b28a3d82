"""The zip that Gradescope runs: a rubric with its files, two scripts, and this very noughts."""

import hashlib
import io
import zipfile
from base64 import urlsafe_b64encode
from collections.abc import Collection
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from noughts.core.errors import NoughtsError
from noughts.grading import rubric
from noughts.loading import files
from noughts.plugins.built_in import PACKAGES
from noughts.submissions import find_bot_file
from noughts.system.course import lessons

_WHEEL = "Wheel-Version: 1.0\nGenerator: noughts\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def packed(folder: Path, scripts: dict[str, str]) -> bytes:
    """For the homework in this folder."""
    contents = {name: text.encode() for name, text in scripts.items()}
    for spec in rubric.read(folder / "rubric.toml").specs:
        if located := files.locate(spec):
            contents |= _with_helpers(located[0], folder)
    contents["rubric.toml"] = (folder / "rubric.toml").read_bytes()
    return _zipped(contents | _wheel(), executable=scripts)


def _with_helpers(path: Path, folder: Path) -> dict[str, bytes]:
    if not path.resolve().is_relative_to(folder.resolve()):
        raise NoughtsError(f"The rubric names {path}. Move it into {folder}, so that it is packed.")
    home = path.resolve().parent.relative_to(folder.resolve())
    found = find_bot_file.from_disk(path)
    return {home.joinpath(*file.parts).as_posix(): file.read() for file in found}


def _wheel() -> dict[str, bytes]:
    """Made from what is installed, so that Gradescope gives the teacher's own verdicts."""
    installed = distribution("noughts")
    contents = {f"noughts/notebooks/{path.name}": path.read_bytes() for path in lessons()}
    for spec in filter(None, map(find_spec, PACKAGES)):
        home = Path(spec.origin or "").parent
        for path in sorted(home.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                contents[path.relative_to(home.parent).as_posix()] = path.read_bytes()
    stem = f"noughts-{installed.version}"
    texts = {name: installed.read_text(name) or "" for name in ("METADATA", "entry_points.txt")}
    for name, text in (texts | {"WHEEL": _WHEEL}).items():
        contents[f"{stem}.dist-info/{name}"] = text.encode()
    record = f"{stem}.dist-info/RECORD"
    rows = [f"{name},sha256={_digest(data)},{len(data)}" for name, data in contents.items()]
    contents[record] = "\n".join([*rows, f"{record},,\n"]).encode()
    return {f"{stem}-py3-none-any.whl": _zipped(contents)}


def _digest(content: bytes) -> str:
    return urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()


def _zipped(contents: dict[str, bytes], executable: Collection[str] = ()) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in contents.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, whose permissions these are
            member.external_attr = (0o100755 if name in executable else 0o100644) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
