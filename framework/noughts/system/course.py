"""Finds the course's lessons, in an installed package or in a clone."""

from pathlib import Path


def lessons() -> list[Path]:
    """Return the lessons' notebooks, in order."""
    package = Path(__file__).resolve().parents[1]
    installed, checkout = package / "notebooks", package.parents[1] / "notebooks"
    files = (installed if installed.is_dir() else checkout).glob("*.ipynb")  # a browser has neither
    return sorted(files)
