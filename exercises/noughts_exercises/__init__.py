"""The exercises of the course."""

import noughts


@noughts.hookimpl
def noughts_bots() -> dict[str, type]:
    return {}
