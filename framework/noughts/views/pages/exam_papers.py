"""Writes an exam's files: question and answer papers, and the answers as JSON."""

import io
import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from noughts.core.paths import require_writable
from noughts.core.wording import counted, listed
from noughts.exams.questions import Question
from noughts.search.trace import unread_names
from noughts.views.pictures import branches, matplotlib_backend, tikz, trees
from noughts.views.pictures.files import BLACK_AND_WHITE
from noughts.views.pictures.sketch import Sketch

A4, MARGIN = (842, 595), 42  # in points, landscape
SMALLEST, LARGEST = 0.7, 1.6  # limits on a tree's scale; the page grows to fit
SHAPES = (
    "MAX moves at a triangle that points up, and MIN at one that points down. {first} moves first. "
    "Each leaf is the result for MAX, and so is every value that you give. A node is named by the "
    "way to it."
)
PRUNING = (
    "Run alpha-beta from left to right, beginning with α = −∞ and β = ∞. Cut off when α ≥ β. No "
    "two leaves are equal, so cutting only when α > β gives the same answers."
)
CHANCE = (
    "Chance moves at a circle, with the probabilities on its branches, and takes nobody's turn. "
    "Run expectimax."
)
TASKS = "1. What is the value of the root?\n2. Which move does {first} play?"
UNREAD = "3. Which leaves are never read?"
BOUNDS = "α and β are as they were on the way in, and after → on the way out. ≤ and ≥ mark bounds."


class Page(NamedTuple):
    title: str
    above: str
    tree: Sketch
    below: str

    @property
    def scale(self) -> float:
        fits = (A4[0] - 2 * MARGIN) / self.tree.width, (A4[1] - 2 * MARGIN - 170) / self.tree.height
        return max(SMALLEST, min(LARGEST, *fits))

    @property
    def size(self) -> tuple[float, float]:
        needed = self.scale * self.tree.width, self.scale * self.tree.height + 170
        return max(A4[0], needed[0] + 2 * MARGIN), max(A4[1], needed[1] + 2 * MARGIN)


def publish(questions: Sequence[Question], folder: Path) -> None:
    """Write the exam's files. The caller holds the folder's lock."""
    keys = ",\n".join(json.dumps(question.as_dict()) for question in questions)
    files = {"exam.json": f"[\n{keys}\n]\n".encode()}
    for name, page_for in ("answers", _answer), ("questions", _question):
        pages = [page_for(number, one) for number, one in enumerate(questions, 1)]
        matplotlib_backend.write(map(_drawn, pages), pdf := io.BytesIO(), "pdf", BLACK_AND_WHITE)
        files[f"{name}.pdf"] = pdf.getvalue()
        files[f"{name}.tex"] = _latex(pages).encode()
    _replace_together({folder / name: content for name, content in files.items()})


def _replace_together(files: dict[Path, bytes]) -> None:
    """Replace the files, so that even a killed process never leaves new ones beside old ones.

    The last files are removed first and written last, so questions always have their answers.
    """
    drafts = {path: path.with_name(f".{path.name}.new") for path in files}
    try:
        for path, content in files.items():
            require_writable(path)
            drafts[path].write_bytes(content)
            if path.exists():  # the teacher may have made the answers unreadable to others
                shutil.copymode(path, drafts[path])
        for path in reversed(files):
            path.unlink(missing_ok=True)
        for path, draft in drafts.items():
            draft.replace(path)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def _question(number: int, question: Question) -> Page:
    conventions = f"{SHAPES} {CHANCE if question.has_chance else PRUNING}"
    tasks = TASKS if question.has_chance else f"{TASKS}\n{UNREAD}"
    above, below = (text.format(first=question.first) for text in (conventions, tasks))
    return Page(f"Question {number}", above, trees.of_leaves(question.tree), below)


def _answer(number: int, question: Question) -> Page:
    search, unread = question.answer, unread_names(question.answer)
    key = [f"1. The value is {search.value:.10g}.", f"2. {question.first} plays {search.move}."]
    if not question.has_chance:
        names = f": {listed(unread, ', ', len(unread))}" if unread else ""
        key.append(f"3. Never read, {counted(len(unread), 'leaf', 'leaves')}{names}.")
    tree, _ = branches.draw(trees.unfolded(search.root), trees.style_for(search))
    return Page(f"Answer {number}", "\n".join(key), tree, "" if question.has_chance else BOUNDS)


def _drawn(page: Page) -> Sketch:
    sheet, tree = Sketch(*page.size), page.tree.scaled(page.scale)
    width = sheet.width - 2 * MARGIN
    sheet.text((MARGIN, MARGIN), page.title, 16, anchor="start", bold=True)
    top = sheet.paragraph(MARGIN, MARGIN + 18, page.above, width) + 14
    sheet.paste(tree, (sheet.width - tree.width) / 2, top)
    sheet.paragraph(MARGIN, top + tree.height + 14, page.below, width)
    return sheet


def _latex(pages: Sequence[Page]) -> str:
    def text(lines: str) -> str:
        return "\\par\n".join(map(tikz.escaped, lines.splitlines()))

    def source(page: Page) -> str:
        tree = f"\\begin{{center}}\n{tikz.picture(page.tree.scaled(page.scale))}\n\\end{{center}}"
        return "\n".join([rf"\section*{{{page.title}}}", text(page.above), tree, text(page.below)])

    width, height = (max(page.size[side] for page in pages) + 1 for side in (0, 1))
    paper = f"paperwidth={width:.0f}bp,paperheight={height:.0f}bp,margin={MARGIN}bp"
    return tikz.document(map(source, pages), paper, BLACK_AND_WHITE)
