"""Recognises a bot in another language: a source file, or a `bot.toml` that says how to run it."""

import re
import shlex
import tomllib
from collections.abc import Callable, Collection
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from noughts.core.wording import suggestion
from noughts.loading.loaders import NoWayToCall

MANIFEST = "bot.toml"
SOURCES = (".c", ".cpp", ".cc", ".cxx", ".java")
PROTOCOLS = ("noughts", "codingame", "gomocup")
_NOT_CODE = re.compile(r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'""", re.DOTALL)
MAIN = re.compile(r"\b(?:int|void|auto|signed|int32_t)\s+main\s*\(")
_TEST = re.compile(r"(?i:(^|[/_-])tests?([/_.-]|$))|[a-z]Tests?\.\w+$|(^|/)Test[A-Z]")


class Manifest(NamedTuple):
    run: list[str]
    build: list[str]
    protocol: str = "noughts"

    @classmethod
    def read(cls, content: bytes) -> "Manifest":
        """Read a `bot.toml`. Its commands are split into words, and never given to a shell."""
        try:
            given = tomllib.loads(content.decode("utf-8-sig"))
            for name in given.keys() - cls._fields:
                raise ValueError(f"It has no setting {name!r}. {suggestion(name, cls._fields)}")
            run, build = (_words(name, given.get(name, "")) for name in ("run", "build"))
            if not run:
                raise ValueError('It needs a line such as run = "./bot".')
            if (protocol := str(given.get("protocol", "noughts")).lower()) not in PROTOCOLS:
                raise ValueError(f"protocol is one of {', '.join(PROTOCOLS)}.")
        except ValueError as error:
            raise NoWayToCall(f"{MANIFEST} cannot be used. {error}") from None
        return cls(run, build, protocol)


def _words(name: str, command: object) -> list[str]:
    if not isinstance(command, str):
        raise ValueError(f"{name} is a command in quotes.")
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""  # Windows uses \ in paths
    return list(lexer)


def is_outside(path: str) -> bool:
    file = PurePosixPath(path.replace("\\", "/").lower())
    return file.name == MANIFEST or file.suffix in SOURCES


def is_a_test(path: str) -> bool:
    """Return whether a path follows a convention for tests, as `test_bot.c` or `BotTest.java`."""
    return bool(_TEST.search(path))


def code_of(content: bytes) -> str:
    """Return C, C++ or Java without its comments and strings."""
    return _NOT_CODE.sub(" ", content.decode(errors="replace"))


def has_main(content: bytes) -> bool:
    return bool(MAIN.search(code_of(content)))


def used_by(main: str, paths: Collection[str], read: Callable[[str], bytes]) -> list[str]:
    """Return a source file, and those among its neighbours that it needs. None of those has a main.

    C and C++ need each header that they include, and its source. Java needs each class it names.
    """
    found = [main]
    for path in found:
        content, folder = read(path), PurePosixPath(path).parent
        if path.lower().endswith(".java"):
            words = set(re.findall(r"\w+", code_of(content)))
            wanted = [
                one for one in paths if one.endswith(".java") and PurePosixPath(one).stem in words
            ]
        else:
            names = re.findall(r'#\s*include\s*"([^"]+)"', content.decode(errors="replace"))
            headers = [folder / name for name in names if PurePosixPath(name).name]
            wanted = [
                str(one.with_suffix(end)) for one in headers for end in (one.suffix, *SOURCES[:-1])
            ]
        for one in wanted:
            if one in paths and one not in found and not has_main(read(one)):
                found.append(one)
    return found


def used_on_disk(main: Path) -> list[str]:
    """Return `used_by` for a file on disk, whose helpers may be beside it or one folder down."""
    folder = main.parent
    near = (one for pattern in ("*.*", "*/*.*") for one in folder.glob(pattern) if one.is_file())
    names = {one.relative_to(folder).as_posix() for one in near}
    return used_by(main.name, names, lambda name: (folder / name).read_bytes())
