"""Bots as learners write them: right ones, and ones with a single mistake."""

from specimens import oddities, samplers, searches

_ALL = vars(searches) | vars(samplers) | vars(oddities)


def make(name):
    """`negamax:too-shallow` is that family with that bug; a bare name is a bot of its own."""
    family, colon, bug = name.partition(":")
    if not colon:
        return _ALL[family]
    if bug == "too-shallow":
        return _ALL[family](depth={"negamax": 4, "pair": 2}[family])
    return _ALL[family](bug or None)
