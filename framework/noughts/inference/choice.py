"""Chooses the convention by which a program is called, or says why there is none."""

import ast
import io
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from noughts.core.wording import cause, clipped, listed
from noughts.inference import trials
from noughts.inference.candidates import MARKS, WINDOW, Candidates
from noughts.inference.conventions import Convention
from noughts.inference.source import SourceFacts
from noughts.inference.trials import Trial
from noughts.loading.call_graph import Routine
from noughts.loading.standalone import graph_of, load_program
from noughts.system.timeouts import Timeout, call_within

SECONDS = 7.0  # within the time that a bot has for loading
TRIALS, SIZES = 14, (3, 4, 4, 3, 2, 1, 2)  # positions, and their empty cells
ENOUGH = 9  # legal moves among those. A program with a bug may fail in some positions.
MOST_RIVALS = 12  # conventions whose verdicts are compared
MOST_UNSET = 4  # variables that only the program's game loop would have set


class Undecided(Exception):
    """No convention fits, or several fit and lead to different verdicts."""


def chosen(path: Path, name: str | None) -> Trial:
    chooser = _Chooser(path)
    with redirect_stdout(io.StringIO()), suppress(Timeout):
        return call_within(SECONDS, lambda: chooser.choose(name))
    raise Undecided(f"It was still trying ways to call the program after {SECONDS:g} s.")


class _Chooser:
    def __init__(self, path: Path) -> None:
        self._path, self._program, self._graph = path, load_program(path), graph_of(path)
        self._facts = SourceFacts(self._graph, vars(self._program))
        self._searches = {one.node.name for one in self._graph.searches}
        self._first_values = dict(vars(self._program))
        self._count, self._errors = 0, list[Trial]()

    def choose(self, name: str | None) -> Trial:
        groups = self._facts.entries()
        if name:
            groups = [[one for one in self._graph.routines if name in (one.name, one.node.name)]]
        if not any(groups):
            wanted = f"function called {name}" if name else "search: a function that calls itself"
            raise Undecided(f"It found no {wanted}.")
        for is_guessed in False, True:
            for group in groups:
                if fitting := [one for entry in group for one in self._fitting(entry, is_guessed)]:
                    best = max(one.merit for one in fitting)
                    return self._agreed([one for one in fitting if one.merit == best])
        entries = listed([one.name for group in groups for one in group], " and ")
        text = f"It tried {self._count:,} ways to call {entries}, and none gave legal moves."
        if furthest := max(self._errors, key=lambda one: one.merit, default=None):
            call = furthest.convention.call.removeprefix("program.")
            text += (
                f" For example, {call} raised {clipped(cause(furthest.error or Exception()), 150)}."
            )
        raise Undecided(text)

    def _fitting(self, entry: Routine, is_guessed: bool) -> Iterator[Trial]:
        candidates = Candidates(self._program, self._facts, entry)
        in_search = self._graph.reached(self._searches)
        others = [one for one in candidates.reached if one is not entry and one not in in_search]
        for convention in list(candidates.conventions(is_guessed)):
            for trial in self._with_unset_names(convention, MOST_UNSET):
                if trial.searched and 0 < max(trial.legal.values(), default=0) < TRIALS:
                    quieter = (self._try(_without(trial.convention, one)) for one in others)
                    trial = max([trial, *quieter], key=lambda one: one.merit)
                if trial.searched and max(trial.legal.values(), default=0) >= ENOUGH:
                    yield trial

    def _try(self, convention: Convention) -> Trial:
        self._count += 1
        positions = trials.late_positions(TRIALS, SIZES)
        trial = trials.tried(self._program, convention, self._searches, positions)
        vars(self._program).clear()
        vars(self._program).update(self._first_values)
        self._errors += [trial] if trial.error and len(self._errors) < 500 else []
        return trial

    def _with_unset_names(self, convention: Convention, most: int) -> Iterator[Trial]:
        """Try a convention. If it needs a variable that the game loop sets, try values for that."""
        trial = self._try(convention)
        name = getattr(trial.error, "name", None) or ""
        owner = "program" if isinstance(trial.error, NameError) else ""
        if isinstance(trial.error, AttributeError):
            owner = next((n for n, one in trial.scope.items() if one is trial.error.obj), "")
        is_set_up = self._facts.is_set(name, as_global=owner == "program")
        if not (most and owner and is_set_up) or f"{owner}.{name}" in dict(convention.setup):
            yield trial
            return
        for value in self._facts.constants(ast.Name(name)) or ["board", *MARKS, WINDOW]:
            setup = *convention.setup, (f"{owner}.{name}", value)
            yield from self._with_unset_names(replace(convention, setup=setup), most - 1)

    def _agreed(self, rivals: list[Trial]) -> Trial:
        """Return the first of the conventions that fit equally, if they get the same verdict."""
        some = rivals[:: -(-len(rivals) // MOST_RIVALS)]
        verdicts = {self._plays_well(one): one for one in reversed(some)} if rivals[1:] else {}
        if len(verdicts) < 2:
            return rivals[0]
        first, second = verdicts.values()
        if first.convention.entry != second.convention.entry:
            raise Undecided(
                f"Both {first.convention.entry} and {second.convention.entry} pick moves, and only "
                f"one plays perfectly. Name one, as {self._path.name}::{first.convention.entry}."
            )
        pairs = zip_longest(first.convention.lines, second.convention.lines, fillvalue="nothing")
        one, other = next(pair for pair in pairs if pair[0] != pair[1])
        raise Undecided(
            "Two ways to call it give legal moves, but different verdicts. "
            f"One has `{one.strip()}` where the other has `{other.strip()}`."
        )

    def _plays_well(self, trial: Trial) -> bool:
        lines = [*trial.convention.lines, *trial.reading.lines]
        code = trials.compiled("def bot(state):\n    " + "\n    ".join(lines))
        positions = trials.late_positions(60, (3, 4, 5, 4, 5, 6), is_critical=True)
        for side in 1, 2:  # what a program remembers may assume that it keeps one side
            exec(code, scope := trials.scope_for(load_program(self._path), positions[0]))
            try:
                for state in (one for one in positions if one.player == side):
                    if scope["bot"](state) not in trials.right_moves(state):
                        return False
            except (Exception, SystemExit):
                return False
        return True


def _without(convention: Convention, routine: Routine) -> Convention:
    """Return a convention that leaves out a routine, such as one that clears a finished board."""
    owner = f"the_{routine.owner.lower()}" if routine.owner else "program"
    step = f"{owner}.{routine.node.name}", "lambda *_, **__: None"
    return replace(convention, setup=(*convention.setup, step))
