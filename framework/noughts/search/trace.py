"""A recorded search, and its summary in words."""

from dataclasses import dataclass, field
from itertools import islice

from noughts.core import walks
from noughts.core.display import Shown
from noughts.core.errors import NoughtsError
from noughts.core.optional import has_stakes
from noughts.core.state import WIN, Move, State, side
from noughts.core.wording import counted, listed, printable
from noughts.search import values
from noughts.search.recorder import Method
from noughts.search.samples import Simulation, favourite, mean
from noughts.search.tree import Node

MOST_LEAVES = 100_000  # to count


@dataclass(eq=False)
class Trace(Shown):
    """A recorded search. The counts are exact, however little of the tree is kept."""

    state: State = field(repr=False)
    bot: str
    move: Move  # None if the bot failed
    nodes: int
    pruned: int
    cutoffs: int
    error: str | None
    root: Node = field(repr=False)
    method: Method = field(repr=False)
    passes: int = field(repr=False)
    simulations: list[Simulation] = field(repr=False)
    maximiser: int = field(default=1, repr=False)
    negamax: bool = field(default=False, repr=False)
    own_values: bool = field(default=False, repr=False)  # returned by its code, and not worked out
    is_negated: bool = field(default=False, repr=False)  # they were MIN's, and are shown for MAX
    sources: dict[str, list[str]] = field(
        default_factory=dict, repr=False
    )  # the lines of its files

    @property
    def value(self) -> float | None:
        """The root's value on the search's own scale, where that is known."""
        if self.method == "samples":
            own = mean(favourite(self.root) or self.root)
            return own if self.maximiser == self.state.player else -own
        return self.root.value

    @property
    def best_line(self) -> list[Node]:
        """The root, the move that was played, and the replies that the search expects."""
        line = [self.root]
        following = next((c for c in reversed(self.root.children) if c.move == self.move), None)
        while following:
            line.append(following)
            following = favourite(following) if self.method == "samples" else _chosen(following)
        return line

    def picture(
        self, depth: int | None = None, width: int | None = None, *, triangles: bool = False
    ) -> "Excerpt":
        """A picture that goes `depth` moves down and has up to `width` positions in a row.

        With `triangles` it has the textbook's shapes in place of boards.
        """
        for name, number in {"depth": depth, "width": width}.items():
            if number is not None and not (isinstance(number, int) and 1 <= number <= 500):
                raise NoughtsError(f"{name} is a whole number from 1 to 500, not {number!r}.")
        return Excerpt(self, depth, width, triangles)

    def __str__(self) -> str:
        rows = [summary(self)]
        for child in self.root.children[:12]:
            facts = [counted(child.visits, "visit"), f"mean {mean(child):.2f}"]
            if self.method != "samples":
                facts = [values.with_bound(child, self.state), counted(child.size, "node")]
            rows.append(f"  {child.label or 'call'}: {', '.join(filter(None, facts))}")
        if more := len(self.root.children[12:]):
            rows.append(f"  and {counted(more, 'more move')}")
        return printable("\n".join([*rows, unread_leaves(self)]).rstrip())


@dataclass(frozen=True)
class Excerpt(Shown):
    trace: Trace
    depth: int | None
    width: int | None
    triangles: bool = False

    def __str__(self) -> str:
        return str(self.trace)


def summary(tree: Trace) -> str:
    if tree.method == "samples":
        counts = counted(tree.nodes, "simulation")
    else:
        verb = "looked at" if tree.method == "reads" else "visited"
        visits = f"{counted(tree.nodes, 'node')} {verb}"
        passes = f" in {tree.passes} passes" if tree.passes > 1 else ""
        counts = f"{visits}{passes}, {counted(tree.pruned, 'move')} pruned"
        if tree.root.unfinished and tree.method == "reads" and not tree.error:
            counts += ", until the trace ran out of time"
    if tree.error:
        return f"{tree.error}\nUntil then: {counts}."
    value = values.with_bound(tree.root, tree.state)
    # Where the value is only implied, it may not be that of the move that was played.
    played = tree.method == "calls" or any(n.value == tree.root.value for n in tree.best_line[1:2])
    worth = f" with value {value}{for_whom(tree)}" if value and played else ""
    return f"{tree.bot} plays {tree.state.notation(tree.move)}{worth}: {counts}."


def for_whom(tree: Trace) -> str:
    """Return a suffix such as " for X", if the values are not for the player at the root."""
    is_own = tree.maximiser == tree.state.player
    return "" if is_own else f" for {side(tree.state, tree.maximiser)}"


def unread_leaves(tree: Trace) -> str:
    """Return a sentence that lists the unread leaves, in a game with a score."""
    if not (unread := unread_names(tree)):
        return ""
    leaves = counted(sum(1 for _ in walks.leaves(tree.state)), "leaf", "leaves")
    return f"Not read, {len(unread):,} of {leaves}: {listed(unread)}."


def unread_names(tree: Trace) -> list[str]:
    """Return the names of the unread leaves, or no names if the trace is incomplete."""
    nodes = list(tree.root.walk())
    if not (has_stakes(tree.state) and tree.pruned) or tree.error:
        return []
    if any(node.hidden or node.state is None for node in nodes):
        return []
    read = {node.state for node in nodes}
    leaves = list(islice(walks.leaves(tree.state), MOST_LEAVES + 1))
    return [] if len(leaves) > MOST_LEAVES else [name for name, end in leaves if end not in read]


def counts_moves(tree: Trace) -> bool:
    """Return whether the search scores a sooner win higher, as the built-in searches do."""
    return any(WIN / 2 < abs(node.value or 0) <= WIN for node in tree.root.walk())


def _chosen(node: Node) -> Node | None:
    alike = [child for child in node.children if child.value == node.value is not None]
    alike = [] if node.is_chance else alike  # nobody chooses there
    return min(alike, key=lambda child: child.low != child.high, default=None)
