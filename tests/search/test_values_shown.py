"""Every value that a trace shows agrees with `solve`, on games with extra turns and passes."""

import random
import re
from dataclasses import dataclass
from math import inf

import pytest

import noughts
from noughts import trace, traced
from noughts.search.values import with_bound
from noughts.views.pictures import trees
from searches import undecorated


@dataclass(frozen=True)
class Stones(noughts.State):
    """Random rules: which takes earn another turn, who may pass, and how the last take ends it."""

    left: int
    rules: int  # a seed
    player: int = 1
    passes: int = 1

    def _rule(self, about, choices):
        return random.Random(f"{self.rules} {self.left} {self.player} {about}").choice(choices)

    @property
    def legal_moves(self):
        takes = [n for n in (1, 2, 3) if n <= self.left]
        return self._rule("pass", [takes, [*takes, 0], [0]]) if takes and self.passes else takes

    @property
    def winner(self):
        return None if self.left else self._rule(self.passes, [1, 2, self.player, None])

    def play(self, move):
        player = self._rule(move, [1, 2]) if move else self.opponent
        return Stones(self.left - move, self.rules, player, self.passes - (not move))

    def evaluate(self, player):
        return self._rule("guess", [-0.5, 0.25, 0.75]) * (1 if player == 1 else -1)


def traced_without_a_window(search):
    return traced(lambda *arguments: search(*arguments))


def searching(whose, mark=traced, prunes=True, hard=False, depth=inf):
    """Alpha-beta whose numbers are for the player `whose(root, above, state)`."""

    @mark
    def search(state, root, me, alpha, beta, depth):
        if state.is_over or not depth:
            return state.utility(me) if state.is_over else state.evaluate(me)
        best, floor, ceiling = [], alpha, beta
        for move in state.legal_moves:
            best.append(value := reply(state, move, root, me, alpha, beta, depth))
            if state.player == me:
                alpha = max(alpha, value)
            else:
                beta = min(beta, value)
            if prunes and alpha >= beta:
                break
        value = max(best) if state.player == me else min(best)
        return max(floor, min(ceiling, value)) if hard else value

    def reply(state, move, root, me, alpha, beta, depth):
        after = state.play(move)
        if (side := whose(root, state, after)) == me:
            return search(after, root, side, alpha, beta, depth - 1)
        return -search(after, root, side, -beta, -alpha, depth - 1)

    def bot(state):
        alpha, choice = -inf, None
        for move in state.legal_moves:
            if (value := reply(state, move, state, state.player, alpha, inf, depth)) > alpha:
                alpha, choice = value, move
        return choice

    return bot


SIDES = {
    "the root": lambda root, above, state: root.player,
    "player 1": lambda root, above, state: 1,
    "the mover": lambda root, above, state: state.player,
    "the last mover": lambda root, above, state: above.player,
}
WAYS = {"": {}, "fail-hard": {"hard": True}, "in full": {"prunes": False}}
BOTS = {name: name for name in ["minimax", "alpha-beta", "alpha-beta:order,cache"]}
BOTS |= {f"for {side} {way}": searching(SIDES[side], **WAYS[way]) for side in SIDES for way in WAYS}
BOTS["unnamed α and β"] = searching(SIDES["the root"], traced_without_a_window, hard=True)
BOTS["untraced"] = searching(SIDES["the mover"], undecorated)
GAMES = [Stones(1 + seed % 5, seed, 1 + seed % 2) for seed in range(60)]


def read(text):
    """A shown value as its relation and a number, on which a sooner win is larger."""
    relation, word, number = re.fullmatch(r"([≤≥]?) ?(win in |loss in |)(.+)", text).groups()
    number = float(number.replace("−", "-"))
    return relation, {"win in ": 100 - number, "loss in ": number - 100, "": number}[word]


def holds(relation, shown, truth):
    return {"": truth == shown, "≤": truth <= shown, "≥": truth >= shown}[relation]


@pytest.mark.slow
@pytest.mark.parametrize("name", BOTS)
def test_every_value_shown_agrees_with_solve(name):
    for game in GAMES:
        tree = trace(game, BOTS[name])
        assert tree.error is None and tree.value is not None
        for node in filter(lambda node: node.value is not None, tree.root.walk()):
            solved = noughts.solve(node.state)
            truth = solved.value if node.player == tree.maximiser else -solved.value
            if isinstance(BOTS[name], str):  # the built-in searches count the moves from the root
                truth *= 100 - node.depth - solved.plies
            assert holds(*read(with_bound(node, game)), truth), (game, node.path)


@pytest.mark.slow
@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("depth", [1, 2])
def test_an_estimate_is_shown_from_maxs_side(side, depth):
    for game in GAMES:
        tree = trace(game, searching(SIDES[side], depth=depth))
        for node in tree.root.walk():
            if node.depth == depth and not node.state.is_over:
                assert node.value == node.state.evaluate(tree.maximiser), game


def test_a_value_that_is_not_the_movers_says_whose_it_is():
    tree = trace(noughts.position(board="XX./OO./X.."), searching(SIDES["player 1"]))
    assert "plays c2 with value −1 for X" in str(tree)


def test_a_picture_says_when_it_cannot_tell_whose_the_values_are():
    @traced
    def wins(state):
        after = map(state.play, state.legal_moves)
        return state.winner is None and not all([wins(one) for one in after])  # noqa: C419

    state = noughts.position(board="XO./XO./...")
    unclear = trace(state, lambda state: wins(state) and "a3")
    assert "is a guess" in trees.conventions(unclear)
    assert "is a guess" not in trees.conventions(trace(state, searching(SIDES["the mover"])))


def test_a_pruned_leaf_is_drawn_from_the_same_side_as_the_others():
    at_min = noughts.from_leaves([[[3, 4], [5, 77]]]).play("a")
    drawn = [text.text for text in trees.of_trace(trace(at_min)).texts]
    assert {"4", "≥ 5", "77"} <= {*drawn}
