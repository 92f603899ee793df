"""A YAML document as three kinds of node, each knowing where it stands."""

from __future__ import annotations

from dataclasses import dataclass

from agents.diagnostics import Phrase, Position
from agents.language.names import fold

#: The line and column just past a node. Only one that was read from a file has them.
End = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Scalar:
    """Text as it was typed: YAML's own reading would turn `22:00` into 1320 and `No` into False."""

    text: str
    position: Position
    last_line: int
    plain: bool = True  # neither quoted nor a block
    end: End = (0, 0)

    @property
    def phrase(self) -> Phrase:
        return Phrase(self.text, self.position)

    @property
    def is_empty(self) -> bool:
        return self.plain and not self.text

    def lines(self) -> list[Scalar]:
        """A plain scalar as it was typed, before YAML folded its lines into one."""
        if self.last_line <= self.position.line:
            return [self]
        source, rest, found = self.position.source, self.text, []
        for number in range(self.position.line, self.last_line + 1):
            start = self.position.column - 1 if number == self.position.line else 0
            typed = source.line(number)[start:]
            text = typed.strip() if rest.startswith(typed.strip()) else rest
            if text:
                column = start + len(typed) - len(typed.lstrip()) + 1
                found.append(Scalar(text, Position(source, number, column), number))
                rest = rest[len(text) :].lstrip()
        return found or [self]


@dataclass(frozen=True, slots=True)
class Sequence:
    items: list[Node]
    position: Position
    last_line: int
    flow: bool = False  # in `[…]`
    end: End = (0, 0)


@dataclass(frozen=True, slots=True)
class Mapping:
    pairs: list[Pair]
    position: Position
    last_line: int
    flow: bool = False  # in `{…}`
    end: End = (0, 0)

    def folded_keys(self) -> list[str]:
        return [fold(key.text) for key, _ in self.pairs]


Node = Scalar | Sequence | Mapping
Pair = tuple[Scalar, Node]


def pairs_of(node: Node | None) -> list[Pair]:
    """None at all, unless it is a mapping."""
    return node.pairs if isinstance(node, Mapping) else []
