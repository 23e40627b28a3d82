"""The files that a site's learners see: the lessons, and whatever a teacher adds."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import nbformat
from nbformat import v4

from noughts.core.errors import NoughtsError
from noughts.system.course import lessons

COMPILED = "compiled"  # the tag of a cell that needs numba
SAVED = "*This needs numba, which a browser cannot run, so here is its saved result.*"
IN_A_BROWSER = """**This copy runs in your browser.**

- Your notebooks and games are stored only here. A browser may erase them, and a private window \
always does. Choose **File ▸ Download** to keep a notebook, or to hand it in.
- If a cell never ends, choose **Kernel ▸ Restart Kernel**. What you have typed stays.
- If your teacher corrects a notebook that you have changed, you get a notice and keep your work.
- The compiled engine, and rooms for playing other people, need an installed copy of noughts."""
KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}


def write(folder: Path, added: Mapping[str, Path], kept: Mapping[str, Path]) -> None:
    """Write the lessons and the teacher's files. An added file replaces a lesson of its name."""
    course = {lesson.name: lesson for lesson in lessons()}
    for name, source in {**course, **kept, **added}.items():
        (target := folder / name).parent.mkdir(parents=True, exist_ok=True)
        is_ready = name in kept and name not in added
        if source.suffix == ".ipynb" and not is_ready:
            nbformat.write(_for_a_browser(source, is_first=name == next(iter(course))), target)
        else:
            shutil.copyfile(source, target)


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
