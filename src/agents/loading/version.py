"""The `format` key. It is read first: to this version, a newer file would be so many errors."""

from __future__ import annotations

import re

from agents.diagnostics import Source, mistake
from agents.loading.nodes import Node, Scalar
from agents.loading.reader import scalar

FORMAT = 1
_FORMAT_LINE = re.compile(r"^format: +([\d.]+) *(?:#.*)?$", re.IGNORECASE | re.MULTILINE)


def refuse_newer_text(source: Source) -> None:
    """Finds the key without YAML, which a newer file need not be."""
    if found := _FORMAT_LINE.search(source.text):
        position = source.position(found.start(1))
        refuse_newer_format(Scalar(found[1], position, position.line))


def refuse_newer_format(node: Node | None) -> None:
    if node is None:
        return
    text = scalar(node, "a number").text
    try:
        number = float(text)
    except ValueError:
        number = 0
    if number > FORMAT:
        message = f"this file is in format {text}, and this storyday reads up to format {FORMAT}"
        raise mistake(message, node.position, "Upgrade storyday to open it.")
    if number != FORMAT:
        raise mistake(f"there is no format `{text}`", node.position, f"Write `format: {FORMAT}`.")
