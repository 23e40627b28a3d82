"""The manual's examples run, and it leaves out nothing that is public."""

import csv
import inspect
import os
import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import noughts
from classroom import folder_of
from noughts.plugins import hooks

ROOT = Path(__file__).resolve().parents[1]
DOCS = sorted((ROOT / "docs").rglob("*.md"))
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in DOCS)
# A fragment that is not meant to run is fenced as `py`.
EXAMPLE = re.compile(r"^```python\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def program(page):
    """A page's examples, each at its own line number, so that a traceback points into the page."""
    text, code = page.read_text(encoding="utf-8"), ""
    for example in EXAMPLE.finditer(text):
        code += "\n" * (text.count("\n", 0, example.start(1)) - code.count("\n")) + example[1]
    return code


def unmentioned(words):
    return [
        word for word in words if not re.search(rf"(?<![\w-]){re.escape(word)}(?![\w-])", MANUAL)
    ]


@pytest.mark.parametrize(
    "page", [page for page in [ROOT / "README.md", *DOCS] if program(page)], ids=lambda p: p.stem
)
@pytest.mark.slow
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
    code = program(ROOT / "docs/tutorials/learner.md").partition("noughts.compare(")[0]
    for old, new in [('noughts.play("classic", "medium")', ""), *changes]:
        assert old in code
        code = code.replace(old, new)
    exec(code, names := {"__name__": "__main__"})
    return names


def test_the_tutorials_pruner_skips_the_leaves_4_and_6_of_the_textbook_tree():
    book = noughts.from_leaves([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
    assert "2 of 9 leaves: bb bc" in str(noughts.trace(book, tutorial()["pruner"]))


@pytest.mark.slow
def test_the_tutorials_check_passes_and_then_finds_the_planted_bug():
    report = noughts.check(tutorial()["pruner"])
    assert report.passed and "all 4,520 positions" in report.headline and report.effort.prunes
    swapped = tutorial(
        ("return state.utility(me)\n    for", "return state.utility(state.player)\n    for")
    )
    (finding,) = noughts.check(swapped["pruner"]).findings
    assert "In the simplest" in finding.message and finding.culprit.step == "leaf"


def test_the_reference_pages_match_the_docstrings_and_the_help():
    for page, make in runpy.run_path(ROOT / "scripts/make_reference.py")["PAGES"].items():
        assert (ROOT / "docs/reference" / page).read_text("utf-8") == make()


def test_every_parameter_of_a_public_call_is_described():
    for name in noughts.__all__:
        if inspect.isfunction(call := getattr(noughts, name)):
            for parameter in inspect.signature(call).parameters:
                assert re.search(rf"`{parameter}`|\b{parameter}:", call.__doc__), (name, parameter)


def test_the_links_outside_the_manual_lead_to_files():
    for page in *ROOT.glob("*.md"), *ROOT.glob("examples/**/README.md"):
        for link in re.findall(r'(?:\]\(|src=")([^):#"]+)[)#"]', page.read_text("utf-8")):
            assert (page.parent / link).exists(), (page, link)


def follow(page, cli):
    """Run a tutorial's commands, and return each one's result."""
    blocks = re.findall(r"^```sh\n(.*?)^```$", page, re.MULTILINE | re.DOTALL)
    return [cli(*shlex.split(line)[1:]) for block in blocks for line in block.splitlines()]


@pytest.mark.slow
def test_the_teachers_tutorial_gives_the_marks_that_it_promises(cli, tmp_path):
    page = (ROOT / "docs/tutorials/teacher.md").read_text("utf-8")
    ada = re.search(r"```py\n(.*?)```", page, re.DOTALL)[1]
    ben = ada.replace("min(values)", "max(values)")
    folder_of(tmp_path / "submissions", {"ada.py": ada, "ben.py": ben})
    assert [run.returncode for run in follow(page, cli)] == [0, 0]
    ada, ben = csv.DictReader((tmp_path / "grades/grades.csv").read_text("utf-8-sig").splitlines())
    assert float(ben["total"]) < float(ada["total"]) == 25
    sheet, rubric = tmp_path / "grades/grades.csv", tmp_path / "hw2/rubric.toml"
    sheet.write_text(sheet.read_text("utf-8").replace(",100,0,", ",100,15,"), "utf-8")
    rubric.write_text(rubric.read_text().replace("points = 30", "points = 35"))
    follow(page, cli)
    assert ",15,105,15," in sheet.read_text("utf-8")  # an edit to another part keeps the correction
    assert "max(values)" in (tmp_path / "grades/ben/feedback.html").read_text("utf-8")


@pytest.mark.slow
def test_the_authors_tutorial_ends_with_the_failed_check_that_it_promises(cli, tmp_path):
    page = (ROOT / "docs/tutorials/author.md").read_text("utf-8")
    folder_of(
        tmp_path, dict(zip(["treblecross.py", "careful.py"], EXAMPLE.findall(page), strict=True))
    )
    assert [run.returncode for run in follow(page, cli)] == [0, 0, 0, 0, 1]


def test_every_hook_is_documented():
    names = [name for name, thing in vars(hooks).items() if hasattr(thing, "noughts_spec")]
    assert names
    assert unmentioned(names) == []
