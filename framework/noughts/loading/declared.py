"""The variants that a bot says it plays."""

from noughts.core import optional
from noughts.core.errors import NoughtsError
from noughts.core.state import State
from noughts.core.wording import listed
from noughts.plugins.registry import registry, variants_of
from noughts.plugins.specs import fold, options_of, parameters, read_options, split


def require_its_variant(name: str, bot: object, state: State) -> None:
    specs = variants_of(bot)
    if specs and not any(_may_be_of(spec, state) for spec in specs):
        raise NoughtsError(f"{name} plays only {listed(specs, ' and ')}. Name that as the variant.")


def _may_be_of(spec: str, state: State) -> bool:
    """A spec with no options stands for the variant with any. An unknown one rules nothing out."""
    name, options = split(spec)
    if not (entry := registry.catalogue().entries["variant"].get(fold(name))):
        return True
    values = read_options(options, options_of(parameters(entry.source)), name)
    opening = entry.source(**values)
    if not ((own := optional.origin(opening)) and (given := optional.origin(state))):
        return bool(opening.__class__.__name__ == state.__class__.__name__)
    return own[0] == given[0] if options else split(own[0])[0] == split(given[0])[0]
