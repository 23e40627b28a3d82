"""The exercises of the last two lessons: `update`, `proof_numbers` and `most_proving`."""

from collections import defaultdict
from collections.abc import Iterator
from math import inf, isclose
from numbers import Real
from random import Random

from noughts.checks import Attempt, NotYet, quoted

Numbers = tuple[float, float]  # a proof number and a disproof number


def update(attempt: Attempt) -> str:
    attempt.require_a_body("It changes nothing so far.")
    rng = Random(0)
    for count in (1, 2, 3, 4) * 5:
        before = {name: rng.randint(-9, 9) / 10 for name in rng.sample("abcde", 4)}
        features, rate = sorted(rng.sample("abcde", count)), rng.choice([0.5, 0.1])
        target, weights = rng.choice([1, 0.25, -1]), defaultdict(float, before)
        attempt.call(weights, list(features), target, rate)
        error = round(target - sum(before.get(name, 0) for name in features), 12)
        for name in "abcde":
            old, found = before.get(name, 0), weights[name]
            wanted = old + rate * error * (name in features)
            if not (isinstance(found, Real) and isclose(found, wanted, abs_tol=1e-9)):
                shown = f"{float(found):g}" if isinstance(found, Real) else quoted(found)
                raise NotYet(
                    f"With the weights {before}, the features {features}, a target of {target} and "
                    f"a rate of {rate}, the weight of {name} ends at {shown} and not {wanted:g}. "
                    f"The error, taken once before any weight moves, is {error + 0:g}."
                )
    return "Each weight moves by the rate times the error, and no other weight moves."


def _nodes() -> Iterator[tuple[list[Numbers], bool]]:
    rng = Random(0)
    for count in (2, 3, 1, 4, 5) * 12:
        children: list[Numbers] = [(rng.randint(1, 9), rng.randint(1, 9)) for _ in range(count)]
        if count > 2 and rng.random() < 0.5:
            children[rng.randrange(count)] = rng.choice([(0, inf), (inf, 0)])
        yield children, True
        yield children, False


def _where(children: list[Numbers], attacker_moves: bool) -> str:
    return f"With the {'attacker' if attacker_moves else 'defender'} to move, for {children}"


def proof_numbers(attempt: Attempt) -> str:
    for children, attacker_moves in _nodes():
        proofs, disproofs = zip(*children, strict=True)
        wanted = (min(proofs), sum(disproofs)) if attacker_moves else (sum(proofs), min(disproofs))
        found = attempt.result(list(children), attacker_moves)
        pair = found.tolist() if hasattr(found, "tolist") else found  # a NumPy array
        if not (isinstance(pair, tuple | list) and tuple(pair) == wanted):
            raise NotYet(
                f"{_where(children, attacker_moves)} it returns {quoted(found)}, and should return "
                f"{wanted}. The player to move needs one child, and the other needs them all."
            )
    return "The player to move takes the least, and the other the sum."


def most_proving(attempt: Attempt) -> str:
    for children, attacker_moves in _nodes():
        own = [child[0 if attacker_moves else 1] for child in children]
        if not min(own):  # the node is settled, so no search would ask
            continue
        found = attempt.result(list(children), attacker_moves)
        if found not in (wanted := [n for n, number in enumerate(own) if number == min(own)]):
            raise NotYet(
                f"{_where(children, attacker_moves)} it returns {quoted(found)}, and should return "
                f"the index {' or '.join(map(str, wanted))}. Counting from 0, that is where the "
                f"{'proof' if attacker_moves else 'disproof'} number is least."
            )
    return "It goes where the player to move has the least left to show."
