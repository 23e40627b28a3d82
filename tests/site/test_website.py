"""`noughts site`, and the course that it builds, in Chromium with every other host blocked."""

import json
import re
import shutil
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

import noughts
from classroom import folder_of, notebook
from driving import cell, marked, press, program
from homework_answers import handed_in
from lessons import COURSE
from lite import OFFLINE, PYODIDE, Notebook, hosting
from noughts.site.build import build

HOMEWORK = {
    "hw.ipynb": handed_in(),
    "solved.py": "def part_e(state):\n    return state.legal_moves[0]\n",
    "rubric.toml": 'handout = "hw.ipynb"\n[part.part_e]\nexpect = "legal"\npoints = 1\n',
}
in_chromium = pytest.mark.slow


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    home = tmp_path_factory.mktemp("host")
    build(home / "course", PYODIDE, [folder_of(home / "week2", HOMEWORK)])
    return home / "course"


@pytest.fixture(scope="module")
def server(site):
    with hosting(site) as server:
        yield server


@pytest.fixture
def page(browser):
    offline = browser.browser_type.launch(executable_path=program("chromium"), args=[OFFLINE])
    yield offline.new_page()
    offline.close()


def run(notebook, code):
    notebook.type_into(1, code)
    notebook.command("notebook:run-cell")
    return notebook.page.locator(".jp-CodeCell .jp-Cell-outputArea").first


@pytest.mark.slow
def test_a_folder_of_something_else_and_a_wrong_pyodide_are_refused(cli, tmp_path):
    folder_of(tmp_path / "thesis", {"index.html": "mine"})
    assert "other than a site" in cli("site", "thesis").stderr
    assert "npm install --no-save pyodide@" in cli("site", "new", "--pyodide", "thesis").stderr
    assert (tmp_path / "thesis/index.html").read_text() == "mine" and not (
        tmp_path / "new"
    ).exists()


@in_chromium
def test_the_site_has_the_lessons_and_the_teachers_files_and_no_solutions(site):
    files = {path.relative_to(site / "files").as_posix() for path in site.glob("files/**/*.*")}
    assert files == {path.name for path in COURSE.glob("*.*")} | {"week2/hw.ipynb"}
    with zipfile.ZipFile(next(site.glob("wheels/*/noughts-*.whl"))) as wheel:
        assert not [name for name in wheel.namelist() if "answers" in name]


@in_chromium
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("03-alpha-beta.ipynb", "Not read, 2 of 9 leaves"),
        ("08-write-a-bot.ipynb", "first wrong call"),
        ("17-proof.ipynb", "X wins by"),
    ],
)
def test_a_lesson_runs_from_top_to_bottom(page, server, name, words):
    lesson = Notebook(page, server, name)
    lesson.command("notebook:run-all-cells")
    assert lesson.faults == [] and words in json.dumps(lesson.outputs)


@in_chromium
def test_the_front_page_leads_to_a_board_on_a_phone(page, server):
    page.set_viewport_size({"width": 380, "height": 740})
    page.goto(server.url)
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
    page.get_by_role("link", name="Play a game").click()
    expect(cell(page, "b2")).to_be_disabled(timeout=3000)  # a board, while Python is still loading
    cell(page, "b2").click(timeout=120_000)
    expect(marked(page)).to_have_count(2, timeout=30_000)


@in_chromium
def test_an_endless_loop_costs_no_work_and_the_expert_says_that_it_falls_back(page, server):
    lesson = Notebook(page, server, "00-start.ipynb")
    hangs = "import noughts\ndef hangs(state):\n    while True: pass\n"
    output = run(lesson, f"{hangs}print(noughts.check(hangs, seconds=0.2))")
    expect(output).to_contain_text("no move ready")
    output = run(lesson, "print(noughts.analyse('ultimate', 'expert:simulations=20'))")
    expect(output).to_contain_text("a slower Python search plays")
    expect(run(lesson, "noughts.play('3d', 'expert')")).to_contain_text("There is no numba here")
    expect(page.locator(".jp-Notebook")).not_to_contain_text("site-packages")
    lesson.type_into(1, "while True: print('my work')")
    page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")
    expect(output).to_contain_text("output is left out")
    stored = page.evaluate(
        "jupyterapp.serviceManager.contents.get('00-start.ipynb', {content: true})"
    )
    assert "my work" in str(stored["content"]["cells"][1]["source"])
    lesson.command("notebook:interrupt-kernel")
    page.get_by_role("alert").get_by_role("button", name="Restart").click()
    lesson.wait_until_idle()
    expect(run(lesson, "6 * 7")).to_contain_text("42")


@in_chromium
def test_a_correction_replaces_an_unchanged_copy_and_goes_beside_a_changed_one(page, server, site):
    page.set_viewport_size({"width": 380, "height": 740})
    published = site / "files/02-minimax.ipynb"

    def reopened_after(old, new):
        page.evaluate(
            "Promise.all([1, 2, 3].map(() => jupyterapp.shell.currentWidget.context.save()))"
        )
        published.write_text(published.read_text("utf-8").replace(old, new), "utf-8")
        return Notebook(page, server, published.name)

    Notebook(page, server, published.name)
    page.wait_for_function("Object.keys(localStorage).some(key => key.endsWith('minimax.ipynb'))")
    assert page.locator(".jp-Notebook").bounding_box()["width"] > 350
    lesson = reopened_after("Game trees and", "Corrected trees and")
    expect(page.get_by_role("heading", name="Corrected trees")).to_be_visible()
    lesson.type_into(1, "# my work")
    lesson = reopened_after("Corrected trees and", "Newest trees and")
    page.get_by_role("button", name="Open it beside mine").click()
    expect(page.get_by_role("heading", name="Newest trees")).to_be_visible()
    stored = page.evaluate(
        "jupyterapp.serviceManager.contents.get('02-minimax.ipynb', {content: true})"
    )
    assert "my work" in str(stored) and "Newest" not in str(stored)


@in_chromium
def test_work_and_games_outlast_a_reload_and_a_new_edition_and_can_be_graded(
    page, server, site, tmp_path
):
    lesson = Notebook(page, server, "week2/hw.ipynb")
    lesson.type_into(0, f"# mine\n{lesson.cells[0]['source']}")
    lesson.type_into(2, "import noughts\nnoughts.play('classic', 'person')")
    lesson.command("notebook:run-cell")
    with page.expect_download():
        page.get_by_role("alert").get_by_role("button", name="Download").click()
    cell(page, "c3").click()
    expect(marked(page)).to_have_count(1)
    page.wait_for_function("!jupyterapp.shell.currentWidget.model.dirty")  # it saves by itself
    more = folder_of(tmp_path, {"Untitled.ipynb": notebook("1")}) / "Untitled.ipynb"
    build(site, PYODIDE, [more])
    assert (site / "files/week2/hw.ipynb").exists() and (site / "files/Untitled.ipynb").exists()

    lesson = Notebook(page, server, "week2/hw.ipynb")
    assert lesson.cells[0]["source"].startswith("# mine")
    lesson.type_into(2, "import noughts\nnoughts.play('classic', 'person')")
    lesson.command("notebook:run-cell")
    press(page, "Resume")
    expect(cell(page, "c3")).to_have_attribute("aria-label", re.compile("c3, X"))
    with page.expect_download() as download:
        lesson.command("docmanager:download")
    shutil.copy(download.value.path(), tmp_path / "hw.ipynb")
    assert noughts.check(f"{tmp_path}/hw.ipynb::part_b", expect="alpha-beta").passed


@in_chromium
def test_without_a_copy_of_pyodide_it_asks_the_usual_address_for_one(page, site, tmp_path):
    """A stand-in answers there, with the files of the self-contained site."""
    build(plain := tmp_path / "plain", None, [])
    page.context.route(
        "https://cdn.jsdelivr.net/pyodide/*/full/*",
        lambda route: route.fulfill(
            path=site / "static/pyodide" / route.request.url.rpartition("/")[2],
            headers={"Access-Control-Allow-Origin": "*"},
        ),
    )
    with hosting(plain) as server:
        output = run(Notebook(page, server, "00-start.ipynb"), "import noughts; noughts.WIN")
        expect(output).to_contain_text("1000000000000000")


@in_chromium
def test_a_pasted_program_gets_its_report(page, server):
    page.goto(server.url)
    page.get_by_role("link", name="Check your program").click()
    program = Path(__file__).parents[1] / "specimens/programs/style_console.py"
    page.get_by_placeholder("Your program").fill(program.read_text(), timeout=120_000)
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_text("first wrong call is to minimax")).to_be_visible(timeout=120_000)
