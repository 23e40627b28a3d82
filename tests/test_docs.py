"""The manual's examples run, and it leaves out nothing that is public."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer.main

import noughts
from noughts.cli.app import app
from noughts.plugins import hooks

ROOT = Path(__file__).resolve().parents[1]
DOCS = sorted((ROOT / "docs").glob("*.md"))
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in DOCS)
CLI = typer.main.get_command(app)
# A fragment that is not meant to run is fenced as `py`.
EXAMPLE = re.compile(r"^```python\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def program(page):
    """A page's examples, each at its own line number, so that a traceback points into the page."""
    text, code = page.read_text(encoding="utf-8"), ""
    for example in EXAMPLE.finditer(text):
        code += "\n" * (text.count("\n", 0, example.start(1)) - code.count("\n")) + example[1]
    return code


def unmentioned(words, before=r"(?<![\w-])"):
    return [word for word in words if not re.search(rf"{before}{re.escape(word)}(?![\w-])", MANUAL)]


@pytest.mark.parametrize(
    "page", [page for page in [ROOT / "README.md", *DOCS] if program(page)], ids=lambda p: p.name
)
def test_the_examples_run(page, tmp_path):
    script = tmp_path / f"{page.stem}-page.py"
    script.write_text(program(page), encoding="utf-8")
    run = subprocess.run(
        [sys.executable, script],
        capture_output=True,
        encoding="utf-8",
        cwd=tmp_path,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
        timeout=240,
    )
    assert run.returncode == 0, run.stderr


def tutorial(*changes):
    """What the tutorial has defined once it has written `pruner`."""
    code = program(ROOT / "docs" / "tutorial.md").partition("noughts.compare(")[0]
    for old, new in [('noughts.play("classic", "medium")', ""), *changes]:
        assert old in code
        code = code.replace(old, new)
    exec(code, names := {"__name__": "__main__"})
    return names


def test_the_tutorials_pruner_skips_the_leaves_4_and_6_of_the_textbook_tree():
    book = noughts.from_leaves([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
    assert "2 of 9 leaves: bb bc" in str(noughts.trace(book, tutorial()["pruner"]))


@pytest.mark.slow
def test_the_tutorials_check_passes_and_then_shows_what_swapping_max_and_min_does():
    report = noughts.check(tutorial()["pruner"])
    assert report.passed and "all 4,520 positions" in report.headline and report.effort.prunes
    swapped = tutorial(("max(alpha,", "min(alpha,"), ("min(beta,", "max(beta,"))
    (finding,) = noughts.check(swapped["pruner"]).findings
    assert "In the simplest" in finding.message and finding.line


def test_every_public_name_is_documented():
    # As code, since "play" and "note" are also plain words.
    assert unmentioned(noughts.__all__, before=r"(`@?|\bnoughts\.)") == []


def test_every_hook_is_documented():
    names = [name for name, thing in vars(hooks).items() if hasattr(thing, "noughts_spec")]
    assert names
    assert unmentioned(names) == []


def test_every_command_is_documented():
    assert unmentioned(f"noughts {name}" for name in CLI.commands) == []


def test_every_flag_is_documented():
    commands = [CLI, *CLI.commands.values()]
    names = {name for command in commands for option in command.params for name in option.opts}
    flags = sorted(name for name in names if name.startswith("-"))
    assert flags
    assert unmentioned(flags) == []
