"""The rules agree with OpenSpiel's, move for move."""

import random

import pytest

import noughts
from peers import PEERS

pyspiel = pytest.importorskip(
    "pyspiel", reason="OpenSpiel has no wheel for this Python or machine."
)


@pytest.mark.parametrize("variant", PEERS)
def test_random_games_have_the_same_moves_turns_and_results(variant):
    (name, moves_of), games = PEERS[variant], 20 if "15" in variant else 200
    rng = random.Random(0)
    for _ in range(games):
        state, peer = noughts.position(variant), pyspiel.load_game(name).new_initial_state()
        while not peer.is_terminal():
            moves = moves_of(peer)
            assert sorted(state.legal_moves) == sorted(moves)
            assert state.player == peer.current_player() + 1
            move = rng.choice(state.legal_moves)
            state = state.play(move)
            for action in moves[move]:
                peer.apply_action(action)
        assert state.is_over
        assert [state.utility(1), state.utility(2)] == peer.returns()
