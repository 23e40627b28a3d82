"""`check_variant`: play random games of a variant, and hold each position to the contract."""

import pickle
import random
from collections.abc import Iterator, Sequence
from contextlib import closing
from os import PathLike
from typing import Any

from noughts.contracts import hashing, traits
from noughts.contracts import numbers as number_contract
from noughts.contracts import optional_members as optional_contract
from noughts.contracts.random_games import random_move
from noughts.core import optional
from noughts.core.arguments import checked
from noughts.core.errors import NoughtsError
from noughts.core.state import State
from noughts.core.walks import along
from noughts.core.wording import cause, counted, quoted
from noughts.judge.report import Finding, Report
from noughts.loading.variants import BrokenVariant, VariantLike, set_up
from noughts.plugins.registry import name_of
from noughts.runners.faults import Fault, from_error
from noughts.system.capabilities import can_compile, can_isolate

POSITIONS = 3000
LONGEST = 2000  # moves in a game
LONGEST_CYCLIC = 200  # moves, after which a game that may be very long is left unfinished
KERNELS = 60  # seconds to compile and test them
REPEATED = "A position has come round again. If that is intended, declare can_repeat = True."


@checked
def check_variant(variant: VariantLike, seed: int = 0) -> Report:
    """Play random games to test a variant against the rules that every state must follow.

    Args:
        variant: The game to test.
        seed: Fixes all random choices.

    Returns:
        A report, with `passed`, `message` and `findings`.
    """
    try:
        setup = set_up(variant)
    except Exception as error:
        named = isinstance(variant, str | PathLike)
        if named and isinstance(error, NoughtsError) and not isinstance(error, BrokenVariant):
            raise  # a wrong name or option is no fault of the variant
        finding = Finding(str(error)) if isinstance(error, NoughtsError) else _crash(error, [])
        return Report(str(variant) if named else name_of(variant), "before any move", [finding])
    inspection, rng = _Inspection(setup.opening), random.Random(seed)
    if fault := hashing.fault_of(setup.opening, variant):
        inspection.note(fault, [])
    for fault in optional_contract.faults_of_opening(setup.opening):
        inspection.note(fault, [])
    while (
        inspection.positions < POSITIONS and len(inspection.games) < 200 and not inspection.faults
    ):
        inspection.play_game(rng)
    if not inspection.faults and can_isolate():
        inspection.test_in_another_process(seed)
    findings = sorted(inspection.faults.values(), key=lambda finding: len(finding.moves))
    if not findings:
        advice = [*optional_contract.advice(inspection.games), *traits.advice(inspection.games)]
        findings = [Finding(text, advice=True) for text in advice]
    played = counted(len(inspection.games), "random game")
    return Report(setup.spec, f"in {played}" if inspection.games else "before any move", findings)


def _crash(error: Exception, moves: list[str]) -> Finding:
    return Finding(f"It raised {cause(error)}", moves=moves, traceback=from_error(error).traceback)


def _facts(state: State) -> tuple[Any, ...]:
    return (
        state.player,
        state.winner,
        sorted(map(repr, state.legal_moves)),
        dict(optional.cells(state)),
        dict(optional.chances(state)),
    )


class _Inspection:
    def __init__(self, opening: State) -> None:
        self.opening, self.positions = opening, 0
        self.games: list[list[State]] = []
        self.faults: dict[str, Finding] = {}  # the first of each kind
        self._seen: dict[State, tuple[Any, ...]] = {}
        self._samples: list[tuple[list[str], list[str]]] = []

    def play_game(self, rng: random.Random) -> None:
        state, moves, met = self.opening, list[str](), set[State]()
        self.games.append(game := [state])
        may_be_long = optional.can_repeat(state) or optional.most_moves(state) > LONGEST
        while not self.faults:
            self.positions += 1
            try:
                for fault in self._faults_of(state, rng):
                    self.note(fault, moves)
                if self.faults:
                    return
                if not state.legal_moves or (may_be_long and len(moves) >= LONGEST_CYCLIC):
                    for fault in traits.faults_of_game(game):
                        self.note(fault, moves)
                    return
                if not optional.can_repeat(state) and (state in met or len(moves) >= LONGEST):
                    how = REPEATED if state in met else "It is still going."
                    self.note(f"The game may never end. {how}", moves)
                    return
                met.add(state)
                if len(self._samples) < 20:
                    self._samples.append((moves, [*map(state.notation, state.legal_moves)]))
                move = random_move(state, rng, lasting=len(self.games) % 4 == 0)
                state, moves = state.play(move), [*moves, state.notation(move)]
                game.append(state)
            except Exception as error:
                self.faults.setdefault("crash", _crash(error, moves))

    def note(self, fault: str, moves: list[str]) -> None:
        self.faults.setdefault(fault[:25], Finding(fault, moves=moves))

    def _faults_of(self, state: State, rng: random.Random) -> Iterator[str]:
        moves = state.legal_moves
        if not isinstance(moves, Sequence):
            yield f"legal_moves is a {type(moves).__name__}. A stable move order needs a list."
            return
        moves, facts, key = list(moves), _facts(state), hash(state)
        yield from _faults_of_fields(state, moves)
        yield from number_contract.faults_of(state)
        yield from optional_contract.faults_of_board(state)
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

    def test_in_another_process(self, seed: int) -> None:
        """Test pickling, move order and kernels in another process, where sets may reorder."""
        # These bring in psutil and subprocess, which `import noughts` should not wait for.
        from noughts.runners.bundle import pickled
        from noughts.runners.process import WorkerProcess

        trouble = "States cannot be pickled, as checks and tournaments need:"
        try:
            with closing(WorkerProcess()) as other:
                start = pickled(self.opening, "It")
                for moves, legal in self._samples:
                    if other.ask("call", 10, _legal_moves, start, moves) != legal:
                        why = "The move order is unstable: it differs in another process."
                        self.note(f"{why} Does it come from a set?", moves)
                trouble = "A kernel loops for ever, or reaches outside a row. Its test"
                testable = can_compile(self.opening) and not self.faults
                if testable and (
                    found := other.ask("call", KERNELS, _fault_of_kernels, start, seed)
                ):
                    self.note(*found)
        except Fault as fault:
            why = f"took over {KERNELS} s." if fault.kind == "time" else fault.message
            self.note(f"{trouble} {why}", [])
        except NoughtsError as error:
            self.note(f"{trouble} {error}", [])


def _legal_moves(opening: bytes, moves: list[str]) -> list[str]:
    state = along(pickle.loads(opening), moves)[-1]
    return [state.notation(move) for move in state.legal_moves]


def _fault_of_kernels(opening: bytes, seed: int) -> object:
    from noughts.contracts.kernels import first_fault  # which brings in numba

    return first_fault(opening, seed)


def _faults_of_fields(state: State, moves: list[Any]) -> Iterator[str]:
    if state.player not in (1, 2):
        yield f"player is {state.player!r}, and must be 1 or 2."
    if repr(state.winner) not in ("1", "2", "None"):
        yield f"winner is {state.winner!r}, and must be 1, 2 or None."
    elif moves and state.is_over:
        yield "There are moves after the end: legal_moves must be empty once the game is over."
    if len({state.notation(move) for move in moves}) < len(moves):
        yield "Two moves have the same notation, so one of them cannot parse back."


def _faults_of_move(state: State, move: Any, after: object) -> Iterator[str]:
    if not isinstance(after, State):
        yield f"play({move!r}) returns {quoted(after)}, not a State."
        return
    if fault := hashing.fault_of(after, state.play):
        yield fault
        return
    if optional.chances(after) and after.player != state.player:
        yield "Where chance moves next, player must stay the one who moved last."
    yield from traits.faults_of_lines(state, move, after)
    twin = state.play(move)
    if twin != after:
        yield "The same move twice gives unequal states. Give them equality and a hash by value."
    elif hash(twin) != hash(after):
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
