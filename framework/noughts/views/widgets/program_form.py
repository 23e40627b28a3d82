"""The website's page on which a learner pastes or uploads a program, and gets its report."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets

from noughts.judge.report import Report
from noughts.views.widgets.parts import Canvas, Sentence, button, column, row
from noughts.views.widgets.report import ReportView

INTRODUCTION = (
    "Paste your whole Python program, game loop and all, or upload its file. "
    "Your code does not leave this browser."
)


def program_form(check: Callable[[Path], Report]) -> Any:
    code = ipywidgets.Textarea(placeholder="Your program", rows=14, tooltip="Your program")
    upload = ipywidgets.FileUpload(accept=".py,.ipynb", description="Upload")
    status, result = Sentence(), column()

    def show(name: str, content: bytes) -> None:
        result.children = ()
        if not content.strip():
            status.say("Paste a program first.")
            return
        status.say("Checking your program. This takes up to a minute…")
        with status.showing_errors(), tempfile.TemporaryDirectory() as folder:
            (file := Path(folder, Path(name).name)).write_bytes(content)
            result.children = (ReportView(check(file)),)
            status.say("")

    def on_upload(_: object) -> None:
        for file in upload.value:
            show(file["name"], bytes(file["content"]))

    upload.observe(on_upload, "value")
    run = button("Check", lambda: show("program.py", code.value.encode()))
    title = Sentence("nx-title", "Check your tic-tac-toe program")
    parts = title, Sentence("nx-words", INTRODUCTION), code, row(run, upload), status, result
    styles = Canvas("")  # a widget of ours brings the style sheet into the page
    styles.layout.display = "none"
    return (
        ipywidgets.VBox([*parts, styles])
        .add_class("nx")
        .add_class("nx-widget")
        .add_class("nx-program")
    )
