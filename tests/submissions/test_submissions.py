import errno
import io
import os
import zipfile
from contextlib import closing

import pytest

import noughts
from classroom import FIRST, HELPED, LAST, folder_of, notebook, zipped
from noughts import NoughtsError
from noughts.runners.pool import RunnerPool
from noughts.runners.runner import Clock, Position
from noughts.submissions import unpacking
from noughts.submissions.collection import gather


def first_moves(*sources):
    """Each entry's opening move, or why it has none."""
    found, start = {}, noughts.position("classic")
    for entry in gather(sources):
        found[entry.name] = entry.problem
        if entry.bundle:
            with closing(RunnerPool(start, 1024)) as pool, pool.runner(entry.bundle) as runner:
                found[entry.name] = runner.move(Position(start, []), Clock(limit=5)).move
    return found


def download(tmp_path, files):
    (path := tmp_path / "submissions.zip").write_bytes(zipped(files))
    return path


def test_a_canvas_download(tmp_path):
    files = {
        "adaobi_11_100_bot.py": FIRST,
        "adaobi_11_205_bot-2.py": LAST,
        "brandt_LATE_12_101_my bot.py": "\ufeff" + HELPED.replace("\n", "\r\n"),
        "brandt_LATE_12_102_utils-1.py": "AT = 1\ndef score(state): ...",
        "chen_13_103_hw1.zip": zipped({"hw1/bot.py": HELPED, "hw1/utils.py": "AT = 2"}),
        "chen_14_104_work.ipynb": notebook("%time 1", FIRST, "noughts.play('classic', MyBot)"),
        "de_la_cruz_15_105_old_try.py": FIRST,
        "de_la_cruz_15_306_final.py": LAST,
        "eze_16_106_essay.pdf": "%PDF",
        "__MACOSX/._adaobi_11_100_bot.py": "litter",
        ".DS_Store": "litter",
    }
    assert first_moves(download(tmp_path, files)) == {
        "adaobi": "c3",
        "brandt": "b1",
        "chen (13)": "c1",
        "chen (14)": "a1",
        "de_la_cruz": "c3",
        "eze": "It has no .py or .ipynb file, only essay.pdf.",
    }


@pytest.mark.parametrize("as_zip", [True, False])
def test_a_moodle_download(tmp_path, as_zip):
    files = {
        "AI-1/Zoe\u0308 O'Neil_21_assignsubmission_file_/bot.py": HELPED,
        "AI-1/Zoe\u0308 O'Neil_21_assignsubmission_file_/utils.py": "AT = 3",
        "AI-1/Li Wei_22_assignsubmission_file/src/player.py": HELPED,
        "AI-1/Li Wei_22_assignsubmission_file/src/utils.py": "AT = int(open('at.txt').read())",
        "AI-1/Li Wei_22_assignsubmission_file/src/at.txt": "4",
        "AI-1/Sam Roy_23_assignsubmission_file_bot.py": LAST,
    }
    source = download(tmp_path, files) if as_zip else folder_of(tmp_path / "all", files)
    assert first_moves(source) == {"Zoë O'Neil": "a2", "Li Wei": "b2", "Sam Roy": "c3"}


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
        "d": "It has no .py or .ipynb file, only d.docx.",
        "MyBot": "c1",
        "minimax:depth=1": "b2",
    }


def test_nothing_unpacks_outside_its_folder(tmp_path):
    inner = zipped({"../../../bot.py": FIRST, f"{tmp_path}/planted.txt": "", "..\\..\\x.txt": ""})
    (entry,) = gather([download(tmp_path, {"eve_1_2_hw.zip": inner})])
    assert all(".." not in name and not name.startswith("/") for name in entry.bundle.files)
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


UUID = "3f2b8c1e-7a4d-4e9b-b1c2-5d6e7f8a9b0c"
NOON, LATER = "attempt_2026-03-01-12-00-00", "attempt_2026-03-02-09-00-00"
READER = "def MyBot(state): return state.legal_moves[int(open({!r}).read())]"
METADATA = """---
submission_11:
  :submitters:
  - :name: Ann Lee
    :sid: 007
  - :name: Bo Ng
    :email: bo@example.edu
  :created_at: !ruby/object:Time 2026-03-01
"""
DOWNLOADS = {
    "Canvas, renamed": (
        {
            f"ann_1_11_bot-{UUID}.py": HELPED,
            f"ann_1_12_utils-{UUID}.py": "AT = 1",
            "bo_2_21_bot.py": READER.format("book.json.gz"),
            "bo_2_22_book-1.json.gz": "2",
            "cy_3_31_bot-1.py": READER.format("level-2.txt"),
            "cy_3_32_level-2.txt": "3",
            "cy_3_33_level-3.txt": "4",
            "cy_3_34_README": "",
            "di_LATE_4_text.html": "<p>Sorry</p>",
            "ed_5_link.html": "",
            "ed_5_51_bot.py": LAST,
        },
        {"ann": "b1", "bo": "c1", "cy": "a2", "di": "only text.html", "ed": "c3"},
    ),
    "Canvas, anonymous": (
        {
            "anon_aB3dE_1_bot.py": HELPED,
            "anon_aB3dE_2_utils.py": "AT = 1",
            "LATE_anon_12345_3_bot.py": LAST,
            "anon_Qw7Rt_text.html": "",
        },
        {"anon_aB3dE": "b1", "anon_12345": "c3", "anon_Qw7Rt": "only text.html"},
    ),
    "Moodle": (
        {
            "Default group_assignsubmission_file/bot.py": HELPED,
            "Default group_assignsubmission_file/utils.py": "AT = 1",
            "Team 2_7_assignsubmission_file_bot.py": FIRST,
            "Team 2_7_assignsubmission_file_bot_v2.py": LAST,
            "Team 2_7_assignsubmission_onlinetext_onlinetext.html": "",
        },
        {"Default group": "b1", "Team 2": "c3"},
    ),
    "Blackboard": (
        {
            f"HW_1_ann_lee_{NOON}.txt": "Name: Ann Lee (ann_lee)\nAssignment: HW_1",
            f"HW_1_ann_lee_{NOON}_bot.py": FIRST,
            f"HW_1_ann_lee_{LATER}_bot.py": LAST,
            f"HW_1_bo_lee_{NOON}_bot.py": HELPED,
            f"HW_1_bo_lee_{NOON}_utils.py": "AT = 1",
            f"HW_1_cy_{NOON}.txt": "\ufeffName: Cy (C.) Ng (cy)\r\n",
        },
        {"Ann Lee": "c3", "bo_lee": "b1", "Cy (C.) Ng": "It is empty"},
    ),
    "Brightspace": (
        {
            "index.html": "",
            "1-9 - Ann Lee - Mar 1, 2026 100 PM/bot.py": LAST,
            "1-9 - Ann Lee - Mar 1, 2026 1200 PM/bot.py": FIRST,
            "1-9 - Ann Lee - Feb 28, 2026 1159 PM/first try.py": FIRST,
            "2-9 - Bo Ng-Li - Dec 31, 2025 900 AM - utils.py": "AT = 1",
            "2-9 - Bo Ng-Li - Jan 2, 2026 1205 AM - bot.py": HELPED,
        },
        {"Ann Lee": "c3", "Bo Ng-Li": "b1"},
    ),
    "Gradescope": (
        {
            "export/submission_metadata.yml": METADATA,
            "export/submission_11/bot.py": FIRST,
            "export/submission_12/bot.py": LAST,
        },
        {"Ann Lee": "a1", "Bo Ng": "a1", "submission_12": "c3"},
    ),
}


@pytest.mark.parametrize("how", ["zip", "folder"])
@pytest.mark.parametrize("platform", DOWNLOADS)
def test_each_platforms_download_has_one_entry_for_each_student(tmp_path, platform, how):
    files, expected = DOWNLOADS[platform]
    source = download(tmp_path, files) if how == "zip" else folder_of(tmp_path / "all", files)
    found = first_moves(source)
    assert found.keys() == expected.keys()
    assert all(expected[name] in found[name] for name in found), found


@pytest.mark.parametrize("platform", ["Canvas, renamed", "Moodle", "Blackboard", "Brightspace"])
def test_a_download_that_the_shell_has_expanded_has_the_same_students(tmp_path, platform):
    files, expected = DOWNLOADS[platform]
    paths = sorted(folder_of(tmp_path, files).iterdir())
    assert sorted(entry.name for entry in gather(paths)) == sorted(expected)


@pytest.mark.parametrize(
    "date", ["2026_03_0{}", "2026_11_1{}", "1{}_11_2026", "2026110{}_1200", "03_0{}", "hw_1_2"]
)
def test_numbers_in_a_name_are_not_taken_for_canvas(tmp_path, date):
    names = [f"{name}_{date.format(day)}_bot" for name, day in (("ann", 1), ("bo", 2), ("cy", 2))]
    entries = gather([download(tmp_path, {f"{name}.py": FIRST for name in names})])
    assert [(entry.name, entry.id) for entry in entries] == [(name, "") for name in names]


def test_two_files_of_one_name_from_canvas_are_both_on_record(tmp_path):
    (entry,) = gather([download(tmp_path, {"a_1_8_bot-1.py": FIRST, "a_1_9_bot-2.py": LAST})])
    assert entry.doubt == "bot-2.py is taken for the bot, and not bot-1.py."


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_damaged_zip_costs_only_what_is_in_it(tmp_path, method):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", method) as archive:
        archive.writestr("bot.py", FIRST * 9)
    damaged = stream.getvalue()[:46] + b"\xff" * 9 + stream.getvalue()[55:]
    files = {"a_1_1_bot.zip": damaged, "b_2_2_bot.py": LAST, "b_2_3_report.zip": damaged[:50]}
    found = first_moves(path := download(tmp_path, files))
    assert "bot.py is damaged" in found["a"] and found["b"] == "c3"
    assert "report.zip is damaged" in gather([path])[1].doubt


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
    "a marked bot to spar with": {
        "a/bot.py": f"from foe import MyBot as foe\n{LAST}",
        "a/foe.py": f"import noughts\n@noughts.bot\n{FIRST}",
    },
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
