"""Holding a bot's helpers to the rules that they stand for.

A helper does not say what it is for. It is taken to mean the rule that its results nearly always
follow, or the one that its name plainly gives.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from noughts.explain.meanings import MEANINGS, UNREADABLE, HelperInput, Meaning
from noughts.explain.visits import Name, Run, name_of
from noughts.search.call_log import Call

MOST_SAMPLES = 400
NEAR = 0.6  # the share of the informative answers that an unnamed rule must get right


class Fit(NamedTuple):
    """How well a helper's results follow one rule of the game."""

    meaning: Meaning
    is_named: bool  # the helper's name states this rule
    is_exact: bool  # every result follows the rule
    agreement: float  # among the calls where either answer is more than "no", "nobody" or 0
    is_varied: bool  # the rule's answers were not all the same

    @property
    def is_confirmed(self) -> bool:
        return self.is_exact and (self.is_varied or self.is_named)


class WrongRule(NamedTuple):
    call: Call
    meaning: Meaning
    asked: HelperInput


class Helpers:
    def __init__(self, runs: Sequence[Run]) -> None:
        self._calls = defaultdict[Name, list[tuple[Run, Call]]](list)
        for run in runs:
            for call in run.log.calls:
                if call.has_returned:
                    self._calls[name_of(call)].append((run, call))
        self._fits, self._player = cache(self._find_fits), cache(self._player_parameter)

    def first_wrong(self, run: Run, calls: Iterable[Call]) -> WrongRule | None:
        """Return the first wrong answer among these calls and the calls that they made."""
        for call in (one for outer in calls for one in run.below(outer)):
            if call.has_returned and (wrong := self._against(self._broken_rule(call), run, call)):
                return wrong
        return None

    def wrong_end_test(self, run: Run, calls: Sequence[Call]) -> WrongRule | None:
        """Return the first call that may be a wrong test for a win, unless one is a right test."""
        fits = {
            call: [f for f in self._fits(name_of(call)) if f.meaning.is_about_winning]
            for call in calls
        }
        if any(fit.is_exact and fit.is_varied for found in fits.values() for fit in found):
            return None
        for call in calls:
            if fits[call] and self.is_unknown(call) and self.variety(call) <= 4:
                best = max(fits[call], key=lambda fit: (fit.meaning.needs_player, fit.agreement))
                if wrong := self._against(best.meaning, run, call):
                    return wrong
        return None

    def _against(self, meaning: Meaning | None, run: Run, call: Call) -> WrongRule | None:
        asked = meaning and self._asked(run, call, meaning)
        if meaning and asked and meaning.read(call.result, run) != meaning.answer(asked):
            return WrongRule(call, meaning, asked)
        return None

    def is_unknown(self, call: Call) -> bool:
        """Return whether a helper returns an answer that follows no known rule."""
        answers = call.result is not None and not call.result_board
        return answers and not any(fit.is_confirmed for fit in self._fits(name_of(call)))

    def owners(self, call: Call) -> set[str]:
        """Return the players whose score the helper always gives."""
        return {fit.meaning.owner for fit in self._fits(name_of(call)) if fit.is_exact}

    def is_given_a_player(self, call: Call) -> bool:
        """Return whether a helper is always told which player the search is for."""
        name = name_of(call)
        parameter, calls = self._player(name), self._calls[name]
        is_root = all(run.side(one.arguments.get(parameter)) == run.me for run, one in calls)
        return is_root and len({run.me for run, _ in calls}) == 2

    def is_named_a_score(self, call: Call) -> bool:
        return any(fit.is_named and fit.meaning.owner for fit in self._fits(name_of(call)))

    def variety(self, call: Call) -> int:
        """Return how many different results the call's function gives."""
        return len({repr(other.result) for _, other in self._calls[name_of(call)]})

    def _broken_rule(self, call: Call) -> Meaning | None:
        """Return the rule that a helper is meant to follow, if it does not always follow it."""
        fits = self._fits(name_of(call))
        named = _named_fits(fits)
        if _is_sound(fits, named, returns_bool=isinstance(call.result, bool)):
            return None
        likely = named or [fit for fit in fits if fit.agreement >= NEAR and fit.is_varied]
        return max(likely, key=lambda fit: fit.agreement).meaning if likely else None

    def _find_fits(self, name: Name) -> list[Fit]:
        distinct = {
            (run.me, run.state_of(call), repr(call.arguments), repr(call.result)): (run, call)
            for run, call in self._calls[name]
        }
        samples = list(distinct.values())
        samples = samples[:MOST_SAMPLES] + samples[MOST_SAMPLES :: 1 + len(samples) // MOST_SAMPLES]
        return list(filter(None, (self._fit(name[0], meaning, samples) for meaning in MEANINGS)))

    def _fit(self, name: str, meaning: Meaning, samples: list[tuple[Run, Call]]) -> Fit | None:
        pairs = [
            (meaning.read(call.result, run), meaning.answer(asked))
            for run, call in samples
            if (asked := self._asked(run, call, meaning))
        ]
        if not pairs or any(given is UNREADABLE for given, _ in pairs):
            return None
        informative = [given == right for given, right in pairs if given or right]
        return Fit(
            meaning,
            is_named=bool(re.fullmatch(meaning.names, re.sub(r"[\W_]", "", name.lower()))),
            is_exact=all(given == right for given, right in pairs),
            agreement=sum(informative) / (len(informative) or 1),
            is_varied=len({right for _, right in pairs}) > 1,
        )

    def _asked(self, run: Run, call: Call, meaning: Meaning) -> HelperInput | None:
        state = run.state_of(call) if meaning.needs_board else run.state
        player = run.side(call.arguments.get(self._player(name_of(call))))
        if state is None or (meaning.needs_player and not player):
            return None
        return HelperInput(state, run.me, player)

    def _player_parameter(self, name: Name) -> str:
        calls = self._calls[name]
        for parameter in calls[0][1].function.parameters:
            sides = [run.side(call.arguments[parameter]) for run, call in calls]
            if sides.count(None) < len(sides) / 5:
                return parameter
        return ""


def _named_fits(fits: list[Fit]) -> list[Fit]:
    """Return the rules that the name states. A helper that is given a player is about that one."""
    named = [fit for fit in fits if fit.is_named]
    return [fit for fit in named if fit.meaning.needs_player or fit.is_exact] or named


def _is_sound(fits: list[Fit], named: list[Fit], returns_bool: bool) -> bool:
    """Return whether a helper always follows a rule that its name allows."""
    confirmed = [fit for fit in fits if fit.is_confirmed]
    if not named or any(fit.is_named for fit in confirmed):
        return bool(confirmed)
    # The opposite of what the name says may be another rule of the game, and is still wrong.
    is_opposite = returns_bool and all(fit.agreement == 0 for fit in named)
    return not is_opposite and any(not fit.meaning.is_partial for fit in confirmed)
