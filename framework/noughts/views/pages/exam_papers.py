"""Writes an exam's files: question and answer papers, and the answers as JSON."""

import io
import json
import shutil
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from noughts.core.paths import require_writable
from noughts.core.wording import counted, listed, printable
from noughts.exams.questions import Question
from noughts.search.trace import unread_names
from noughts.views.pictures import branches, matplotlib_backend, tikz, trees
from noughts.views.pictures.files import BLACK_AND_WHITE
from noughts.views.pictures.sketch import Sketch, wrapped

A4, MARGIN = (842, 595), 42  # in points, landscape
SMALLEST, LARGEST = 0.7, 1.6  # limits on a tree's scale; the page grows to fit
SHAPES = (
    "MAX moves at a triangle that points up, and MIN at one that points down. {first} moves first. "
    "Each leaf is the result for MAX, and so is every value that you give. Name a node by the "
    "letters of the branches that lead to it from the root."
)
PRUNING = (
    "Run alpha-beta from left to right, beginning with α = −∞ and β = ∞. Cut off when α ≥ β. No "
    "two leaves are equal, so cutting only when α > β gives the same answers."
)
CHANCE = (
    "Chance moves at a circle, with the probabilities on its branches, and takes nobody's turn. "
    "Run expectimax."
)
BOUNDS = (
    "α and β are shown as the search enters a node, and after → as the search leaves the node. "
    "≤ and ≥ mark bounds."
)
ALL_OR_NOTHING = "Marking scheme: each part earns all of its marks or none."
SCHEME = (
    "Marking scheme: parts 1 and 2 earn all of their marks or none. In part 3, take off 1 mark for "
    "each leaf that is missing or extra, down to 0. Give 0 if none of the leaves named is right."
)
BLANK = "_" * 40  # a line to write on
NAME_LINE = f"Name: {BLANK}    Student ID: {BLANK}"
TITLE_SIZE, TEXT_SIZE = 14, 11
# pdflatex reads these letters as they are. `tikz.escaped` would replace them or drop their accents.
_KNOWN_TO_LATEX = "—‘’¿¡·§°ßæÆœŒøØåÅçÇłŁıİşŞğĞčČďĎěĚňŇřŘšŠťŤůŮžŽőŐűŰżŻ"


class Part(NamedTuple):
    task: str
    marks: int


PARTS = (
    Part("What is the value of the root?", 2),
    Part("Which move does {first} play?", 1),
    Part("Which leaves are never read?", 3),  # not asked in a question with chance
)


class Page(NamedTuple):
    title: str
    name_line: str
    heading: str
    above: str
    tree: Sketch
    below: str

    @property
    def text_height(self) -> float:
        """Return the height of everything but the tree."""
        width, text = A4[0] - 2 * MARGIN, f"{self.name_line}\n{self.above}\n{self.below}"
        blocks = (self.title, TITLE_SIZE), (text, TEXT_SIZE)
        return 80 + sum(1.4 * size * len(wrapped(words, width, size)) for words, size in blocks)

    @property
    def scale(self) -> float:
        room = A4[0] - 2 * MARGIN, A4[1] - 2 * MARGIN - self.text_height
        return max(SMALLEST, min(LARGEST, room[0] / self.tree.width, room[1] / self.tree.height))

    @property
    def size(self) -> tuple[float, float]:
        needed = self.scale * self.tree.width, self.scale * self.tree.height + self.text_height
        return max(A4[0], needed[0] + 2 * MARGIN), max(A4[1], needed[1] + 2 * MARGIN)


def publish(questions: Sequence[Question], folder: Path, title: str = "") -> None:
    """Write the exam's files. The caller holds the folder's lock."""
    keys = ",\n".join(json.dumps(question.as_dict()) for question in questions)
    files = {"exam.json": f"[\n{keys}\n]\n".encode()}
    for name, page_for in ("answers", _answer), ("questions", _question):
        pages = [page_for(_cleaned(title), number, one) for number, one in enumerate(questions, 1)]
        matplotlib_backend.write(map(_drawn, pages), pdf := io.BytesIO(), "pdf", BLACK_AND_WHITE)
        files[f"{name}.pdf"] = pdf.getvalue()
        files[f"{name}.tex"] = _latex(pages).encode()
    _replace_together({folder / name: content for name, content in files.items()})


def letters_that_latex_lacks(title: str) -> str:
    """Return the letters of the title that become question marks in the .tex files."""
    letters = dict.fromkeys(_cleaned(title).replace("?", ""))
    return " ".join(letter for letter in letters if _escaped(letter) == "?")


def _cleaned(title: str) -> str:
    return printable(" ".join(unicodedata.normalize("NFC", title).split()))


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


def _question(title: str, number: int, question: Question) -> Page:
    parts = PARTS[:2] if question.has_chance else PARTS
    heading = f"Question {number} [{counted(sum(part.marks for part in parts), 'mark')}]"
    conventions = f"{SHAPES} {CHANCE if question.has_chance else PRUNING}"
    tasks = "\n\n".join(
        f"{place}. {part.task} [{counted(part.marks, 'mark')}]  {BLANK}"
        for place, part in enumerate(parts, 1)
    )
    above, below = (text.format(first=question.first) for text in (conventions, tasks))
    return Page(title, NAME_LINE, heading, above, trees.of_leaves(question.tree), below)


def _answer(title: str, number: int, question: Question) -> Page:
    """Return a page of answers. `site.private` recognises it by its heading and first words."""
    search, unread = question.answer, unread_names(question.answer)
    answers = [f"The value is {search.value:.10g}.", f"{question.first} plays {search.move}."]
    if not question.has_chance:
        names = f": {listed(unread, ', ', len(unread))}" if unread else ""
        answers.append(f"Never read, {counted(len(unread), 'leaf', 'leaves')}{names}.")
    key = [
        f"{place}. {answer} [{counted(part.marks, 'mark')}]"
        for place, (answer, part) in enumerate(zip(answers, PARTS, strict=False), 1)
    ]
    key.append(SCHEME if unread else ALL_OR_NOTHING)
    tree, _ = branches.draw(trees.unfolded(search.root), trees.style_for(search))
    below = "" if question.has_chance else BOUNDS
    return Page(title, "", f"Answer {number}", "\n".join(key), tree, below)


def _drawn(page: Page) -> Sketch:
    sheet, tree = Sketch(*page.size), page.tree.scaled(page.scale)
    width = sheet.width - 2 * MARGIN
    top = sheet.paragraph(MARGIN, MARGIN, page.title, width, TITLE_SIZE) + 12
    top = sheet.paragraph(MARGIN, top, page.name_line, width, TEXT_SIZE) + 18
    sheet.text((MARGIN, top), page.heading, 16, anchor="start", bold=True)
    top = sheet.paragraph(MARGIN, top + 18, page.above, width, TEXT_SIZE) + 14
    sheet.paste(tree, (sheet.width - tree.width) / 2, top)
    sheet.paragraph(MARGIN, top + tree.height + 14, page.below, width, TEXT_SIZE)
    return sheet


def _escaped(text: str) -> str:
    return "".join(letter if letter in _KNOWN_TO_LATEX else tikz.escaped(letter) for letter in text)


def _latex(pages: Sequence[Page]) -> str:
    def text(lines: str) -> str:
        source = "\\par\n".join(_escaped(line) or r"\bigskip" for line in lines.splitlines())
        return source.replace(_escaped(BLANK), r"\rule{220bp}{0.4bp}")

    def source(page: Page) -> str:
        title = rf"{{\Large {_escaped(page.title)}\par}}\bigskip"
        heading = rf"\section*{{{page.heading}}}"
        tree = f"\\begin{{center}}\n{tikz.picture(page.tree.scaled(page.scale))}\n\\end{{center}}"
        blocks = title, text(page.name_line), heading, text(page.above), tree, text(page.below)
        return "\n".join(blocks)

    width, height = (max(page.size[side] for page in pages) + 1 for side in (0, 1))
    paper = f"paperwidth={width:.0f}bp,paperheight={height:.0f}bp,margin={MARGIN}bp"
    return tikz.document(map(source, pages), paper, BLACK_AND_WHITE)
