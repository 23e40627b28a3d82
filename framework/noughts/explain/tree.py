"""The search in which a wrong call was found, as a trace with the bot's own values."""

from dataclasses import asdict

from noughts.explain.scale import Scale
from noughts.explain.visits import Run, Visit
from noughts.search import values
from noughts.search.interpretation import as_typed
from noughts.search.trace import Trace
from noughts.search.tree import Counts, Node, TreeStore
from noughts.search.windows import Window


def trace_of(run: Run, scale: Scale, bot: str) -> tuple[Trace, dict[Visit, Node]]:
    """Return a run as a trace, and the node of each visit."""
    assert run.root
    store, nodes, searched = TreeStore(run.state, Counts()), dict[Visit, Node](), set[object]()
    maximiser = run.me if scale.alternates else scale.owner(run.root)

    def shown(number: float) -> float:
        return scale.draw + (number if maximiser == run.me else -number)

    def add(visit: Visit, node: Node) -> None:
        nodes[visit] = node
        if visit.delegate:
            add(visit.delegate, node)
        for child in visit.children:
            add(child, store.add(node, child.state, visit.state.parse(child.move)))
        if window := scale.window(visit):
            alpha, beta = map(shown, window)
            node.window = Window(alpha, beta) if maximiser == run.me else Window(beta, alpha)
        if (value := scale.value(visit)) is not None and (
            visit.ply or visit.value != visit.call.result
        ):
            node.value = shown(value)
        if not visit.has_returned:
            store.abandon(node)
        elif node.followed:
            searched.add(node.state)
        elif node.state in searched:
            node.notes = (("cache", {}),)

    add(run.root, store.root)
    values.settle(list(store.root.walk()), maximiser)
    played = run.log.played
    tree = Trace(
        run.state,
        bot,
        played and run.state.parse(played),
        **asdict(store.counts),
        error=None if played else f"{bot} {run.log.error or 'was stopped.'}",
        root=store.root,
        method="calls",
        passes=1,
        simulations=[],
        maximiser=maximiser,
        negamax=scale.alternates,
        own_values=True,
    )
    return as_typed(tree), nodes
