"""Items of a list that YAML runs together or cuts apart without complaint."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

from agents.diagnostics import Problem, slip_warning
from agents.loading.document.lines import FULL_STOPS, is_speech, quoted, says
from agents.loading.nodes import Node, Scalar, Sequence

_BULLET = re.compile(r"-\s+|[–—•]\s*")
_ASSIGNMENT = re.compile(r"[\w .()'’]{1,100} [-+*]?= ")
_SWALLOWED_KEY = re.compile(r"\s*(at|takes|costs|during|effects|when|once):\s")
_MOST_TRIED = 12  # each try reads the lines above it again


def run_together(item: Scalar, dashed: bool, reads: Callable[[Scalar], bool]) -> Problem | None:
    """A forgotten or misplaced dash. ``reads`` says whether something is an item by itself."""
    if not item.plain:
        return None
    lines = item.lines()
    if not dashed and (rest := _false_dash(lines[0])) and reads(rest):
        message = "each item of a list starts with a plain dash and a space"
        hint = f"Write `- {rest.text[:80]}`. For a minus, put the whole line in brackets."
        return Problem(message, item.position, hint, "slip")
    for number, line in enumerate(lines[1 : _MOST_TRIED + 1], 1):
        above = replace(lines[0], text=" ".join(part.text for part in lines[:number]))
        bullet = _BULLET.match(line.text) or re.match(r"-(?=[^\W\d])", line.text)
        own = replace(line, text=line.text[bullet.end() :]) if bullet else line
        if is_speech(own.text) and says(above.text) and not bullet:
            continue  # it may well be more of the text: `…and the vicar / says nothing`
        if says(own.text) and own.text[4:5].islower() and not above.text.endswith(FULL_STOPS):
            continue  # a wrapped sentence: `…and the old women / say that`
        is_effect = says(above.text) and not looks_like_prose(own)
        if (is_effect or reads(own)) and reads(above):
            return _joined(line, own, bool(bullet))
    return None


def looks_like_prose(node: Node) -> bool:
    """As against an effect, even one with a misspelt name."""
    return isinstance(node, Scalar) and node.plain and not _ASSIGNMENT.match(node.text)


def _false_dash(line: Scalar) -> Scalar | None:
    """The rest of a line that opens with `-x` or `– x`, which would be read as a minus."""
    position = line.position
    bullet = re.match(r"-(?=[^\W\d])|[–—•]\s*(?=\D)", line.text)
    if bullet and not position.source.line(position.line)[: position.column - 1].strip():
        return replace(line, text=line.text[bullet.end() :])
    return None


def _joined(line: Scalar, own: Scalar, has_dash: bool) -> Problem:
    if has_dash:
        message = "this ran together with the line above: its dash is out of line"
        hint = "Put a plain dash and a space straight under the dash above."
    else:
        message = "this ran together with the line above: a dash is missing"
        hint = f"Start each with a dash, one under the other: `- {own.text[:80]}`."
    return Problem(message, line.position, hint, "slip")


def in_texts(node: Node) -> Iterator[Problem]:
    """Slips in a text or its variants. Any line could be prose, so most are only warnings."""
    variants = node.items if isinstance(node, Sequence) else [node]
    plain = [item for item in variants if isinstance(item, Scalar) and item.plain and item.text]
    if isinstance(node, Sequence) and node.flow:
        if len(plain) == len(variants):
            yield from _in_brackets(node, plain)
    elif isinstance(node, Sequence):
        for item in plain:
            yield from _in_dashed(item)
    elif isinstance(node, Scalar) and not node.plain:
        yield from _in_block(node)
    elif plain and _false_dash(first := plain[0].lines()[0]) and first.text[0] == "-":
        hint = f"Write `- {first.text[1:80]}`."
        yield Problem("put a space after the dash", first.position, hint, "slip")


def _in_brackets(node: Sequence, pieces: list[Scalar]) -> Iterator[Problem]:
    whole = ", ".join(piece.text for piece in pieces)
    if len(pieces) == 1 and whole[0].islower() and not whole.endswith(FULL_STOPS):
        message = "square brackets make a list, so they will not be shown"
        hint = f"To keep them, write {quoted(f'[{whole}]')[:200]}."
        yield Problem(message, node.position, hint, "dropped-text", "warning")
    for before, piece in pairwise(pieces):
        if before.text.endswith(FULL_STOPS):
            continue
        # With no full stop anywhere, they may really be variants: `[Ann nods, a pause]`.
        runs_on = piece.text[0].islower() and not whole[0].islower()
        surely = runs_on and whole.endswith(FULL_STOPS)
        if runs_on or piece.text.endswith(FULL_STOPS):
            yield cut_text(piece) if surely else replace(cut_text(piece), severity="warning")
            return


def cut_text(piece: Node) -> Problem:
    hint = "Put each text in quotes, or on a line of its own after a dash."
    return Problem(
        "the comma ended the text, because it is inside `[…]`", piece.position, hint, "slip"
    )


def _in_dashed(item: Scalar) -> Iterator[Problem]:
    for above, line in pairwise(item.lines()):
        if line.text.startswith("- "):
            yield _joined(line, line, has_dash=True)
        elif above.text.endswith(FULL_STOPS) and not line.text[0].islower():
            message = "this ran together with the text above: is a dash missing?"
            hint = "If they are one text, put it in quotes."
            yield slip_warning(message, line.position, hint)


def _in_block(text: Scalar) -> Iterator[Problem]:
    position = text.position
    for number in range(position.line + 2, text.last_line + 1):
        if key := _SWALLOWED_KEY.match(position.source.line(number)):
            message = f"`{key[1]}` is indented so far that it is part of the text"
            at = replace(position, line=number, column=key.start(1) + 1)
            yield slip_warning(message, at, "Line it up with `text`.")
