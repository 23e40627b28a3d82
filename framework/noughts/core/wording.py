"""The small pieces of English that messages share."""

import difflib
import re
import shlex
import unicodedata
from collections.abc import Iterable
from contextlib import suppress


def counted(number: int, noun: str, plural: str = "") -> str:
    """Return a number with its noun, such as `1 move` or `2,000 moves`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(words: Iterable[str], separator: str = " ", most: int = 30) -> str:
    """Join the first `most` words, and say how many more there are."""
    words = list(words)
    rest = f" and {len(words) - most:,} more" if len(words) > most else ""
    return separator.join(words[:most]) + rest


def clipped(text: str, width: int = 60) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def quoted(value: object) -> str:
    """Return a short `repr` of any value, for a message."""
    with suppress(ValueError, RecursionError):
        return clipped(repr(value))
    return f"a huge {type(value).__name__}"


def printable(text: str) -> str:
    """Escape the control characters in a text, so that it cannot control a terminal."""
    return "".join(
        ascii(letter)[1:-1]
        if letter != "\n" and unicodedata.category(letter) in ("Cc", "Cs")
        else letter
        for letter in text
    )


def suggestion(typed: str, known: Iterable[str]) -> str:
    """Return a sentence that offers the names nearest to a mistyped one, or else all names."""
    known = list(known)
    near = difflib.get_close_matches(typed, known, cutoff=0.65)
    return f"Did you mean {' or '.join(near)}?" if near else f"Choose from {listed(known, ', ')}."


def cause(error: BaseException) -> str:
    """Return an exception's type and message."""
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def for_any_shell(words: Iterable[str]) -> str:
    """Join words into a command. Prefer double quotes, since Windows accepts no others."""

    def written(word: str) -> str:
        if re.fullmatch(r"[\w./:=-]+", word):
            return word
        return shlex.quote(word) if re.search(r'["$`!\\]', word) else f'"{word}"'

    return " ".join(map(written, words))
