"""Whether `check` still gives its recorded verdicts, on the specimens and on edits of them.

`--record` stores today's verdicts. Any other argument keeps the cases whose names contain it.
"""

import json
import random
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import noughts
import specimens
from measure import report
from mutations import mutants

SPECIMENS = Path(__file__).parents[1] / "tests/specimens"
STORED = SPECIMENS / "verdicts.json"
FAMILIES = {
    "negamax": "bound-as-tie window-not-swapped best-starts-at-zero draw-before-win unnegated "
    "no-move-when-lost cache-without-bounds too-shallow no-deep-cutoffs",
    "pair": "bound-as-tie best-starts-at-zero draw-before-win cache-without-bounds wrong-side "
    "too-shallow no-deep-cutoffs",
    "flagged": "no-move-when-lost wrong-side optimist inverted-cut slips",
    "tree_mcts": "mcts-wrong-side mcts-draw-as-loss",
    "table_mcts": "mcts-wrong-side mcts-draw-as-loss",
}
OTHERS = "Unswapped", "memoised", "Solved", "own_board", "deepening"


def cases() -> dict[str, str | None]:
    """Return each case's source by its name, or None for a bot that `specimens.make` makes."""
    made = [f"{name}:{bug}" for name, bugs in FAMILIES.items() for bug in ["", *bugs.split()]]
    files = [
        path for name in ("wrong", "right", "unseen") for path in (SPECIMENS / name).rglob("*")
    ]
    sources = {
        path.relative_to(SPECIMENS).as_posix(): path.read_text("utf-8")
        for path in sorted(files)
        if path.suffix == ".py" and path.stem != "__init__"
    }
    right = [name for name in sources if name.startswith("right/")]
    edits = [(name, edit) for name in right for edit in mutants(sources[name])]
    for number, (name, edit) in enumerate(random.Random(0).sample(edits, 100)):
        sources[f"edit {number} of {name}:{edit.line} in {edit.function}"] = edit.source
    return dict.fromkeys([*made, *OTHERS]) | sources


def verdict(case: tuple[str, str | None]) -> list[object]:
    """Return whether the bot passes, and each finding's mistake, function, line and step."""
    name, source = case
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "bot.py")).write_text(source or "", "utf-8")
        found = noughts.check(file if source else specimens.make(name))
    rows: list[object] = [found.passed]
    for finding in found.findings:
        if culprit := finding.culprit:
            line = culprit.line if source else None  # the families' files are edited freely
            rows.append([finding.mistake, culprit.function, line, culprit.step])
        elif finding.mistake or not finding.advice:
            rows.append([finding.mistake])
    return rows


def main() -> None:
    words = [word for word in sys.argv[1:] if word != "--record"] or [""]
    chosen = {name: code for name, code in cases().items() if any(one in name for one in words)}
    stored = json.loads(STORED.read_bytes()) if STORED.exists() else {}
    changed = 0
    with ProcessPoolExecutor() as pool:
        for name, now in zip(chosen, pool.map(verdict, chosen.items()), strict=True):
            if now != stored.get(name):
                changed += 1
                print(f"{name}: was {stored.get(name)}, is {now}", file=sys.stderr, flush=True)
            stored[name] = now
    if "--record" in sys.argv:
        lines = (f"{json.dumps(name)}: {json.dumps(rows)}" for name, rows in stored.items())
        STORED.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
    report("Verdicts that have changed", f"{changed} of {len(chosen)}", "0", not changed)


if __name__ == "__main__":
    main()
