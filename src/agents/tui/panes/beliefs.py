"""The Cast pane's rows of beliefs: everyone's beside the truth, or a played character's alone."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from agents.engine.state import State
from agents.explaining.claims import claim
from agents.explaining.mistakes import show_origin, show_value
from agents.language.narrator import capitalised
from agents.model.belief import Matter
from agents.state.data import StateData
from agents.state.minds import Beliefs
from agents.state.truth import is_same, truth
from agents.telling.diary import Clock
from agents.tui.panes.pane import heading
from agents.tui.widgets.row_list import ListRow

_MOST_MATTERS = 40


def belief_rows(
    state: StateData, who: str, follow: Callable[[str], Callable[[], None]]
) -> Iterator[ListRow]:
    """Each rumour is a tree of its tellers.

    What `who` has wrong comes first; then what anyone has been told; then the rest.
    """
    beliefs, me = state.world.derived(Beliefs), state.people[who]
    told = {name for p in state.people.values() for name, b in p.beliefs.items() if b.chain}

    def interest(matter: Matter) -> tuple[bool, bool]:
        right = is_same(beliefs.value(state, me, matter), truth(state, matter))
        return right, matter.name not in told

    matters = sorted((m for m in state.world.matters.values() if m.topic), key=interest)
    for matter in matters[:_MOST_MATTERS]:
        real = truth(state, matter)
        yield ListRow()
        yield ListRow(f"truly {show_value(matter, real)}", "", [(f"{matter.name}  ", "bold link")])
        held = {name: beliefs.held(state, p, matter.name) for name, p in state.people.items()}
        paths = {name: (*reversed(b.chain if b else ()), name) for name, b in held.items()}
        for name in sorted(paths, key=paths.__getitem__):
            if name == matter.name:
                continue
            value, path = beliefs.value(state, state.people[name], matter), paths[name]
            wrong = not is_same(value, real)
            # A teller who has since heard otherwise is no longer on this branch.
            on_branch = len(path) > 1 and paths.get(path[-2]) == path[:-1]
            branch = "  " * (len(path) - 2) + "└ " if on_branch else ""
            label = f"{branch}{state.world.narrator.name(name)}  "
            yield ListRow(
                f"{show_value(matter, value)} · {show_origin(state, held[name])}",
                "bad" if wrong else "muted",
                [("! " if wrong else "  ", "bad"), (label, "bold" if name == who else "")],
                ("believes", matter.name, name),
                follow(name),
            )
    if len(matters) > _MOST_MATTERS:
        yield ListRow(f"and {len(matters) - _MOST_MATTERS} more matters", "muted")


def notebook_rows(
    state: State, who: str, go_to: Callable[[int], Callable[[], None]]
) -> Iterator[ListRow]:
    """The latest first, with no word of what is so. What they know of themselves is no news."""
    # The finder of scenes is slow to import, and the desk starts without it.
    from agents.telling.state_words import StateWords
    from agents.tools.scenes.scales import Scales

    world, me = state.world, state.people[who]
    clock = Clock(world)
    if not world.matters:
        return
    beliefs, narrator = world.derived(Beliefs), world.narrator
    wording = StateWords(world, narrator, world.derived(Scales))
    held = {name: b for name in me.beliefs if (b := beliefs.held(state, me, name))}
    held = {name: b for name, b in held.items() if b.teller or not world.matters[name].is_of(who)}
    yield from (ListRow(), heading(f"What {narrator.name(who)} has learned"))
    for name, belief in sorted(held.items(), key=lambda each: -each[1].t):
        matter = world.matters[name]
        believed = claim(state, who, matter, beliefs.value(state, me, matter))
        words = capitalised(wording.claim(believed))
        source = f" · says {narrator.name(belief.teller)}" if belief.teller else ""
        lead = [(f"  {clock.moment(belief.t)} ", "muted")]
        yield ListRow(words + source, "", lead, ("learned", name), go_to(belief.t))
    if not held:
        yield ListRow("Nothing yet.", "muted", [("  ", "")])
