import os
import signal
import subprocess
import sys

import platformdirs
import pytest
from playwright.sync_api import sync_playwright

from driving import Lab, program, serving
from noughts.plugins.registry import registry

# A shell's background job ignores Ctrl-C, and would pass that on to the processes that tests stop.
signal.signal(signal.SIGINT, signal.default_int_handler)

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def pytest_itemcollected(item):
    if "lab" in getattr(item, "fixturenames", ()):  # it drives JupyterLab
        item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def _no_leftovers(monkeypatch, tmp_path):
    monkeypatch.setattr(registry.decorated, "sources", {"bot": {}, "variant": {}})
    if board := sys.modules.get("noughts.views.widgets.board"):
        monkeypatch.setattr(board, "_menu", board.Menu())
    monkeypatch.setenv("NOUGHTS_HOME", str(tmp_path / "home"))


@pytest.fixture
def cache(tmp_path_factory, monkeypatch):
    """Where bots in other languages are built."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
    return platformdirs.user_cache_path("noughts", appauthor=False)


@pytest.fixture
def cli(tmp_path):
    """Runs the real command in a scratch folder."""

    def run(*arguments, typed="", **environment):
        return subprocess.run(
            [sys.executable, "-m", "noughts", *map(str, arguments)],
            input=typed,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | {"PYTHONIOENCODING": "utf-8", "COLUMNS": "200"} | environment,
            timeout=240,
        )

    return run


@pytest.fixture(scope="session")
def browser():
    path = program("chromium", "chromium-browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="session")
def lab_server(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture(scope="session")
def _scratch_notebook(browser, lab_server):
    return Lab.scratch(browser, lab_server)


@pytest.fixture
def lab(_scratch_notebook):
    """A notebook in real JupyterLab. `lab.run(code)` returns the cell's output."""
    _scratch_notebook.reset()
    yield _scratch_notebook
    assert _scratch_notebook.errors == []
