"""Remake the README's pictures: `uv run python scripts/make_pictures.py`."""

from pathlib import Path

import noughts

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    game = noughts.match("ultimate", "alpha-beta:depth=2", "rule-based", games=1, seed=1).games[0]
    game.states[34].save(IMAGES / "board.png")

    endgame = noughts.position("classic", board="XOX/O.X/..O")
    noughts.trace(endgame, "alpha-beta").save(IMAGES / "pruned-tree.png")


if __name__ == "__main__":
    main()
