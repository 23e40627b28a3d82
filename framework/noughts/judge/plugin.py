"""The built-in checks, which register through the same hook as any others."""

from noughts.plugins.hooks import hookimpl


@hookimpl
def noughts_bots() -> dict[str, type]:
    return {}
