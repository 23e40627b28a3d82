"""Chance, scores and extra turns in matches, at a table and for the coach."""

import pytest

import noughts
from chance_games import Coins, DiceNim, dots
from classroom import FIRST, folder_of
from noughts.arena import commentary
from noughts.arena.seating import seats_for
from noughts.arena.table import Table
from noughts.board import coaching, scene
from noughts.core.walks import along
from noughts.loading.variants import set_up

SLIPPERY = noughts.position("slippery")


def first(state):
    assert not state.chances
    return state.legal_moves[0]


def table_of(variant, seed=None):
    return Table(set_up(variant), seats_for("person", "person"), seed=seed)


@pytest.mark.parametrize("variant", ["slippery", DiceNim])
def test_paired_games_share_their_luck_and_other_games_do_not(variant):
    games = [game.moves for game in noughts.match(variant, first, first, games=20).games]
    assert games[::2] == games[1::2] and len({*map(tuple, games)}) > 3


@pytest.mark.slow
def test_chance_keeps_to_its_probabilities():
    games = noughts.match("slippery", first, first, games=800).games[::2]
    assert sum(game.moves[1] == "a1" for game in games) == pytest.approx(300, abs=28)


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["slippery", DiceNim])
def test_a_tournament_shares_luck_too_and_leaves_out_a_bot_that_refuses(tmp_path, variant):
    entries = folder_of(tmp_path / "class", {"a.py": FIRST, "b.py": FIRST + "# b"})
    cup = noughts.tournament(variant, [entries, "minimax"], tmp_path / "cup", games=4)
    assert [row.points for row in cup.standings] == [2, 2] and "expectimax" in str(cup.left_out)


def test_a_saved_game_holds_chances_moves(tmp_path):
    game = noughts.match("slippery", "random", "random", games=1, openings=True).games[0]
    game.save(tmp_path / "game.json")
    assert noughts.load(tmp_path / "game.json").states == game.states


@pytest.mark.parametrize("variant", ["slippery", DiceNim])
def test_undo_does_not_draw_again(variant):
    for _ in range(20):
        table = table_of(variant)
        table.play(move := first(table.state))
        moves = list(table.moves)
        table.undo()
        assert not (table.state.chances or table.can_undo)
        table.redo()
        assert table.moves == moves
        table.undo()
        table.play(move)
        assert table.moves == moves


def test_nor_does_it_in_a_game_that_was_loaded():
    for _ in range(20):
        table = table_of("slippery")
        table.take_up(["b2", "b1"])
        table.undo()
        table.play("b2")
        assert table.moves == ["b2", "b1"]


def test_a_pass_gets_a_button_and_is_announced():
    class Shy(Coins):
        legal_moves = ("pass",)

        def play(self, move):
            return Shy(player=self.opponent)

    (table := table_of(Shy())).play("pass")
    shown = scene.of_table(table)
    assert shown["position"]["buttons"] == ["pass"] and "Player 1 passed." in shown["status"]


def test_the_board_is_told_where_a_mark_was_aimed_and_where_it_fell():
    table = table_of("slippery:miss=1")
    table.play("b2")
    shown = scene.of_table(table)
    assert (shown["position"]["aimed"], shown["position"]["last"]) == ("b2", table.moves[1:])
    assert f"aimed at b2, and it fell on {table.moves[1]}." in shown["status"]


def test_the_board_has_the_running_score_and_announces_an_extra_turn():
    table = table_of(dots(1, 2))
    table.take_up(["b1", "a2", "c2", "b3"])
    assert commentary.last_move(table) == "Player 2 played b3, and moves again."
    assert scene.of_table(table)["position"]["points"] == "X 0, O 1"


def test_the_coach_tells_a_bad_move_from_bad_luck():
    def said(moves):
        return coaching.advice(along(SLIPPERY, moves.split()), moves.split(), "XO")["text"]

    assert "Your b2 was a best move. Chance then gave b1: bad luck" in said("b2 b1 a1 a1")
    assert "Your b1 was a mistake" in said("b1 b2 a1 a1") and "good luck" in said("b1 b2 a1 a1")


def test_a_review_finds_no_mistake_by_a_perfect_loser():
    games = noughts.match("slippery", "perfect", "perfect", games=20).games
    for game in (game for game in games if game.winner == 2):
        verdict = coaching.advice(game.states, game.moves, ["Ann", "Bo"])
        assert verdict["text"].startswith("Ann made no mistake. The worst luck for Ann")
    assert verdict["before"] is None


def test_a_review_of_a_score_finds_the_costliest_move():
    moves = ["left", "left", "left", "left"]
    verdict = coaching.advice(along(Coins((3, 9, 1, 2)), moves), moves, ["Ann", "Bo"])
    assert verdict["before"] == 0 and "from +7 to −5. Try right." in verdict["text"]


@pytest.mark.slow
def test_a_bot_is_refused_a_variant_that_it_has_not_declared(cli):
    assert cli("new", "bot", "cubist", "--variant", "3d").returncode == 0
    assert cli("match", "3d:size=3", "cubist.py", "random", "--games", 2).returncode == 0
    for done in cli("match", "classic", "cubist.py", "random"), cli("check", "cubist.py"):
        assert done.returncode == 2 and "cubist plays only 3d" in done.stderr
