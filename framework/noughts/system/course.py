"""The course's lessons, in an installed package or in a clone, and their order."""

from pathlib import Path

# The lessons' numbers in reading order. Files keep their names, since students have copies of them.
UNITS = {
    "The core path": (1, 2, 3, 8),
    "Optional: faster search": (4, 13),
    "Optional: evaluation functions": (5, 14),
    "Optional: Monte Carlo search": (6, 15),
    "Optional: other games": (7, 9, 12),
    "Optional: strong bots": (10, 18, 11, 16, 17),
}


def lessons() -> list[Path]:
    """Return the lessons' notebooks, by number. Number 0 is the start page."""
    package = Path(__file__).resolve().parents[1]
    installed, checkout = package / "notebooks", package.parents[1] / "notebooks"
    files = (installed if installed.is_dir() else checkout).glob("*.ipynb")  # a browser has neither
    return sorted(files)
