"""Checks that a bot is given only the variants that it declares."""

from noughts.core import optional
from noughts.core.errors import NoughtsError
from noughts.core.state import State
from noughts.core.wording import listed
from noughts.plugins.registry import registry, variants_of
from noughts.plugins.specs import fold, options_of, parameters, read_options, rules_of, split


def require_its_variant(name: str, bot: object, state: State) -> None:
    specs = variants_of(bot)
    if specs and not any(_may_belong_to(spec, state) for spec in specs):
        raise NoughtsError(f"{name} plays only {listed(specs, ' and ')}. Name that as the variant.")


def _may_belong_to(spec: str, state: State) -> bool:
    """Return whether the state may belong to the variant that `spec` names.

    A spec without options matches the variant with any options. An unknown spec matches any state.
    """
    name, options = split(spec)
    if not (entry := registry.catalogue().entries["variant"].get(fold(name))):
        return True
    values = read_options(options, options_of(parameters(entry.source)), name)
    opening = entry.source(**values)
    if not ((own := optional.origin(opening)) and (given := optional.origin(state))):
        return bool(opening.__class__.__name__ == state.__class__.__name__)
    return (
        rules_of(own[0]) == rules_of(given[0])
        if options
        else split(own[0])[0] == split(given[0])[0]
    )
