"""The small pieces of English that messages share."""

import difflib
import re
import shlex
import unicodedata
from collections.abc import Iterable
from contextlib import suppress


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 move`, `2,000 moves`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(words: Iterable[str], separator: str = " ", most: int = 30) -> str:
    """The first few words, and how many more there are."""
    words = list(words)
    rest = f" and {len(words) - most:,} more" if len(words) > most else ""
    return separator.join(words[:most]) + rest


def clipped(text: str, width: int = 60) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def quoted(value: object) -> str:
    """Any value in a few words, for a message about it."""
    with suppress(ValueError, RecursionError):
        return clipped(repr(value))
    return f"a huge {type(value).__name__}"


def printable(text: str) -> str:
    """The text with its control characters spelt out, so that it cannot steer a terminal."""
    return "".join(
        ascii(letter)[1:-1]
        if letter != "\n" and unicodedata.category(letter) in ("Cc", "Cs")
        else letter
        for letter in text
    )


def suggestion(typed: str, known: Iterable[str]) -> str:
    """A sentence that offers the names nearest to a mistyped one, or else all of them."""
    known = list(known)
    near = difflib.get_close_matches(typed, known, cutoff=0.65)
    return f"Did you mean {' or '.join(near)}?" if near else f"Choose from {listed(known, ', ')}."


def cause(error: BaseException) -> str:
    """An exception in one line."""
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def for_any_shell(words: Iterable[str]) -> str:
    """Windows takes only double quotes, which elsewhere leave some signs their meaning."""

    def written(word: str) -> str:
        if re.fullmatch(r"[\w./:=-]+", word):
            return word
        return shlex.quote(word) if re.search(r'["$`!\\]', word) else f'"{word}"'

    return " ".join(map(written, words))
