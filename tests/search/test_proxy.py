"""The state that an observed bot is given behaves as the real state does."""

import copy
import dataclasses
import pickle

import pytest

import noughts
from noughts.arena.move_orders import Following
from noughts.checks import SearchLog
from noughts.judge.observation import Observer
from noughts.search.proxy import Listener, RecordingProxy


@dataclasses.dataclass(frozen=True, order=True)
class Pile(noughts.State):
    left: int
    player: int = 1

    @property
    def legal_moves(self):
        return [take for take in (1, 2) if take <= self.left]

    @property
    def winner(self):
        return None if self.left else self.opponent

    def play(self, move):
        return Pile(self.left - move, self.opponent)

    def __len__(self):
        return self.left


TRANSPARENT = {
    "traced": lambda state: RecordingProxy(state, Listener()),
    "reordered": lambda state: Following(state, None),
    "both": lambda state: RecordingProxy(Following(state, None), Listener()),
}
ISOLATED = {
    "logged": lambda state: SearchLog(state, transpositions=True).state,
    "observed": lambda state: RecordingProxy(state, Observer(steps=10)),
}


@pytest.mark.parametrize("wrap", (TRANSPARENT | ISOLATED).values(), ids=TRANSPARENT | ISOLATED)
def test_the_standard_library_takes_a_proxy_for_the_state(wrap):
    proxy = wrap(Pile(5)).play(1)
    assert isinstance(proxy, Pile) and dataclasses.is_dataclass(proxy)
    assert dataclasses.replace(proxy, player=1) == Pile(4, 1)
    assert dataclasses.fields(proxy) == dataclasses.fields(Pile)
    assert dataclasses.asdict(proxy) == vars(proxy) == {"left": 4, "player": 2}
    assert copy.copy(proxy) == copy.deepcopy(proxy) == proxy
    assert pickle.loads(pickle.dumps(proxy)) == Pile(4, 2)
    assert len(proxy) == 4 and Pile(3) < proxy < proxy.__class__(9)
    match proxy:
        case Pile(left, player=player):
            assert (left, player) == (4, 2)
        case _:
            pytest.fail("The pattern does not match.")


@pytest.mark.parametrize("wrap", TRANSPARENT.values(), ids=TRANSPARENT)
def test_a_proxy_and_its_state_are_the_same_key(wrap):
    assert {Pile(5): "found"}[wrap(Pile(5))] == {wrap(Pile(5)): "found"}[Pile(5)]
    assert wrap(Pile(5)) != Pile(4)


@pytest.mark.parametrize("wrap", ISOLATED.values(), ids=ISOLATED)
def test_a_checked_search_finds_transpositions_but_no_earlier_search(wrap):
    start = wrap(Pile(5))
    assert len({start.play(1).play(2), start.play(2).play(1)}) == 1
    assert start not in {wrap(Pile(5))}


def test_a_proxy_is_no_dataclass_if_its_state_is_none():
    assert not dataclasses.is_dataclass(RecordingProxy(noughts.State(), Listener()))
