"""Publishing again, withdrawing and being killed, with a stand-in for JupyterLite's build."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from typer.testing import CliRunner

from classroom import folder_of, notebook
from homework_answers import handed_in
from killing import kills, needs_fork
from noughts import NoughtsError
from noughts.cli.app import app
from noughts.site import build, contents, folder, selection

GRADES = "name,id,total,out_of\nann,1,2,3\n"
RUBRIC = '[part.part_a]\ntest = "checks.py::corners"\n'


@pytest.fixture(autouse=True)
def _a_quick_build(tmp_path, monkeypatch):
    def assemble(source, site, *_):
        shutil.copytree(source / "files", site / "files")
        folder_of(site, {"lab/index.html": "lab", "repl/index.html": "play"})

    course = [folder_of(tmp_path / "course", {"lesson.py": "the lesson"}) / "lesson.py"]
    monkeypatch.setattr(build, "_assemble", assemble)
    for module in contents, folder, selection:
        monkeypatch.setattr(module, "lessons", lambda: course)
    monkeypatch.chdir(tmp_path)


def publish(*added, withdraw=()):
    return build.build(Path("public").absolute(), None, [*map(Path, added)], withdraw)


def texts_in(top):
    files = (path for path in Path(top).rglob("*") if path.is_file())
    return {path.relative_to(top).as_posix(): path.read_text("utf-8") for path in files}


def test_the_command_takes_a_glob_and_lists_the_files_of_every_run():
    def listed(*arguments):
        done = CliRunner().invoke(app, ["site", "public", *arguments], catch_exceptions=False)
        return [line.strip() for line in done.stdout.splitlines() if line.startswith("  ")]

    folder_of(Path(), dict.fromkeys("abcd", "mine"))
    assert listed("--add", "a", "b", "--add", "c") == ["a", "b", "c"]
    assert listed("--add", "d", "--withdraw", "a") == ["b", "c", "d"]
    assert listed("--withdraw", "b", "public/files/c") == ["d"]
    with pytest.raises(NoughtsError, match="add or withdraw"):
        listed("--add", "a", "--withdraw", "d", "b")
    with pytest.raises(NoughtsError, match="no added file"):
        listed("--withdraw", "e")
    assert set(texts_in("public/files")) == {"lesson.py", "d"}


def test_every_withdrawn_version_is_kept():
    for text in "first", "second":
        publish(folder_of(Path(), {"notes.txt": text}) / "notes.txt")
        assert publish(withdraw=["notes.txt"]) == []
    assert sorted(texts_in("home").values()) == ["first", "second"]


def test_a_file_that_replaces_a_lesson_stays_until_it_is_withdrawn():
    publish(folder_of(Path(), {"lesson.py": "mine"}) / "lesson.py")
    assert publish() == ["lesson.py"] and texts_in("public/files") == {"lesson.py": "mine"}
    assert publish(withdraw=["lesson.py"]) == []
    assert texts_in("public/files") == {"lesson.py": "the lesson"}


def test_the_private_files_of_an_older_site_are_moved_off_it_and_reported(capsys):
    private = {"hw2/checks.py": "old tests", "hw2/mine.ipynb": handed_in(), "ann/a.csv": GRADES}
    public = {"hw2/hw2.ipynb": notebook("def part_a(state): ..."), "notes.txt": "mine"}
    folder_of(Path("public"), {"noughts-site.txt": "", "CNAME": "example.org"})
    folder_of(Path("public/files"), private | public)
    folder_of(Path("hw2"), {"rubric.toml": RUBRIC, "checks.py": "corners = print"})
    assert publish() == sorted(public)
    assert set(texts_in("public/files")) == {"lesson.py", *public}
    assert not Path("public/files/ann").exists() and Path("public/CNAME").exists()
    (store,) = Path("home/withdrawn").absolute().iterdir()
    said = "".join(capsys.readouterr())
    assert texts_in(store) == private and all(str(store / name) in said for name in private)


def test_a_public_file_is_withdrawn_once_a_rubric_shows_that_it_is_private():
    files = {"checks.py": "corners = print", "mine.ipynb": handed_in()}
    assert publish(*folder_of(Path("hw2"), files).iterdir()) == sorted(files)
    assert publish(*folder_of(Path("hw2"), {"rubric.toml": RUBRIC}).iterdir()) == []


def test_runs_at_the_same_time_each_keep_their_file():
    folder_of(Path(), dict.fromkeys("abcd", "mine"))
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(publish, "abcd"))
    assert set(texts_in("public/files")) == {"lesson.py", *"abcd"}


@pytest.mark.slow
@needs_fork
@pytest.mark.parametrize("is_new", [True, False])
def test_a_kill_at_any_step_loses_no_file_and_the_same_command_then_works(is_new, tmp_path):
    earlier = {} if is_new else {"a/only.txt": "only", "old.txt": "old", "marks": GRADES}
    folder_of(Path(), {"new.txt": "new"})

    def prepare():
        for made in "public", "home":
            shutil.rmtree(made, ignore_errors=True)
        if earlier:
            folder_of(Path("public"), {"noughts-site.txt": "", "lab/stale.js": ""})
            folder_of(Path("public/files"), earlier)

    def command():
        return publish("new.txt", withdraw=[] if is_new else ["old.txt"])

    wanted = {"lesson.py": "the lesson", "new.txt": "new"}
    wanted |= {} if is_new else {"a/only.txt": "only"}
    for _ in kills(command, tmp_path, prepare):
        assert {*earlier.values()} <= {*(texts_in("public/files") | texts_in("home")).values()}
        command()
        assert texts_in("public/files") == wanted
        assert texts_in("public/lab") == {"index.html": "lab"}
        assert not Path("public/.publishing").exists()
