"""The diary."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from agents.scheduling.log import Event


def diary_lines(events: Iterable[Event]) -> Iterator[str]:
    return (f"{event.time}  {event.text}" for event in events if event.text)
