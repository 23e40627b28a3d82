"""The files that a site's learners see: the lessons, and whatever a teacher adds."""

import re
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import nbformat
from nbformat import v4

from noughts.core.errors import NoughtsError
from noughts.core.progress import say
from noughts.system.course import lessons

COMPILED = "compiled"  # the tag of a cell that needs numba
SAVED = "*This needs numba, which a browser cannot run, so here is its saved result.*"
IN_A_BROWSER = (
    "**This copy runs in your browser,** which also keeps your notebooks and games. Nothing is "
    "sent anywhere, so a private window or cleared site data loses them. To hand a notebook in, "
    "choose **File ▸ Download**. If a cell never ends, choose **Kernel ▸ Restart Kernel**: what "
    "you have typed stays. To get a fresh copy of a lesson, delete it. The compiled engine, "
    "and rooms for playing other people, need an install."
)
KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
_PRIVATE = re.compile(r"solution|answer|^rubric|^autograder", re.I)


def write(folder: Path, added: Iterable[Path], earlier: Path) -> list[str]:
    """Returns the names of the teacher's own files, with those that the `earlier` site had."""
    folder.mkdir(parents=True)
    course = {lesson.name: lesson for lesson in lessons()}
    kept = {name: path for name, path in _files_in(earlier) if name not in course}
    if private := next(filter(_is_private, kept), None):
        raise NoughtsError(
            f"Move {kept[private]} out of the site: by its name, it is not for students."
        )
    own = dict(_public(kept | {name: file for path in added for name, file in _given(path)}))
    for name, source in (course | own).items():
        (target := folder / name).parent.mkdir(parents=True, exist_ok=True)
        if source.suffix == ".ipynb":
            nbformat.write(_for_a_browser(source, is_first=name == next(iter(course))), target)
        else:
            shutil.copyfile(source, target)
    return sorted(own)


def _given(path: Path) -> Iterator[tuple[str, Path]]:
    if not path.exists():
        raise NoughtsError(f"There is no {path} to add.")
    if path.is_file():
        yield path.name, path
    else:
        yield from ((f"{path.resolve().name}/{name}", file) for name, file in _files_in(path))


def _files_in(folder: Path) -> Iterator[tuple[str, Path]]:
    for path in sorted(folder.rglob("*")):
        parts = path.relative_to(folder).parts
        if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in parts):
            yield "/".join(parts), path


def _is_private(name: str) -> bool:
    return any(map(_PRIVATE.search, name.split("/")))


def _public(files: dict[str, Path]) -> Iterator[tuple[str, Path]]:
    for name, path in files.items():
        if _is_private(name):
            say(f"Left out {name}, since its name suggests that students should not see it.")
        else:
            yield name, path


def _for_a_browser(path: Path, is_first: bool) -> Any:
    try:
        notebook = nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise NoughtsError(f"{path} is damaged, or is not a notebook.") from None
    notebook.metadata.kernelspec = KERNEL
    notebook.cells = [
        _with_saved_result(cell) if COMPILED in cell.metadata.get("tags", ()) else cell
        for cell in notebook.cells
    ]
    if is_first:
        notebook.cells.insert(2, v4.new_markdown_cell(IN_A_BROWSER, id="in-a-browser"))
    return notebook


def _with_saved_result(cell: Any) -> Any:
    texts = (output.get("text") or output.data["text/plain"] for output in cell.outputs)
    blocks = [f"```python\n{cell.source}\n```", SAVED, f"```text\n{''.join(texts).strip()}\n```"]
    return v4.new_markdown_cell("\n\n".join(blocks), id=cell.id)
