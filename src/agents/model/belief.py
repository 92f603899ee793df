"""What people can be wrong about: the entries of `beliefs`, and the matters that each covers."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from agents.diagnostics import Position
from agents.language.effects import Block
from agents.language.symbols import (
    Collection,
    Kind,
    Owner,
    TopicKey,
    Value,
    Variable,
    Vocabulary,
    subject_kind,
)
from agents.language.tree import Constant, Expr
from agents.model.uses import CHOICE, CONSEQUENCE, Component

MatterKind = Literal["value", "thing", "person", "secret"]
#: A variable, or None for whereabouts; whose; and toward whom.
MatterKey = tuple[Variable | None, str | None, str | None]


@dataclass(frozen=True, eq=False)
class Topic(Component):
    """An entry of `beliefs`. Its conditions see `matter`, `subject`, `teller` and `claim`."""

    key: TopicKey
    position: Position
    #: In a tuple, since None is a value; empty for the true start.
    assumed: tuple[Value, ...]
    known_by: frozenset[str]
    on_sight: Expr = field(metadata=CONSEQUENCE)
    trusted_when: Expr | None = field(metadata=CHOICE)
    forgotten_after: int | None  # seconds
    on_learning: Block | None = field(metadata=CONSEQUENCE)

    @property
    def name(self) -> str:
        key = self.key
        if isinstance(key, Variable):
            return key.name
        return key.value if isinstance(key, Collection) else key

    @cached_property
    def is_visible(self) -> bool:
        """Whether being there can ever be enough."""
        return not isinstance(self.on_sight, Constant) or bool(self.on_sight.value)


class Matter(NamedTuple):
    """A value to believe. A thing's is (place, holder), and a person's (place, offstage)."""

    order: int  # first, so that matters sort by it
    name: str
    kind: MatterKind
    topic: Topic | None  # None for a secret
    subject: str | None = None
    variable: Variable | None = None
    toward: str | None = None

    def is_felt_by(self, name: str) -> bool:
        """Whether it is a number of their own that memories add to."""
        return bool(self.variable and self.variable.memories) and self.subject == name

    @property
    def partner(self) -> str | None:
        """Of a mutual relation: the other of the two, whose own it is as much as the subject's."""
        return self.toward if self.variable and self.variable.is_mutual else None

    def is_of(self, name: str) -> bool:
        return name in (self.subject, self.partner)


def matter_name(variable: Variable | None, subject: str | None, toward: str | None) -> str:
    """As a writer would type it: `killer`, `the knife`, `Ann.guilt` or `Ann.trust(Ben)`."""
    if variable is None:
        return subject or ""
    if subject and toward:
        subject, toward = variable.pair(subject, toward)
    name = variable.name if subject is None else f"{subject}.{variable.name}"
    return name if toward is None else f"{name}({toward})"


def covered(key: TopicKey, vocabulary: Vocabulary) -> Iterator[MatterKey]:
    """Each value that an entry of `beliefs` takes in."""
    kind = subject_kind(key)
    if isinstance(key, str):
        yield None, key, None
    elif not isinstance(key, Variable):
        yield from ((None, name, None) for name in vocabulary.named(Kind.PERSON))
    elif kind is None:
        yield key, None, None
    else:
        names = vocabulary.named(kind)
        for subject in (name for name in names if key.applies_to(name, vocabulary)):
            if key.owner is Owner.RELATION:
                for other in vocabulary.named(key.toward):
                    if other != subject and key.pair(subject, other) == (subject, other):
                        yield key, subject, other
            else:
                yield key, subject, None


def matters_of(topics: Mapping[TopicKey, Topic], vocabulary: Vocabulary) -> dict[str, Matter]:
    """In the order of `beliefs`, and then the secrets."""
    found: dict[str, Matter] = {}
    for key, topic in topics.items():
        kind = _matter_kind(key)
        for variable, subject, toward in covered(key, vocabulary):
            name = matter_name(variable, subject, toward)
            found[name] = Matter(len(found), name, kind, topic, subject, variable, toward)
    for name in vocabulary.named(Kind.SECRET):
        found[name] = Matter(len(found), name, "secret", None, name)
    return found


def _matter_kind(key: TopicKey) -> MatterKind:
    if isinstance(key, Variable):
        return "value"
    return "thing" if isinstance(key, str) else "person"
