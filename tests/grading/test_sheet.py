"""Grading again into the same folder: late work, regrades and namesakes."""

import csv
import shutil

import pytest

from classroom import FIRST, HELPED, folder_of, zipped

pytestmark = pytest.mark.slow

LEGAL = "variant = 'classic:size=2,line=2'\n[legal]\npoints = 5\n"
ADA, OTHER_ADA = "Ada Obi_1_assignsubmission_file_", "Ada Obi_2_assignsubmission_file_"
TWO_BOTS = "import noughts\n" + "".join(f"@noughts.bot\n{FIRST}".replace("My", n) for n in "ABCD")


@pytest.fixture
def grade(cli, tmp_path):
    (tmp_path / "rubric.toml").write_text(LEGAL)
    files = {f"{ADA}/bot.py": TWO_BOTS, "=Bo Li_3_assignsubmission_file_/notes.txt": ""}
    folder_of(tmp_path / "all", files)

    def run(*arguments):
        return cli("grade", *arguments, "--out", "out", "--rubric", "rubric.toml")

    run("all")
    return run


def column(tmp_path, name):
    with (tmp_path / "out" / "grades.csv").open(encoding="utf-8") as file:
        return {row["id"]: row[name] for row in csv.DictReader(file)}


@pytest.mark.parametrize(
    ("arguments", "totals"),
    [
        ([f"all/{ADA}", "--regrade"], {"1": "", "3": ""}),
        ([f"all/{ADA}/bot.py::BBot"], {"1": "5", "3": ""}),
        (["mail/ada_obi.py"], {"1": "5", "3": ""}),
        (["mail/bot.py", "--student", "3"], {"1": "", "3": "5"}),
    ],
)
def test_a_regrade_corrects_that_students_row(grade, tmp_path, arguments, totals):
    folder_of(tmp_path / "mail", {"ada_obi.py": FIRST, "bot.py": FIRST})
    assert "(was held)" in grade(*arguments).stdout
    assert column(tmp_path, "total") == totals
    assert column(tmp_path, "name") == {"1": "Ada Obi", "3": "'=Bo Li"}


def test_a_namesake_gets_a_row_and_a_folder_of_her_own(grade, tmp_path):
    (tmp_path / "late.zip").write_bytes(zipped({f"{OTHER_ADA}/bot.py": FIRST}))
    grade("late.zip")
    assert "awaits your teacher" in (tmp_path / "out/Ada_Obi_1/feedback.html").read_text("utf-8")
    assert "5 of 5" in (tmp_path / "out/Ada_Obi_2/feedback.html").read_text("utf-8")
    assert "--student 1 or 2" in grade("late.zip", "--student", "ada obi").stderr


def test_another_rubric_is_refused_unless_everyone_is_graded_by_it(grade, tmp_path):
    (tmp_path / "rubric.toml").write_text(LEGAL.replace("5", "7"))
    assert "different rubric" in grade(f"all/{ADA}").stderr
    assert grade("all").returncode == 0 and column(tmp_path, "out_of") == {"1": "7", "3": "7"}


def test_a_sheet_saved_with_semicolons_and_a_new_column_loses_nothing(grade, tmp_path):
    path = tmp_path / "out" / "grades.csv"
    rows = list(csv.reader(path.read_text("utf-8").splitlines()))
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        extra = ["bonus", "=C2-2,5", "-1"]
        csv.writer(file, delimiter=";").writerows([*r, x] for r, x in zip(rows, extra, strict=True))
    grade(f"all/{ADA}/bot.py::ABot")
    assert column(tmp_path, "bonus") == {"3": "=C2-2,5", "1": "-1"}


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda text: f"Homework 1\n{text}", "a heading of its own"),
        (lambda text: f"{text.rstrip()},a remark\n", "a heading of its own"),
        (lambda text: text + text.splitlines()[-1], "several rows for '1'"),
    ],
)
def test_a_sheet_that_could_not_be_kept_whole_is_left_alone(grade, tmp_path, edit, cause):
    path = tmp_path / "out" / "grades.csv"
    path.write_text(edited := edit(path.read_text("utf-8")), "utf-8")
    assert cause in grade("all").stderr and path.read_text("utf-8") == edited


def test_one_file_of_a_canvas_download_is_graded_with_its_students_helpers(grade, tmp_path):
    shutil.rmtree(tmp_path / "out")
    files = {"cy_LATE_9_1_bot.py": HELPED, "cy_9_2_utils.py": "AT = 0", "di_8_3_utils.py": "?"}
    folder_of(tmp_path / "canvas", files | {"cy_9_4_sparring.py": "def MyBot(state): ..."})
    grade("canvas/cy_LATE_9_1_bot.py")
    assert [column(tmp_path, name)["9"] for name in ("total", "late")] == ["5", "yes"]


def test_a_like_name_is_another_student_and_an_unknown_one_is_refused(grade, tmp_path):
    folder_of(tmp_path, {"adaobi.py": FIRST})
    assert "Did you mean Ada Obi?" in grade("adaobi.py", "--student", "Ada Oby").stderr
    grade("adaobi.py")
    assert column(tmp_path, "total") == {"3": "", "1": "", "": "5"}


def test_a_download_corrects_the_grade_of_a_file_that_came_by_mail(grade, tmp_path):
    folder_of(tmp_path, {"Cy Ng.py": "", "late/Cy Ng_9_assignsubmission_file_/bot.py": FIRST})
    grade("Cy Ng.py")
    grade("late")
    assert column(tmp_path, "total") == {"3": "", "1": "", "9": "5"}


def test_ids_from_another_platform_are_not_mixed_in(grade, tmp_path):
    before = column(tmp_path, "total")
    refused = grade(folder_of(tmp_path / "canvas", {"cy_1_901_bot.py": FIRST}))
    assert refused.returncode == 2 and "Canvas and Moodle" in refused.stderr
    assert column(tmp_path, "total") == before
