"""Expected values and scores, from the solver and from every built-in bot."""

import random
import warnings
from dataclasses import dataclass

import pytest

import noughts
from chance_games import Coins, DiceNim, best_moves, dots, exact


def positions(opening, games):
    rng = random.Random(0)
    for _ in range(games):
        state = opening
        while not state.is_over:
            yield from [] if state.chances else [state]
            state = state.play(rng.choice(state.legal_moves))


def test_slippery_has_its_known_values():
    outcomes = dict(noughts.solve("slippery").outcomes)
    values = [round(outcomes[cell].value, 6) for cell in ("b2", "b1", "a1")]
    assert values == [0.422404, 0.090561, 0.075717]
    block = noughts.solve(noughts.position("slippery", board="XX./.O./..."))
    assert (round(block.value, 6), block.best) == (0.025391, ["c1"])
    assert noughts.solve(noughts.position("slippery", board=".XO/X../...")).best == ["b2"]


def test_a_mark_lands_where_it_was_aimed_or_on_a_free_cell_beside_that():
    aimed = noughts.position("slippery", board="X../.../...", moves="b1")
    assert (aimed.chances, aimed.player) == ({"b1": 0.75, "c1": 0.125, "b2": 0.125}, 2)
    assert aimed.legal_moves == list(aimed.chances) and aimed.play("c1").cells["c1"] == "O"
    assert noughts.position("slippery", board=".X./O../...", moves="a1").cells["a1"] == "X"
    assert eval(repr(aimed)) == aimed and noughts.position("classic").chances == {}
    with pytest.raises(noughts.IllegalMove, match="cannot land on c3"):
        aimed.play("c3")


@pytest.mark.slow
@pytest.mark.parametrize(
    "opening", [noughts.position("slippery:miss=0.3"), DiceNim(), Coins(), dots(1, 2)], ids=type
)
def test_the_exact_searches_agree_with_a_search_in_fractions(opening):
    bots = ["expectimax", "perfect", "engine"]
    if not noughts.optional.has_chance(opening):
        bots += ["minimax", "alpha-beta", "alpha-beta:order,cache,strict"]
    for state in positions(opening, games=2):
        solution, value = noughts.solve(state), pytest.approx(exact(state, state.player))
        assert (solution.value, solution.best) == (value, best_moves(state))
        for bot in bots:
            with warnings.catch_warnings(action="ignore"):
                found = noughts.analyse(state, bot)
            assert found.move in solution.best and (found.value, found.proven) == (value, True)


def test_expectations_that_differ_only_by_rounding_are_equal():
    tree = noughts.from_leaves([0.3, noughts.chance([1, 1, 0], [0.1, 0.2, 0.7])])
    assert (
        noughts.solve(tree).best == ["a", "b"] and noughts.analyse(tree, "expectimax").move == "a"
    )


def test_an_estimate_of_one_is_not_taken_for_a_proof():
    found = noughts.analyse(Coins((1, 5, 3, 0)), "alpha-beta:depth=1")
    assert (found.value, found.proven) == (1, False)


def test_mcts_samples_chance_and_does_not_choose_for_it():
    gamble = noughts.chance([10, -2], [0.1, 0.9])
    for sure, move in (0, "b"), (-1.5, "a"):
        assert (
            noughts.analyse(noughts.from_leaves([gamble, sure]), "mcts:simulations=9000").move
            == move
        )


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["rule-based", "line-count", "mcts:simulations=100", "medium"])
def test_the_other_bots_beat_random_play(bot):
    assert noughts.match("slippery", bot, "random", games=60).score > 0.65


@pytest.mark.parametrize("bot", ["minimax", "alpha-beta:depth=1"])
def test_minimax_and_alpha_beta_refuse_chance_and_name_expectimax(bot):
    for call in noughts.analyse, noughts.trace, lambda game, bot: noughts.match(game, bot, bot):
        with pytest.raises(noughts.NoughtsError, match="Use expectimax"):
            call("slippery", bot)


def test_no_bot_is_asked_where_chance_moves():
    with pytest.raises(noughts.NoughtsError, match="Chance moves next"):
        noughts.analyse(noughts.position("slippery", moves="b2"), "random")


def test_a_state_may_have_a_field_called_chances_for_something_else():
    @dataclass(frozen=True)
    class Lives(noughts.State):
        chances: int
        player: int
        winner = None

        @property
        def legal_moves(self):
            return [1] * bool(self.chances)

        def play(self, move):
            return Lives(self.chances - 1, self.opponent)

    assert noughts.match(Lives(3, 1), "minimax", "mcts", games=2).draws == 2


@pytest.mark.parametrize(("options", "nodes"), [("", 18_297), (",strict", 146_120)])
def test_with_the_books_values_each_rule_for_ties_gives_its_known_count(options, nodes):
    assert noughts.analyse("classic", f"alpha-beta:soonest=false{options}").nodes == nodes


def test_a_search_takes_an_evaluation_in_place_of_the_games():
    def corner(state, player):
        return state.cells["c3"] == state.mark(player)

    for spec in "minimax:depth=1", "alpha-beta:depth=1,order", "expectimax:depth=1":
        assert noughts.analyse("classic", noughts.make_bot(spec, evaluate=corner)).move == "c3"
    with pytest.raises(noughts.NoughtsError, match="takes no evaluation"):
        noughts.make_bot("mcts", evaluate=corner)
