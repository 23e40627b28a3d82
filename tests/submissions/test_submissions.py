import errno
import io
import os
import zipfile

import pytest

from classroom import FIRST, HELPED, LAST, READER, folder_of, notebook, zipped
from handing_in import download, first_moves
from noughts import NoughtsError
from noughts.submissions import unpacking
from noughts.submissions.collection import gather


def test_plain_files_folders_and_specs(tmp_path):
    folder_of(tmp_path / "one", {"bot.py": HELPED, "utils.py": "AT = 1", "README.md": "mine"})
    many = {"a.py": HELPED, "b.py": LAST, "utils.py": "AT = 2", "c/bot.py": FIRST, "d.docx": ""}
    folder_of(tmp_path / "many", many)
    sources = tmp_path / "one", tmp_path / "many", f"{tmp_path}/many/a.py::MyBot", "minimax:depth=1"
    assert first_moves(*sources) == {
        "one": "b1",
        "a": "c1",
        "b": "c3",
        "c": "a1",
        "d": "It has no program, only d.docx.",
        "MyBot": "c1",
        "minimax:depth=1": "b2",
    }


def test_nothing_unpacks_outside_its_folder(tmp_path):
    inner = zipped({"../../../bot.py": FIRST, f"{tmp_path}/planted.txt": "", "..\\..\\x.txt": ""})
    (entry,) = gather([download(tmp_path, {"eve_1_2_hw.zip": inner})])
    assert entry.contents and all({"..", ""}.isdisjoint(file.parts) for file in entry.contents)
    assert first_moves(tmp_path / "submissions.zip") == {"eve": "a1"}
    assert not (tmp_path / "planted.txt").exists()


def test_one_students_archive_past_a_limit_is_listed_and_the_rest_go_on(tmp_path):
    deep = zipped({"a.zip": zipped({"b.zip": zipped({"bot.py": FIRST})})})
    files = {"a_1_1_x.zip": deep, "b_2_2_x.zip": zipped({"big.py": "#" * 21_000_000})}
    found = first_moves(download(tmp_path, files | {"c_3_3_x.zip": "no zip", "d_4_4_x.py": FIRST}))
    assert "too deep" in found["a"] and "too large" in found["b"] and "damaged" in found["c"]
    assert found["d"] == "a1"


def test_a_download_past_a_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(unpacking, "MOST_FILES", 10)
    with pytest.raises(NoughtsError, match="too many files"):
        gather([download(tmp_path, {f"{n}.py": "" for n in range(11)})])
    with pytest.raises(NoughtsError, match="no file or folder"):
        gather([tmp_path / "missing.zip"])


def test_no_student_is_mistaken_for_a_helper_or_a_test(tmp_path):
    files = {"random.py": FIRST, "dice.py": "import random\n" + LAST, "test_pilot.py": FIRST}
    files |= {"test_dice.py": "import dice"}
    assert first_moves(folder_of(tmp_path, files)) == {
        "random": "a1",
        "dice": "c3",
        "test_pilot": "a1",
    }


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_damaged_zip_costs_only_what_is_in_it(tmp_path, method):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", method) as archive:
        archive.writestr("bot.py", FIRST * 9)
    damaged = stream.getvalue()[:46] + b"\xff" * 9 + stream.getvalue()[55:]
    files = {"a_1_1_bot.zip": damaged, "b_2_2_bot.py": LAST, "b_2_3_report.zip": damaged[:50]}
    found = first_moves(path := download(tmp_path, files))
    assert "bot.py is damaged" in found["a"] and found["b"] == "c3"
    assert "report.zip is damaged" in gather([path])[1].unreadable[0]


def test_whoever_left_nothing_that_can_be_read_still_has_an_entry(tmp_path, monkeypatch):
    folder_of(tmp_path / "all", {"ann/bot.py": FIRST, "bo/bot.py": FIRST})
    (tmp_path / "all/cy").mkdir()
    (tmp_path / "all/di.py").symlink_to("gone.py")
    (tmp_path / "all/ed").symlink_to(folder_of(tmp_path / "elsewhere", {"bot.py": LAST}))
    (tmp_path / "all/ann/loop").symlink_to(tmp_path / "all")

    def listdir(folder, real=os.listdir):  # permissions would not stop root
        if folder.name == "bo":
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(folder)

    with monkeypatch.context() as patch:
        patch.setattr(os, "listdir", listdir)
        problems = {entry.name: entry.problem for entry in gather([tmp_path / "all"])}
    assert problems == {
        "ann": "",
        "bo": "bo cannot be read: Permission denied.",
        "cy": "It is empty.",
        "di": "di.py cannot be read: No such file or directory.",
        "ed": "",
    }


SHOW = "def show(board): print(board)\n"
LAYOUTS = {
    "a later scratch file": {"a_1_1_bot.py": LAST, "a_1_2_scratch.py": SHOW},
    "an experiment that imports it": {"a/bot.py": LAST, "a/run.py": f"import bot\n{SHOW}"},
    "a marked bot that it builds on": {
        "a/bot.py": "from foe import MyBot as foe\ndef play(state): return foe(state) and 'c3'",
        "a/foe.py": f"import noughts\n@noughts.bot\n{FIRST}",
    },
    "the same bot twice": {"a/bot.py": LAST, "a/bot.ipynb": notebook(LAST, "print(1)")},
    "a package": {
        "a/agent/core.py": f"from . import utils\n{HELPED[13:]}",
        "a/agent/utils.py": "AT = -1",
    },
    "data above it": {"a/src/bot.py": READER.format("data/at.txt"), "a/data/at.txt": "-1"},
    "data by way of ..": {"a/src/bot.py": READER.format("../data/at.txt"), "a/data/at.txt": "-1"},
    "data in a zip": {
        "a/bot.py": "import zipfile\n"
        + READER.replace("open({!r})", "zipfile.ZipFile('d.zip').open('at')"),
        "a/d.zip": zipped({"at": "-1"}),
    },
}


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_bot_is_found_and_has_its_files_however_they_are_laid_out(tmp_path, layout):
    assert first_moves(download(tmp_path, LAYOUTS[layout] | {"b/bot.py": FIRST}))["a"] == "c3"


def test_one_prefix_on_several_programs_is_not_one_student(tmp_path):
    files = {f"cs_101_2026_{name}.py": FIRST for name in ("ann", "bo")}
    assert len(gather([download(tmp_path, files)])) == 2


def test_results_in_a_folder_are_passed_over_and_its_bot_is_not(tmp_path):
    files = {"a/bot.py": FIRST, "a/tournament.json": "", "b.py": FIRST, "graded.json": ""}
    files |= {"grades.csv": "", "b_2/feedback.html": "", "b_2/results.json": ""}
    assert sorted(entry.name for entry in gather([folder_of(tmp_path, files)])) == ["a", "b"]
