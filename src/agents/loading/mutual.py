"""The starts of mutual relations, which either one of a pair may give."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from agents.language.names import fold
from agents.language.symbols import Value, Variable, line_of
from agents.loading.reader import NodeReader
from agents.model.character import Character, Written

#: A relation, whose it is, and toward whom.
_Cell = tuple[Variable, str, str]


def with_mutual_starts(reader: NodeReader, cast: list[Character]) -> list[Character]:
    """What one is given toward another, the other has toward them."""
    settled: dict[_Cell, tuple[int, Written, Value]] = {}
    for character in cast:
        for (variable, whose, toward), written, value in _given(character):
            cell = (variable, *variable.pair(whose, toward))
            # What names the two beats what goes by a type or a tag.
            names = (written.owner, whose), (written.toward, toward)
            rank = sum(fold(typed or "") == fold(name) for typed, name in names)
            if cell not in settled or rank > settled[cell][0]:
                settled[cell] = rank, written, value
            elif rank == settled[cell][0] and value != settled[cell][2]:
                _report_clash(reader, settled[cell][1], written)
    if not settled:
        return cast
    relations = {c.name: {v: dict(own) for v, own in c.relations.items()} for c in cast}
    origins = {c.name: dict(c.written) for c in cast}  # a crowd shared both until now
    for (variable, one, other), (_, written, value) in settled.items():
        for whose, toward in (one, other), (other, one):
            relations[whose].setdefault(variable, {})[toward] = value
            origins[whose][variable, "start", toward] = written
    return [replace(c, relations=relations[c.name], written=origins[c.name]) for c in cast]


def _given(character: Character) -> Iterator[tuple[_Cell, Written, Value]]:
    for variable, starts in character.relations.items():
        if variable.is_mutual:
            for toward, value in starts.items():
                written = character.written[variable, "start", toward]
                yield (variable, character.name, toward), written, value


def _report_clash(reader: NodeReader, first: Written, second: Written) -> None:
    here, there = second.expr.span, first.expr.span
    message = (
        f"`{second.variable.name}` is mutual, so it cannot start as {here.text} one way "
        f"and {there.text} the other"
    )
    hint = f"The other is on {line_of(there.position, here.position.source)}. Keep one."
    if not any(problem.position == here.position for problem in reader.problems):
        reader.error(message, here.position, hint)
