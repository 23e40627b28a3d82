import json
import random

import pytest

import noughts
import specimens
from games import keeps_the_result, nim, unfinished
from judging import judged

RIGHT = ["negamax:", "pair:", "flagged:", "memoised", "Solved", "own_board", "deepening"]


@pytest.mark.slow
@pytest.mark.parametrize("name", [*RIGHT, "alpha-beta:order,cache"])
def test_a_correct_bot_passes_with_no_mistake_named(name):
    report = judged(specimens.make(name) if name in RIGHT else name, "perfect")
    assert report.passed and "all 4,520 positions" in report.headline
    hurries = name in ("pair:", "memoised", "alpha-beta:order,cache")
    assert [finding.mistake for finding in report.findings] in ([], ["delays-win"] * (not hurries))
    if name in ("negamax:", "flagged:"):
        assert report.findings[0].advice and report.findings[0].mistake == "delays-win"
    if name == "negamax:":
        effort = report.effort
        assert (effort.prunes, effort.nodes) == (True, 18_297)
        assert (effort.minimax, effort.alpha_beta) == (549_946, 20_866)


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        "negamax:unnegated",
        "flagged:optimist",
        "flagged:inverted-cut",
        "flagged:slips",
        "tree_mcts:",
    ],
)
def test_any_other_fault_gets_its_proof_and_no_name(name):
    (finding,) = noughts.check(specimens.make(name)).findings
    assert finding.played not in finding.right and finding.mistake is None


@pytest.mark.slow
def test_the_position_shown_has_the_fewest_empty_cells():
    bot = specimens.make("pair:too-shallow")
    turn = noughts.Turn(random.Random(0))
    wrong = [
        state for state in unfinished("classic") if not keeps_the_result(state, bot(state, turn))
    ]
    (finding,) = noughts.check(bot).findings
    assert 9 - len(finding.moves) == min(len(state.legal_moves) for state in wrong)
    assert f"in {len(wrong)} positions" in finding.message


def test_a_search_that_does_not_prune_is_told_so():
    report = noughts.check(specimens.make("unpruned"), nim)
    assert report.passed and report.effort.prunes is False
    assert report.effort.nodes == report.effort.minimax > report.effort.alpha_beta


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["ultimate", "3d"])
def test_a_large_game_is_checked_in_solved_endgames(variant):
    assert noughts.check("alpha-beta:order,cache", variant, seconds=0.15).passed
    report = noughts.check("random", variant)
    assert "solved endgames" in report.headline and not report.passed
    assert noughts.check("random", variant, expect="legal").passed


@pytest.mark.slow
def test_the_command_exits_1_and_prints_the_proof_as_json_or_boards(cli):
    done = cli("check", "random", "--json")
    (finding,) = json.loads(done.stdout)["findings"]
    assert done.returncode == 1
    assert {"mistake", "advice", "message", "moves", "played", "right"} <= finding.keys()
    assert f"it plays {finding['played']}" in cli("check", "random").stdout
    assert cli("check", "random", "--expect", "legal").returncode == 0
    assert cli("check", "random", "--expect", "good").returncode == 2
