import csv
import json
import math
import random

import pytest
from playwright.sync_api import expect

import noughts
from noughts.experiments.pairs import Pairs, Sprt, score_for

pytestmark = pytest.mark.slow


def simulated_pair(rng, elo, draws):
    """Return a pair's score. The opening favours one side, which a count of games would miss."""
    bias = rng.uniform(-0.4, 0.4) * (1 - draws)
    wins = [score_for(elo) - draws / 2 + side * bias for side in (1, -1)]
    return sum(1 if (u := rng.random()) < win else 0.5 * (u < win + draws) for win in wins) / 2


@pytest.mark.parametrize("draws", [0.05, 0.7])
@pytest.mark.parametrize(("elo", "error"), [(0, "accepted"), (20, "rejected")])
def test_both_error_rates_are_near_five_percent(draws, elo, error):
    rng, test, errors = random.Random(1), Sprt(0, 20), 0
    for _ in range(400):
        pairs = Pairs()
        while (verdict := test.verdict(pairs)) == "undecided":
            pairs = pairs.add(simulated_pair(rng, elo, draws))
        errors += verdict == error
    assert 0.02 < errors / 400 < 0.08


def test_the_interval_covers_the_true_score():
    rng, covered = random.Random(0), 0
    for _ in range(500):
        pairs = Pairs()
        for _ in range(50):
            pairs = pairs.add(simulated_pair(rng, 30, 0.3))
        covered += pairs.interval[0] <= score_for(30) <= pairs.interval[1]
    assert 0.93 < covered / 500 < 0.99


def test_elo_follows_the_score_and_is_finite_after_a_clean_sweep():
    result = noughts.match("classic", "rule-based", "random", 40)
    assert result.elo == pytest.approx(400 * math.log10(result.score / (1 - result.score)))
    swept = noughts.match("3d", "line-count", "random", 4)
    assert swept.score == 1 and swept.sprt is None
    json.dumps(swept.as_dict(), allow_nan=False)


def test_a_sequential_test_stops_when_it_knows_and_repeats_are_no_evidence():
    strong = noughts.match("classic", "rule-based", "random", sprt="0,50")
    assert strong.sprt == "accepted" and len(strong.games) < 200 and strong.openings
    assert "lead is over 0 Elo. It does not show that the lead reaches 50 Elo" in str(strong)
    assert noughts.match("classic", "random", "rule-based", sprt=(0, 50)).sprt == "rejected"
    tiny = "classic:size=2,line=2"
    assert noughts.match(tiny, "minimax", "minimax", 600, sprt="0,50").sprt == "undecided"


def unseeded(state):
    return random.choice(state.legal_moves)


def test_the_games_do_not_depend_on_the_jobs_or_on_a_restart(tmp_path):
    def games(count, **options):
        return noughts.match("slippery", unseeded, "random", count, openings=True, **options).games

    whole = games(10)
    assert games(10, jobs=2) == whole and games(3, out=tmp_path) == whole[:3]
    assert games(10, out=tmp_path) == whole
    assert len((tmp_path / "games.jsonl").read_text().splitlines()) == 10


def test_a_folder_refuses_a_bot_that_has_changed(tmp_path):
    (path := tmp_path / "bot.py").write_text("def bot(state):\n    return state.legal_moves[0]")
    noughts.match("classic", path, "random", 2, out=tmp_path / "out")
    path.write_text("def bot(state):\n    return state.legal_moves[-1]")
    with pytest.raises(noughts.NoughtsError, match="differs in code"):
        noughts.match("classic", path, "random", 4, out=tmp_path / "out")


def test_a_sweep_names_a_winner_only_if_the_intervals_separate_it(cli, tmp_path):
    command = "sweep", "classic", "alpha-beta:depth=2", "--against", "random", "--games", 60
    done = cli(*command, "--over", "slip=0, 1", "--out", "out")
    assert "slip=0 scores best" in done.stdout and (tmp_path / "out/sweep.svg").exists()
    rows = [*csv.DictReader((tmp_path / "out/sweep.csv").read_text().splitlines())]
    assert [*rows[0]][:6] == ["slip", "opponent", "games", "score", "low", "high"]
    alike = noughts.sweep("classic", "alpha-beta:depth=2", {"order": [True, False]}, "random", 10)
    assert "cannot separate order=true; order=false" in str(alike)
    one, other = ([game.moves[:2] for game in match.games] for match in alike.matches)
    assert one == other and alike.rows[1]["nodes_per_move"] > 1


def test_a_match_leads_to_the_review_of_a_lost_game(cli):
    done = cli("match", "classic", "alpha-beta:depth=1", "perfect", "--games", 6, "--out", "out")
    assert "noughts review out/lost/1.json" in done.stderr.replace("\\", "/")
    found = json.loads(cli("review", "out/lost/1.json", "--json").stdout)
    (worst,) = found["worst"]
    assert (worst["exact"], worst["before"], worst["after"]) == (True, 0, -1)
    assert worst["reported"].keys() == {"seconds", "value", "depth", "nodes"}


def test_a_lost_game_of_ultimate_always_has_a_move_to_look_at():
    for game in noughts.match("ultimate", "random", "line-count", 3).lost_games:
        found = noughts.review(game, seconds=0.002)
        assert found.worst and found.worst[0].player != game.winner
        assert ("That is exact" in found.sentences[0]) == found.worst[0].is_exact


def test_a_click_on_a_review_opens_the_bots_search(lab):
    lost = "noughts.match('classic', 'alpha-beta:depth=1', 'perfect', 6).lost_games[0]"
    output = lab.run(f"noughts.review({lost})")
    output.get_by_role("button", name="The position after 1 move").click()
    expect(output).to_contain_text("This is a new search")
    output.get_by_role("button", name="Open it").click()
    expect(output).to_contain_text("alpha-beta:depth=1 ")
