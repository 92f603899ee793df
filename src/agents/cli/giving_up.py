"""Says who gave up looking for a plan. It is no event, so a story would not show it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from agents.cli import output
from agents.deciding.pursuing import ON_GIVING_UP
from agents.history.sentences import named
from agents.model.world import World
from agents.state.option import Option

_MOST_NOTES = 5


@contextmanager
def noting_who_gives_up(world: World, only: str | None) -> Iterator[None]:
    """Once for each character and objective. One point of view says nothing of others' aims."""
    first: dict[tuple[str, str], tuple[int, Option]] = {}

    def note(t: int, objective: Option) -> None:
        first.setdefault((objective.who, objective.action), (t, objective))

    token = ON_GIVING_UP.set(note)
    try:
        yield
    finally:
        ON_GIVING_UP.reset(token)
    only = only and world.character(only).name
    found = [(t, each) for t, each in first.values() if only in (None, each.who)]
    for t, objective in found[:_MOST_NOTES]:
        aim, when = named(objective.action, objective.roles), world.calendar.show(t)
        output.note(
            f"{objective.who} gave up looking for a plan to {aim}, first at {when}: "
            "there were too many ways to try."
        )
    if len(found) > _MOST_NOTES:
        output.note(f"There were {len(found) - _MOST_NOTES} more such cases.")
