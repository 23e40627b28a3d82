"""What a check found."""

from dataclasses import dataclass, field, fields
from itertools import zip_longest
from textwrap import indent
from typing import Any

from noughts.arena.comparison import Comparison, Divergence, side_by_side
from noughts.core.display import Shown
from noughts.core.state import State, described, mover, status
from noughts.core.walks import along
from noughts.core.wording import counted, printable
from noughts.explain.culprit import Culprit
from noughts.judge import mistakes
from noughts.loading.notebook_run import Skip
from noughts.search.trace import Trace
from noughts.search.tree_games import TreeGame

UNLOADED = "before any move"  # the scope of a check whose bot cannot be loaded
MOST_SKIPPED = 30  # sentences that are shown


@dataclass
class Finding:
    message: str
    mistake: str | None = None
    advice: bool = False  # it does not fail the check
    moves: list[str] = field(default_factory=list)  # from the opening to where it shows
    played: str | None = None
    right: list[str] = field(default_factory=list)
    line: list[str] = field(default_factory=list)  # best play after the move that was played
    hint: str = ""
    traceback: str = ""
    output: str = ""
    state: State | None = field(default=None, repr=False)
    trees: tuple[Trace, Trace] | None = field(default=None, repr=False)  # its own, then a right one
    culprit: Culprit | None = None
    no_culprit: str = ""  # why none was found, where one was looked for
    wrong_call: Divergence | None = field(default=None, repr=False)  # the culprit in the trees
    cause: str = field(default="", repr=False)  # how the code went wrong, for the class's page
    repeats_culprit: bool = field(default=False, repr=False)  # that of an earlier finding

    def name_mistake(self, name: str | None) -> "Finding":
        """Give the finding a named mistake, with that mistake's hint, and return the finding."""
        self.mistake, self.hint = name, mistakes.described(name).hint if name else ""
        return self

    @classmethod
    def of_text(cls, text: str) -> "Finding":
        """Return a finding whose message is the first paragraph, with the rest shown as it is."""
        message, _, rest = text.partition("\n\n")
        return cls(message, traceback=rest)

    @property
    def headline(self) -> str:
        return self.message.partition("\n")[0]

    def as_dict(self) -> dict[str, Any]:
        plain = {one.name: getattr(self, one.name) for one in fields(self) if one.repr}
        return plain | {"culprit": self.culprit and self.culprit.as_dict()}

    @property
    def shown_culprit(self) -> Culprit | None:
        return None if self.repeats_culprit else self.culprit

    @property
    def comparison(self) -> Comparison | None:
        if self.trees and self.wrong_call:
            return Comparison(self.trees, self.wrong_call)
        return self.trees and side_by_side(*self.trees)

    @property
    def lead(self) -> str:
        return f"Advice only: {self.message}" if self.advice else self.message

    @property
    def boards(self) -> list[tuple[str, State]]:
        """The position, the move and its punishment, each with a caption."""
        if self.state is None:
            return []
        shows_moves = self.played and not isinstance(self.state, TreeGame)  # it holds them all
        moves = [self.played or "", *self.line] if shows_moves else []
        captions = [f"{'then' if n else 'it plays'} {move}" for n, move in enumerate(moves)]
        states = along(self.state, moves)
        if moves and not mover(states[-1]):
            captions[-1] += f": {status(states[-1])}"
        return list(zip([status(self.state), *captions], states, strict=True))

    @property
    def notes(self) -> list[str]:
        """The paragraphs that go under the boards."""
        notes = [f"Moves from the opening: {' '.join(self.moves)}"] if self.moves else []
        if self.hint:
            kind = f"{'Hint' if self.advice else 'Likely mistake'}, {self.mistake}"
            notes.append(f"{kind if self.mistake else 'Hint'}: {self.hint}")
        if self.repeats_culprit:
            notes.append("The first wrong call leads to the same line as above.")
        return [*notes, self.no_culprit] if self.no_culprit else notes

    @property
    def details(self) -> str:
        if not self.output:
            return self.traceback
        printed = f"The last that it printed:\n{indent(self.output[-500:], '  ')}"
        return f"{self.traceback}\n{printed}".lstrip("\n")

    def __str__(self) -> str:
        culprit = str(self.shown_culprit or "")
        parts = [self.lead, _in_rows(self.boards), self.details, *self.notes, culprit]
        return printable("\n\n".join(filter(None, parts)))


def _in_rows(boards: list[tuple[str, State]], room: int = 80) -> str:
    blocks = [[*described(state).splitlines(), caption] for caption, state in boards]
    width = 3 + max((len(line) for block in blocks for line in block), default=0)
    across = max(1, room // width)
    blocks = blocks if len(blocks) <= 3 * across else [*blocks[:2], blocks[-1]]
    rows = [
        zip_longest(*blocks[n : n + across], fillvalue="") for n in range(0, len(blocks), across)
    ]
    texts = (
        "\n".join("".join(part.ljust(width) for part in line).rstrip() for line in row)
        for row in rows
    )
    return "\n\n".join(texts)


@dataclass(frozen=True)
class NodeCount:
    """How many positions a bot looks at, beside the textbook searches of the same position."""

    moves: list[str]
    nodes: int
    minimax: int
    alpha_beta: int
    prunes: bool | None  # None where it does not search a tree
    remark: str
    borrows: bool = False  # it calls a built-in bot, or the solver
    is_reduced: bool = False  # in larger positions it is too slow to be counted

    def __str__(self) -> str:
        where = f"After {' '.join(self.moves)}" if self.moves else "From the opening"
        own = counted(self.nodes, "node")
        counts = f"minimax visits {self.minimax:,} and alpha-beta {self.alpha_beta:,}"
        if self.minimax == self.alpha_beta:
            counts = f"the whole tree has {self.minimax:,}"
        return f"{self.remark} {where} it looks at {own}, where {counts}."


@dataclass(frozen=True)
class Criterion:
    """One of the things that are asked of a function, by which partial credit is given."""

    text: str
    passed: bool
    weight: float = 1

    def __str__(self) -> str:
        return f"{'✓' if self.passed else '✗'} {self.text}."


@dataclass(repr=False)
class Report(Shown):
    subject: str
    scope: str  # what was asked of it
    findings: list[Finding] = field(default_factory=list)
    effort: NodeCount | None = None
    legal: bool = True  # every answer was a legal move, in time
    accuracy: float = 0  # how often its move is right: 0 for random play, and 1 for perfect
    skips: list[Skip] = field(default_factory=list)  # the parts of a notebook that were not run
    criteria: list[Criterion] = field(default_factory=list)
    is_measured: bool = False  # it is marked by its score in some games, and has played them
    held: str = ""  # why nothing settles the verdict, for the teacher and never for the student
    note: str = ""  # what the teacher should look at
    praise: str = ""  # what to say if it has passed
    is_brief: bool = False  # it shows as one message, as an exercise's verdict does
    is_loaded: bool = True  # False if the function's code could not be loaded
    entry: str = ""  # the function or method that was played
    assumed: str = ""  # what was inferred about how to call it

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return str(self) if self.is_brief else f"<Report: {self.headline}>"

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        return ({}, {}) if self.is_brief else super()._repr_mimebundle_()

    @property
    def failures(self) -> list[Finding]:
        return [finding for finding in self.findings if not finding.advice]

    @property
    def message(self) -> str:
        """The praise, or else what went wrong."""
        if self.passed:
            return self.praise or f"It passed, {self.scope}."
        paragraphs = (text for one in self.failures for text in (one.message, one.traceback))
        return "\n\n".join(filter(None, paragraphs)) or self.held or self.checklist

    @property
    def share(self) -> float:
        """Of the points, where partial credit is given. Only a pass earns them all."""
        met = sum(one.weight for one in self.criteria if one.passed)
        part = met / sum(one.weight for one in self.criteria) if self.criteria else self.accuracy
        return 1 if self.passed else min(part, 0.99)

    @property
    def fails_to_load(self) -> bool:
        """Whether loading failed, or a statement that the function depends on."""
        return not self.is_loaded or any(skip.matters and skip.failed for skip in self.skips)

    @property
    def skipped(self) -> list[str]:
        return [skip.sentence for skip in self.skips]

    @property
    def why_no_verdict(self) -> str:
        return "" if self.failures else self.held  # beside a finding, it is for the teacher alone

    @property
    def checklist(self) -> str:
        return "\n".join(map(str, self.criteria))

    @property
    def passed(self) -> bool:
        return not (self.held or self.failures) and all(one.passed for one in self.criteria)

    @property
    def headline(self) -> str:
        verdict = "NO VERDICT" if self.held else "PASSED" if self.passed else "FAILED"
        return f"{verdict}: {self.subject}, {self.scope}."

    def as_dict(self) -> dict[str, Any]:
        findings = [finding.as_dict() for finding in self.findings]
        return {
            "passed": self.passed,
            "entry": self.entry or None,
            "assumed": self.assumed or None,
            "no_verdict": self.why_no_verdict or None,
            "findings": findings,
            "effort": self.effort and vars(self.effort),
            "skipped": self.skipped,
        } | ({"criteria": [*map(vars, self.criteria)]} if self.criteria else {})

    @property
    def skipped_list(self) -> str:
        shown = [f"- {sentence}" for sentence in self.skipped[:MOST_SKIPPED]]
        if more := len(self.skipped) - len(shown):
            shown.append(f"- And {more:,} more, which the report's `skipped` lists.")
        return "\n".join(["Skipped in the notebook:", *shown]) if shown else ""

    def __str__(self) -> str:
        if self.is_brief:
            return printable(f"{'✓ Right.' if self.passed else '✗ Not yet.'} {self.message}")
        parts = [
            self.headline,
            self.why_no_verdict,
            self.assumed,
            self.checklist,
            *self.findings,
            self.effort,
            self.skipped_list,
        ]
        return printable("\n\n".join(map(str, filter(None, parts))))
