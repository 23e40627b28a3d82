"""Converts a sketch to TikZ that plain pdflatex compiles, for a teacher's slides and papers."""

import unicodedata
from collections.abc import Iterable, Mapping

from noughts.views.pictures.sketch import Circle, Outline, Point, Sketch, Style, Text

_ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}
_MATHS = {
    "α": r"\alpha",
    "β": r"\beta",
    "∞": r"\infty",
    "≤": r"\leq",
    "≥": r"\geq",
    "−": "-",
    "→": r"\rightarrow",
    "×": r"\times",
    "±": r"\pm",
    "✓": r"\surd",
    "√": r"\surd",
    "<": "<",
    ">": ">",
    "|": "|",
    "\\": r"\backslash",
    "{": r"\{",
    "}": r"\}",
    "~": r"\sim",
}
_LETTERS = {letter: f"${maths}$" for letter, maths in _MATHS.items()}
_LETTERS |= {letter: f"\\{letter}" for letter in "#$%&_"}
_LETTERS |= {"^": r"\^{}", "…": r"\dots{}", "–": "--", "“": "``", "”": "''", "-": "{-}"}
_ACCENTS = {"\u0300": "`", "\u0301": "'", "\u0302": "^", "\u0303": "~", "\u0308": '"'}


def document(pages: Iterable[str], paper: str, colours: Mapping[str, str]) -> str:
    """Return a LaTeX document. `paper` holds the options for the `geometry` package."""
    lines = [
        r"\documentclass{article}",
        rf"\usepackage[{paper}]{{geometry}}",
        r"\usepackage{tikz}",
        *(
            rf"\definecolor{{nx{name}}}{{HTML}}{{{rgb[1:].upper()}}}"
            for name, rgb in colours.items()
        ),
        r"\renewcommand{\familydefault}{\sfdefault}",
        r"\pagestyle{empty}\setlength{\parindent}{0pt}",
        r"\begin{document}",
        "\n\\newpage\n".join(pages),
        r"\end{document}",
    ]
    return "\n".join(lines) + "\n"


def pages(sketches: list[Sketch], colours: Mapping[str, str]) -> str:
    """Return a LaTeX document whose paper is the size of the sketches."""
    width, height = sketches[0].width + 2, sketches[0].height + 2
    paper = f"paperwidth={width:.0f}bp,paperheight={height:.0f}bp,margin=0bp"
    return document(map(picture, sketches), paper, colours)


def picture(sketch: Sketch) -> str:
    lines = [
        r"\begin{tikzpicture}[x=1bp,y=-1bp,line cap=round,line join=round,inner sep=0]",
        rf"\useasboundingbox (0,0) rectangle {_point((sketch.width, sketch.height))};",
        *map(_shape, sketch.shapes),
        *(_text(text) for text in sketch.texts if text.text),
        r"\end{tikzpicture}",
    ]
    return "\n".join(lines)


def escaped(text: str) -> str:
    """Escape text for LaTeX. A letter that LaTeX's fonts lack becomes a question mark."""
    return "".join(_LETTERS.get(letter) or _in_ascii(letter) for letter in text)


def _in_ascii(letter: str) -> str:
    base, *marks = list(unicodedata.normalize("NFKD", letter))
    if not base.isascii() or (base != letter and base in _LETTERS):
        return "?"
    return rf"\{_ACCENTS[marks[0]]}{{{base}}}" if marks and marks[0] in _ACCENTS else base


def _point(point: Point) -> str:
    return f"({point[0]:.1f},{point[1]:.1f})"


def _shape(shape: Outline | Circle) -> str:
    if isinstance(shape, Circle):
        path = f"{_point(shape.centre)} circle[radius={shape.radius:.1f}bp]"
    else:
        path = " -- ".join([*map(_point, shape.points), *["cycle"] * shape.closed])
    return rf"\path[{','.join(_options(shape.style))}] {path};"


def _options(style: Style) -> list[str]:
    options = [f"draw=nx{style.stroke}", f"line width={style.width:.2f}bp"] if style.stroke else []
    options += [f"fill=nx{style.fill}"] if style.fill else []
    options += [f"opacity={style.opacity:.2f}"] if style.opacity < 1 else []
    return options + ["dashed"] * style.dashed


def _text(text: Text) -> str:
    # LaTeX's own fonts come in few sizes, so one size is scaled.
    options = f"anchor={_ANCHORS[text.anchor]},text=nx{text.colour},scale={text.size / 9.5:.2f}"
    bold = r",font=\bfseries\boldmath" if text.bold else ""
    return rf"\node[{options}{bold}] at {_point(text.baseline)} {{{escaped(text.text)}}};"
