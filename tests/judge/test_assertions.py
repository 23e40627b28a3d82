"""A teacher's own test gives no mark by accident."""

import pytest

from classroom import folder_of, notebook
from noughts.core.errors import SetupError
from noughts.judge.run import judge
from noughts.judge.session import Terms
from noughts.judge.teacher_tests.check import TeacherTest
from noughts.loading.variants import set_up
from noughts.runners.bundle import BotBundle

pytestmark = pytest.mark.slow

RIGHT, WRONG = "def f(x): return x * x", "def f(x): return 2 * x"
TEACHERS = {"solution.py": "def f(x): return x * x", "power.txt": "5", "helper.py": "WHO = 'T'"}


@pytest.fixture
def check(tmp_path):
    """Give a student's `f` to the test `t`. The word SECRET marks the test's source."""

    def run(test, code=RIGHT, files=(), seconds=None, file="hw.py"):
        folder = folder_of(tmp_path / "hw", TEACHERS | {"checks.py": test})
        texts = {file: code, **dict(files)}
        contents = {name: text.encode() for name, text in texts.items()}
        bundle = BotBundle("f", f"{file}::f", files=contents)
        terms = Terms(set_up("classic"), seconds)
        report = judge(TeacherTest(f"{folder / 'checks.py'}::t"), bundle, terms)
        assert "SECRET" not in f"{report} {report.as_dict()} {report.held}"
        left = {path.name: path.read_text() for path in folder.iterdir()}
        assert left == TEACHERS | {"checks.py": test}
        return report

    return run


def verdict(report):
    return "held" if report.held else "passed" if report.passed else "failed"


def body(*lines):
    return "def t(f):\n" + "".join(f"    {line}  # SECRET\n" for line in lines)


OWN_FILES = """
import functools, os
def own():
    import helper
    open("left.txt", "w").close()
    return open("power.txt").read(), helper.WHO, os.path.exists("solution.py")
"""
KINDS = {
    "cached": ("f = functools.cache(own)", "f() if f.cache_info().hits == 0 else None"),
    "partial": ("f = functools.partial(own)", "f()"),
    "class": ("class f:\n def ask(self): return own()", "isinstance(f(), f) and f().ask()"),
    "object": ("class F:\n def __call__(self): return own()\nf = F()", "f()"),
    "generator": ("def f():\n yield 0\n yield own()", "[x for x in f() if mine()][1]"),
    "closure": ("def f(): return {'inner': lambda: own()}", "f()['inner']()"),
    "threads": ("f = own", "{*ThreadPoolExecutor(4).map(lambda _: f(), range(40))}.pop()"),
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_side_has_its_own_files_and_modules_for_any_callable(check, kind):
    code, call = KINDS[kind]
    test = f"""
import os
from concurrent.futures import ThreadPoolExecutor
def mine():
    import helper
    return (open("power.txt").read(), helper.WHO) == ("5", "T") and not os.path.exists("left.txt")
def t(f):
    assert mine()
    assert ({call}) == ("2", "S", False)
    assert mine()
    open("power.txt", "w").close()
"""
    assert check(test, OWN_FILES + code, {"power.txt": "2", "helper.py": "WHO = 'S'"}).passed


def test_a_student_cannot_import_the_solution_from_the_graders_own_path(
    check, tmp_path, monkeypatch
):
    monkeypatch.syspath_prepend(folder_of(tmp_path / "hw", TEACHERS))
    code = "def f(x):\n import solution\n return solution.f(x)"
    assert verdict(check("import solution\n" + body("assert f(3) == 9"), code)) == "failed"


def test_a_students_module_does_not_replace_a_library_of_the_tests(check):
    test = "from statistics import mean\n" + body("assert f(3) == mean([8, 10])")
    assert check(test, files={"statistics.py": ""}).passed


def test_a_test_can_capture_what_a_notebooks_function_prints(check):
    lines = "with contextlib.redirect_stdout(io.StringIO()) as out: f(3)", "assert out.tell() == 2"
    work = notebook("def f(x): print(x * x)")
    assert check("import contextlib, io\n" + body(*lines), work, file="hw.ipynb").passed


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("return numpy.int64(f(3)) == 6", "passed"),
        ("return numpy.int64(f(3)) == 9", "failed"),
        ("return numpy.array([f(3)]) == 9", "held"),
        ("return f(3) == 9", "failed"),
        ("return 0", "held"),
        ("return False, 'why'", "held"),
        ("if f(3) == 9: return True", "held"),
        ("if f(3) == 9: return False", "passed"),
        ("return (f(x) == 9 for x in [3])", "held"),
        ("assert f(3) == 9", "failed"),
        ("unittest.TestCase().assertEqual(f(3), 9)", "failed"),
        ("with pytest.raises(ValueError): f(3)", "failed"),
        ("pytest.skip('later')", "held"),
        ("sys.exit(0)", "held"),
        ("os._exit(0)", "held"),
        ("f(3)[0]", "held"),
        ("eval(f'name{f(3)}')", "held"),
        ("importlib.import_module(f'name{f(3)}')", "held"),
        ("for last in range(f(0)): pass\n    assert last", "held"),
    ],
)
def test_only_a_clear_result_gives_a_mark(check, line, expected):
    names = "numpy", "unittest", "pytest", "sys", "os", "importlib"
    imports = "".join(f"import {name}\n" for name in names if f"{name}." in line)
    assert verdict(check(imports + body(line), WRONG)) == expected


@pytest.mark.parametrize(
    "line",
    [
        "return undefined",
        "assert x < 0",
        "raise SystemExit",
        "raise KeyboardInterrupt",
        "import os; os._exit(0)",
        "import ctypes; ctypes.string_at(0)",
        "return f(x)",
        "while True: pass",
    ],
)
def test_an_error_in_the_students_function_fails_and_shows_nothing_of_the_test(check, line):
    test = "def ask(f): return f(3)  # SECRET\n" + body("print('SECRET')", "assert ask(f) == 9")
    report = check(test, f"def f(x):\n    {line}", seconds=0.5)
    assert verdict(report) == "failed" and "checks.py" not in str(report)


def test_the_student_sees_the_message_and_the_teacher_sees_the_line(check):
    assert "Try 3." in str(check(body("assert f(3) == 9, 'Try 3.'"), WRONG))
    report = check(body("{}[f(3)]"))
    assert "line 2" in report.held and "KeyError" not in str(report)


def test_a_test_that_uses_up_the_time_itself_holds_the_part(check):
    assert verdict(check(body("f(3)", "while True: pass"), seconds=0.3)) == "held"


def test_a_slow_method_is_held_and_an_endless_one_fails(check):
    slow = "import time\nclass f:\n def ask(self): time.sleep({})"
    assert verdict(check(body("f().ask()"), slow.format(0.5), seconds=0.15)) == "held"
    assert verdict(check(body("f().ask()"), slow.format(99), seconds=0.1)) == "failed"


def test_asserts_still_count_under_pythonoptimize(check, monkeypatch):
    monkeypatch.setenv("PYTHONOPTIMIZE", "1")
    assert verdict(check(body("assert f(3) == 9"), WRONG)) == "failed"


@pytest.mark.parametrize("line", ["assert f(3) == expected", "f(3); import no_such_module"])
def test_a_missing_name_in_the_test_stops_the_run(check, line):
    with pytest.raises(SetupError, match="line 2"):
        check(body(line))


@pytest.mark.parametrize("test", [body("f(3); import csv"), "import csv\n" + body("f(3)")])
def test_a_student_who_breaks_the_tests_imports_does_not_stop_the_run(check, test):
    assert verdict(check(test, f"import sys\nsys.modules['csv'] = None\n{RIGHT}")) == "held"


@pytest.mark.parametrize(
    "test",
    [
        body("yield f(3) == 9"),
        "async def t(f): assert f(3) == 9",
        "def t(): pass",
        "def t(f, x): pass",
        body("assert (f(3) == 9, 'Try 3.')"),
        "import sys\nsys.exit()\ndef t(f): pass",
    ],
)
def test_a_test_that_could_judge_nobody_is_refused(tmp_path, test):
    file = folder_of(tmp_path, {"checks.py": test}) / "checks.py"
    with pytest.raises(SetupError):
        TeacherTest(f"{file}::t").try_out(Terms(set_up("classic")))
