"""Checks a strategy against every defence, by the game's plain rules. It searches nothing.

It shares no code with the prover but the file's format, and uses no kernel. If every entry answers
every reply, and every answer ends well or reaches an entry, then no defence is left.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from noughts import NoughtsError, State, optional
from noughts_bots.proving import strategy
from noughts_bots.proving.lines import Symmetries
from noughts_bots.proving.strategy import Entry, Moves, Strategy

UNDECLARED = (
    "The strategy uses short cuts that hold only in a game of lines. If this game is one, declare "
    "is_game_of_lines = True in its state and run check-variant. Otherwise, prove it again."
)


class Flaw(Exception):
    def __init__(self, moves: Moves, what: str) -> None:
        super().__init__(f"{'after ' + ' '.join(moves) if moves else 'at the opening'}, {what}.")


@dataclass(frozen=True)
class Proof:
    """The check of a strategy. One that fails has a `flaw`, and says nothing of who wins."""

    variant: str
    value: int | None = None  # for the player who opens
    positions: int = 0
    replies: int = 0
    winner: int | None = None
    flaw: str = ""

    @property
    def passed(self) -> bool:
        return self.value is not None

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        if self.value is None:
            return f"This is no proof for {self.variant}: {self.flaw}"
        result = {1: "the first player wins", 2: "the second player wins", None: "a draw"}
        return (
            f"{self.variant}: {result[self.winner]}. Checked against every defence: "
            f"{self.replies:,} repl{'y' if self.replies == 1 else 'ies'} "
            f"in {self.positions:,} position{'s' * (self.positions != 1)}."
        )

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


def verify(opening: State, variant: str, path: Path, say: Callable[[str], None]) -> Proof:
    claim = strategy.read(path)
    say(f"Checking {len(claim.entries):,} positions…")
    proof = check(opening, variant, claim)
    if not proof.passed and claim.variant != variant:
        return Proof(variant, flaw=f"{proof.flaw} It was written for {claim.variant:.100}.")
    if not proof.passed and claim.symmetries and not optional.is_game_of_lines(opening):
        return Proof(variant, flaw=f"{proof.flaw} {UNDECLARED}")
    return proof


def check(opening: State, variant: str, claim: Strategy) -> Proof:
    players = [claim.winner] if claim.winner else [1, 2]
    try:
        replies = sum(_Check(opening, claim, player).run() for player in players)
    except Flaw as flaw:
        return Proof(variant, flaw=str(flaw))
    value = 0 if claim.winner is None else 1 if claim.winner == opening.player else -1
    return Proof(variant, value, len(claim.entries), replies, claim.winner)


class _Check:
    """The check of one player's strategy. It must win or, if a draw is claimed, never lose."""

    def __init__(self, opening: State, claim: Strategy, me: int) -> None:
        self.opening, self.me, self.results = opening, me, {me, claim.winner}
        has_lines = optional.is_game_of_lines(opening)
        self.symmetries = _symmetries(opening, claim) if has_lines else None
        self.bits = {cell: 1 << number for number, cell in enumerate(optional.cells(opening))}
        self.lines = [sum(map(self.bits.__getitem__, line)) for line in optional.lines(opening)]
        self.through = {bit: [one for one in self.lines if one & bit] for bit in self.bits.values()}
        self.entries = [
            (entry, _after(opening, [], entry.moves))
            for entry in claim.entries
            if entry.player == me
        ]
        self.numbers = {self.key(state): n for n, (_, state) in enumerate(self.entries)}

    def key(self, state: State) -> Hashable:
        return self.symmetries.board(state) if self.symmetries else state

    def find(self, state: State, moves: Moves) -> int:
        """Return the number of the entry for this position, or for a symmetric position."""
        key = self.key(state)
        for image in self.symmetries.images(str(key)) if self.symmetries else [key]:
            if image in self.numbers:
                return self.numbers[image]
        raise Flaw(moves, f"player {self.me}'s strategy does not go on")

    def run(self) -> int:
        """Check every entry, and return the number of replies that were answered."""
        self.find(self.opening, [])
        onward = {n: self.follow(entry, state) for n, (entry, state) in enumerate(self.entries)}
        try:
            if None not in self.results:
                TopologicalSorter({n: set(to) - {None} for n, to in onward.items()}).prepare()
        except CycleError as error:
            raise Flaw(
                self.entries[error.args[1][0]][0].moves, "play can go round for ever"
            ) from None
        return sum(map(len, onward.values()))

    def follow(self, entry: Entry, state: State) -> list[int | None]:
        """Return the entry that each answer reaches, or None for an answer that ends the game."""
        answers = list(entry.answers())
        if state.is_over or not answers:
            raise Flaw(entry.moves, "the entry has nothing to answer")
        given = {move for reply, _ in answers for move in reply}
        if state.player == self.me and given:
            raise Flaw(entry.moves, "it is not the opponent's turn")
        for move in map(state.notation, state.legal_moves) if state.player != self.me else ():
            if move not in given:
                raise Flaw(entry.moves, f"the reply {move} has no answer")
        mine, theirs = (self.cells_of(state, player) for player in (self.me, 3 - self.me))
        return [self.play(state, entry.moves, mine, theirs, *pair) for pair in answers]

    def cells_of(self, state: State, player: int) -> int:
        cells = optional.cells(state) if self.symmetries else {}
        return sum(self.bits[cell] for cell in cells if cells[cell] == state.mark(player))

    def play(
        self, state: State, moves: Moves, mine: int, theirs: int, reply: Moves, answer: Moves
    ) -> int | None:
        for count, move in enumerate(reply + answer):
            after, bit = _after(state, moves, [move]), self.bits.get(move, 0)
            if state.player == self.me:
                mine |= bit
            elif count < len(reply) or self.is_forced(mine, theirs, bit):
                theirs |= bit
            else:
                raise Flaw(moves, f"the opponent need not play {move}")
            state, moves = after, [*moves, move]
        if not state.is_over:
            return self.find(state, moves)
        if state.utility(1) not in (1, 0, -1):
            raise NoughtsError("This game has a score. A game with chance or a score has no proof.")
        if state.winner not in self.results:
            raise Flaw(moves, f"player {self.me} has {'lost' if state.winner else 'only drawn'}")
        return None

    def is_forced(self, mine: int, theirs: int, block: int) -> bool:
        """Return whether the opponent must block this cell, having no line to fill first."""
        if not (self.symmetries and any(line & ~mine == block for line in self.through[block])):
            return False
        free = ~theirs
        return 1 not in [(line & free).bit_count() for line in self.lines if not line & mine]


def _after(state: State, earlier: Moves, moves: Moves) -> State:
    for count, name in enumerate(moves):
        try:
            is_legal = (move := state.parse(name)) in state.legal_moves
        except ValueError:
            is_legal = False
        if not (is_legal and state.notation(move) == name):
            raise Flaw(earlier + moves[:count], f"{name!r:.40} is not a legal move")
        state = state.play(move)
    return state


def _symmetries(opening: State, claim: Strategy) -> Symmetries:
    cells, lines = [*optional.cells(opening)], {*map(frozenset, optional.lines(opening))}
    for number, images in enumerate(claim.symmetries, 1):
        to = dict(zip(cells, images, strict=False))
        if (
            sorted(images) != sorted(cells)
            or {frozenset(map(to.get, one)) for one in lines} != lines
        ):
            raise Flaw([], f"symmetry {number} does not take every line to a line")
    return Symmetries(opening, claim.symmetries)
