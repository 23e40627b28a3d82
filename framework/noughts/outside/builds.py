"""Builds a program in a cache folder. The folder is named by a hash, so a version is built once."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import platformdirs

from noughts.core.clock import time_used
from noughts.core.errors import NoughtsError
from noughts.loading import outside_files
from noughts.loading.errors import DoesNotBuild, MissingTool
from noughts.loading.loaders import NoWayToCall
from noughts.loading.outside_files import MAIN, MANIFEST, Manifest, code_of
from noughts.loading.programs import MOST_BYTES
from noughts.outside.child import Child, Ended
from noughts.system import locks, resources

BUILDING = 100  # seconds
KEPT_DAYS = 30  # after a build was last used
SHOWN = 1500  # characters of a compiler's errors
_MADE = {"target", "node_modules", "__pycache__"}  # folders that tools fill, beside the sources
_EXECUTABLE = (b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe")  # how a script or a binary begins
_COMPILERS = {"C": ("gcc", "clang", "cc"), "C++": ("g++", "clang++", "c++")}
Files = dict[str, bytes]


class Built(NamedTuple):
    folder: Path
    run: list[str]
    protocol: str


def built(path: Path) -> Built:
    """Return the program for a source file or a `bot.toml`. Build it if it has changed."""
    if path.name.lower() == MANIFEST:
        manifest = Manifest.read(path.read_bytes())
        files = _files_under(path.parent, skips_made=bool(manifest.build))
    else:
        names = outside_files.used_on_disk(path)
        files = {name: (path.parent / name).read_bytes() for name in names}
        manifest = _java(path.name, files) if path.suffix.lower() == ".java" else _native(files)
    digests = sorted((name, hashlib.sha256(content).digest()) for name, content in files.items())
    key = hashlib.sha256(ascii([manifest, digests]).encode()).hexdigest()[:24]
    home = platformdirs.user_cache_path("noughts", appauthor=False) / "builds" / key
    with locks.locked(home, on_busy=lambda: None):
        if not (home / "done").exists():
            _build(path.name, manifest, files, home / "files")
            _forget_old(home.parent)
        (home / "done").touch()
    return Built(home / "files", _located(manifest.run, home / "files"), manifest.protocol)


def _files_under(top: Path, skips_made: bool) -> Files:
    files, size = Files(), 0
    for folder, subfolders, names in os.walk(top):
        subfolders[:] = [n for n in subfolders if n != ".git" and not (skips_made and n in _MADE)]
        for path in (Path(folder, name) for name in names if Path(folder, name).is_file()):
            if (size := size + path.stat().st_size) > MOST_BYTES:
                limit = f"the limit is {MOST_BYTES // 10**6} MB"
                raise NoughtsError(f"The folder of {MANIFEST} is too large: {limit}.")
            files[path.relative_to(top).as_posix()] = path.read_bytes()
    return files


def _native(files: Files) -> Manifest:
    main = next(iter(files))
    language = "C" if main.endswith(".c") else "C++"
    texts = [content.decode(errors="replace") for content in files.values()]
    included = {name for text in texts for name in re.findall(r'#\s*include\s*"([^"]+)"', text)}
    sources = [f"./{n}" for n in files if outside_files.is_outside(n) and n not in included]
    compiler, standard = _tool(language, *_COMPILERS[language]), "17" if language == "C" else "++20"
    program = "bot.exe" if sys.platform == "win32" else "bot"
    flags = ["-O2", f"-std=gnu{standard}", "-pthread", "-o", program]
    return Manifest([f"./{program}"], [compiler, *flags, *sources, "-lm"])


def _java(main: str, files: Files) -> Manifest:
    """Return the commands for Java. This renames the main file, since javac insists on its name."""
    code, public, outermost, depth = code_of(files[main]), "", "Main", 0
    owner = ""  # the top-level class that holds `main`
    for found in re.finditer(rf"[{{}}]|(public\s[\w\s]*?)?\bclass\s+(\w+)|{MAIN.pattern}", code):
        depth += {"{": 1, "}": -1}.get(found[0], 0)
        if found[2] and not depth:
            outermost, public = found[2], found[2] if found[1] else public
        elif found[0].endswith("("):
            owner = owner or outermost
    files[f"{public or PurePosixPath(main).stem}.java"] = files.pop(main)
    for name in files:  # javac takes a byte-order mark for code
        files[name] = files[name].removeprefix(b"\xef\xbb\xbf")
    package = "".join(f"{name}." for name in re.findall(r"^\s*package\s+([\w.]+)", code, re.M))
    javac = [_tool("Java", "javac"), "-encoding", "UTF-8", "-d", "classes"]
    run = [_tool("Java", "java"), "-cp", "classes", package + (owner or outermost)]
    return Manifest(run, [*javac, *(f"./{name}" for name in files)])


def _tool(language: str, *names: str) -> str:
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    raise MissingTool(
        f"A bot is written in {language}, but this machine has no {' or '.join(names)}. "
        "Install one, and run the same command again."
    )


def _build(name: str, manifest: Manifest, files: Files, folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    with resources.required(f"build {name}"):
        for path, content in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)
            if content.startswith(_EXECUTABLE):  # a zip or an upload may have lost its mode
                (folder / path).chmod(0o755)
    if not manifest.build:
        return
    said: list[str] = []
    compiler = Child(_located(manifest.build, folder), folder, said.append, subprocess.DEVNULL)
    try:
        deadline = time_used() + BUILDING
        while True:
            said.append(compiler.read_line(deadline))
    except Ended as end:
        if end.code != 0:
            text = "\n".join(said).replace(f"{folder}{os.sep}", "").strip()
            raise DoesNotBuild(name, text[:SHOWN] or f"Its build {end}") from None
    finally:
        compiler.close()


def _located(words: list[str], folder: Path) -> list[str]:
    """Return a command with the full path of its program, which is in the folder or on the PATH."""
    program = words[0]
    if not (
        found := shutil.which(folder / program)
        or (Path(program).name == program and shutil.which(program))
    ):
        raise NoWayToCall(
            f"{MANIFEST} names the command {program}, which is not installed or in its folder."
        )
    return [str(found), *words[1:]]


def _forget_old(builds: Path) -> None:
    for marker in builds.glob("*/done"):
        with suppress(OSError):
            if marker.stat().st_mtime < time.time() - KEPT_DAYS * 86_400:
                shutil.rmtree(marker.parent)
