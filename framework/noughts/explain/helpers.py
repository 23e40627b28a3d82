"""Holding a bot's helpers to the rules that they stand for.

A helper does not say what it is for. It is taken to mean the rule that its results nearly always
follow, or the one that its name plainly gives.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from noughts.explain.meanings import MEANINGS, UNREADABLE, Asked, Meaning
from noughts.explain.visits import Name, Run, name_of
from noughts.search.call_log import Call

MOST_SAMPLES = 400
NEAR = 0.6  # the share of its telling answers that an unnamed rule must get right


class Fit(NamedTuple):
    meaning: Meaning
    is_named: bool
    is_exact: bool
    agreement: float  # where either it or the game says more than "no", "nobody" or 0
    is_telling: bool  # the game's answers were not all the same


class WrongRule(NamedTuple):
    call: Call
    meaning: Meaning
    asked: Asked


class Helpers:
    def __init__(self, runs: Sequence[Run]) -> None:
        self._calls = defaultdict[Name, list[tuple[Run, Call]]](list)
        for run in runs:
            for call in run.log.calls:
                if call.returned_at and not call.raised:
                    self._calls[name_of(call)].append((run, call))
        self._fits, self._player = cache(self._find_fits), cache(self._player_parameter)

    def first_wrong(self, run: Run, calls: Iterable[Call]) -> WrongRule | None:
        """Among these calls and theirs, the first to return a wrong answer."""
        below = (one for outer in calls for one in run.below(outer))
        answered = (call for call in below if call.returned_at and not call.raised)
        return next(filter(None, (self._against(self._broken(c), run, c) for c in answered)), None)

    def wrong_end_test(self, run: Run, calls: Sequence[Call]) -> WrongRule | None:
        """If none of these rightly tests for a win, the first that may be meant to."""
        fits = {
            call: [f for f in self._fits(name_of(call)) if f.meaning.is_about_winning]
            for call in calls
        }
        if any(fit.is_exact and fit.is_telling for found in fits.values() for fit in found):
            return None
        for call in calls:
            if fits[call] and self.is_unknown(call) and self.variety(call) <= 4:
                meaning = max(
                    fits[call], key=lambda f: (f.meaning.needs_player, f.agreement)
                ).meaning
                if wrong := self._against(meaning, run, call):
                    return wrong
        return None

    def _against(self, meaning: Meaning | None, run: Run, call: Call) -> WrongRule | None:
        asked = meaning and self._asked(run, call, meaning)
        if meaning and asked and meaning.read(call.result, run) != meaning.answer(asked):
            return WrongRule(call, meaning, asked)
        return None

    def is_unknown(self, call: Call) -> bool:
        """Whether it answers something, and yet by no rule that is known."""
        fits = self._fits(name_of(call))
        answers = call.result is not None and not call.result_board
        return answers and not any(
            fit.is_exact and (fit.is_telling or fit.is_named) for fit in fits
        )

    def owners(self, call: Call) -> set[str]:
        """The players whose score it always gives."""
        return {fit.meaning.owner for fit in self._fits(name_of(call)) if fit.is_exact}

    def is_named_a_score(self, call: Call) -> bool:
        return any(fit.is_named and fit.meaning.owner for fit in self._fits(name_of(call)))

    def variety(self, call: Call) -> int:
        """How many different results its function gives."""
        return len({repr(other.result) for _, other in self._calls[name_of(call)]})

    def _broken(self, call: Call) -> Meaning | None:
        """The rule that a helper means, if it does not always follow it."""
        fits = self._fits(name_of(call))
        named = [fit for fit in fits if fit.is_named]
        # One that is told a player is asked about that player.
        named = [fit for fit in named if fit.meaning.needs_player or fit.is_exact] or named
        exact = [fit for fit in fits if fit.is_exact and (fit.is_telling or fit.is_named)]
        exact = [fit for fit in exact if fit.is_named or not (named and fit.meaning.is_partial)]
        # The very opposite of what its name says may be another rule, and is still wrong.
        is_opposite = (
            named and all(fit.agreement == 0 for fit in named) and isinstance(call.result, bool)
        )
        if any(fit.is_named or not is_opposite for fit in exact):
            return None
        likely = named or [fit for fit in fits if fit.agreement >= NEAR and fit.is_telling]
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
        telling = [given == right for given, right in pairs if given or right]
        return Fit(
            meaning,
            is_named=bool(re.fullmatch(meaning.names, re.sub(r"[\W_]", "", name.lower()))),
            is_exact=all(given == right for given, right in pairs),
            agreement=sum(telling) / (len(telling) or 1),
            is_telling=len({right for _, right in pairs}) > 1,
        )

    def _asked(self, run: Run, call: Call, meaning: Meaning) -> Asked | None:
        state = run.state_of(call) if meaning.needs_board else run.state
        player = run.side(call.arguments.get(self._player(name_of(call))))
        if state is None or (meaning.needs_player and not player):
            return None
        return Asked(state, run.me, player)

    def _player_parameter(self, name: Name) -> str:
        calls = self._calls[name]
        for parameter in calls[0][1].function.parameters:
            sides = [run.side(call.arguments[parameter]) for run, call in calls]
            if sides.count(None) < len(sides) / 5:
                return parameter
        return ""
