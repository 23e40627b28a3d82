"""`noughts prove`: find who wins, write out how, and have the verifier check it."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from importlib.util import find_spec
from pathlib import Path
from time import perf_counter
from typing import Protocol

import noughts
from noughts import NoughtsError, State, TooLarge, optional
from noughts_bots import stored
from noughts_bots.proving import verifier
from noughts_bots.proving.lines import Symmetries
from noughts_bots.proving.strategy import Entry, Moves, Strategy
from noughts_bots.proving.verifier import Proof

MOST_ENTRIES = 500_000
REPORT = 1000  # entries


class Search(Protocol):
    symmetries: list[Moves]

    def winner(self, opening: State) -> int | None: ...

    def answer(
        self, state: State, replies: list[Moves], me: int, must_win: bool
    ) -> list[Moves]: ...


class Solver:
    """A search by `noughts.solve`, for a small game without kernels or a Python without numba."""

    def __init__(self) -> None:
        self.symmetries: list[Moves] = []

    def winner(self, opening: State) -> int | None:
        return {1: opening.player, -1: opening.opponent}.get(int(noughts.solve(opening).value))

    def answer(self, state: State, replies: list[Moves], me: int, must_win: bool) -> list[Moves]:
        return [self._moves(_after(state, reply), me) for reply in replies]

    def _moves(self, state: State, me: int) -> Moves:
        if state.is_over or state.player != me:
            return []
        move, _ = max(noughts.solve(state).outcomes, key=lambda pair: pair[1].merit)
        return [state.notation(move), *self._moves(state.play(move), me)]


def prove(
    opening: State,
    variant: str,
    seconds: float,
    say: Callable[[str], None],
    path: Path | None,
    save: Callable[[bytes], None] | None,
) -> Proof:
    if path and path.exists() and path.stat().st_size:
        _require_a_strategy(path)
    deadline = perf_counter() + seconds
    search: Search = Solver()
    if optional.has_kernels(opening) and find_spec("numba"):
        from noughts_bots.proving.searcher import Searcher

        search = Searcher(opening, seconds, say)
    winner = search.winner(opening)
    say("The search is done. Writing out the strategy…")
    entries: list[Entry] = []
    for me in [winner] if winner else [1, 2]:
        for entry, waiting in _entries(opening, search, me, bool(winner)):
            entries.append(entry)
            if len(entries) % REPORT == 0:
                say(f"{len(entries):,} positions written, and {waiting:,} waiting")
            if len(entries) + waiting > MOST_ENTRIES or perf_counter() > deadline:
                raise TooLarge(
                    f"The strategy outgrew its limit, of {seconds / 60:g} minutes or "
                    f"{MOST_ENTRIES:,} positions. Nothing is proven, and no file is written."
                )
    claim = Strategy(variant, winner, search.symmetries, entries)
    say(f"Checking its {len(entries):,} positions…")
    if not (proof := verifier.check(opening, variant, claim)):
        raise NoughtsError(
            f"The strategy that was found fails its check: {proof.flaw} "
            "Do the game's kernels keep to its rules? `noughts check-variant` tests them."
        )
    if save:
        save(claim.packed())
    return proof


def _require_a_strategy(path: Path) -> None:
    try:
        stored.unpack("strategy", path)
    except NoughtsError:
        raise NoughtsError(
            f"{path} cannot be read as a strategy, and is left as it is. "
            "Choose another name, or delete it first."
        ) from None


def _entries(
    opening: State, search: Search, me: int, must_win: bool
) -> Iterator[tuple[Entry, int]]:
    """Yield an entry for each position that the strategy reaches, with the queue's length."""
    symmetries = Symmetries(opening, search.symmetries) if search.symmetries else None

    def key(state: State) -> Hashable:
        return min(symmetries.images(symmetries.board(state))) if symmetries else state

    waiting, seen = deque([(opening, Moves())]), {key(opening)}
    while waiting:
        state, moves = waiting.popleft()
        replies = [[state.notation(m)] for m in state.legal_moves] if state.player != me else [[]]
        answers = [*zip(replies, search.answer(state, replies, me, must_win), strict=True)]
        for reply, answer in answers:
            if symmetries and len(answer) > 1:  # a win by threats
                continue
            after = _after(state, reply + answer)
            if not after.is_over and (new := key(after)) not in seen:
                seen.add(new)
                waiting.append((after, moves + reply + answer))
        yield Entry.of(me, moves, answers), len(waiting)


def _after(state: State, moves: Moves) -> State:
    for move in moves:
        state = state.play(state.parse(move))
    return state
