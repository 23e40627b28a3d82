"""Ultimate tic-tac-toe: nine boards, where each move chooses the board for the next."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from noughts import NoughtsError
from noughts_variants import board_text, ultimate_tables
from noughts_variants.marks import DECIDED, Marked, order_of_marks, squash
from noughts_variants.ultimate_tables import FULL, HAS_LINE, PLACES, balance, free_cells, free_rows

if TYPE_CHECKING:
    from noughts.kernels import Kernels

ANYWHERE = -1
LEVELS = {
    "easy": "alpha-beta:depth=1",
    "medium": "alpha-beta:depth=4",
    "hard": "alpha-beta:depth=8,seconds=1,order=true,cache=true",
}

Rules = tuple[str, bool]  # the order of the marks; whether the count of boards breaks a tie
Big = tuple[int, int, int]  # the boards won by player 1, won by player 2, and drawn


class Ultimate(Marked):
    __slots__ = ("_big", "_inner", "_ones", "_over", "_player", "_rules", "_target", "_twos")

    def __init__(
        self, rules: Rules, ones: int, twos: int, player: int, target: int, big: Big, inner: int
    ) -> None:
        self._rules = rules
        self._ones, self._twos = ones, twos  # each player's cells: nine bits a board
        self._player = player
        self._big = big
        self._inner = inner  # the sum of the small boards' balances
        closed = big[0] | big[1] | big[2]
        self._over = closed == FULL or HAS_LINE[big[0]] or HAS_LINE[big[1]]
        self._target = ANYWHERE if target == ANYWHERE or closed >> target & 1 else target

    @property
    def player(self) -> int:
        return self._player

    @property
    def is_over(self) -> bool:
        return self._over

    @property
    def winner(self) -> int | None:
        if not self._over:
            return None
        ones, twos, _ = self._big
        if HAS_LINE[ones] or HAS_LINE[twos]:
            return 1 if HAS_LINE[ones] else 2
        lead = ones.bit_count() - twos.bit_count()
        return None if not (lead and self._rules[1]) else 1 if lead > 0 else 2

    @property
    def legal_moves(self) -> list[str]:
        if self._over:
            return []
        taken, target = self._ones | self._twos, self._target
        if target != ANYWHERE:
            return list(free_cells(target, taken >> 9 * target & FULL))
        closed = self._big[0] | self._big[1] | self._big[2]
        rows = [
            free_rows(board, FULL if closed >> board & 1 else taken >> 9 * board & FULL)
            for board in range(9)
        ]
        moves: list[str] = []
        for band in (0, 3, 6):
            for left, middle, right in zip(*rows[band : band + 3], strict=True):
                moves += left + middle + right
        return moves

    def play(self, move: str) -> Ultimate:
        try:
            board, cell = PLACES[move]
        except (KeyError, TypeError):
            return self.play(self.parse(str(move)))
        ones, twos, big = self._ones, self._twos, self._big
        shift = 9 * board
        closed = big[0] | big[1] | big[2]
        allowed = board == self._target or (self._target == ANYWHERE and not closed >> board & 1)
        if self._over or not allowed or (ones | twos) >> shift + cell & 1:
            self._refuse(move, move)

        inner = self._inner - balance(ones >> shift & FULL, twos >> shift & FULL)
        if self._player == 1:
            ones |= 1 << shift + cell
        else:
            twos |= 1 << shift + cell
        one, two = ones >> shift & FULL, twos >> shift & FULL
        big, inner = _closing(big, board, one, two), inner + balance(one, two)
        return Ultimate(self._rules, ones, twos, 3 - self._player, cell, big, inner)

    def evaluate(self, player: int) -> float:
        """An open line is worth 1, 10 or 100 by its marks, and a line of boards 100 times that."""
        if self._over:
            return DECIDED * self.utility(player)
        value = squash(self._inner + 100 * balance(*self._big), 2000)
        return value if player == 1 else -value

    def mark(self, player: int) -> str:
        return self._rules[0][player - 1]

    def _read_cells(self) -> dict[str, str | None]:
        ones, twos, first, second = self._ones, self._twos, self.mark(1), self.mark(2)
        bits = ultimate_tables.BITS.items()
        return {name: first if ones & bit else second if twos & bit else None for name, bit in bits}

    @property
    def owners(self) -> list[str | None]:
        """Return each board's winning mark, "" if it is drawn, or None while it is open."""
        ones, twos, drawn = self._big
        return ["" if drawn >> board & 1 else self._holder(ones, twos, board) for board in range(9)]

    def _holder(self, ones: int, twos: int, bit: int) -> str | None:
        return self.mark(1) if ones >> bit & 1 else self.mark(2) if twos >> bit & 1 else None

    @property
    def winning_line(self) -> tuple[str, ...]:
        """Return the centres of the three boards that won the game."""
        owners = self.owners
        for a, b, c in ultimate_tables.TRIPLES:
            if owners[a] and owners[a] == owners[b] == owners[c]:
                return tuple(ultimate_tables.NAMES[board][4] for board in (a, b, c))
        return ()

    lines = ultimate_tables.LINES
    layout = ultimate_tables.LAYOUT

    @property
    def levels(self) -> dict[str, str]:
        return dict(LEVELS)

    @property
    def origin(self) -> tuple[str, str]:
        chosen = {"first=O": self.mark(1) == "O", "tiebreak=boards": self._rules[1]}
        options = [option for option, is_on in chosen.items() if is_on]
        target = "any" if self._target == ANYWHERE else ultimate_tables.SMALL.names[self._target]
        board = f"{board_text.write(self.cells.values(), 9)}@{target}"
        return f"ultimate:{','.join(options)}".removesuffix(":"), board

    def kernels(self) -> Kernels:
        from noughts_variants import ultimate_bits, ultimate_kernels  # numba is slow to import

        target = ultimate_bits.ANYWHERE if self._target == ANYWHERE else self._target
        head = [self._player, self._result, target]
        return ultimate_kernels.kernels_for(self._ones, self._twos, self._big, head, self._rules[1])

    def from_board(self, board: object) -> Ultimate:
        """Read back `origin`: the marks, then `@` and the board to play in."""
        text, _, target = board.rpartition("@") if isinstance(board, str) else ("", "", "")
        if target not in (*ultimate_tables.SMALL.names, "any"):
            raise NoughtsError(
                "In ultimate, a typed board does not say where the next move must go. "
                "Give the moves instead, such as 'e5 d4'."
            )
        marks = board_text.read(text, (9, 9))
        order, player = board_text.whose_turn(marks, self._rules[0])
        held = list(zip(map(PLACES.__getitem__, ultimate_tables.WHOLE.names), marks, strict=True))
        ones, twos = (sum(1 << 9 * b + c for (b, c), m in held if m == mark) for mark in order)
        big, inner = (0, 0, 0), 0
        for number in range(9):
            one, two = ones >> 9 * number & FULL, twos >> 9 * number & FULL
            big, inner = _closing(big, number, one, two), inner + balance(one, two)
            if (HAS_LINE[one] and HAS_LINE[two]) or (HAS_LINE[big[0]] and HAS_LINE[big[1]]):
                raise NoughtsError("The board has two winners: both X and O have a line.")
        where = ANYWHERE if target == "any" else ultimate_tables.SMALL.names.index(target)
        return Ultimate((order, self._rules[1]), ones, twos, player, where, big, inner)

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if type(other) is Ultimate else NotImplemented

    def __hash__(self) -> int:
        return hash((self._ones, self._twos, self._target))

    def _key(self) -> tuple[Any, ...]:
        return self._ones, self._twos, self._target, self._rules


def _closing(big: Big, board: int, one: int, two: int) -> Big:
    """Return the big board after a small board has come to hold these marks."""
    if HAS_LINE[one]:
        return big[0] | 1 << board, big[1], big[2]
    if HAS_LINE[two]:
        return big[0], big[1] | 1 << board, big[2]
    return (big[0], big[1], big[2] | 1 << board) if one | two == FULL else big


def ultimate(tiebreak: str = "draw", first: str = "X") -> Ultimate:
    """Win three small boards in a line. The cell that you pick sends your opponent to the matching
    board; if that one is won or full, they may play in any open board.
    """
    if tiebreak.lower() not in ("draw", "boards"):
        raise NoughtsError(f"tiebreak is draw or boards, not {tiebreak!r}.")
    rules = order_of_marks(first), tiebreak.lower() == "boards"
    return Ultimate(rules, ones=0, twos=0, player=1, target=ANYWHERE, big=(0, 0, 0), inner=0)
