"""A trained network, and its file."""

from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from noughts import NoughtsError, State, optional
from noughts_bots import stored

ROW_BYTES = 2 * 256  # a weight for each hidden unit, of 16 bits, with the low byte first
FIELDS = {"variant": str, "rules": str, "rows": int, "minutes": float, "games": int, "curve": list}


@dataclass(frozen=True, eq=False)
class Network:
    variant: str
    rules: str  # the digest of the game that it is for
    weights: bytes
    minutes: float = 0.0  # of training, in all
    games: int = 0
    curve: tuple[float, ...] = ()  # the best network's score against rollouts, at each test

    @property
    def rows(self) -> int:
        return len(self.weights) // ROW_BYTES

    def packed(self) -> bytes:
        return stored.pack("network", {name: getattr(self, name) for name in FIELDS}, self.weights)


def digest(state: State) -> str:
    """Return a hash that identifies a game, from its state's class, its moves and its kernels."""
    kernels = optional.kernels(state)
    moves, rules = [*map(state.notation, kernels.moves)], [*map(int, kernels.rules)]
    facts = type(state).__name__, moves, rules, len(kernels.position)
    return sha256(ascii(facts).encode()).hexdigest()[:16]


def read(path: Path) -> Network:
    head, weights = stored.unpack("network", path)
    for name, kind in FIELDS.items():
        if not isinstance(head.get(name), kind):
            raise NoughtsError(f"{path} is damaged: its {name} is missing, or of the wrong type.")
    if len(weights) != head["rows"] * ROW_BYTES:
        raise NoughtsError(f"{path} is damaged: it should hold {head['rows']} rows of weights.")
    if not all(isinstance(score, float) for score in head["curve"]):
        raise NoughtsError(f"{path} is damaged: its curve is not a list of numbers.")
    history: Any = head["minutes"], head["games"], tuple(head["curve"])
    return Network(head["variant"], head["rules"], weights, *history)


def require_fit(network: Network, state: State, name: object) -> None:
    if not optional.suits_kernels(state) or network.rules != digest(state):
        spec, _ = optional.origin(state) or (type(state).__name__, None)
        raise NoughtsError(
            f"{name} was trained for {network.variant:.100}, whose rules are not those of this "
            f"game, {spec}."
        )


@cache
def _shipped() -> dict[str, Network]:
    return {one.rules: one for one in map(read, stored.SHIPPED.glob("*.network"))}


def shipped_for(state: State) -> Network | None:
    """Return the network that the game's package ships, or else ours for these rules."""
    if path := optional.kernels(state).network:
        require_fit(network := read(Path(path)), state, path)
        return network
    return _shipped().get(digest(state))
