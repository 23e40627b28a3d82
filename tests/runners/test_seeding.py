"""Generators that a bot makes without a seed."""

import random
import subprocess
import sys
import tempfile

import numpy
import pytest

import noughts
from noughts.runners.seeding import GlobalGenerators

TINY = "classic:rows=1,columns=2,line=2"
HELPER = """
import random
import numpy

def draws():
    random.seed()
    numpy.random.seed()
    made = random.Random(), random.Random(None), numpy.random.default_rng()
    made += numpy.random.RandomState(), numpy.random.Generator(numpy.random.Philox())
    return [one.random() for one in (random, numpy.random, *made)]
"""
BOT = """
from helper import draws
AT_IMPORT = draws()

def bot(state):
    with open({log!r}, "a") as log:
        print(*AT_IMPORT, *draws(), *draws(), file=log)
    return state.legal_moves[0]
"""
CALLERS = {
    "check": lambda path, seed: noughts.check(path, TINY, "legal", seed=seed),
    "match": lambda path, seed: noughts.match(TINY, path, "random", games=1, seed=seed),
    "analyse": lambda path, seed: noughts.analyse(TINY, path, seed=seed),
    "trace": lambda path, seed: noughts.trace(TINY, path, seed=seed),
}


@pytest.mark.parametrize("caller", CALLERS)
def test_unseeded_generators_follow_the_seed_and_differ_from_each_other(tmp_path, caller):
    (tmp_path / "helper.py").write_text(HELPER)
    (path := tmp_path / "mine.py").write_text(BOT.format(log=str(log := tmp_path / "log")))

    def drawn(seed):
        log.write_text("")
        CALLERS[caller](path, seed)
        return log.read_text().splitlines()[0].split()

    first, again, other = drawn(1), drawn(1), drawn(2)
    assert first == again
    assert len({*first, *other}) == 2 * 3 * 7


def test_a_generator_that_is_given_a_seed_keeps_it():
    def draws():
        return random.Random(0).random(), numpy.random.default_rng(0).random()

    with GlobalGenerators(1).active():
        inside = draws()
    assert inside == draws()


def test_the_callers_new_generators_stay_random():
    originals = random.seed, random.Random.seed

    def afterwards():
        with GlobalGenerators(1).active():
            names, reseed = tempfile._RandomNameSequence(), random.Random().seed
            name = next(names)
        reseed()
        made = reseed.__self__, random.Random(), numpy.random.default_rng()
        return name, *(one.random() for one in made)

    assert len({*afterwards(), *afterwards()}) == 8
    assert (random.seed, random.Random.seed) == originals


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
def test_each_process_that_a_bot_forks_gets_seeds_of_its_own():
    code = """
import os, random
from noughts.runners.seeding import GlobalGenerators
with GlobalGenerators(1).active():
    for _ in range(2):
        if not os.fork():
            print(random.random(), random.Random().random(), flush=True)
            os._exit(0)
        os.wait()
"""
    first, again = (subprocess.check_output([sys.executable, "-c", code]) for _ in range(2))
    assert first == again and len(set(first.split())) == 4
