"""Drives real JupyterLab, started by `noughts lab`."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

expect.set_options(timeout=20_000)
KERNEL = {"kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"}}
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
}


@dataclass
class Server:
    url: str
    course: Path


@contextmanager
def serving(folder, python=sys.executable):
    names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    names += ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR", "NOUGHTS_HOME"]
    places = {name: folder / name.lower() for name in names}
    for name, values in SETTINGS.items():
        path = places["JUPYTERLAB_SETTINGS_DIR"] / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(values))
    command = [python, "-m", "noughts", "lab", folder / "course", "--no-browser", "--port=0"]
    command += ["--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
    environment = os.environ | {name: str(path) for name, path in places.items()}
    environment["PYTHONPATH"] = str(Path(__file__).parent)
    with (folder / "log").open("w") as log:
        process = subprocess.Popen(command, env=environment, stdout=log, stderr=log, cwd=folder)
    try:
        deadline = time.monotonic() + 90
        while "token=" not in (text := (folder / "log").read_text()):
            assert process.poll() is None and time.monotonic() < deadline, text
            time.sleep(0.1)
        facts = json.loads(next(places["JUPYTER_RUNTIME_DIR"].glob("jpserver-*.json")).read_text())
        yield Server(f"{facts['url']}{{}}?token={facts['token']}", folder / "course")
    finally:
        process.terminate()
        process.wait(30)


class Lab:
    def __init__(self, browser, server, path=""):
        self.page = browser.new_context().new_page()
        self.page.set_viewport_size({"width": 1200, "height": 1400})
        self.errors = []
        self.page.goto(server.url.format(path))
        self.wait_until_idle()
        # JupyterLab has errors of its own; a widget's script is loaded from a blob.
        self.page.on("pageerror", lambda e: "blob:" in e.stack and self.errors.append(e.stack))

    @classmethod
    def scratch(cls, browser, server):
        cell = nbformat.v4.new_code_cell()
        notebook = nbformat.v4.new_notebook(cells=[cell], metadata=KERNEL)
        nbformat.write(notebook, server.course / "scratch.ipynb")
        lab = cls(browser, server, "lab/workspaces/scratch/tree/scratch.ipynb")
        lab.command("application:toggle-left-area")
        lab.run("import noughts, games")
        return lab

    def wait_until_idle(self):
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'",
            timeout=90_000,
        )

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def run(self, code):
        """Replace the only cell, run it, and return its output."""
        script = "code => jupyterapp.shell.currentWidget.model.sharedModel.cells[0].setSource(code)"
        self.page.evaluate(script, code)
        self.command("notebook:run-cell")
        output = self.page.locator(".jp-Cell-outputArea")
        assert "Traceback" not in output.inner_text(), output.inner_text()
        return output

    def ask(self, expression):
        """The value of an expression in the kernel, as text."""
        script = """async expression => {
            const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
            const request = { code: "", silent: true, user_expressions: { expression } };
            return (await kernel.requestExecute(request).done).content.user_expressions.expression;
        }"""
        reply = self.page.evaluate(script, expression)
        assert reply["status"] == "ok", reply
        return reply["data"]["text/plain"]

    def theme(self, name):
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        expect(self.page.locator("body")).to_have_attribute(
            "data-jp-theme-name", f"JupyterLab {name}"
        )
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def reset(self):
        self.errors.clear()
        self.ask("[p.unlink() for p in [noughts.archive.store.Archive().path] if p.exists()]")
        self.page.set_viewport_size({"width": 1200, "height": 1400})


def cell(board, name):
    return board.locator(f"button[aria-label^='{name}, ']")


def press(widget, name):
    widget.get_by_role("button", name=name, exact=True).click()


def marked(board):
    return board.get_by_role("button", name=re.compile(r"^\w+, [XO]"))


def play(board, moves):
    for move in moves.split():
        name, _, mark = move.partition("=")
        cell(board, name).click(button="right" if mark == "O" else "left")
        expect(cell(board, name)).to_have_attribute("aria-label", re.compile(f"{name}, [XO]"))


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def program(*names):
    """Its path. A test that needs a missing program is skipped, but fails in CI."""
    folders = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])
    if path := next(filter(None, (shutil.which(name, path=folders) for name in names)), None):
        return path
    give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    return give_up(f"This test needs `{names[0]}`, which is not on PATH.")
