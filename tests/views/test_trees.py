from itertools import combinations

import pytest

import noughts
from games import VARIANTS, Nim, random_game
from noughts.search import tree as kept
from noughts.views.media import sketch_of
from noughts.views.pictures.sketch import text_width

TEXTBOOK = noughts.from_leaves([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
STATES = [TEXTBOOK, Nim(8), *(random_game(v, 0)[2] for v in [*VARIANTS, "classic:size=15"])]


def bounds(text):
    width = text_width(text.text, text.size, text.bold)
    left = text.at[0] - width * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
    return left, text.at[1] - text.size / 2, left + width, text.at[1] + text.size / 2


@pytest.mark.parametrize("state", STATES, ids=lambda state: type(state).__name__)
@pytest.mark.parametrize("bot", ["alpha-beta:depth=2,cache", "mcts:simulations=80", "rule-based"])
def test_no_text_overlaps_another_or_leaves_the_picture(state, bot):
    sketch = sketch_of(noughts.trace(state, bot))
    boxes = [bounds(text) for text in sketch.texts if text.text]
    assert all(box[0] >= 0 and box[2] <= sketch.width and box[3] <= sketch.height for box in boxes)
    assert not [
        (a, b)
        for a, b in combinations(boxes, 2)
        if a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
    ]


def test_the_textbook_tree_draws_its_bound_and_greys_the_two_pruned_leaves(tmp_path):
    tree = noughts.trace(TEXTBOOK)
    numbers = [text for text in sketch_of(tree).texts if text.text.isdigit()]
    assert [text.text for text in numbers if text.colour == "muted"] == ["4", "6"]
    tree.save(tmp_path / "tree.svg")
    assert ">≤ 2<" in (tmp_path / "tree.svg").read_text(encoding="utf-8")


def test_a_picture_says_what_it_leaves_out(monkeypatch):
    monkeypatch.setattr(kept, "MOST_KEPT", 2000)
    words = " ".join(text.text for text in sketch_of(noughts.trace("classic")).texts)
    assert "of 20,866 nodes are folded away" in words
    assert "counted but not kept" in words


def test_a_wider_picture_shows_more():
    tree = noughts.trace("classic")
    narrow, wide = (len(sketch_of(tree.picture(width=width)).texts) for width in (8, 60))
    assert wide > 3 * narrow


def test_an_exam_key_names_the_leaves_that_are_never_read(tmp_path):
    question = noughts.from_leaves([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
    noughts.trace(question).save(path := tmp_path / "key.svg")
    key = path.read_text(encoding="utf-8")
    assert "Not read, 2 of 9 leaves: bb bc." in key and "β = ∞ → 2" in key
    assert noughts.position(question, moves="b bc") == noughts.position(question, moves="b c")


def test_a_search_saves_as_slides_of_one_size(tmp_path):
    stepper = noughts.stepper(noughts.from_leaves([[3, 12], [2, 4]]))
    stepper.save_steps(tmp_path / "all.pdf")
    stepper.save_steps(tmp_path / "step.png")
    assert f"/Count {stepper.steps}".encode() in (tmp_path / "all.pdf").read_bytes()
    sizes = [path.read_bytes()[16:24] for path in tmp_path.glob("step-0??.png")]
    assert len(sizes) == stepper.steps == 10 and len(set(sizes)) == 1


def test_a_search_that_never_narrows_its_window_is_not_drawn_as_if_it_did(tmp_path):
    @noughts.traced
    def value(state, alpha=-99, beta=99):
        values = [value(state.play(move), alpha, beta) for move in state.legal_moves]
        return (max if state.player == 1 else min)(values, default=state.utility(1))

    tree = noughts.trace(noughts.from_leaves([[3, 12], [2, 4]]), lambda s: value(s) and "a")
    tree.save(path := tmp_path / "tree.svg")
    picture = path.read_text(encoding="utf-8")
    assert "β = 99" in picture and "→" not in picture
