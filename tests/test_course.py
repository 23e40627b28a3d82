"""Every exercise can be solved, and none is solved already."""

import re
import runpy
import subprocess
import sys

import nbformat
import numpy
import pytest
from nbformat.sign import NotebookNotary

import noughts
import noughts_variants
from lessons import COURSE, ROOT, Lesson, lesson
from noughts.system import course
from noughts_exercises.catalogue import EXERCISES

SOLUTIONS = ROOT / "solutions" / "answers.py"
FIRST_CALL = """
import runpy, sys, noughts
verdict = noughts.verify(sys.argv[2], runpy.run_path(sys.argv[1])[sys.argv[2]])
assert verdict.passed, verdict
"""


def blanks_in(folder):
    """The cell of each exercise, by the name that it verifies."""
    cells = (cell for path in sorted(folder.glob("*.ipynb")) for cell in Lesson(path).exercises)
    return {cell.rstrip(")").rpartition("(")[2].split()[-1]: cell for cell in cells}


def verdict_of(cell, names):
    *definitions, call = cell.splitlines()
    exec("\n".join(definitions), names)
    return eval(call, names)


BLANKS = blanks_in(COURSE)


def test_the_start_page_and_each_lessons_last_link_follow_the_same_order():
    names = [path.name for path in course.lessons()]
    order = [names[number] for unit in course.UNITS.values() for number in unit]
    assert sorted(order) == names[1:]
    links = {name: re.findall(r"\]\((\S+\.ipynb)\)", Lesson(COURSE / name).prose) for name in names}
    assert links[names[0]][:-1] == order
    assert [links[name][-1] for name in (names[0], *order)] == [*order, names[0]]


def test_the_first_lesson_names_every_built_in_variant():
    assert all(f"`{name}`" in lesson(1).prose for name in noughts_variants.noughts_variants())


def test_the_lessons_are_copied_without_a_server_and_are_trusted(cli, tmp_path):
    done = cli("lab", "mine", "--copy-only", JUPYTER_DATA_DIR=str(tmp_path))
    assert "Copied 19 files" in done.stdout
    copy = nbformat.read(tmp_path / "mine/03-alpha-beta.ipynb", as_version=4)
    assert NotebookNotary(data_dir=str(tmp_path)).check_signature(copy)


def test_the_lessons_set_every_exercise_in_order():
    assert list(BLANKS) == list(EXERCISES)


@pytest.mark.parametrize("name", BLANKS)
@pytest.mark.slow
def test_the_blank_exercise_fails_and_the_solution_passes(name):
    assert not verdict_of(BLANKS[name], {"noughts": noughts, "__name__": "__main__"}).passed
    # In a new process, no cache of the exercise's own is filled yet.
    done = subprocess.run([sys.executable, "-c", FIRST_CALL, SOLUTIONS, name], capture_output=True)
    assert done.returncode == 0, done.stderr.decode(errors="replace")


@pytest.mark.parametrize(("name", "expect"), [("my_expectimax", "expectimax"), ("my_mcts", "mcts")])
def test_a_whole_search_that_a_lesson_sets_has_a_solution(name, expect):
    call = f'noughts.check({name}, expect="{expect}")'
    assert any(call in cell.source for path in COURSE.glob("*.ipynb") for cell in Lesson(path).code)
    assert noughts.check(f"{SOLUTIONS}::{name}", expect=expect).passed


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("best_first", "reverse=is_max", "reverse=True", "Who chooses at each level"),
        ("deepening", "if is_exact:", "if False:", "the last pass was exact"),
        (
            "deepening",
            "except TimeoutError:\n            break\n        if is_exact:",
            "except:\n            break\n        if False:",
            "the last pass was exact",
        ),
        (
            "best_first",
            "        return tree\n    branches",
            "        return tree\n    if len({*map(type, tree)}) > 1: return tree\n    branches",
            "A leaf may stand beside a list",
        ),
        ("select", 'node["visits"], c)', 'root["visits"], c)', "each node's own parent"),
        ("deepening", "move = state.legal_moves[0]\n    for", "move = None\n    for", "Any move"),
        ("with_table", "value if value > floor else low", "value", "stored as a bound"),
        ("with_table", "value if value < ceiling else high", "value", "stored as a bound"),
        ("with_table", "if high <= alpha:", "if False:", "an upper bound"),
        ("with_table", "table.get(state, (-inf, inf))", "-inf, inf", "pass the table down"),
        ("with_table", "if low == high or low >= beta:", "if low >= beta:", "searches again"),
        ("with_table", "value if value > floor else", "value if value > alpha else", "again"),
        ("with_table", "me, alpha, beta, table))", "me, floor, beta, table))", "misses cut-offs"),
        ("deepening", "search(state, depth, turn)", "search(state, depth, 1)", "the clock"),
        ("deepening", "legal_moves[0]\n    for", "legal_moves[1]\n    for", "IndexError"),
        ("kayles", "pins: int = 7", "pins: int = 0", "over before it begins"),
        ("my_evaluation", "(0, 1, 10, 1000, 0)", "(0, 1, -10, 1000, 0)", "the right sign"),
        ("weighted", "w * feature(state, player)", "w * feature(state, 1)", "should give"),
        ("quiescence", "len(safe) > 1", "len(safe) > 0", "is forced"),
        ("select", ' and not node["untried"]', "", "an untried move"),
        ("expand", "move, state.player))", "move, 3 - node['chooser']))", "chooser"),
        ("expand", '["untried"].pop()', '["untried"][0]', "taken out"),
        ("simulate", "random.choice(state.legal_moves)", "state.legal_moves[0]", "at random"),
        ("update", "+= rate * error", "-= rate * error", "and not"),
        ("update", "rate * error", "rate * (target - sum(weights[f] for f in features))", "once"),
        ("proof_numbers", "sum(proofs), min(disproofs)", "max(proofs), min(disproofs)", "them all"),
        ("most_proving", "proof if attacker_moves else disproof", "proof", "the defender to move"),
    ],
)
def test_a_slip_in_a_solution_is_refused_and_explained(name, old, new, words):
    code = SOLUTIONS.read_text("utf-8")
    assert code.count(old) == 1
    exec(code.replace(old, new), names := {"__name__": "__main__"})
    verdict = noughts.verify(name, names[name])
    assert not verdict.passed and words in verdict.message, verdict


def with_a_slip(name, old, new, folder):
    """The message for a solution in a file, whose first `old` after `name` is replaced."""
    before, start, rest = SOLUTIONS.read_text("utf-8").partition(name)
    (file := folder / "mine.py").write_text(before + start + rest.replace(old, new, 1), "utf-8")
    exercise = name.split()[1].rstrip("(").lower()
    return noughts.verify(exercise, runpy.run_path(file)[exercise]).message


@pytest.mark.parametrize("name", ["alpha_beta", "cached", "hurried", "quiescence", "with_table"])
def test_a_wrong_result_at_the_end_of_a_game_is_traced_to_its_line(name, tmp_path):
    message = with_a_slip(f"def {name}(", "utility(me)", "utility(state.player)", tmp_path)
    assert re.search(r"> +\d+ +return state.utility\(state.player\)", message), message
    assert "bound" not in message


@pytest.mark.parametrize(
    ("old", "new", "maker"),
    [("left = tuple(", "left = list(", "play"), ("(True,) * pins", "[True] * pins", "kayles")],
)
def test_a_state_with_no_hash_is_traced_to_its_field_and_its_function(old, new, maker, tmp_path):
    message = with_a_slip("class Kayles(", old, new, tmp_path)
    assert "standing holds a list. Use a tuple" in message
    assert f"from {maker} (mine.py, line" in message


def test_proof_numbers_may_come_as_an_array():
    def proof_numbers(children, attacker_moves):
        table = numpy.array(children)
        return numpy.where([attacker_moves, not attacker_moves], table.min(0), table.sum(0))

    assert noughts.verify(proof_numbers)


@pytest.mark.parametrize("path", sorted(COURSE.glob("*.ipynb"))[1:], ids=lambda path: path.stem)
def test_a_lesson_opens_with_its_length_and_its_section_of_the_book(path):
    opening = Lesson(path).prose.partition("## ")[0]
    assert "minutes. It goes with Russell and Norvig, section" in opening
