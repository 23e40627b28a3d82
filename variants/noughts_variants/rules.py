"""The rules that distinguish the games played on a single board."""

from dataclasses import dataclass

from noughts_variants.shapes import Shape


@dataclass(frozen=True)
class Rules:
    name: str
    shape: Shape
    order: str  # player 1's mark, then player 2's; empty where either may place either
    misere: bool = False

    @property
    def spec(self) -> str:
        *others, columns = self.shape.sides
        if len(others) == 2:
            options = [] if columns == 4 else [f"size={columns}"]
        elif self.shape == Shape((3, 3), 3):
            options = []
        else:
            size = f"size={columns}" if others == [columns] else f"rows={others[0]},{columns=}"
            options = [size, f"line={self.shape.line}"]
        if self.order == "OX":
            options.append("first=O")
        return f"{self.name}:{','.join(options)}".removesuffix(":")
