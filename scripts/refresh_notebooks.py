"""Run the course's notebooks and save their outputs: `python scripts/refresh_notebooks.py [FILE…]`.

A widget or a result is saved as its picture and its text, which is what GitHub can show.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

COURSE = Path(__file__).resolve().parents[1] / "notebooks"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["NOUGHTS_HOME"] = scratch
        where = {"metadata": {"path": scratch}}
        NotebookClient(
            notebook,
            kernel_name="python3",
            record_timing=False,
            coalesce_streams=True,
            resources=where,
        ).execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in (cell for cell in notebook.cells if "outputs" in cell):
        cell.outputs = [output for output in cell.outputs if "nx-snapshot" not in str(output)]
        for output in cell.outputs:
            for kind in ("application/vnd.jupyter.widget-view+json", "text/html"):
                output.get("data", {}).pop(kind, None)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for lesson in map(Path, sys.argv[1:] or sorted(COURSE.glob("*.ipynb"))):
        began = time.perf_counter()
        refresh(lesson)
        print(f"{lesson.name}: {time.perf_counter() - began:.0f} s")
