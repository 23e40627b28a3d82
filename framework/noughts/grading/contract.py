"""`check_variant`: play random games of a variant, and hold each position to the contract."""

import random
from collections.abc import Iterator, Mapping, Sequence
from os import PathLike
from typing import Any

from noughts.core import layout
from noughts.core.errors import NoughtsError
from noughts.core.state import State
from noughts.core.words import cause, clipped, counted
from noughts.grading.report import Finding, Report
from noughts.plugins.registry import name_of
from noughts.plugins.variants import VariantLike, set_up

POSITIONS = 3000
LONGEST = 2000  # moves in a game


def check_variant(variant: VariantLike, seed: int = 0) -> Report:
    """Test a game against what bots, boards and caches rely on."""
    try:
        setup = set_up(variant)
    except Exception as error:
        if isinstance(error, NoughtsError) and isinstance(variant, str | PathLike):
            raise  # a wrong name is no fault of any variant
        message = str(error) if isinstance(error, NoughtsError) else f"It raised {cause(error)}"
        return Report(name_of(variant), "before any move", [Finding(message)])
    inspection, rng = _Inspection(setup.opening), random.Random(seed)
    while inspection.positions < POSITIONS and inspection.games < 200 and not inspection.faults:
        inspection.play_game(rng)
    if not inspection.faults:
        inspection.compare_with_another_process()
    if not inspection.faults and hasattr(setup.opening, "kernels"):
        from noughts.grading.kernel_contract import first_fault  # which brings in numba

        if fault := first_fault(setup.opening, rng):
            inspection.faults["kernels"] = fault
    findings = sorted(inspection.faults.values(), key=lambda finding: len(finding.moves))
    return Report(setup.spec, f"in {counted(inspection.games, 'random game')}", findings)


def _facts(state: State) -> tuple[Any, ...]:
    return (
        state.player,
        state.winner,
        sorted(map(repr, state.legal_moves)),
        dict(layout.cells(state)),
    )


class _Inspection:
    def __init__(self, opening: State) -> None:
        self.opening, self.games, self.positions = opening, 0, 0
        self.faults: dict[str, Finding] = {}  # the first of each kind
        self._seen: dict[State, tuple[Any, ...]] = {}
        self._samples: list[tuple[list[str], list[str]]] = []

    def play_game(self, rng: random.Random) -> None:
        self.games += 1
        state, moves, met = self.opening, list[str](), set[State]()
        while not self.faults:
            self.positions += 1
            try:
                for fault in self._faults_of(state, rng):
                    self._note(fault, moves)
                if self.faults or not state.legal_moves:
                    return
                if state in met or len(moves) >= LONGEST:
                    how = "A position has come round again" if state in met else "It is still going"
                    self._note(f"The game may never end. {how}.", moves)
                    return
                met.add(state)
                if len(self._samples) < 20:
                    self._samples.append((moves, [*map(state.notation, state.legal_moves)]))
                move = rng.choice(state.legal_moves)
                state, moves = state.play(move), [*moves, state.notation(move)]
            except Exception as error:
                self._note(f"It raised {cause(error)}", moves)

    def _note(self, fault: str, moves: list[str]) -> None:
        self.faults.setdefault(fault[:25], Finding(fault, moves=moves))

    def _faults_of(self, state: State, rng: random.Random) -> Iterator[str]:
        moves = state.legal_moves
        if not isinstance(moves, Sequence):
            yield f"legal_moves is a {type(moves).__name__}. A stable move order needs a list."
            return
        if type(state).__hash__ is None:
            yield "States cannot be hashed. Use @dataclass(frozen=True), and tuples for lists."
            return
        moves, facts, key = list(moves), _facts(state), hash(state)
        yield from _faults_of_fields(state, moves)
        if any(list(state.legal_moves) != moves for _ in range(3)):
            yield "The move order is unstable: legal_moves changes from one call to the next."
        if self._seen.setdefault(state, facts) != facts:
            yield "Two states are equal but play differently. Is the player part of their equality?"
        for move in rng.sample(moves, min(len(moves), 4)):
            after = state.play(move)
            if (_facts(state), hash(state)) != (facts, key) or after is state:
                yield f"play({move!r}) changes the state that it is called on. Return a new one."
                return
            yield from _faults_of_move(state, move, after)

    def compare_with_another_process(self) -> None:
        """The order of a set of strings holds within one run of Python, and not between two."""
        from noughts.arena.isolation.faults import Fault
        from noughts.arena.isolation.parcel import Parcel, pickled
        from noughts.arena.isolation.process import Isolated

        try:
            with Isolated(Parcel(""), pickled(self.opening, "The variant")) as other:
                other.start()
                for moves, legal in self._samples:
                    if other.ask("legal_moves", 10, moves)["moves"] != legal:
                        why = "The move order is unstable: it differs in another process."
                        self._note(f"{why} Does it come from a set?", moves)
        except (Fault, NoughtsError) as error:
            why = error.message if isinstance(error, Fault) else str(error)
            self._note(f"States cannot be pickled, as checks and tournaments need: {why}", [])


def _faults_of_fields(state: State, moves: list[Any]) -> Iterator[str]:
    if state.player not in (1, 2):
        yield f"player is {state.player!r}, and must be 1 or 2."
    if repr(state.winner) not in ("1", "2", "None"):
        yield f"winner is {state.winner!r}, and must be 1, 2 or None."
    elif moves and state.is_over:
        yield "There are moves after the end: legal_moves must be empty once the game is over."
    if len({state.notation(move) for move in moves}) < len(moves):
        yield "Two moves have the same notation, so one of them cannot parse back."
    if not state.is_over and not all(-1 < state.evaluate(player) < 1 for player in (1, 2)):
        yield f"evaluate gives {state.evaluate(1)!r}, and must stay strictly between -1 and 1."
    cells = getattr(state, "cells", {})
    named = [name for band in layout.panels(state) for grid in band for row in grid for name in row]
    named += [name for line in getattr(state, "lines", ()) for name in line] if cells else []
    if isinstance(cells, Mapping) and (strays := [name for name in named if name not in cells]):
        yield f"layout or lines name {strays[0]!r}, which is not in cells."
    elif named and not isinstance(cells, Mapping):
        yield "cells must be a dict from each cell's name to its mark or None."


def _faults_of_move(state: State, move: Any, after: object) -> Iterator[str]:
    if not isinstance(after, State):
        yield f"play({move!r}) returns {clipped(repr(after))}, not a State."
        return
    twin = state.play(move)
    if twin != after:
        yield "The same move twice gives unequal states. Give them equality and a hash by value."
    elif type(after).__hash__ is not None and hash(twin) != hash(after):
        yield "Equal states have unequal hashes."
    elif list(twin.legal_moves) != list(after.legal_moves):
        yield "The move order is unstable: equal states list their moves differently."
    text = state.notation(move)
    try:
        parsed = state.parse(text) if isinstance(text, str) else f"not text, but {text!r}"
    except Exception as error:
        parsed = cause(error)
    if parsed != move:
        yield f"Notation does not parse back: {move!r} is written {text!r}, which gives {parsed!r}."
