"""Swiss pairing: entries meet their neighbours in the ranking, and rematches are avoided."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from noughts.tournaments.schedule import Pair

Met = set[frozenset[str]]


def pairings(ranked: Sequence[str], met: Met, games_played: Counter[str]) -> list[Pair]:
    """Return the pairs for one round.

    In an odd field, one of the entries with the most games has a bye. That is the lowest ranked of
    them, unless this choice forces a rematch.
    """
    if len(ranked) % 2 == 0:
        return _even_field(ranked, met)
    most = max(games_played[name] for name in ranked)
    may_rest = [name for name in ranked if games_played[name] == most]
    pairs = _even_field([name for name in ranked if name != may_rest[-1]], met)
    return _matching(ranked, met, may_rest) if _repeats(pairs, met) else pairs


def _even_field(ranked: Sequence[str], met: Met) -> list[Pair]:
    """Pair each entry with the next that it has not met. Use `_matching` for any left over."""
    pairs, left = list[Pair](), list(ranked)
    while other := next((n for n in left[1:] if frozenset((left[0], n)) not in met), None):
        pairs.append((left.pop(0), other))
        left.remove(other)
    undone = 2  # matching takes cubic time, so redo as few of the last pairs as possible
    while left:
        kept, freed = pairs[:-undone], {*left, *(name for pair in pairs[-undone:] for name in pair)}
        rest = _matching([name for name in ranked if name in freed], met)
        if not (kept and _repeats(rest, met)):
            return kept + rest
        undone *= 2
    return pairs


def _matching(ranked: Sequence[str], met: Met, may_rest: Sequence[str] = ()) -> list[Pair]:
    """Return the pairs with the fewest rematches, then the nearest opponents from the top down."""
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
