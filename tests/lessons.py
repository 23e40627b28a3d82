"""A lesson as it is saved: its prose, its code and the outputs beside it."""

import re
from pathlib import Path

import nbformat

ROOT = Path(__file__).parents[1]
COURSE = ROOT / "notebooks"


class Lesson:
    def __init__(self, path):
        cells = nbformat.read(path, as_version=4).cells
        self.code = [cell for cell in cells if cell.cell_type == "code"]
        self.prose = " ".join(
            word for cell in cells if cell.cell_type == "markdown" for word in cell.source.split()
        )
        self.exercises = [
            cell.source for cell in self.code if "exercise" in cell.metadata.get("tags", ())
        ]

    def cell(self, fragment):
        """The first cell whose code holds this fragment."""
        return next(cell for cell in self.code if fragment in cell.source)

    def output(self, fragment):
        outputs = self.cell(fragment).outputs
        return "\n".join(output.get("text") or output.data["text/plain"] for output in outputs)

    def figures(self, fragment, pattern):
        """The numbers in a cell's output, at each place where the pattern has a #."""
        pattern = re.escape(pattern).replace(r"\#", r"(-?\d[\d,]*(?:\.\d+)?)")
        found = re.findall(pattern, self.output(fragment))
        return [float(text.replace(",", "")) for text in found]


def lesson(number):
    return Lesson(next(COURSE.glob(f"{number:02}-*.ipynb")))
