"""What a report says about a bot rests on what the bot was seen to do."""

import random

import pytest

import noughts
from noughts.core.errors import IllegalMove
from noughts.core.state import State, validate_move
from noughts.judge.positions.trace_analysis import TraceAnalysis
from noughts.loading.bots import config_for
from noughts.runners.inline import InlineRunner
from noughts.runners.runner import Clock, Position
from specimens.samplers import table_mcts, tree_mcts


def samples(bot):
    runner, position = InlineRunner(config_for(bot)), Position(noughts.position(moves="b2 a1"))

    def trace(seed):
        runner.seed(seed)
        return runner.trace(position, Clock(), marks=False, calls=False)

    return TraceAnalysis(trace(1), lambda: trace(2)).samples


def shuffled_alpha_beta(state):
    table = {}

    def value(state, alpha, beta):
        if state.is_over:
            return state.utility(state.player)
        if (key := (state, alpha, beta)) not in table:
            for move in random.sample(state.legal_moves, len(state.legal_moves)):
                alpha = max(alpha, -value(state.play(move), -beta, -alpha))
                if alpha >= beta:
                    break
            table[key] = alpha
        return table[key]

    ordered = sorted(state.legal_moves, key=lambda move: not state.play(move).is_over)
    return min(ordered, key=lambda move: value(state.play(move), -1, 1))


def fixed_playouts(state):
    def result(move, n):
        end = state.play(move)
        while not end.is_over:
            end = end.play(end.legal_moves[n % len(end.legal_moves)])
        return end.utility(state.player)

    return max(state.legal_moves, key=lambda move: sum(result(move, n) for n in range(5)))


@pytest.mark.parametrize("family", [tree_mcts, table_mcts])
def test_monte_carlo_search_is_seen_to_sample(family):
    assert samples(family())


def test_an_alpha_beta_with_a_random_order_and_a_cache_does_not_sample():
    assert not samples(shuffled_alpha_beta)


def test_a_bot_that_plays_the_same_games_under_every_seed_is_not_said_to_sample():
    assert not samples(fixed_playouts)


class ParsedByLookup(State):
    player, winner, legal_moves = 1, None, ("left", "right")

    def play(self, move):
        return self

    def parse(self, text):
        return {"l": "left", "r": "right"}[text]


@pytest.mark.parametrize("answer", [None, ..., "up"])
def test_an_answer_that_a_variant_cannot_parse_is_an_illegal_move_and_not_a_crash(answer):
    with pytest.raises(IllegalMove):
        validate_move(ParsedByLookup(), answer)
