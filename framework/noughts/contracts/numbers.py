"""The contract for a variant's numbers: its probabilities, its utilities and its estimates."""

from collections.abc import Iterator
from math import isclose, isfinite
from numbers import Real

from noughts.core import optional
from noughts.core.state import State
from noughts.core.wording import quoted


def faults_of(state: State) -> Iterator[str]:
    yield from _faults_of_chances(state)
    if state.is_over:
        yield from _faults_of_result(state)
    estimates = state.evaluate(1), state.evaluate(2)  # bots ask finished games too
    beyond = [] if state.is_over else [value for value in estimates if not -1 < value < 1]
    if beyond and not optional.overrides_utility(state):
        yield f"evaluate gives {beyond[0]!r}, and must stay strictly between -1 and 1."


def _faults_of_chances(state: State) -> Iterator[str]:
    if not (odds := optional.chances(state)):
        return
    if len(odds) != len(state.legal_moves) or any(m not in odds for m in state.legal_moves):
        yield "chances and legal_moves must have the same moves, where chance moves next."
    elif bad := [p for p in odds.values() if not (isinstance(p, Real) and 0 <= float(p) <= 1)]:
        yield f"chances holds {quoted(bad[0])}, and a probability is a number from 0 to 1."
    elif not isclose(total := float(sum(odds.values())), 1):
        yield f"The probabilities in chances add up to {total:.10g}, and must add up to 1."


def _faults_of_result(state: State) -> Iterator[str]:
    first, second = state.utility(1), state.utility(2)
    if not (isfinite(first) and isclose(first, -second, abs_tol=1e-9)):
        yield f"utility gives {first!r} and {second!r}. In a zero-sum game they add up to 0."
    elif state.winner != (ahead := 1 if first > 0 else 2 if first < 0 else None) and (
        state.winner or not optional.has_stakes(state)
    ):
        yield f"winner is {state.winner}, but must be {ahead}: whoever's utility is above 0."
