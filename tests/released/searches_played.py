"""What the built-in bots play and count, with whichever noughts is installed."""

import noughts

POSITIONS = {
    "classic": ["", "b2", "a1 b2 c3", "a1 a2 b1 b2"],
    "misere": ["b2 a1"],
    "wild": ["b2=X a1=O c3=X"],
    "classic:size=4": ["b2 c3 a1 b3 d3 c2 a4 c1"],
    "ultimate": ["e5 e4 e2"],
    "3d": ["1a1 2b2"],
}
WHOLE = ["alpha-beta", "alpha-beta:order", "alpha-beta:cache", "alpha-beta:order,cache"]
SHALLOW = ["minimax:depth=2", "alpha-beta:depth=3", "alpha-beta:depth=3,order,cache"]
OTHERS = ["mcts:simulations=200", "mcts:simulations=60,exploration=0.5", "line-count", "easy"]
MATCHES = [("classic", "random", "medium"), ("ultimate", "mcts:simulations=5", "rule-based")]


def analyses():
    found = {}
    for variant, openings in POSITIONS.items():
        bots = SHALLOW + OTHERS + ([] if variant in ("ultimate", "3d") else WHOLE)
        for moves in openings:
            for bot in bots:
                result = noughts.analyse(noughts.position(variant, moves=moves), bot, seed=1)
                facts = [result.move, result.value, result.nodes, result.depth, result.proven]
                found[f"{bot} at {variant} after [{moves}]"] = facts
    return found


def matches():
    return {
        " ".join(sides): [" ".join(game.moves) for game in noughts.match(*sides, 4, seed=2).games]
        for sides in MATCHES
    }
