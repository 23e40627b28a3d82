"""What a second run, a stopped run or a fault that is no student's does to the marks."""

import csv
import json
import os
import subprocess
import sys

import pytest

from classroom import FIRST, LAST, folder_of, zipped
from driving import until

TINY = "variant = 'classic:size=2,line=2'\n"
LEGAL, MATCH = f"{TINY}[legal]\npoints = 5\n", f"{TINY}[match]\ngames = 2\nopponent = 'foe.py'\n"
GRADE = ["grade", "in", "--out", "out", "--rubric", "course/rubric.toml"]
NOTEBOOK = f"# In[1]:\nAT = 0\nAT = open('lost')\n{FIRST.replace('0', 'AT')}"
posix = pytest.mark.skipif(sys.platform == "win32", reason="it sets POSIX limits")


@pytest.fixture(autouse=True)
def _class(tmp_path):
    files = {"in/bond_LATE_007_101_bot.py": FIRST, "in/Zoë_8_102_bot.py": "no_bot = 1"}
    folder_of(tmp_path, files | {"course/rubric.toml": LEGAL, "course/foe.py": LAST})


def rows(tmp_path):
    with (tmp_path / "out/grades.csv").open(encoding="utf-8-sig") as file:
        return {row["name"]: row for row in csv.DictReader(file)}


def edit(tmp_path, name, **cells):
    table = rows(tmp_path)
    table[name] |= cells
    with (tmp_path / "out/grades.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows([table[name], *(row.values() for row in table.values())])


def waiting_bot(tmp_path):
    """It says that it has been loaded, and waits to be let go."""
    return (
        f"import os, time\nopen({str(tmp_path / 'loaded')!r}, 'w')\n"
        f"while not os.path.exists({str(tmp_path / 'go')!r}): time.sleep(0.02)\n{FIRST}"
    )


def begin(tmp_path, *arguments, **options):
    command = [sys.executable, "-m", "noughts", *(arguments or GRADE), "--jobs", "1"]
    return subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True, **options)


@pytest.mark.slow
def test_what_a_teacher_typed_stays_until_the_work_changes(cli, tmp_path):
    cli(*GRADE)
    assert (tmp_path / "out/grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    edit(tmp_path, "bond", id="7", total="=E2-1", late="excused")
    edit(tmp_path, "Zoë", total="2")
    assert "(unchanged)" in cli(*GRADE).stdout
    bond, zoe = rows(tmp_path).values()
    assert (bond["total"], bond["late"], zoe["total"]) == ("=E2-1", "excused", "2")
    folder_of(tmp_path, {"mail.py": LAST})
    cli("grade", "mail.py", "--student", "bond", *GRADE[2:])
    bond, zoe = rows(tmp_path).values()
    assert (bond["id"], bond["total"], bond["late"], zoe["total"]) == ("007", "5", "excused", "2")
    cli(*GRADE, "--regrade")
    assert rows(tmp_path)["Zoë"]["total"] == "0"
    assert {path.name for path in (tmp_path / "out").glob("*/")} >= {"bond_007", "Zoë_8"}


@pytest.mark.slow
def test_a_killed_run_goes_on_from_where_it_was(cli, tmp_path):
    counted = f"open({str(tmp_path / 'loads')!r}, 'a').write('.')\n{FIRST}"
    folder_of(tmp_path / "two", {"a.py": counted, "b.py": waiting_bot(tmp_path)})
    with begin(tmp_path, "grade", "two", *GRADE[2:]) as run:
        until((tmp_path / "loaded").exists)
        until((tmp_path / "out/graded.json").exists)
        run.kill()
    loads = (tmp_path / "loads").read_text()
    (tmp_path / "go").touch()
    assert cli("grade", "two", *GRADE[2:]).returncode == 0
    assert [row["total"] for row in rows(tmp_path).values()] == ["5", "5"]
    assert (tmp_path / "loads").read_text() == loads


@pytest.mark.slow
def test_an_edit_and_another_run_during_a_run_both_survive_it(cli, tmp_path):
    cli(*GRADE)
    folder_of(tmp_path, {"in/Zoë_8_103_bot.py": waiting_bot(tmp_path), "late.py": FIRST})
    with begin(tmp_path) as first:
        until((tmp_path / "loaded").exists)
        edit(tmp_path, "Zoë", note="See me")
        edit(tmp_path, "bond", total="4")
        with begin(tmp_path, "grade", "late.py", *GRADE[2:]) as second:
            assert "Waiting for another run" in second.stderr.readline()
            (tmp_path / "go").touch()
            assert (first.wait(), second.wait()) == (0, 0)
    totals = {name: row["total"] for name, row in rows(tmp_path).items()}
    assert totals == {"bond": "4", "Zoë": "5", "late": "5"}
    assert rows(tmp_path)["Zoë"]["note"] == "See me"


@pytest.mark.slow
@posix
@pytest.mark.parametrize(
    ("limit", "size", "cause"),
    [("NOFILE", 14, "open files"), ("FSIZE", 300, "ulimit -f"), ("MEMORY", 10**15, "memory")],
)
def test_a_fault_of_the_machine_stops_the_run_and_changes_nothing(
    cli, tmp_path, limit, size, cause
):
    import resource

    cli(*GRADE)
    before = (tmp_path / "out/grades.csv").read_bytes()
    folder_of(tmp_path, {"in/bond_007_104_bot.py": LAST})
    for command in (GRADE, ["tournament", "classic", "in", "random", "--out", "cup"]):
        if limit == "MEMORY":
            run = begin(tmp_path, *command, "--memory", str(size))
        else:
            kind = getattr(resource, f"RLIMIT_{limit}")
            run = begin(
                tmp_path, *command, preexec_fn=lambda k=kind: resource.setrlimit(k, (size, size))
            )
        assert cause in run.communicate()[1] and run.returncode == 2
    assert (tmp_path / "out/grades.csv").read_bytes() == before
    assert not (tmp_path / "cup/tournament.json").exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    "foe",
    [
        "import missing\n" + FIRST,
        "def foe(state): 1 / 0",
        "def foe(state): return 'z9'",
        "x = 1",
        NOTEBOOK,
    ],
)
def test_an_opponent_at_fault_gives_nobody_a_mark(cli, tmp_path, foe):
    folder_of(tmp_path / "course", {"rubric.toml": MATCH, "foe.py": foe})
    result = cli(*GRADE)
    assert result.returncode == 2 and "is at fault" in result.stderr
    assert not (tmp_path / "out/grades.csv").exists()


@pytest.mark.slow
def test_an_edit_to_the_opponent_is_a_change_of_rubric(cli, tmp_path):
    folder_of(tmp_path / "course", {"rubric.toml": MATCH})
    assert cli(*GRADE).returncode == 0
    folder_of(tmp_path / "course", {"foe.py": FIRST})
    assert "different rubric" in cli("grade", "in/Zoë_8_102_bot.py", *GRADE[2:]).stderr


@pytest.mark.slow
def test_everyone_has_a_folder_of_their_own_that_windows_allows(cli, tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped({"Jo Li.py": FIRST, "aux.py": "", 'a?"<.py': ""}))
    cli("grade", "a.zip", *GRADE[2:])
    cli("grade", folder_of(tmp_path, {"Jo.Li.py": ""}) / "Jo.Li.py", *GRADE[2:])
    results = (tmp_path / "out").glob("*/results.json")
    scores = {path.parent.name: json.loads(path.read_bytes())["score"] for path in results}
    assert scores == {"Jo_Li": 5, "Jo_Li-2": 0, "aux-2": 0, "a": 0}


@pytest.mark.slow
def test_feedback_gives_the_command_that_repeats_its_check(cli, tmp_path):
    folder_of(tmp_path, {"my bot.py": "def bot(state): return 'a1'"})
    cli("grade", "my bot.py", *GRADE[2:])
    graded, _, command = json.loads((tmp_path / "out/results.json").read_bytes())[
        "output"
    ].partition("\n\nTo repeat the check: ")
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])  # noqa: PTH120
    options = {"cwd": tmp_path, "env": os.environ | {"PATH": path}, "capture_output": True}
    again = subprocess.run(command, shell=True, encoding="utf-8", **options)
    assert again.stdout.strip() == graded.replace("my bot.py", "my bot")
    assert "classic:size=2,line=2" in (tmp_path / "out/my_bot/feedback.html").read_text("utf-8")


@pytest.mark.slow
def test_gradescope_gets_a_current_result_even_for_work_past_a_limit(cli, tmp_path):
    def result():
        assert cli("grade", "one", "--single", *GRADE[2:]).returncode == 0
        return json.loads((tmp_path / "out/results.json").read_bytes())

    folder_of(tmp_path / "one", {"bot.py": FIRST})
    assert result()["score"] == 5
    with (tmp_path / "one/video.mp4").open("wb") as file:
        file.truncate(600 * 10**6)
    assert "score" not in (past := result())["tests"][0] and "too large" in past["output"]


@pytest.mark.slow
def test_work_that_can_no_longer_be_read_keeps_its_grade(cli, tmp_path):
    cli(*GRADE)
    (tmp_path / "in/bond_LATE_007_101_bot.py").rename(tmp_path / "in/bond_007_101_bot.zip")
    cli(*GRADE)
    assert rows(tmp_path)["bond"]["total"] == "5" and "damaged" in rows(tmp_path)["bond"]["note"]


@pytest.mark.slow
def test_a_regrade_outlasts_a_rerun_of_the_same_download_and_so_do_summary_rows(cli, tmp_path):
    cli(*GRADE)
    cli("grade", folder_of(tmp_path, {"fix.py": FIRST}) / "fix.py", "--student", "8", *GRADE[2:])
    with (tmp_path / "out/grades.csv").open("a") as file:
        file.write(",,=MIN(C2:C3)\n,,=MAX(C2:C3)\n")
    assert cli(*GRADE).returncode == 0 and rows(tmp_path)["Zoë"]["total"] == "5"


def test_an_edit_to_one_parts_test_leaves_the_other_parts_unchanged(tmp_path):
    from noughts.grading import rubric

    parts = '[part.a]\nexpect = "minimax"\npoints = 1\n[part.b]\ntest = "t.py::t"\npoints = 1'
    (path := tmp_path / "rubric.toml").write_text(parts)
    (tmp_path / "t.py").write_text("def t(f):\n    assert f")
    before = rubric.read(path).stored
    (tmp_path / "t.py").write_text("def t(f):\n    assert not f")
    assert rubric.read(path).unchanged_columns(before) == ["a"]
