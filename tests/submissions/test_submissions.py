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
