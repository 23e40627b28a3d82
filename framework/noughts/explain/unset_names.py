"""Names that a call needs from outside itself, and that nothing has set."""

import ast
import re
from difflib import get_close_matches

from noughts.explain.source import Source
from noughts.explain.verdicts import Verdict

_UNSET = re.compile(r"name '(?P<name>\w+)' is not defined|object has no attribute '(?P<part>\w+)'")


def unset_name(verdict: Verdict) -> str | None:
    """One that an enclosing function, or another method, may have been meant to set.

    The call that trips over it may then be right, unless it has just misspelt a name.
    """
    call, log = verdict.call, verdict.visit.run.log
    if not (call.raised and (found := _UNSET.search(log.error))):
        return None
    source = Source(call.function, log)
    if name := found["name"]:
        is_from_outside = source.is_nested
    else:
        name = found["part"]
        is_from_outside = f"self.{name}" in source.line(call.returned_at)
    known = {
        node.id if isinstance(node, ast.Name) else getattr(node, "attr", getattr(node, "arg", ""))
        for node in source.whole_file
    }
    is_misspelt = get_close_matches(name, filter(None, known - {name}), cutoff=0.85)
    return name if is_from_outside and not is_misspelt else None
