"""Lists the conventions by which one routine of a program might be called."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from noughts.inference import boards
from noughts.inference.boards import BITS, code_for, form_of
from noughts.inference.calls import Calls
from noughts.inference.conventions import BITBOARDS, MARKS, WINDOW, Convention, Marks, Setup
from noughts.inference.source import SourceFacts
from noughts.loading.call_graph import Routine
from noughts.loading.outline import uses


class Candidates:
    def __init__(self, facts: SourceFacts, calls: Calls, entry: Routine) -> None:
        self._facts, self._calls, self._entry = facts, calls, entry
        self.reached = facts.graph.reached([entry.called_as])
        self._attributes = set[str]().union(*(one.attributes for one in self.reached))
        self._globals = set[str]().union(*(uses(one.node) for one in self.reached))

    def conventions(self, is_wide: bool) -> Iterator[Convention]:
        """Yield conventions with the program's own boards, or else with the other common forms."""
        facts, calls = self._facts, set[str]().union(*(one.calls for one in self.reached))
        may_exit = not calls.isdisjoint({"exit", "quit", "input"})
        made = [*filter(None, map(form_of, facts.made_values()))]
        pairs = boards.mark_pairs(facts.nodes, self._calls.globals.values())
        for call in self._calls.of(self._entry):
            state = list(self._state(call.setup))
            choices = {
                path: found for path, *rest in state if (found := self._options(path, *rest))
            }
            own = [*filter(None, (form_of(value) for _, value, _ in state)), *made]
            forms = dict.fromkeys([*own, *boards.plain_forms(facts.nodes)])
            ways = {
                (form, pair): form in own and form.suits(pair)
                for form, pair in product(forms, pairs)
            }
            ways |= {(BITS, ("'X'", "'O'")): True} if facts.uses_bits else {}
            for (form, pair), is_likely in ways.items():
                if is_likely != is_wide and form.empty not in pair:
                    for is_fixed, (first, second) in product((False, True), (pair, pair[::-1])):
                        marks = Marks(first, second, is_fixed)
                        usual = tuple((path, options[0]) for path, options in choices.items())
                        setup = (*call.setup, *usual)
                        yield Convention(
                            self._entry.name, form, marks, setup, call.text, may_exit, choices
                        )

    def _state(self, setup: Setup) -> Iterator[tuple[str, Any, str]]:
        """Yield each global and attribute that the entry may read, its value, and its class."""
        objects = (self._calls.made_by(setup) or {}).items()
        shared = [item for item in self._calls.globals.items() if _last(item[0]) in self._globals]
        found = [(path, value, "") for path, value in (*objects, *shared)]
        classes = {one.owner for one in self._facts.graph.routines}
        for path, value, _ in found:
            if path.count(".") < 3 and (kind := type(value).__name__) in classes:
                parts = getattr(value, "__dict__", {}).items()
                found += [(f"{path}.{n}", part, kind) for n, part in parts if n in self._attributes]
        return (one for one in found if "." in one[0])

    def _options(self, path: str, value: Any, owner: str) -> list[str]:
        """Return what a variable may need to hold, the likeliest first. "" leaves it alone."""
        facts, name, code = self._facts, _last(path), code_for(value)
        changes = facts.changes(name, owner)
        if form_of(value) or (facts.uses_bits and isinstance(value, list) and value == [0, 0]):
            options = ["board", ""] if changes or facts.is_written_to(name) else ["", "board"]
            return options + [WINDOW] * ("None" in repr(value))
        if not (code and changes):
            return []
        if (guarded := facts.guard(self._entry, name)) and owner in ("", self._entry.owner):
            return guarded
        if isinstance(value, bool):
            return [code, str(not value)]
        if isinstance(value, int) and (step := facts.step_of(name)):
            return [f"{code} {step} (9 - empty_cells)"]
        return [
            code,
            *(BITBOARDS if value == 0 and facts.uses_bits else MARKS),
            *["board"] * (not value),
        ]


def _last(path: str) -> str:
    return path.rpartition(".")[2]
