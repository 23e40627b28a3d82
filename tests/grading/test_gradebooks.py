"""The file to import into Canvas or Moodle gives each mark to the right student."""

import zipfile

import pytest

from grading_runs import DOUBLES, OWN_TEST, TRIPLES, graded, saved, table
from noughts import NoughtsError

CANVAS = [
    ["Student", "ID", "SIS User ID", "Section", "Quiz (7)", "Homework 2 (81)", "Current Score"],
    ["", "", "", "", "", "Manual Posting", ""],
    ["    Points Possible", "", "", "", "10.00", "20.00", "(read only)"],
    ["Lee, Ann", "101", "000123", "A", "9.50", "", "=1"],
    ["Ñu, Bo", "0102", "101", "A", "", "1.00", "80"],
    ["Wu, Cy", "103", "000125", "B", "EX", "2.00", ""],
    ["Oz, Di", "104", "", "B", "", "EX", ""],
    ["Ito, Ed", "7", "", "B", "", "", ""],
    ["Fox, Flo", "106", "", "B", "", "", ""],
]
MOODLE = ["Identifier", "Full name", "Group", "Grade", "Maximum grade", "Last modified (grade)"]


def for_canvas(tmp_path, files, rows=CANVAS):
    export = saved(tmp_path / "export.csv", rows, "utf-8-sig")
    _, run = graded(tmp_path, OWN_TEST, files, export, " homework 2")
    lines = table(tmp_path / "grades/gradebook.csv")[1:]
    return {line["Student"]: line["Homework 2 (81)"] for line in lines}, " ".join(run.warnings)


def test_canvas_gets_only_who_is_who_and_the_new_grades_scaled_to_the_assignment(tmp_path):
    files = {
        "leeann_101_901_hw.py": DOUBLES,
        "ñubo_LATE_102_902_hw-1.py": TRIPLES,
        "wucy_103_text.html": "<p>Held</p>",
        "ozdi_104_904_hw.py": DOUBLES,
        "gone_999_905_hw.py": DOUBLES,
    }
    _, said = for_canvas(tmp_path, files)
    assert (tmp_path / "grades/gradebook.csv").read_text("utf-8").splitlines() == [
        "\ufeffStudent,ID,SIS User ID,Section,Homework 2 (81)",
        "    Points Possible,,,,20.00",
        '"Lee, Ann",101,000123,A,20',
        '"Ñu, Bo",0102,101,A,0',
    ]
    for words in ["scaled from 5", "Ñu, Bo from 1.00 to 0", "held: Wu", "locked: Oz", ": gone."]:
        assert words in said
    assert "yourself: wucy." in said and "group" not in said
    assert zipfile.ZipFile(tmp_path / "grades/feedback.zip").namelist() == [
        "gone_999_905_feedback.html",
        "leeann_101_901_feedback.html",
        "ozdi_104_904_feedback.html",
        "ñubo_LATE_102_902_feedback.html",
    ]


@pytest.mark.parametrize(
    ("file", "student"),
    [
        ("team_7_106_9004_hw.py", "Fox, Flo"),
        ("team_101_106_50_hw.py", "Fox, Flo"),
        ("itoed_7_106_2026_hw.py", "Ito, Ed"),
        ("team_7_555_9004_hw.py", None),
    ],
)
def test_the_export_settles_whether_a_number_is_part_of_a_groups_name(tmp_path, file, student):
    grades, _ = for_canvas(tmp_path, {file: DOUBLES})
    assert grades == ({student: "20"} if student else {})


def test_gradescopes_sid_is_looked_up_among_the_sis_ids_alone(tmp_path):
    metadata = "".join(
        f"submission_{n}:\n  :submitters:\n  - :name: S{n}\n    :sid: '{sid}'\n"
        for n, sid in enumerate(["101", "103", "123"])
    )
    files = {f"submission_{n}/hw.py": DOUBLES for n in range(3)}
    grades, _ = for_canvas(tmp_path, files | {"submission_metadata.yml": metadata})
    assert grades == {"Lee, Ann": "20", "Ñu, Bo": "20"}


def test_moodles_numbers_are_not_looked_up_in_canvas(tmp_path):
    assert for_canvas(tmp_path, {"Zed_101_assignsubmission_file/hw.py": DOUBLES})[0] == {}


def test_a_run_without_a_gradebook_leaves_no_stale_one(tmp_path):
    for_canvas(tmp_path, {"leeann_101_901_hw.py": DOUBLES})
    with pytest.raises(NoughtsError, match="would replace"):
        graded(tmp_path, OWN_TEST, {}, tmp_path / "grades/gradebook.csv")
    graded(tmp_path, OWN_TEST, {"leeann_101_902_hw.py": TRIPLES})
    assert not (tmp_path / "grades/gradebook.csv").exists()


@pytest.mark.parametrize(("column", "words"), [("", "--column"), ("Homwork 2", "Did you mean")])
def test_an_unclear_column_is_refused_before_anything_is_graded(tmp_path, column, words):
    with pytest.raises(NoughtsError, match=words):
        graded(tmp_path, OWN_TEST, {}, saved(tmp_path / "export.csv", CANVAS), column)
    assert not (tmp_path / "grades").exists()


GERMAN = ["ID", "Vollständiger Name", "Gruppe", "Bewertung", "Bestwertung", "Zuletzt geändert"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("headings", "word", "most", "full"),
    [(MOODLE, "Participant ", "2.50", "2.5"), (GERMAN, "Teilnehmer/in", "2,50", "2,5")],
)
def test_moodles_groups_are_matched_by_their_cleaned_names(tmp_path, headings, word, most, full):
    groups = ["Team_A", "Team_A", "Team_C", "Team B", "Team_C", "Xs & Os", "A_1", "A 1", ""]
    rows = [[f"{word}{n}", f"P{n}", group, "", most, "-"] for n, group in enumerate(groups, 10)]
    work = {"Team A_12": DOUBLES, "Team B_13": TRIPLES, "Xs  Os_14": DOUBLES, "A 1_16": DOUBLES}
    work |= {"Left the course_14000": DOUBLES, "Renamed_17": DOUBLES, "P18_18": DOUBLES}
    files = {f"{name}_assignsubmission_file/hw.py": code for name, code in work.items()}
    graded(tmp_path, OWN_TEST, files, saved(tmp_path / "sheet.csv", [headings, *rows]), headings[3])
    grades = [row[headings[3]] for row in table(tmp_path / "grades/gradebook.csv")]
    assert grades == [full, full, "", "0", "", full, "", "", full]
    names = zipfile.ZipFile(tmp_path / "grades/feedback.zip").namelist()
    assert sorted(names) == sorted(name.replace("hw.py", "feedback.html") for name in files)


@pytest.mark.parametrize(
    ("headings", "most", "column", "words"),
    [
        (GERMAN, "20,00", "", "--column"),
        (GERMAN, "Nein\nJa", "Bewertung", "scale"),
        ([*MOODLE[:4], "Scale"], "1\n2", "", "scale"),
    ],
)
def test_a_worksheet_that_cannot_be_filled_in_is_refused(tmp_path, headings, most, column, words):
    sheet = saved(tmp_path / "sheet.csv", [headings, ["Participant 1", "Ann", "", "", most]])
    with pytest.raises(NoughtsError, match=words):
        graded(tmp_path, OWN_TEST, {}, sheet, column)
