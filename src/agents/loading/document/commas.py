"""Inside `[…]` and `{…}`, YAML cuts at every comma: in `min(1, 2)` and in `0,5` too."""

from __future__ import annotations

import re
from dataclasses import replace

from agents.diagnostics import Problem
from agents.language.numerals import comma_in_number
from agents.loading.nodes import Node, Scalar

#: An item of a list or a key, and the value after its colon if it has one.
Entry = tuple[Node, Node | None]

_ENDS_IN_DIGITS = re.compile(r"(?<![\w:,])(?<!\d\.)\d+$")
_STARTS_WITH_DIGITS = re.compile(r"\d++(?!:|\s*[ap]\.?m\b)", re.IGNORECASE)
_MOST_PIECES = 1000


def rejoin(entries: list[Entry], key: str, problems: list[Problem]) -> list[Entry]:
    """The entries that the writer meant. ``key`` is the one whose value they are."""
    entries = _rejoin_brackets(entries)
    if all(value is None and _plain(item).isdecimal() for item, value in entries):
        return entries  # `[0,5]` is two numbers
    if key == "range" and len(entries) == 2:
        return entries
    joined: list[Entry] = []
    number = None  # the last that was cut, for as long as its pieces go on
    for entry in entries:
        if number and entry[1] is None and (more := _more_thousands(_end(joined[-1]), entry[0])):
            number += more
            problems[-1] = comma_in_number(number, _end(joined[-1]).position)
            joined[-1] = _merged(joined[-1], [entry], "0")  # as wide as the comma, and harmless
        elif joined and entry[1] is None and (number := _cut_number(_end(joined[-1]), entry[0])):
            before = _end(joined[-1])
            is_range = _plain(joined[-1][0]).casefold() == "range" and _is_whole(before, entry[0])
            problem = comma_in_number(number, before.position)
            if is_range:
                hint = f"Write `range: {_plain(before)}..{_plain(entry[0])}`."
                problem = replace(problem, message="a range has two dots, not a comma", hint=hint)
            problems.append(problem)
            joined[-1] = _merged(joined[-1], [entry], ".." if is_range else ".")
        else:
            number = None
            joined.append(entry)
    return joined


def _rejoin_brackets(entries: list[Entry]) -> list[Entry]:
    joined: list[Entry] = []
    waiting: list[Entry] = []  # the first has a round bracket open
    depth = 0
    for entry in entries:
        item, value = entry
        if waiting:
            depth += _opens(item)
            is_key = depth <= 0 and waiting[0][1] is None
            if _plain(item) and (value is None or is_key) and len(waiting) < _MOST_PIECES:
                waiting.append(entry)
                if depth > 0:
                    continue
                entry = _merged(waiting[0], waiting[1:])
            else:
                joined += waiting
            waiting = []
        depth = _opens(_end(entry))
        if depth > 0:
            waiting = [entry]
        else:
            joined.append(entry)
    return joined + waiting


def _merged(first: Entry, rest: list[Entry], glue: str | None = None) -> Entry:
    start = previous = _end(first)
    assert isinstance(start, Scalar)
    words = [start.text]
    for item, _ in rest:
        words += glue or ("," if _touch(previous, item) else ", "), _plain(item)
        previous = item
    whole = replace(start, text="".join(words), last_line=previous.last_line, end=previous.end)
    return (whole, rest[-1][1]) if first[1] is None else (first[0], whole)


def _cut_number(before: Node, after: Node) -> str | None:
    if not _touch(before, after):
        return None
    whole = _ENDS_IN_DIGITS.search(_plain(before))
    fraction = _STARTS_WITH_DIGITS.match(_plain(after))
    return f"{whole[0]},{fraction[0]}" if whole and fraction else None


def _more_thousands(before: Node, after: Node) -> str | None:
    """The last `,000` of `1,000,000`."""
    digits = _STARTS_WITH_DIGITS.match(_plain(after))
    return f",{digits[0]}" if digits and len(digits[0]) == 3 and _touch(before, after) else None


def _is_whole(*nodes: Node) -> bool:
    return all(_plain(node).lstrip("-−").isdecimal() for node in nodes)


def _touch(before: Node, after: Node) -> bool:
    """Whether only a comma stands between them."""
    end = before.position.column + len(_plain(before))
    return (before.position.line, end + 1) == (after.position.line, after.position.column)


def _end(entry: Entry) -> Node:
    return entry[0] if entry[1] is None else entry[1]


def _opens(node: Node) -> int:
    return _plain(node).count("(") - _plain(node).count(")")


def _plain(node: Node) -> str:
    return node.text if isinstance(node, Scalar) and node.plain else ""
