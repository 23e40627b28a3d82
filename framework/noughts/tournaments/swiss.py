"""Swiss pairing: neighbours in the ranking, with a repeat only where none can be avoided."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from noughts.tournaments.schedule import Pair

Met = set[frozenset[str]]


def pairings(ranked: Sequence[str], met: Met, games_played: Counter[str]) -> list[Pair]:
    """In an odd field one sits out: the lowest of those who have played most, if that will do."""
    if len(ranked) % 2 == 0:
        return _even_field(ranked, met)
    most = max(games_played[name] for name in ranked)
    may_rest = [name for name in ranked if games_played[name] == most]
    pairs = _even_field([name for name in ranked if name != may_rest[-1]], met)
    return _matching(ranked, met, may_rest) if _repeats(pairs, met) else pairs


def _even_field(ranked: Sequence[str], met: Met) -> list[Pair]:
    """From the top, each takes the next that it has not met. Matching mends a dead end."""
    pairs, left = list[Pair](), list(ranked)
    while other := next((n for n in left[1:] if frozenset((left[0], n)) not in met), None):
        pairs.append((left.pop(0), other))
        left.remove(other)
    undone = 2  # matching takes cubic time, so it gets as few of the last pairs as will do
    while left:
        kept, freed = pairs[:-undone], {*left, *(name for pair in pairs[-undone:] for name in pair)}
        rest = _matching([name for name in ranked if name in freed], met)
        if not (kept and _repeats(rest, met)):
            return kept + rest
        undone *= 2
    return pairs


def _matching(ranked: Sequence[str], met: Met, may_rest: Sequence[str] = ()) -> list[Pair]:
    """The fewest repeats; then the nearest opponent for the first, for the second, and so on."""
    import networkx

    size = len(ranked)
    graph: networkx.Graph[int] = networkx.Graph()
    for i, j in combinations(range(size), 2):
        repeat = frozenset((ranked[i], ranked[j])) in met
        graph.add_edge(i, j, weight=-(repeat * size ** (size + 2) + j * size ** (size - i)))
    graph.add_edges_from(((i, size) for i in range(size) if ranked[i] in may_rest), weight=0)
    chosen = sorted(map(sorted, networkx.max_weight_matching(graph, maxcardinality=True)))
    return [(ranked[i], ranked[j]) for i, j in chosen if j < size]


def _repeats(pairs: list[Pair], met: Met) -> bool:
    return any(frozenset(pair) in met for pair in pairs)
