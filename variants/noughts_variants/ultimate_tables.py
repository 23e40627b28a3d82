"""Tables for `ultimate`. A 3×3 grid, of cells or of boards, is nine bits for each player."""

from functools import cache

from noughts_variants.shapes import Shape

SMALL = Shape((3, 3), 3)
WHOLE = Shape((9, 9), 3)
FULL = 0b111_111_111
_WORTH = (0, 1, 10, 100)  # of an open line, by its marks

LAYOUT = tuple(
    tuple(tuple(row[c : c + 3] for row in WHOLE.layout[r : r + 3]) for c in (0, 3, 6))
    for r in (0, 3, 6)
)
# By board, then by cell.
NAMES = tuple(tuple(name for row in grid for name in row) for band in LAYOUT for grid in band)
PLACES = {name: (board, cell) for board in range(9) for cell, name in enumerate(NAMES[board])}
BITS = {name: 1 << 9 * PLACES[name][0] + PLACES[name][1] for name in WHOLE.names}
TRIPLES = tuple(tuple(SMALL.names.index(name) for name in line) for line in SMALL.lines)
LINES = tuple(tuple(names[cell] for cell in triple) for names in NAMES for triple in TRIPLES)
HAS_LINE = tuple(any(marks & line == line for line in SMALL.masks) for marks in range(FULL + 1))


@cache
def balance(ones: int, twos: int, dead: int = 0) -> int:
    """Return the worth of the lines open to player 1, less that of those open to player 2."""
    return sum(
        _WORTH[(ones & line).bit_count()] * (not twos & line)
        - _WORTH[(twos & line).bit_count()] * (not ones & line)
        for line in SMALL.masks
        if not dead & line
    )


@cache
def free_cells(board: int, taken: int) -> tuple[str, ...]:
    return tuple(name for cell, name in enumerate(NAMES[board]) if not taken >> cell & 1)


@cache
def free_rows(board: int, taken: int) -> tuple[tuple[str, ...], ...]:
    """Return a board's free cells, row by row."""
    return tuple(free_cells(board, taken | FULL & ~(0b111 << row)) for row in (0, 3, 6))
