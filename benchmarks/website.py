"""The course as a website: the time to a first move, and each lesson in Chromium and CPython."""

import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from playwright.sync_api import sync_playwright

from driving import cell, marked, program
from lessons import COURSE
from lite import OFFLINE, PYODIDE, Notebook, hosting
from measure import report, seconds
from noughts.site.build import build
from noughts.site.contents import COMPILED


def first_move(browser, server) -> float:
    """From opening lesson 1, with nothing cached, until a click has made a mark."""
    with browser.new_context() as context:
        began, page = time.perf_counter(), context.new_page()
        notebook = Notebook(page, server, "01-play.ipynb")
        notebook.type_into(1, notebook.cells[1]["source"])
        notebook.command("notebook:run-cell")
        cell(page, "b2").click()
        marked(page).first.wait_for()
        return time.perf_counter() - began


def in_a_browser(browser, server, lesson: Path) -> float:
    with browser.new_context() as context:
        notebook = Notebook(context.new_page(), server, lesson.name)
        notebook.wait_until_idle()
        taken = seconds(lambda: notebook.command("notebook:run-all-cells"))
        assert not notebook.faults, (lesson.name, notebook.faults)
        return taken


def in_cpython(lesson: Path, folder: str) -> float:
    """The same cells, once the kernel has started."""
    notebook = nbformat.read(lesson, as_version=4)
    notebook.cells = [c for c in notebook.cells if COMPILED not in c.metadata.get("tags", ())]
    client = NotebookClient(notebook, resources={"metadata": {"path": folder}})
    with client.setup_kernel():
        cells = list(enumerate(notebook.cells))
        return seconds(lambda: [client.execute_cell(one, number) for number, one in cells])


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        build(site := Path(scratch, "course"), PYODIDE, [])
        browser = playwright.chromium.launch(executable_path=program("chromium"), args=[OFFLINE])
        lessons = sorted(COURSE.glob("*.ipynb"))
        with hosting(site) as server:
            cold, megabytes = first_move(browser, server), server.fetched / 1e6
            report("From opening lesson 1 to a first move", f"{cold:.1f} s", "15 s", cold <= 15)
            report("Fetched by then, uncompressed", f"{megabytes:.0f} MB", "40 MB", megabytes <= 40)
            times = [in_a_browser(browser, server, lesson) for lesson in lessons]
    with tempfile.TemporaryDirectory() as scratch:
        for lesson, own in zip(lessons, times, strict=True):
            ratio = own / (peer := in_cpython(lesson, scratch))
            report(lesson.stem, f"{own:.1f} s against {peer:.1f} s: {ratio:.1f}×", "4×", ratio <= 4)


if __name__ == "__main__":
    main()
