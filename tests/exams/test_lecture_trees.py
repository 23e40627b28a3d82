"""Typed trees with MIN first, chance and estimates, and the slides that are made of them."""

import numpy
import pytest
from matplotlib.image import imread

import noughts
from noughts import chance, estimate, from_leaves
from pictures import words

BOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
COUNTS = ["37/100", ["60/79", "3/26", ["16/53", "27/35", "10/18"]], "1/10", "2/11"]


def test_with_min_first_a_trace_gives_maxs_values_and_solve_the_movers(tmp_path):
    tree = from_leaves(BOOK, first="min")
    search = noughts.trace(tree)
    assert (search.move, search.value, noughts.solve(tree).value) == ("b", 6, -6)
    assert "≥ 14" in words(search, tmp_path) and "−6" not in words(search, tmp_path)
    assert noughts.stepper(search).sentence.startswith("MIN is to move")


def test_chance_takes_no_turn_and_the_stepper_shows_its_weighted_sum(tmp_path):
    tree = from_leaves([chance([[2, 4], [7, -4]], [1, 3]), 1])
    assert [tree.play("a").player, tree.play("a").play("b").player] == [1, 2]
    stepper, said = noughts.stepper(tree, "expectimax"), []
    for step in range(stepper.steps):
        stepper.step = step
        said.append(stepper.sentence)
    assert any("a is worth 0.25 × 2 + 0.75 × (−4) = −2.5" in sentence for sentence in said)
    assert {"CHANCE", "0.25", "0.75"} <= {*words(tree, tmp_path).split()}
    assert from_leaves(repr(tree)) == tree


@pytest.mark.parametrize("weights", [[1], [1, -1], [0, 0], [1, "2"], [1, [2]], 3])
def test_weights_that_are_no_odds_are_refused(weights):
    with pytest.raises(noughts.NoughtsError, match="weight"):
        chance([1, 2], weights)


def test_a_depth_limit_uses_the_estimates_and_says_when_there_are_none():
    tree = from_leaves([estimate(1, [3, 12]), estimate(9, [2, 4])])
    assert [noughts.trace(tree, f"minimax:depth={n}").value for n in (1, 2)] == [9, 3]
    with pytest.warns(UserWarning, match="noughts.estimate"):
        noughts.analyse(from_leaves(BOOK), "minimax:depth=1")


def test_a_tuple_among_lists_is_still_a_level_and_is_said_to_be():
    with pytest.warns(UserWarning, match=r"leaves\[1\] is a tuple"):
        assert from_leaves([[1, 2], (5, 3)]) == from_leaves([[1, 2], [5, 3]])


def test_a_picture_can_have_the_books_values_and_shapes(tmp_path):
    search = noughts.trace(noughts.position(board="XOX/OO./.X."), "minimax:soonest=false")
    said = words(search.picture(triangles=True), tmp_path)
    assert "−1" in said and "loss in" not in said


def test_a_slide_is_sixteen_by_nine_and_black_and_white_has_no_hue(tmp_path):
    noughts.trace(from_leaves(BOOK)).save(tmp_path / "slide.png", slide=True, colour=False)
    image = imread(tmp_path / "slide.png")[..., :3]
    assert image.shape[1] / image.shape[0] == 16 / 9 and numpy.ptp(image, axis=2).max() < 0.01


def test_typed_counts_are_selected_by_ucb_and_backed_up_for_each_mover(tmp_path):
    slides = noughts.mcts_slides(COUNTS)
    assert "along a ab aba. For a it is 60/79 + 1.4 × √(ln 100 / 79) = 1.10" in slides.sentences[0]
    assert "along c." in noughts.mcts_slides(COUNTS, exploration=1.5).sentences[0]
    slides.save_steps(tmp_path / "phase.svg")
    last = (tmp_path / "phase-003.svg").read_text("utf-8")
    assert all(f">{counts}<" in last for counts in ("37/101", "61/80", "16/54", "28/36", "0/1"))


@pytest.mark.parametrize("counts", [["3/2"], ["1/2", "1/3"], [5, 6], []])
def test_counts_that_no_search_could_have_are_refused(counts):
    with pytest.raises(noughts.NoughtsError):
        noughts.mcts_slides(counts)


@pytest.mark.parametrize("start", ["classic", "slippery", from_leaves(BOOK)])
@pytest.mark.parametrize("after", [0, 30, 200])
def test_a_real_simulation_adds_one_visit(tmp_path, start, after):
    slides = noughts.mcts_slides(start, after)
    slides.save_steps(tmp_path / "phase.svg")
    first, last = ((tmp_path / f"phase-00{n}.svg").read_text("utf-8") for n in (0, 3))
    assert f"/{after}<" in first and f"/{after + 1}<" in last
    assert not after or "For " in slides.sentences[0]
