"""Whether each exercise refuses every single edit that makes its solution wrong.

Some edits leave a solution right. `still_right.toml` lists those, each with the reason. To try only
some exercises, name them.
"""

import ast
import sys
import tomllib
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import noughts
from measure import report
from mutations import Mutant, mutants
from noughts.judge import attempt
from noughts_exercises.catalogue import EXERCISES

HERE = Path(__file__).parent
SOURCE = (HERE.parent / "solutions/answers.py").read_text(encoding="utf-8")
HELPERS = {"best_first": ["value_of"], "kayles": ["Kayles"], "quiescence": ["winning_moves"]}
attempt.PATIENCE = 4  # seconds, since many edits make an endless loop


def lines_of(exercise: str) -> set[int]:
    names = exercise, *HELPERS.get(exercise, ())
    nodes = (node for node in ast.parse(SOURCE).body if getattr(node, "name", "") in names)
    return {line for node in nodes for line in range(node.lineno, node.end_lineno + 1)}


def is_accepted(case: tuple[str, Mutant]) -> bool:
    exercise, mutant = case
    exec(mutant.source, names := {"__name__": "__main__"})
    return noughts.verify(exercise, names[exercise]).passed


def main() -> None:
    reasons = tomllib.loads((HERE / "still_right.toml").read_text(encoding="utf-8"))
    edits, lines = (
        mutants(SOURCE, more_kinds=True),
        {n: lines_of(n) for n in sys.argv[1:] or EXERCISES},
    )
    cases = [(name, edit) for name in lines for edit in edits if edit.line in lines[name]]
    wrong = accepted = 0
    with ProcessPoolExecutor() as pool:
        for (name, edit), passed in zip(cases, pool.map(is_accepted, cases), strict=True):
            line = edit.source.splitlines()[edit.line - 1].strip()
            accepted += passed
            if passed and not any(line in found for found in reasons.get(name, {}).values()):
                print(f"{name} accepts line {edit.line}: {line}", file=sys.stderr, flush=True)
                wrong += 1
    found = f"{wrong} of {len(cases):,} edits; {accepted - wrong} others are still right"
    report("Wrong answers that an exercise accepts", found, "0", not wrong)


if __name__ == "__main__":
    main()
