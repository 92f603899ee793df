"""A YAML document as three kinds of node, each knowing where it stands."""

from __future__ import annotations

from dataclasses import dataclass

from agents.diagnostics import Phrase, Position


@dataclass(frozen=True, slots=True)
class Scalar:
    """Text as it was typed: YAML's own reading would turn `22:00` into 1320 and `No` into False."""

    text: str
    position: Position
    last_line: int
    plain: bool = True  # neither quoted nor a block

    @property
    def phrase(self) -> Phrase:
        return Phrase(self.text, self.position)

    @property
    def is_empty(self) -> bool:
        return self.plain and self.text in ("", "~", "null")


@dataclass(frozen=True, slots=True)
class Sequence:
    items: list[Node]
    position: Position
    last_line: int


@dataclass(frozen=True, slots=True)
class Mapping:
    pairs: list[tuple[Scalar, Node]]
    position: Position
    last_line: int


Node = Scalar | Sequence | Mapping
