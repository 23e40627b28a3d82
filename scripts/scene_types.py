"""Writes the scene's fields as TypeScript declarations, for `npm run check`."""

from collections.abc import Sequence
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints, is_typeddict

from noughts.board import scene_fields

PLAIN = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    Any: "any",
}


def typescript(kind):
    origin, parts = get_origin(kind), [*map(typescript, get_args(kind))]
    if origin in (Union, UnionType):
        return " | ".join(parts)
    forms = {list: "Array<{}>", Sequence: "Array<{}>", dict: "Record<{}>", tuple: "[{}]"}
    return forms[origin].format(", ".join(parts)) if origin else PLAIN.get(kind, kind.__name__)


lines = []
for name, record in vars(scene_fields).items():
    if is_typeddict(record):
        fields = (
            f"  {field}{'?' * (field in record.__optional_keys__)}: {typescript(kind)};"
            for field, kind in get_type_hints(record).items()
        )
        lines += [f"interface {name} {{", *fields, "}"]
Path(__file__).with_name("scene.d.ts").write_text("\n".join(lines) + "\n", encoding="utf-8")
