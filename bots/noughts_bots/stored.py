"""The files of networks and strategies: gzip around a line of JSON, and then any other data."""

import gzip
import json
import zlib
from pathlib import Path
from typing import Any

from noughts import NoughtsError

SHIPPED = Path(__file__).with_name("data")
VERSION = 1
LARGEST = 200 * 10**6  # bytes, unpacked


def pack(kind: str, fields: dict[str, Any], data: bytes = b"") -> bytes:
    head = {"format": f"noughts {kind}", "version": VERSION, **fields}
    return gzip.compress(json.dumps(head, separators=(",", ":")).encode() + b"\n" + data, mtime=0)


def unpack(kind: str, path: Path) -> tuple[dict[str, Any], bytes]:
    try:
        with gzip.open(path) as file:
            content = file.read(LARGEST + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise NoughtsError(
            f"{path} is damaged, or is not a {kind}'s file, which is gzip: {error}."
        ) from None
    except OSError as error:
        raise NoughtsError(f"Cannot read the {kind} {path}: {error.strerror}.") from None
    if len(content) > LARGEST:
        raise NoughtsError(f"{path} is too large: the limit is {LARGEST // 10**6} MB, unpacked.")
    line, _, data = content.partition(b"\n")
    try:
        head = json.loads(line)
    except (ValueError, RecursionError):
        head = None
    if not (isinstance(head, dict) and head.get("format") == f"noughts {kind}"):
        raise NoughtsError(f"{path} is not a {kind}'s file.")
    if head.get("version") != VERSION:
        raise NoughtsError(
            f"{path} has format version {head.get('version')!r:.20}, and this noughts reads "
            f"{VERSION}. A later noughts may read it."
        )
    return head, data
