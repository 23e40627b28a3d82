"""Exam questions, whose keys are held to a plain alpha-beta under either rule for ties."""

import json
import random
import re
import subprocess
from collections import Counter
from itertools import permutations
from math import inf
from string import ascii_lowercase

import pytest

import noughts
from chance_games import best_moves, exact
from driving import program
from killing import kills, needs_fork
from noughts.cli.exam import exam
from noughts.exams.pruning_patterns import pattern_counts
from noughts.exams.questions import deal
from noughts.site import formats, private
from noughts.views.pages import exam_papers


def search(tree, is_max, strict, read, name="", alpha=-inf, beta=inf):
    if not isinstance(tree, list):
        read.append(name)
        return tree, None
    found = []
    for letter, child in zip(ascii_lowercase, tree, strict=False):
        value, _ = search(child, not is_max, strict, read, name + letter, alpha, beta)
        found.append((value, letter))
        alpha, beta = (max(alpha, value), beta) if is_max else (alpha, min(beta, value))
        if alpha > beta or (alpha == beta and not strict):
            break
    return (max if is_max else min)(found, key=lambda pair: pair[0])


def names(tree, name=""):
    if not isinstance(tree, list):
        return [name]
    branches = zip(ascii_lowercase, tree, strict=False)
    return [leaf for letter, child in branches for leaf in names(child, name + letter)]


@pytest.mark.parametrize("first", ["MAX", "MIN"])
@pytest.mark.parametrize(
    ("shape", "unread"),
    [("3,2,2", 0), ("3,2,2", 4), ("3,2,2", 5), ("3,3,3", 16), ("2,2,2,2", 9), ("4,4", 9), ("3", 0)],
)
def test_every_key_holds_under_either_rule_for_ties(shape, unread, first):
    keys = [question.as_dict() for question in deal(15, shape, unread, first)]
    assert len({str(key["leaves"]) for key in keys}) == 15
    for key, strict in ((key, strict) for key in keys for strict in (False, True)):
        assert search(key["leaves"], first == "MAX", strict, read := []) == (
            key["value"],
            key["move"],
        )
        assert key["unread"] == [name for name in names(key["leaves"]) if name not in read]
        assert len(key["unread"]) == unread


def unread_in(tree):
    search(tree, True, False, read := [])
    return tuple(name for name in names(tree) if name not in read)


def test_just_the_counts_that_some_order_of_the_leaves_gives_are_offered():
    patterns = set()
    for a, b, c, d, e, f, g, h in permutations(range(8)):
        search([[[a, b], [c, d]], [[e, f], [g, h]]], True, False, read := [])
        patterns.add(tuple(read))
    assert pattern_counts((2, 2, 2)) == Counter(8 - len(read) for read in patterns)
    with pytest.raises(noughts.NoughtsError, match="can leave 0 to 3 unread, and not 4"):
        deal(1, "2,2,2", 4)


def test_every_pattern_that_random_trees_show_is_dealt_equally_often():
    rng = random.Random(0)
    trees = ([[[rng.random(), rng.random()] for _ in "ab"] for _ in "abc"] for _ in range(1000))
    patterns = set(map(unread_in, trees))
    for unread, count in Counter(map(len, patterns)).items():
        dealt = Counter(unread_in(one.leaves) for one in deal(2 * count, "3,2,2", unread))
        assert dealt == {pattern: 2 for pattern in patterns if len(pattern) == unread}


@pytest.mark.parametrize("shape", ["2,2,2,2,2", "3,2,2,2,2,2", "10,10"])
def test_a_large_shape_repeats_no_pattern(shape):
    patterns = {unread_in(one.leaves) for one in deal(8, shape, 9)}
    assert [*map(len, patterns)] == [9] * 8


def test_a_default_exam_of_thirty_has_thirty_patterns_of_one_size(tmp_path, monkeypatch):
    monkeypatch.setattr(exam_papers.matplotlib_backend, "write", lambda *_: None)  # for speed
    exam(tmp_path, count=30, seed=1)
    keys = json.loads((tmp_path / "exam.json").read_bytes())
    assert [*map(len, {unread_in(key["leaves"]) for key in keys})] == [4] * 30


@pytest.mark.parametrize(("chance", "marks"), [(False, [6, 2, 1, 3]), (True, [3, 2, 1])])
def test_papers_have_a_title_a_name_line_and_marks_and_only_answers_are_private(
    tmp_path, chance, marks
):
    exam(tmp_path, count=1, chance=chance, seed=1, title="Quiz\n#2: 50% \\input{x} — Ж (a")
    for ending in "pdf", "tex":
        paper, key = ((tmp_path / f"{n}.{ending}").read_bytes() for n in ("questions", "answers"))
        assert (private.reason(paper), private.reason(key)) == ("", private.ANSWERS)
        if ending == "pdf":
            paper, key = (b"".join(formats.pdf_letters(one)) for one in (paper, key))
        title = "Quiz#2:50%" if ending == "pdf" else r"Quiz \#2: 50\% $\backslash$input$\{$x$\}$ —"
        assert title.encode() in paper and title.encode() in key
        assert b"Name:" in paper and re.search(rb"Marking ?scheme", key)
        shown = ([*map(int, re.findall(rb"\[(\d) ?marks?\]", one))] for one in (paper, key))
        assert [*shown] == [marks, marks[1:]]


def test_a_question_with_chance_has_one_best_move():
    for key in (one.as_dict() for one in deal(20, "2,3,2", None, "MIN", with_chance=True)):
        tree = noughts.from_leaves(json.loads(json.dumps(key["leaves"])), key["first"])
        assert ([key["move"]], key["unread"]) == (best_moves(tree), [])
        assert key["value"] == pytest.approx(exact(tree, 1))


@pytest.mark.parametrize(
    "options", ["--shape 3,x", "--shape 9,9,9", "--count 0", "--first both", "--chance --unread 1"]
)
def test_a_request_that_cannot_be_met_writes_nothing(cli, tmp_path, options):
    done = cli("exam", "--out", "exam", *options.split())
    assert done.returncode == 2 and "Traceback" not in done.stderr
    assert not (tmp_path / "exam").exists()


@pytest.mark.slow
def test_the_papers_have_a_page_for_each_question_and_a_seed_repeats_them(cli, tmp_path):
    for folder in "one", "two":
        assert cli("exam", "--out", folder, "--count", 3, "--seed", 5).returncode == 0
    assert (tmp_path / "one/exam.json").read_text() == (tmp_path / "two/exam.json").read_text()
    for paper in "questions", "answers":
        assert len(re.findall(rb"/Type /Page\b", (tmp_path / f"one/{paper}.pdf").read_bytes())) == 3
    assert r"Cut off when $\alpha$ $\geq$ $\beta$" in (tmp_path / "one/questions.tex").read_text()


@needs_fork
def test_a_kill_never_leaves_files_of_two_exams(tmp_path, monkeypatch):
    names = ["questions.pdf", "questions.tex", "answers.pdf", "answers.tex", "exam.json"]
    questions = deal(1, "2,2")
    monkeypatch.setattr(exam_papers.matplotlib_backend, "write", lambda *_: None)  # for speed

    def prepare():
        for name in names:
            (tmp_path / name).write_bytes(b"old")

    for _ in kills(lambda: exam_papers.publish(questions, tmp_path), tmp_path, prepare):
        present = [path for name in names if (path := tmp_path / name).exists()]
        assert len({path.read_bytes() == b"old" for path in present}) <= 1
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted(names)


@pytest.mark.slow
def test_real_latex_compiles_the_papers_and_any_picture(cli, tmp_path):
    def odd(state):
        return "a"

    odd.__name__ = r"\input{x}_%$#&^~é中"
    cli("exam", "--out", ".", "--count", 2, "--title", f"{odd.__name__} — Maß, Łódź’s")
    cli("exam", "--out", "chance", "--count", 2, "--chance")
    noughts.trace(noughts.from_leaves([[1, 2], 3]), odd).save(tmp_path / "odd.tex")
    noughts.trace(noughts.position(moves="a1 b2 c3 b1")).save(tmp_path / "slide.tex", slide=True)
    noughts.mcts_slides().save_steps(tmp_path / "phases.tex")
    pages = {"questions": 2, "answers": 2, "chance/answers": 2, "odd": 1, "slide": 1, "phases": 4}
    for name, count in pages.items():
        command = [program("pdflatex"), "-halt-on-error", "-no-shell-escape", f"{name}.tex"]
        log = subprocess.run(command, cwd=tmp_path, capture_output=True, stdin=subprocess.DEVNULL)
        assert f"({count} page".encode() in log.stdout, log.stdout[-900:]


@pytest.mark.slow
def test_without_a_seed_each_user_gets_an_exam_of_their_own_every_time(cli, tmp_path):
    def exam_of(user):
        cli("exam", "--out", "exam", "--count", 1, NOUGHTS_HOME=str(tmp_path / user))
        return (tmp_path / "exam/exam.json").read_bytes()

    assert exam_of("teacher") == exam_of("teacher") != exam_of("student")
