"""Write the widths of DejaVu Sans's letters, by which pictures are laid out with no matplotlib."""

import json
from collections import defaultdict
from pathlib import Path

from fontTools.ttLib import TTFont
from matplotlib.font_manager import FontProperties, findfont

TABLE = Path(__file__).resolve().parents[1] / "framework/noughts/views/static/letter-widths.json"
LAST = 0x2E00  # beyond it, scripts are about square


def widths(weight: str) -> dict[int, str]:
    """The letters of each width, in thousandths of the font's size."""
    font = TTFont(findfont(FontProperties(family="DejaVu Sans", weight=weight)))
    found = defaultdict[int, str](str)
    for code, glyph in sorted(font.getBestCmap().items()):
        if 32 <= code < LAST:
            found[round(1000 * font["hmtx"][glyph][0] / font["head"].unitsPerEm)] += chr(code)
    return dict(sorted(found.items()))


if __name__ == "__main__":
    table = {weight: widths(weight) for weight in ("normal", "bold")}
    TABLE.write_text(json.dumps(table, ensure_ascii=False) + "\n", "utf-8")
