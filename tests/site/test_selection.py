"""Which of the files that a teacher names are published."""

import gzip
import io
import json
import tarfile
import zipfile
from pathlib import Path

import pytest

from classroom import FIRST, folder_of, notebook, zipped
from homework_answers import MINIMAX, handed_in
from noughts import NoughtsError
from noughts.site.selection import choose

RELEASED = Path(__file__).parents[1] / "data/written-by-7cf850e.zip"
BLANK = notebook("import noughts", "def part_a(state): ...", "noughts.check(part_a)")
RUBRIC = '[part.search]\nfunction = "part_a"\ntest = "checks.py::corners"\npoints = 5\n'
CHECKS = "import helpers\ndef corners(f):\n    assert f(1) == helpers.EXPECTED\n"
HOMEWORK = {
    "hw2.ipynb": BLANK,
    "marking scheme": "\ufeff" + RUBRIC,
    "checks.py": CHECKS,
    "helpers.py": "EXPECTED = open('cases.json').read()\nraise SystemExit('It was run.')",
    "cases.json": "[3]",
}


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def published(*patterns):
    paths = [path for pattern in patterns for path in sorted(Path().glob(pattern))]
    assert paths
    return set(choose(paths).files)


def homework(**changes):
    return folder_of(Path("hw2"), HOMEWORK | changes)


def test_a_homeworks_folder_gives_only_its_handout():
    homework(**{"notes.txt": "mine", "starter.py": "def part_a(state):\n    pass\n"})
    assert published("hw2") == {"hw2/hw2.ipynb"}
    homework(**{"marking scheme": f'handout = "starter.py"\n{RUBRIC}'})
    assert published("hw2") == {"hw2/starter.py"}


@pytest.mark.slow
def test_a_new_homework_is_published_and_what_this_version_writes_for_it_is_not(cli):
    folder_of(Path("class"), {"ann.py": FIRST, "bo.py": FIRST})
    cli("new", "homework", "hw2")
    cli("grade", "class", "--rubric", "hw2/rubric.toml", "--out", "hw2")
    assert Path("hw2/class.html").exists()
    assert published("hw2") == {"hw2/hw2.ipynb"}
    assert published("hw2/*", "hw2/*/*") == {"hw2.ipynb"}


def test_another_folder_is_refused_with_an_example():
    folder_of(Path(), {"week1/notes.txt": "mine", "syllabus.txt": "mine"})
    with pytest.raises(NoughtsError, match="--add week1/"):
        published("*")


def test_a_glob_leaves_out_the_rubric_its_tests_and_all_that_gives_away_an_answer():
    private = {
        "final.ipynb": handed_in(),
        "hw2.ipynb.bak": handed_in(),
        "broken.py": MINIMAX + "\ndef (",
        "written.ipynb": notebook(f"%%writefile a.py\n{MINIMAX}"),
        "hints.md": f"The answer:\n```python\n{MINIMAX}```\n",
        "export.html": "<pre><b>def</b> <i>part_a</i>(s):\n    <b>return</b> best(s)</pre>",
        "short.py": "part_a = lambda state: state.legal_moves[0]",
        "checks.old": CHECKS.replace("f(1)", "f(2)"),
        "leeann_104_9004_report.pdf": "%PDF-1.4",
        ".env": "PASSWORD=1",
        "marked/ann.txt": "Good",
        "__pycache__/checks.pyc": "",
    }
    public = {"resolution.ipynb": notebook("1"), "answers.csv": "a,b\n1,2", "rubric.md": "# Marks"}
    homework(**private, **public)
    Path("hw2/work.zip").write_bytes(zipped({"ann.ipynb": BLANK}))
    assert published("hw2/*") == {"hw2.ipynb", *public}
    assert published("hw2/helpers.py", "hw2/final.ipynb") == set()


def test_tests_are_private_in_any_folder_and_under_any_rubric():
    other = RUBRIC.replace("checks.py", "../shared/more.py")
    homework(**{"second.toml": other, "marking scheme": RUBRIC.replace('"checks', '"tests/checks')})
    folder_of(Path(), {"hw2/tests/checks.py": CHECKS, "shared/more.py": "corners = print"})
    assert published("hw2/tests/*") == set()
    assert published("hw2", "shared/*") == {"hw2/hw2.ipynb"}


def test_a_rubric_for_one_bot_hides_bots_and_not_the_game():
    files = {
        "rubric.toml": 'variant = "game.py"\n[match]\nopponent = "rival.py"',
        "game.py": "def winner(board):\n    return max(board)",
        "rival.py": "from noughts_bots.mcts import mcts",
        "mine.py": FIRST,
        "hw2.ipynb": notebook("def MyBot(state): ..."),
    }
    folder_of(Path("hw2"), files)
    assert published("hw2/*") == {"hw2.ipynb", "game.py"}


@pytest.mark.parametrize(
    "code",
    [
        'def my_search(state: State) -> str:\n    """Search."""\n    raise NotImplementedError()',
        "def my_search(\n    state,\n):\n    # Your code here\n    best = None\n    return best",
        "def my_search(state):\n    for move in state.legal_moves:\n        ...\n    return move",
        "def my_search(state):\n    values = ...\n    return max(values)\n\nprint(len('a'))",
        "def my_search(state):\n    # Your code here\n",
    ],
)
def test_a_handout_with_a_blank_or_a_skeleton_is_published(code):
    folder_of(Path("hw2"), {"r.toml": "[part.my-search]", "hw2.ipynb": notebook(code)})
    assert published("hw2") == {"hw2/hw2.ipynb"}


@pytest.mark.parametrize("given", ["hw2", "hw2/*"])
@pytest.mark.parametrize(
    "cells",
    [
        ["def my_search(state): return state.legal_moves[0]"],
        ["def my_search(state):\n    ...\n# mine\n    return best(state)\n    pass"],
        ["def my_search(state): ...", "def my_search(state):\n    return best(state)"],
        ["def my_search(state):\n    return best(state)", "def my_search(state): ..."],
        ["def my_search(state): ...", "my_search = best"],
    ],
)
def test_a_handout_that_is_filled_in_is_refused(cells, given):
    folder_of(Path("hw2"), {"r.toml": "[part.my-search]", "hw2.ipynb": notebook(*cells)})
    with pytest.raises(NoughtsError, match="my_search"):
        published(given)


@pytest.mark.parametrize(
    "changes",
    [
        {"marking scheme": RUBRIC + "points ="},
        {"marking scheme": f"handout = 2\n{RUBRIC}"},
        {"marking scheme": f'handout = "none.ipynb"\n{RUBRIC}'},
        {"marking scheme": f'handout = "checks.py"\n{RUBRIC}'},
        {"checks.py": CHECKS + "def ("},
    ],
)
def test_a_homework_that_does_not_settle_what_is_private_is_refused(changes):
    homework(**changes)
    with pytest.raises(NoughtsError):
        published("hw2")


def test_two_files_with_one_name_are_refused():
    folder_of(Path(), {"a/notes.txt": "one", "b/Notes.txt": "two"})
    with pytest.raises(NoughtsError, match="one name"):
        published("*/*")


def tarred(content):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz") as archive:
        (entry := tarfile.TarInfo("a")).size = len(content)
        archive.addfile(entry, io.BytesIO(content))
    return packed.getvalue()


@pytest.mark.parametrize("pack", [bytes, gzip.compress, tarred, lambda one: zipped({"a": one})])
def test_a_releases_private_files_are_left_out_under_any_name_and_in_archives(pack):
    with zipfile.ZipFile(RELEASED) as archive:
        for name in archive.namelist():
            Path(name.replace("/", " ") + ".dat").write_bytes(pack(archive.read(name)))
    assert published("*") == {"exam questions.pdf.dat", "exam questions.tex.dat"}


def test_a_tournament_is_published_only_with_pseudonyms():
    with zipfile.ZipFile(RELEASED) as archive:
        archive.extractall()
    assert published("cup/index.html", "named/*", "cup-key.csv") == {"index.html"}


@pytest.mark.parametrize(
    "content",
    [
        b'sep=;\r\n"Group";"name";"id";"total";"status"\r\nA;Ren\xe9;1;2,5;graded',
        "name\tid\ttotal\tout_of\nann\t1\t2\t3".encode("utf-16"),
        zipped({"xl/sharedStrings.xml": "<sst><t>name</t><t>id</t><t>total</t></sst>"}),
        b"Student,ID,SIS User ID,Section,Homework 2 (7)\nPoints Possible,,,,10",
        b"ID,Name,E-Mail-Adresse,Bewertung\nTeilnehmer/in10,Ann,ann@example.org,5",
        b"ID,Name,Note,Zuletzt (Abgabe),Zuletzt (Bewertung)\nTeilnehmer/in10,Ann,5,-,-",
        json.dumps({"noughts-private": {}}).encode(),
        zipped({"ann.py": FIRST, "bo.py": FIRST}),
        zipped({"Ann Lee_7_assignsubmission_file/essay.pdf": "%PDF"}),
        zipped({"a": "text"})[:40],
    ],
    ids=range(10),
)
def test_grades_and_submissions_are_left_out_however_they_were_saved(content):
    Path("data").write_bytes(content)
    assert published("data") == set()


def test_ordinary_files_are_published_whatever_their_names():
    root = Path(__file__).parents[2]
    for path in *root.glob("docs/*/*.md"), *root.glob("bots/*/data/*"), root / "pyproject.toml":
        Path(path.name).write_bytes(path.read_bytes())
    Path("pictures.zip").write_bytes(zipped({"a.svg": "<svg/>", "b.svg": "<svg/>"}))
    folder_of(Path(), {"grades.csv": "depth,nodes\n1,9", "week_1_2_solution.py": MINIMAX})
    assert published("*") == {path.name for path in Path().iterdir()}
