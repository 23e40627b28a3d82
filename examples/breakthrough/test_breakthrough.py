import random

import pytest

import noughts


def test_the_rules_keep_the_contract():
    report = noughts.check_variant("breakthrough")
    assert not report.findings, str(report)


@pytest.mark.parametrize(("rows", "columns"), [(8, 8), (6, 3)])
def test_the_rules_agree_with_openspiel_move_by_move(rows, columns):
    options = f"rows={rows},columns={columns}"
    game = pytest.importorskip("pyspiel").load_game(f"breakthrough({options})")
    rng = random.Random(0)

    def ours(text):  # OpenSpiel's first player starts at the top
        return f"{text[0]}{rows + 1 - int(text[1])}-{text[2]}{rows + 1 - int(text[3])}"

    for _ in range(100):
        state, peer = noughts.position(f"breakthrough:{options}"), game.new_initial_state()
        while not peer.is_terminal():
            actions = {ours(peer.action_to_string(one)): one for one in peer.legal_actions()}
            assert (state.player, {*state.legal_moves}) == (peer.current_player() + 1, {*actions})
            move = rng.choice(state.legal_moves)
            state, peer = state.play(move), peer.child(actions[move])
        assert state.is_over and state.utility(1) == peer.returns()[0]
