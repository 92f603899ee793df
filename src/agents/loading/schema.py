"""The JSON Schema of a world file, with which editors complete and underline as one types.

It knows the shapes and the keys. Names and expressions are beyond a schema: the loader checks them.
"""

from __future__ import annotations

from typing import Any, assert_never

from agents.loading import keys, shapes
from agents.loading.shapes import Key, Shape, Table
from agents.loading.version import FORMAT

Schema = dict[str, Any]

_VALUE: Schema = {"type": ["string", "number", "boolean", "null"]}


def schema() -> Schema:
    """A JSON Schema (draft 7, which editors know best) for a world file."""
    definitions = {name: _table(table) for name, table in keys.TABLES.items()}
    speech = {
        "type": "object",
        "patternProperties": {f" {_in_any_case('says')}$": _shape(keys.SAY["say"].shape)},
        "additionalProperties": False,
    }
    blocks = map(_shape, (keys.BRANCH, keys.LOOP, keys.SAY))
    definitions["effect"] = {"anyOf": [_VALUE, *blocks, speech]}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A storyday world",
        **definitions.pop(keys.WORLD.name),
        "type": "object",
        "definitions": definitions,
    }


def _table(table: Table) -> Schema:
    """Keys with other capitals are let through, but not offered."""
    spellings = "|".join(map(_in_any_case, table))
    return {
        "type": ["object", "null"],
        "properties": {name: _property(key) for name, key in table.items()},
        "patternProperties": {f"^(<<|{spellings})$": True},
        "additionalProperties": False,
    }


def _in_any_case(key: str) -> str:
    return "".join("[ _]" if letter == " " else f"[{letter}{letter.upper()}]" for letter in key)


def _property(key: Key) -> Schema:
    shape = _shape(key.shape)
    if "$ref" in shape:  # draft 7 ignores whatever stands beside one
        shape = {"allOf": [shape]}
    return {"description": _description(key), **shape}


def _description(key: Key) -> str:
    default = key.default or key.otherwise
    if not key.description:
        return f"Default: {default}"
    return f"{key.description} Default: {default}." if default else key.description


def _shape(shape: Shape) -> Schema:
    match shape:
        case shapes.Value():
            return {**_VALUE, "examples": list(shape.examples)} if shape.examples else _VALUE
        case shapes.YesOrNo():
            return {"type": ["boolean", "string", "null"], "examples": ["yes", "no"]}
        case shapes.Version():
            return {"enum": [FORMAT, str(FORMAT), None]}
        case shapes.Signs() | shapes.Data():
            return {"type": ["object", "null"]}
        case shapes.Effects():
            return _one_or_more(_reference("effect"))
        case shapes.ListOf():
            return _one_or_more(_shape(shape.item))
        case shapes.Named():
            mapping = {"type": "object", "additionalProperties": _shape(shape.entry)}
            return _one_or_more({"anyOf": [mapping, _VALUE]})
        case shapes.ValueOr():
            return {"anyOf": [_shape(shape.table), _VALUE]}
        case shapes.Removable():
            return {"anyOf": [_shape(shape.table), {"enum": [False, "no", "No", "NO"]}]}
        case Table():
            return _reference(shape.name)
        case _:
            assert_never(shape)


def _reference(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _one_or_more(item: Schema) -> Schema:
    return {"anyOf": [item, {"type": "array", "items": item}]}
