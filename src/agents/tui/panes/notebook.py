"""The Cast pane's rows of what a played character has learned, with no word of whether it is so."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from agents.engine.state import State
from agents.state.minds import Beliefs
from agents.state.truth import in_words
from agents.telling.diary import Clock
from agents.tui.panes.pane import heading
from agents.tui.widgets.row_list import ListRow


def notebook_rows(
    state: State, who: str, go_to: Callable[[int], Callable[[], None]]
) -> Iterator[ListRow]:
    """Secrets and beliefs alike, the latest first. What they know of themselves is no news."""
    world, me, clock = state.world, state.people[who], Clock(state.world)
    if not world.matters:
        return
    beliefs, narrator = world.derived(Beliefs), world.narrator
    held = {name: b for name in me.beliefs if (b := beliefs.held(state, me, name))}
    held = {name: b for name, b in held.items() if b.teller or world.matters[name].subject != who}
    yield from (ListRow(), heading(f"What {narrator.name(who)} has learned"))
    for name, belief in sorted(held.items(), key=lambda each: -each[1].t):
        matter = world.matters[name]
        words = in_words(narrator, matter, beliefs.value(state, me, matter))
        source = f" · says {narrator.name(belief.teller)}" if belief.teller else ""
        lead = [(f"  {clock.moment(belief.t)} ", "muted")]
        yield ListRow(words + source, "", lead, ("learned", name), go_to(belief.t))
    if not held:
        yield ListRow("Nothing yet.", "muted", [("  ", "")])
