"""The explorer's figures, against the trace of the same search."""

import re
from dataclasses import dataclass

import pytest

import noughts
from noughts.views.pictures import sampling


def texts(sketch):
    return [text.text for text in sketch.texts]


def searched(state, simulations):
    return noughts.trace(state, f"mcts:simulations={simulations}")


def test_the_heat_map_keeps_apart_the_two_moves_of_a_cell():
    tree = searched("wild", 200)
    visits = {child.label: child.visits for child in tree.root.children}
    cells = [f"{column}{row}" for row in "123" for column in "abc"]
    shown = [text for text in texts(sampling.heat_map(tree.state, tree.root)) if "=" in text]
    assert shown == [f"={mark} {visits[f'{cell}={mark}']}" for cell in cells for mark in "XO"]


@dataclass(frozen=True)
class PlaceOrPass(noughts.State):
    winner: int | None = None
    player, layout = 1, (("a1", "b1"),)

    @property
    def cells(self):
        return {"a1": "X" if self.winner == 1 else None, "b1": None}

    @property
    def legal_moves(self):
        return [] if self.winner else ["a1", "pass"]

    def play(self, move):
        return PlaceOrPass(1 if move == "a1" else 2)


def test_the_heat_map_accounts_for_a_move_that_has_no_cell():
    tree = searched(PlaceOrPass(), 2)
    assert "pass has 1" in " ".join(texts(sampling.heat_map(tree.state, tree.root)))


@pytest.mark.parametrize("simulations", [18, 25, 300])
def test_the_moves_left_out_have_no_more_visits_than_is_said(simulations):
    root = searched("wild", simulations).root
    shown = texts(sampling.ucb_terms(root, 1.4, None))
    left_out = [child.visits for child in root.children if child.label not in shown]
    said = re.search(r"(\d+) moves with at most (\d+) visit", " ".join(shown))
    assert tuple(map(int, said.groups())) == (len(left_out), max(left_out))


def test_running_no_simulations_names_no_move():
    explorer = noughts.mcts_explorer()
    explorer.run(0)
    assert "Run 1 simulation or more, not 0" in repr(explorer)
