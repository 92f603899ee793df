"""A file's bytes to text, and its text to nodes."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import yaml

from agents.diagnostics import Position, Problem, Source, mistake
from agents.loading.nodes import Mapping, Node, Scalar, Sequence

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def read_source(path: Path) -> tuple[Source, list[Problem]]:
    """A file's text, and any warnings about how it was saved."""
    try:
        return Source(str(path), path.read_text(encoding="utf-8-sig")), []
    except (OSError, UnicodeError) as error:
        raise mistake(f"cannot read it: {error}", Position(Source(str(path), ""))) from None


def read_document(source: Source) -> tuple[Node, list[Problem]]:
    """The nodes of a file, and the problems that did not stop them being read."""
    try:
        events = yaml.parse(source.text, Loader=_Loader)
        first = next((event for event in events if isinstance(event, yaml.NodeEvent)), None)
        root = _compose(first, events, source) if first else Scalar("", Position(source), 1)
        list(events)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        position = Position(source, mark.line + 1, mark.column + 1) if mark else Position(source)
        raise mistake(str(error.problem), position) from None
    return root, []


def _compose(event: yaml.Event, events: Iterator[yaml.Event], source: Source) -> Node:
    assert event.start_mark and event.end_mark
    position = Position(source, event.start_mark.line + 1, event.start_mark.column + 1)
    if isinstance(event, yaml.ScalarEvent):
        return Scalar(event.value, position, event.end_mark.line + 1, not event.style)
    children: list[Node] = []
    while not isinstance(child := next(events), yaml.CollectionEndEvent):
        children.append(_compose(child, events, source))
    last_line = children[-1].last_line if children else position.line
    if isinstance(event, yaml.SequenceStartEvent):
        return Sequence(children, position, last_line)
    keys = [key for key in children[::2] if isinstance(key, Scalar)]
    return Mapping(list(zip(keys, children[1::2], strict=True)), position, last_line)
