"""What to say when a value is of the wrong shape: nearly always, a slip with a colon or a dash."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator

from agents.clock import has_date
from agents.diagnostics import Problem, WorldError, listed, nearest
from agents.language import guesses
from agents.language.names import fold
from agents.language.numerals import comma_in_number
from agents.loading.document.lines import (
    FULL_STOPS,
    YamlLine,
    needs_quotes,
    space_after_colon,
    tight_colon,
)
from agents.loading.keys import PROSE
from agents.loading.nodes import Mapping, Node, Pair, Scalar, Sequence


def not_a_value(node: Node, what: str, prose: bool) -> WorldError:
    """``node`` stands where a single value should."""
    position = node.position
    hint = None
    if prose and isinstance(node, Mapping):
        return WorldError(colon_in_text(node))
    if isinstance(node, Sequence) and node.flow:
        numerals = [item.text for item in node.items if isinstance(item, Scalar)]
        if len(numerals) == 2 and all(map(str.isdecimal, numerals)):
            return WorldError(comma_in_number(",".join(numerals), position))
        hint = "If the brackets are part of it, put it in quotes."
    elif isinstance(node, Mapping) and not node.flow:
        hint = "A colon with a space after it starts one. Drop the colon, or check the indentation."
    found = {Scalar: "nothing", Sequence: "a list", Mapping: "a `key: value`"}[type(node)]
    return WorldError(Problem(f"expected {what} here, but found {found}", position, hint))


def colon_in_text(node: Mapping) -> Problem:
    """YAML made a `key: value` of a text with a colon in it, or of one in braces."""
    position, lines = node.position, node.position.source.lines
    line, start = YamlLine.of(lines, position.line), position.column - 1
    head, value = line.text[:start], line.text[start:].rstrip()
    cause = "text that starts with `{`" if value[:1] == "{" else "text with a colon in it"
    if "[" in head or "{" in head:
        return Problem(f"{cause} needs quotes", position, code="slip")
    line = line._replace(head=head, value=value)
    return needs_quotes(f"{cause} needs quotes", position, lines, line).problem


def not_keys(node: Node, what: str, keys: Collection[str]) -> Problem:
    """``node`` stands where `key: value` lines should."""
    hint = f"Its keys are {listed(keys)}."
    if isinstance(node, Scalar) and node.plain:
        first = node.lines()[0].text
        if space_after_colon(first):
            return tight_colon(first, node.position).problem
        for key in keys:
            if typed := re.match(rf"{key}(\s*=\s*|\s+|$)", first, re.IGNORECASE):
                mended = f"{key}: {first[typed.end() :][:80]}".strip()
                hint = f"Write `{mended}`."
                return Problem(f"a colon is missing after `{key}`", node.position, hint, "slip")
    elif isinstance(node, Sequence) and all(isinstance(item, Mapping) for item in node.items):
        hint = "Write `{…}` in place of `[…]`." if node.flow else "Drop the dashes."
    return Problem(f"{what} is written as `key: value` lines", node.position, hint)


def not_a_name(item: Scalar, alone: bool) -> Problem | None:
    """Why something with no colon after it is probably not one name. ``alone``: not in a list."""
    if not item.plain:
        return None
    first, *others = (line.text for line in item.lines())
    if space_after_colon(first):
        return tight_colon(first, item.position).problem
    if "=" in first or (alone and re.fullmatch(r".*\s-?\d*\.\d+", first)):
        name, value = first.split("=", 1) if "=" in first else first.rsplit(None, 1)
        hint = guesses.amount(first) or f"Write `{name.strip()[:80]}: {value.strip()[:80]}`."
        return Problem("a colon is missing after the name", item.position, hint, "slip")
    if alone and others:
        hint = f"Write `{first[:80]}:` and `{others[0][:80]}:`."
        return Problem("these lines ran together: each needs a colon", item.position, hint, "slip")
    return unbracketed(item) if alone and "," in first else None


def named_by_key(item: Mapping) -> Problem | None:
    """`- name: Ida`, as other programs' files have it."""
    for key, value in item.pairs[:1]:
        if fold(key.text) == "name" and isinstance(value, Scalar) and value.text:
            hint = f"Write `{value.text[:80]}:`, with no dash, and its keys indented under it."
            return Problem("the name itself goes before the colon", key.position, hint, "slip")
    return None


def unbracketed(item: Scalar) -> Problem:
    hint = f"Write `[{item.text[:200]}]`. If it is all one, put it in quotes."
    return Problem("a list on one line needs square brackets", item.position, hint, "slip")


def possible_names(node: Node) -> Iterator[str]:
    """Whatever a part of a file may have been meant to declare."""
    if isinstance(node, Mapping):
        for key, value in node.pairs:
            yield key.text
            yield from possible_names(value)
    elif isinstance(node, Sequence):
        for item in node.items:
            yield from possible_names(item)
    else:
        for line in node.lines():
            yield from re.split(r"[,:=]|\s(?=-?\d*\.\d)", line.text.lstrip("-–—•"))


def _looks_like_a_key(text: Scalar, pair: Pair) -> bool:
    """As against the rest of a sentence: `true: no`, but not `he says: go.`"""
    key, value = pair
    if text.text.endswith(FULL_STOPS) or not isinstance(value, Scalar):
        return True
    is_short = len(key.text.split()) <= 2 and len(value.text.split()) <= 2
    return is_short and not value.text.endswith(FULL_STOPS)


def cut_by_comma(before: Pair, pair: Pair, keys: Collection[str]) -> Problem | None:
    """Whether, in braces, ``pair`` is only what followed a comma in the value before it."""
    name = fold(before[0].text)
    piece, value = pair
    if not (isinstance(before[1], Scalar) and before[1].plain and before[1].text):
        return None
    bare = isinstance(value, Scalar) and value.is_empty and value.position == piece.position
    if name not in PROSE and (not bare or fold(piece.text) in keys):
        return None
    if name in PROSE:
        if not bare and (nearest(piece.text, keys) or _looks_like_a_key(before[1], pair)):
            return None
        message = "the comma ended the text, because it is inside `{…}`"
        hint = f"Put the text in quotes, or give `{name}:` a line of its own."
    elif key := next((k for k in keys if piece.text.casefold().startswith(f"{k} ")), None):
        return not_keys(piece, "", [key])
    else:
        message = f"the comma ended the value of `{name}`, so `{piece.text[:80]}` is left over"
        hint = f"For several, write `{name}: [a, b]`. Put text that has a comma in quotes."
        if name == "range":
            hint = "A range is written `0..1`."
        elif piece.text[:1].isdigit() and has_date(before[1].text):
            hint = f"Leave the comma out: `{name}: {before[1].text} {piece.text[:80]}`."
    return Problem(message, piece.position, hint, "slip")
