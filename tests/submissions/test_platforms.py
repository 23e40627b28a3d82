import pytest

from classroom import FIRST, HELPED, LAST, READER, folder_of, notebook, zipped
from handing_in import download, first_moves
from noughts.submissions.collection import gather


def test_a_canvas_download(tmp_path):
    files = {
        "adaobi_11_100_bot.py": FIRST,
        "adaobi_11_205_bot-2.py": LAST,
        "brandt_LATE_12_101_my bot.py": "\ufeff" + HELPED.replace("\n", "\r\n"),
        "brandt_LATE_12_102_utils-1.py": "AT = 1\ndef score(state): ...",
        "chen_13_103_hw1.zip": zipped({"hw1/bot.py": HELPED, "hw1/utils.py": "AT = 2"}),
        "chen_14_104_work.ipynb": notebook("%time 1", FIRST, "noughts.play('classic', MyBot)"),
        "de_la_cruz_15_105_final-1.py": FIRST,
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
        "eze": "It has no program, only essay.pdf.",
    }


@pytest.mark.parametrize("as_zip", [True, False])
def test_a_moodle_download(tmp_path, as_zip):
    files = {
        "AI-1/Zoe\u0308 O'Neil_21_assignsubmission_file_/bot.py": HELPED,
        "AI-1/Zoe\u0308 O'Neil_21_assignsubmission_file_/utils.py": "AT = 3",
        "AI-1/Li Wei_22_assignsubmission_file/src/player.py": HELPED,
        "AI-1/Li Wei_22_assignsubmission_file/src/utils.py": "AT = int(open('at.txt').read())",
        "AI-1/Li Wei_22_assignsubmission_file/src/at.txt": "4",
        "AI-1/._Sam Roy_23_assignsubmission_file_bot.py": "litter",
        "AI-1/Sam Roy_23_assignsubmission_file_bot.py": LAST,
    }
    source = download(tmp_path, files) if as_zip else folder_of(tmp_path / "all", files)
    assert first_moves(source) == {"Zoë O'Neil": "a2", "Li Wei": "b2", "Sam Roy": "c3"}


UUID = "3f2b8c1e-7a4d-4e9b-b1c2-5d6e7f8a9b0c"
NOON, LATER = "attempt_2026-03-01-12-00-00", "attempt_2026-03-02-09-00-00"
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
            "Team 2_7_assignsubmission_file_bot.py": LAST,
            ". Sukarno_8_assignsubmission_file/bot.py": FIRST,
            "Team 2_7_assignsubmission_onlinetext_onlinetext.html": "",
        },
        {"Default group": "b1", "Team 2": "c3", ". Sukarno": "a1"},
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


@pytest.mark.slow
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


@pytest.mark.parametrize("suffix", ["py", "zip"])
def test_a_later_upload_to_canvas_replaces_the_file_of_the_same_name(tmp_path, suffix):
    files = {f"a_1_8_bot-1.{suffix}": FIRST, f"a_1_9_bot-2.{suffix}": LAST}
    if suffix == "zip":
        files = {name: zipped({"bot.py": code}) for name, code in files.items()}
    assert first_moves(download(tmp_path, files)) == {"a": "c3"}


def test_a_canvas_group_keeps_its_number_and_a_file_keeps_its_own(tmp_path):
    names = [
        "team_7_104_9004_hw.py",
        "team_8_LATE_105_9005_hw.py",
        "team_9_106_text.html",
        "team_210_107_9006_hw.py",
        "team_210_107_9007_utils.py",
        "leeann_108_9008_20261234_hw.py",
    ]
    entries = gather([download(tmp_path, dict.fromkeys(names, FIRST))])
    assert [(entry.name, entry.id) for entry in entries] == [
        ("team_7", "104"),
        ("team_8", "105"),
        ("team_9", "106"),
        ("team_210", "107"),
        ("leeann", "108"),
    ]
