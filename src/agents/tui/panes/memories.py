"""The Cast pane's rows of who people are: their traits, and what they remember."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from agents.explaining.memories import memory_words
from agents.explaining.naming import naming
from agents.state.data import StateData
from agents.tui.panes.pane import heading
from agents.tui.text import Line
from agents.tui.widgets.row_list import ListRow

MEMORY_MARK = "    * ", "accent"
_MOST_OF_THE_FOLLOWED = 200
_MOST_OF_ANOTHER = 3


def character_rows(
    state: StateData,
    people: Iterable[str],
    followed: str,
    label: Callable[[str], Line],
    jump_to: Callable[[int | None, str], Callable[[], None]],
) -> Iterator[ListRow]:
    """The one being followed comes first. A memory's row leads to when it was gained."""
    world, names = state.world, naming(state.world)
    rows = []
    for who in sorted(people, key=lambda name: name != followed):
        person = state.people[who]
        held = person.memories.strongest_first(state.now)
        if not (person.traits or held):
            continue
        traits, position = ", ".join(person.traits), person.character.position
        rows.append(ListRow(traits, "", label(who), ("is", who), jump_to(None, who), position))
        most = _MOST_OF_THE_FOLLOWED if who == followed else _MOST_OF_ANOTHER
        for number, memory in enumerate(held[:most]):
            words, go = memory_words(memory, state.now, names), jump_to(memory.t, who)
            position = world.memories[memory.name].position
            rows.append(ListRow(words, "", [MEMORY_MARK], ("is", who, number), go, position))
        if len(held) > most:
            rows.append(ListRow(f"and {len(held) - most} more", "muted", [("      ", "")]))
    if rows:
        yield from (ListRow(), heading("Traits and memories"), *rows)
