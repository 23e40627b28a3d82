"""The rules that distinguish the games played on a single board."""

import re
from dataclasses import dataclass, replace

from noughts import NoughtsError
from noughts_variants.shapes import Shape


@dataclass(frozen=True)
class Rules:
    name: str
    shape: Shape
    order: str  # player 1's mark, then player 2's; empty where either may place either
    misere: bool = False
    handicap: tuple[tuple[str, str], ...] = ()  # the cells that are marked from the start

    def with_cells(self, blocked: str | None, handicap: str | None) -> "Rules":
        """Return these rules with the options `blocked` and `handicap`, which read as `b2+c3`."""
        closed, marks = self._read("blocked", blocked), self._read("handicap", handicap)
        for cell, mark in marks.items():
            if cell in closed:
                raise NoughtsError(f"{cell} cannot be blocked and also hold a handicap.")
            if (mark or self.order[1:]) not in ("X", "O"):
                raise NoughtsError(f"Say which mark the handicap puts in {cell}, as in {cell}=X.")
        given = tuple(sorted((cell, mark or self.order[1]) for cell, mark in marks.items()))
        return replace(self, shape=replace(self.shape, blocked=frozenset(closed)), handicap=given)

    def _read(self, option: str, text: str | None) -> dict[str, str]:
        """Return each cell that an option names, with the mark that it gives the cell, if any."""
        pairs = [item.partition("=")[::2] for item in re.findall(r"[^+,\s]+", text or "")]
        names = self.shape.names
        for cell, _ in pairs:
            if cell.lower() not in names:
                raise NoughtsError(
                    f"{option} names {cell[:40]!r}, but the cells go from {names[0]} to "
                    f"{names[-1]}. Join cells with +, as in {option}={names[0]}+{names[-1]}."
                )
        return {cell.lower(): mark.upper() for cell, mark in pairs}

    def marked_with(self, mark: str) -> frozenset[str]:
        """Return the cells in which the handicap puts this mark."""
        return frozenset(cell for cell, held in self.handicap if held == mark)

    @property
    def spec(self) -> str:
        *others, columns = self.shape.sides
        if len(others) == 2:
            options = [] if columns == 4 else [f"size={columns}"]
        elif (self.shape.sides, self.shape.line) == ((3, 3), 3):
            options = []
        else:
            size = f"size={columns}" if others == [columns] else f"rows={others[0]},{columns=}"
            options = [size, f"line={self.shape.line}"]
        if self.order == "OX":
            options.append("first=O")
        if self.shape.blocked:
            options.append(f"blocked={'+'.join(sorted(self.shape.blocked))}")
        if self.handicap:
            options.append(f"handicap={'+'.join(map('='.join, self.handicap))}")
        return f"{self.name}:{','.join(options)}".removesuffix(":")
