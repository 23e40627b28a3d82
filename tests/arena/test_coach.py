import noughts
from noughts.arena.coach import advise
from noughts.board import coaching


def test_a_small_game_gets_exact_results():
    verdicts = advise(noughts.position(board="XX./OO./..."))
    assert {move: str(verdict) for move, verdict in verdicts.items()} == {
        "c1": "win in 1",
        "c2": "draw",
        **dict.fromkeys(["a3", "b3", "c3"], "loss in 2"),
    }


def test_a_large_game_gets_marked_estimates_and_proofs_where_there_are_any():
    verdicts = advise(noughts.position("3d", moves="1a1 2a1 1b1 2b2 1c1 3c4"))
    assert str(verdicts["1d1"]) == "win in 1"
    assert str(verdicts["4d1"]).endswith("?")


def reviewed(moves):
    states = [noughts.position(moves=moves.split()[:n]) for n in range(len(moves.split()) + 1)]
    return coaching.advice(states, moves.split(), ["Ann", "Bo"])


def test_the_review_names_the_move_that_threw_the_result_away():
    found = reviewed("b2 b1 a1 c3 a3 a2 c1")  # an edge in reply to the centre loses
    assert found["before"] == 1
    assert "Bo played b1, which turned a draw into a loss" in found["text"]
    assert reviewed("b2 a1 c1 a3 a2 c2 b1 b3 c3")["before"] is None


def test_a_review_tells_estimates_from_exact_values():
    game = noughts.match("classic:size=9", "line-count", "rule-based", games=1).games[0]
    found = noughts.review(game, seconds=0.002)
    assert not found.worths[0].is_exact and found.worths[-1].is_exact
