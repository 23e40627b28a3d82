"""Bots that depend on how they are run. The sound ones raise if their life is not as promised."""

import random
import sys
import time

import noughts


class QuickPrepare:
    def prepare(self, state):
        self.ready = True

    def __call__(self, state):
        assert self.ready
        return state.legal_moves[0]


class Remembers:
    """Is prepared once, with the state of its first move, and then sees each of its turns."""

    def __init__(self):
        self.prepared_with, self.seen = [], []

    def prepare(self, state):
        self.prepared_with.append(state)

    def __call__(self, state):
        self.seen.append(state)
        assert self.prepared_with == self.seen[:1]
        free = [len(seen.legal_moves) for seen in self.seen]
        assert free == list(range(free[0], free[-1] - 1, -2))
        return state.legal_moves[(len(self.seen) - 1) % len(state.legal_moves)]


class KnowsItsSide:
    def prepare(self, state):
        self.me = state.player

    def __call__(self, state):
        assert state.player == self.me
        return state.legal_moves[0]


class SlowTable:
    """Takes longer than its clock to list the positions ahead of it, and knows no others."""

    def prepare(self, state):
        time.sleep(0.01)
        self.table, waiting = {}, [state]
        while waiting:
            if (state := waiting.pop()) not in self.table and not state.is_over:
                self.table[state] = state.legal_moves[0]
                waiting += map(state.play, state.legal_moves)

    def __call__(self, state):
        return self.table[state]


def global_random(state):
    return random.choice(state.legal_moves)


def numpy_random(state):
    import numpy

    return state.legal_moves[numpy.random.randint(len(state.legal_moves))]


def too_large(state):
    raise noughts.TooLarge("It is too large.")


def misuses_us(state):
    noughts.make_bot("nobody")


def raises(state):
    return {}["key"]


def exits(state):
    sys.exit()


def returns_nothing(state):
    pass


def hangs(state):
    while True: pass  # fmt: skip  # noqa: E701


@noughts.hookimpl
def noughts_bots():
    bots = [Remembers, KnowsItsSide, QuickPrepare, SlowTable, too_large, misuses_us]
    return {f"odd-{bot.__name__}": bot for bot in [*bots, raises, exits, returns_nothing, hangs]}
