"""Chooses the convention by which a program is called, or says why there is none."""

import ast
import io
from collections.abc import Iterable, Iterator
from contextlib import redirect_stdout, suppress
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from noughts.core.wording import cause, clipped, listed
from noughts.inference import trials
from noughts.inference.calls import Calls
from noughts.inference.candidates import Candidates
from noughts.inference.conventions import MARKS, WINDOW, Convention, Marks, mentions
from noughts.inference.source import SourceFacts
from noughts.inference.trials import Trial
from noughts.loading.call_graph import Routine
from noughts.loading.standalone import graph_of, load_program
from noughts.system.timeouts import Timeout, call_within

SECONDS = 7.0  # within the time that a bot has for loading
TRIALS, SIZES = 14, (3, 3, 4, 4, 2, 1, 2)  # positions, and their empty cells
ENOUGH = 9  # legal moves among those. A program with a bug may fail in some positions.
MOST_CHANGES = 2  # of the variables' likeliest values, before any convention fits
MOST_RIVALS = 6  # conventions whose verdicts are compared
MOST_UNSET = 4  # variables that only the program's game loop would have set


class Undecided(Exception):
    """No convention fits, or several fit and lead to different verdicts."""


def chosen(path: Path, name: str | None) -> Trial:
    chooser = _Chooser(path)
    with redirect_stdout(io.StringIO()), suppress(Timeout):
        return call_within(SECONDS, lambda: chooser.choose(name))
    raise Undecided(chooser.what_was_tried())


class _Chooser:
    def __init__(self, path: Path) -> None:
        self._path, self._program, self._graph = path, load_program(path), graph_of(path)
        self._facts = SourceFacts(self._graph, vars(self._program))
        self._searches = {one.node.name for one in self._graph.searches}
        self._first_values = dict(vars(self._program))
        self._tried: dict[Convention, Trial] = {}

    def choose(self, name: str | None) -> Trial:
        groups = self._facts.entries()
        if name:
            groups = [[one for one in self._graph.routines if name in (one.name, one.node.name)]]
        if not any(groups):
            wanted = f"function called {name}" if name else "search: a function that calls itself"
            raise Undecided(f"It found no {wanted}.")
        for is_wide in False, True:
            for group in groups:
                if best := _best(one for entry in group for one in self._fitting(entry, is_wide)):
                    return self._agreed(best)
        raise Undecided(self.what_was_tried())

    def what_was_tried(self) -> str:
        entries = listed({convention.entry: 0 for convention in self._tried}, " and ")
        text = f"It tried {len(self._tried):,} ways to call {entries or 'it'}, and none fits."
        if failed := _best(one for one in self._tried.values() if one.error):
            call = failed[0].convention.call.removeprefix("program.")
            error = clipped(cause(failed[0].error or Exception()), 150)
            text += f" For example, {call} raised {error}."
        return text

    def _fitting(self, entry: Routine, is_wide: bool) -> list[Trial]:
        """Try the likeliest conventions first. Once some fit, improve them one change at a time."""
        candidates = Candidates(self._facts, Calls(self._program, self._facts), entry)
        in_search = self._graph.reached(self._searches)
        others = [one for one in candidates.reached if one is not entry and one not in in_search]
        conventions = first = list(candidates.conventions(is_wide))
        for changes in range(MOST_CHANGES + 1):
            if changes:
                conventions = list({new: 0 for one in conventions for new in one.neighbours()})
            if found := _best(self._searching(conventions)):
                break
        improved = set[Convention]()
        while found and (trial := found[0]).convention not in improved:
            improved.add(trial.convention)
            sides = [
                one for one in first if _but_for_marks(one) == _but_for_marks(trial.convention)
            ]
            near = [new for one in (trial.convention, *sides) for new in one.neighbours()]
            if trial.most_legal < TRIALS:
                near += [_without(trial.convention, routine) for routine in others]
            found = _best([*found, *self._searching(near)])
        return [trial for trial in found if trial.most_legal >= ENOUGH]

    def _searching(self, conventions: list[Convention]) -> Iterator[Trial]:
        """Yield the trials in which the program searches, and often gives a legal move."""
        tried = (trial for one in conventions for trial in self._with_unset_names(one, MOST_UNSET))
        return (trial for trial in tried if trial.searched and trial.most_legal > TRIALS / 3)

    def _try(self, convention: Convention) -> Trial:
        if convention not in self._tried:
            positions = trials.late_positions(TRIALS, SIZES)
            self._tried[convention] = trials.tried(
                self._program, convention, self._searches, positions
            )
            vars(self._program).clear()
            vars(self._program).update(self._first_values)
        return self._tried[convention]

    def _with_unset_names(self, convention: Convention, most: int) -> Iterator[Trial]:
        """Try a convention. If it needs a variable that the game loop sets, try values for that."""
        trial = self._try(convention)
        owner, _, name = trial.unset.partition(".")
        is_set = name and self._facts.is_set(name, as_global=owner == "program")
        if not (most and is_set) or trial.unset in dict(convention.setup):
            yield trial
            return
        for value in self._facts.constants([ast.Name(name)]) or ["board", *MARKS, WINDOW]:
            setup = *convention.setup, (trial.unset, value)
            yield from self._with_unset_names(replace(convention, setup=setup), most - 1)

    def _agreed(self, best: list[Trial]) -> Trial:
        """Return the plainest of the conventions that fit equally, if they get the same verdict."""
        best.sort(
            key=lambda one: (
                one.convention.marks.is_fixed,
                "".join(one.convention.lines).count("board"),
            )
        )
        # Conventions under which the program makes exactly the same calls are not rivals.
        alike = {
            (one.convention.entry, one.convention.marks.is_fixed, one.calls): one
            for one in best[::-1]
        }
        rivals = list(alike.values())[:: -(-len(alike) // MOST_RIVALS)]
        rivals += self._with_other_marks(best[0])
        verdicts = {self._plays_well(one): one for one in rivals} if rivals[1:] else {}
        if len(verdicts) < 2:
            return best[0]
        first, second = (trial.convention for trial in verdicts.values())
        if first.entry != second.entry:
            raise Undecided(
                f"Both {first.entry} and {second.entry} pick moves, and only one plays perfectly. "
                f"Name the one to check, as {self._path.name}::{first.entry}."
            )
        if (first.call, first.setup) == (second.call, second.setup) and first.marks != second.marks:
            good = verdicts[True].convention.marks.first
            raise Undecided(
                f"{first.entry} takes its mark as an argument, and plays perfectly with {good} but "
                "not with the other mark. That is a bug if the computer may have either mark."
            )
        pairs = zip_longest(first.lines, second.lines, fillvalue="nothing")
        one, other = next(pair for pair in pairs if pair[0] != pair[1])
        raise Undecided(
            "Two ways to call it give legal moves, but different verdicts. "
            f"One has `{one.strip()}` where the other has `{other.strip()}`."
        )

    def _with_other_marks(self, trial: Trial) -> list[Trial]:
        """If the entry is told its mark, return the trial in which it is told the other one."""
        first, second, is_fixed = trial.convention.marks
        if not (is_fixed and mentions([trial.convention.call], "mine")):
            return []
        other = self._try(replace(trial.convention, marks=Marks(second, first, is_fixed)))
        return [other] if other.searched and other.most_legal >= ENOUGH else []

    def _plays_well(self, trial: Trial) -> bool:
        lines = [*trial.convention.lines, *trial.reading.lines]
        code = trials.compiled("def bot(state):\n    " + "\n    ".join(lines))
        positions = trials.late_positions(48, (3, 4, 4, 5), is_critical=True)
        for side in 1, 2:  # what a program remembers may assume that it keeps one side
            exec(code, scope := trials.scope_for(load_program(self._path), positions[0]))
            try:
                for state in (one for one in positions if one.player == side):
                    if scope["bot"](state) not in trials.right_moves(state):
                        return False
            except (Exception, SystemExit):
                return False
        return True


def _best(found: Iterable[Trial]) -> list[Trial]:
    found = list({one.convention: one for one in found}.values())
    most = max((one.merit for one in found), default=None)
    return [one for one in found if one.merit == most]


def _but_for_marks(convention: Convention) -> object:
    """Return a key that is equal for conventions that differ only in who has which mark."""
    return convention.call, convention.form, {*convention.marks[:2]}


def _without(convention: Convention, routine: Routine) -> Convention:
    """Return a convention that leaves out a routine, such as one that clears a finished board."""
    owner = f"the_{routine.owner.lower()}" if routine.owner else "program"
    step = f"{owner}.{routine.node.name}", "lambda *_, **__: None"
    return replace(convention, setup=(*convention.setup, step))
