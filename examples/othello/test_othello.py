import random

import pytest

import noughts


@pytest.mark.parametrize("size", [4, 6, 8, 10])
def test_the_rules_and_the_kernels_keep_the_contract(size):
    report = noughts.check_variant(f"othello:size={size}")
    assert not report.findings, str(report)


def test_the_known_numbers_of_move_sequences():
    states, counts = [noughts.position("othello")], []
    for _ in range(6):
        states = [state.play(move) for state in states for move in state.legal_moves]
        counts.append(len(states))
    assert counts == [4, 12, 56, 244, 1396, 8200]


def test_the_rules_agree_with_openspiel_move_by_move():
    game, rng = pytest.importorskip("pyspiel").load_game("othello"), random.Random(0)
    for _ in range(100):
        state, peer = noughts.position("othello"), game.new_initial_state()
        while not peer.is_terminal():
            actions = {peer.action_to_string(action): action for action in peer.legal_actions()}
            assert (state.player, state.legal_moves) == (peer.current_player() + 1, [*actions])
            move = rng.choice(state.legal_moves)
            state, peer = state.play(move), peer.child(actions[move])
        assert state.is_over and state.winner == {1: 1, -1: 2, 0: None}[peer.returns()[0]]


def test_the_engine_ends_a_game_with_the_best_score():
    for game in noughts.match("othello", "random", "random", games=10).games:
        state = game.states[-7]
        found = noughts.analyse(state, "engine:simulations=100")
        assert found.move in noughts.solve(state).best
        assert found.proven and found.value == noughts.solve(state).value


def test_the_network_beats_rollouts():
    bots = "engine:simulations=100", "engine:simulations=100,network=none,endgames=false"
    assert noughts.match("othello", *bots, games=10, openings=True).wins >= 9
