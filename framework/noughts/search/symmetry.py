"""The rotations and reflections of a flat board."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import chain

from noughts.core import optional
from noughts.core.state import State

Grid = tuple[tuple[str, ...], ...]


def grid_of(state: State) -> Grid:
    """Return the rows of cell names, or no rows if the board is not one flat grid."""
    rows = optional.layout(state)
    is_flat = all(isinstance(name, str) for row in rows for name in row)
    return tuple(map(tuple, rows)) if is_flat else ()


def listings(grid: Grid) -> Iterator[list[str]]:
    """Yield the cells row by row and column by column, starting from each corner in turn."""
    for down, across in (1, 1), (-1, 1), (1, -1), (-1, -1):
        rows = [row[::across] for row in grid[::down]]
        yield list(chain(*rows))
        yield list(chain(*zip(*rows, strict=False)))


def symmetry_key(state: State) -> Hashable:
    """Return a key that is equal for positions that are rotations or reflections of each other."""
    grid, lines, cells = grid_of(state), optional.lines(state), optional.cells(state)
    if not (grid and lines):
        return state
    views = _symmetries(grid, tuple(map(tuple, lines)))
    return state.player, min(tuple(cells.get(name) or "" for name in view) for view in views)


@lru_cache(maxsize=16)
def _symmetries(grid: Grid, lines: Grid) -> list[list[str]]:
    """Return the listings of the grid under which every line is still a line."""
    names, sets = list(chain(*grid)), set(map(frozenset, lines))

    def keeps_lines(view: list[str]) -> bool:
        image = dict(zip(names, view, strict=False))
        return {frozenset(image.get(name, name) for name in line) for line in lines} == sets

    return list(filter(keeps_lines, listings(grid)))
