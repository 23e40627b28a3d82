"""Names that a call needs from outside itself, and that nothing has set."""

import ast
from difflib import get_close_matches

from noughts.explain.blame import Blame
from noughts.explain.source import FunctionSource


def unset_name(blame: Blame) -> str | None:
    """One that an enclosing function, or another method, may have been meant to set.

    The call that trips over it may then be right, unless it has just misspelt a name.
    """
    call, log = blame.call, blame.visit.run.log
    if not (call.raised and (name := log.unset_variable or log.unset_attribute)):
        return None
    source = FunctionSource(call.function, log)
    if log.unset_variable:
        is_from_outside = source.is_nested
    else:
        is_from_outside = f"self.{name}" in source.line(call.returned_at)
    known = {
        node.id if isinstance(node, ast.Name) else getattr(node, "attr", getattr(node, "arg", ""))
        for node in source.whole_file
    }
    is_misspelt = get_close_matches(name, filter(None, known - {name}), cutoff=0.85)
    return name if is_from_outside and not is_misspelt else None
