"""`data`: what a world keeps for its host, and never reads itself."""

from __future__ import annotations

import json
import math
from contextlib import suppress
from typing import Any

from agents.language.symbols import TRUTHS
from agents.loading.nodes import Mapping, Node, Scalar
from agents.loading.reader import Fields, NodeReader


def read_data(reader: NodeReader, fields: Fields) -> dict[str, Any]:
    if (node := fields.get("data")) is None:
        return {}
    if not isinstance(node, Mapping):
        hint = "Write it as in `data: {animation: wave}`."
        reader.error("`data` is a mapping", node.position, hint)
        return {}
    return _mapping(node)


def _mapping(node: Mapping) -> dict[str, Any]:
    return {key.text: _value(value) for key, value in node.pairs}


def _value(node: Node) -> Any:
    if isinstance(node, Mapping):
        return _mapping(node)
    if isinstance(node, Scalar):
        return _unquoted(node.text) if node.plain else node.text
    return list(map(_value, node.items))


def _unquoted(text: str) -> Any:
    """A number only if JSON would read it as one, so `007` and `22:00` stay as they are typed."""
    if text in TRUTHS:
        return TRUTHS[text]
    with suppress(ValueError, TypeError, OverflowError):
        if math.isfinite(number := json.loads(text)):
            return number
    return text or None
