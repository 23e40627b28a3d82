"""Looks inside archives, PDFs, notebooks and text files, whatever their names."""

import codecs
import gzip
import io
import json
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

MOST_BYTES = 500 * 10**6  # unpacked, in one archive
_ZIP, _GZIP = b"PK\x03\x04", b"\x1f\x8b"
# The first bytes of 7z, RAR, Zstandard, and the old binary formats of Excel, Word and PowerPoint.
_CLOSED = (b"7z\xbc\xaf", b"Rar!\x1a", b"\x28\xb5\x2f\xfd", b"\xd0\xcf\x11\xe0")
_DAMAGED = (
    zipfile.BadZipFile,
    tarfile.TarError,
    lzma.LZMAError,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,  # a password, or an unknown kind of compression
    ValueError,
)


class Unreadable(Exception):
    """An archive that is damaged, encrypted, too large or of an unsupported kind."""


def members(content: bytes) -> dict[str, bytes]:
    """Return the files in an archive by name. For any other file, the result is empty."""
    if content.startswith(_CLOSED) or re.match(rb"BZh\d1AY|\xfd7zXZ", content):
        raise Unreadable
    try:
        if content.startswith(_ZIP):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                entries = [entry for entry in archive.infolist() if not entry.is_dir()]
                _require_small(sum(entry.file_size for entry in entries))
                return {entry.filename: archive.read(entry) for entry in entries}
        if content.startswith(_GZIP):
            unpacked = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MOST_BYTES + 1)
            _require_small(len(unpacked))
            return {"": unpacked}
        if content[257:262] == b"ustar":
            with tarfile.open(fileobj=io.BytesIO(content)) as tar:
                files = [entry for entry in tar if entry.isfile()]
                _require_small(sum(entry.size for entry in files))
                return {one.name: file.read() for one in files if (file := tar.extractfile(one))}
    except _DAMAGED as error:
        raise Unreadable from error
    return {}


def _require_small(size: int) -> None:
    if size > MOST_BYTES:
        raise Unreadable


def text_of(content: bytes) -> str:
    """Decode a file as an editor or a spreadsheet may have saved it."""
    is_utf_16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = content.decode("utf-16" if is_utf_16 else "utf-8-sig", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def json_of(text: str) -> Any:
    """Return the JSON value with which the text begins, or None. JSON Lines has several."""
    with suppress(ValueError, RecursionError):
        return json.JSONDecoder().raw_decode(text.lstrip())[0]
    return None


def texts_of(content: bytes) -> list[str]:
    """Return a file's text. For a notebook, return the text of each cell and each output."""
    text = text_of(content)
    value = json_of(text)
    is_notebook = isinstance(value, dict) and bool(value.keys() & {"cells", "worksheets"})
    return list(_strings_in(value)) if is_notebook else [text]


def _strings_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list) and all(isinstance(line, str) for line in value):
        yield "".join(value)
    elif isinstance(value, list | dict):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _strings_in(inner)


def pdf_letters(content: bytes) -> Iterator[bytes]:
    """Yield the letters on each page of a PDF that matplotlib or LaTeX wrote, without spaces."""
    for stream in re.findall(rb"stream\r?\n(.*?)endstream", content, re.S):
        with suppress(zlib.error):
            stream = zlib.decompressobj().decompress(stream, 10**7)
        yield b"".join(re.findall(rb"\(([^()]*)\)", stream)).replace(b" ", b"")
