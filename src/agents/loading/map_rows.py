"""A map's rows, as they were drawn."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import lru_cache

from agents.diagnostics import Position, Problem, mistake
from agents.loading.nodes import Node, Scalar, Sequence
from agents.loading.reader import scalar

#: Emoji keyboards add one to some signs, unseen.
_VARIATION = re.compile("[\ufe0e\ufe0f]")
#: What shows as one: a flag; or a character with its accents, its skin tone and all joined to it.
_SIGN = re.compile(
    "[\U0001f1e6-\U0001f1ff]{2}"
    "|.(?:[\u0300-\u036f\u20e3\ufe0e\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]|\u200d.)*",
    re.DOTALL,
)
_WALL = re.compile("[-#|+=_ Xx\u3000＃\u2500-\u259f■⬛🧱]")  # the range is of lines and blocks
_USE_A_BLOCK = "Write `rows: |` with the rows below it, or put each in quotes, after a dash."


@lru_cache(maxsize=256)
def signs_of(text: str) -> tuple[str, ...]:
    return tuple(_VARIATION.sub("", sign) or sign for sign in _SIGN.findall(text))


def is_wall(sign: str) -> bool:
    """Whether walls are usually drawn with it."""
    return bool(_WALL.fullmatch(sign))


def row(node: Node) -> Scalar:
    if isinstance(node, Scalar) and node.is_empty:
        raise mistake("this row is empty", node.position, "Put a row with a `#` in quotes.")
    return scalar(node, "a row of signs, in quotes")


def lines(block: Scalar) -> list[Scalar]:
    """The rows of a value that has several lines."""
    source, first = block.position.source, block.position.line + 1
    style = source.line(first - 1)[block.position.column - 1 :][:1]
    if style != "|" or block.plain:
        # YAML has joined the lines with spaces.
        texts = block.text.split()
        first_row = first if style == ">" else block.position.line
        if len(texts) > block.last_line - first_row + 1:
            raise mistake("a space here would cut a row in two", block.position, _USE_A_BLOCK)
        return [replace(block, text=text) for text in texts]
    rows = []
    for number, text in enumerate(block.text.rstrip("\n").split("\n"), first):
        column = len(source.line(number)) - len(text) + 1
        rows.append(Scalar(text, Position(source, number, max(1, column)), number, plain=False))
    return rows


def position_of(row: Scalar, column: int) -> Position:
    """Of one sign, if the row is on the line where it is said to be."""
    at = row.position
    start = at.source.line(at.line).find(row.text, at.column - 1)
    if start < 0:
        return at
    before = "".join(_SIGN.findall(row.text)[:column])
    return Position(at.source, at.line, start + len(before) + 1)


def lost_to_comments(node: Node, rows: list[Scalar], key: Collection[str]) -> Iterator[Problem]:
    """An error for each row, or end of one, that YAML has taken for a comment."""
    width = len(signs_of(rows[0].text))
    drawn = {*key, *signs_of(rows[0].text)}

    def is_drawing(text: str) -> bool:
        return all(sign in drawn or is_wall(sign) for sign in signs_of(text))

    source = node.position.source
    message = "YAML takes this `#` for the start of a comment, so part of the map would be lost"
    for number in _comments_beside(node):
        text = source.line(number).strip()
        if len(signs_of(text)) == width and is_drawing(text):
            column = source.line(number).index("#") + 1
            yield Problem(message, Position(source, number, column), _USE_A_BLOCK, "slip")
    for number in sorted({row.last_line for row in rows if row.plain}):
        tail = re.search(r"(?<=\s)#(?! ).*", source.line(number).rstrip())
        if tail and is_drawing(tail[0]):
            yield Problem(message, Position(source, number, tail.start() + 1), _USE_A_BLOCK, "slip")


def _comments_beside(node: Node) -> Iterator[int]:
    """The numbers of the indented comment lines just above it and just below."""
    if isinstance(node, Sequence):  # its rows have dashes, so a comment is no lost row
        return
    source = node.position.source
    starts_line = not source.line(node.position.line)[: node.position.column - 1].strip()
    sides = [(node.last_line + 1, 1)]
    if starts_line:
        sides.append((node.position.line - 1, -1))
    for number, direction in sides:
        while re.match(r" +#", source.line(number)):
            yield number
            number += direction
