"""Where two stories part, in words."""

from __future__ import annotations

from agents.explaining.naming import Naming, naming
from agents.history.events import Event
from agents.language.symbols import Kind
from agents.model.world import World
from agents.state.truth import in_words
from agents.tools.comparing.alignment import Alignment

_VERBS = {"start": "starts", "travel": "sets out to", "finish": "finishes", "plan": "plans to"}


def sides(alignment: Alignment) -> list[str]:
    """What happens next in each story, and when, if that is later than where they part."""
    if alignment.divergence is None:
        return []
    parted = alignment.t or 0
    told, places = [], []
    each = zip(alignment.divergence, (0, alignment.shift), alignment.worlds, strict=True)
    for event, late, world in each:
        text = _tell(event, world)
        if event and event.t + late > parted:
            text += f" at {alignment.calendar.show(event.t + late)}"
        told.append(text)
        places.append(f" ({event.narrator.name(event.place)})" if event and event.place else "")
    if told[0] != told[1]:
        return told
    return [text + place for text, place in zip(told, places, strict=True)]


def likeness(alignment: Alignment, until: int) -> str:
    """For two stories that do not part."""
    same = f"Everyone does the same, as far as {alignment.calendar.show(until)}."
    reworded = alignment.reworded
    return f"{same} The wording first differs at {reworded.when}." if reworded else same


def _tell(event: Event | None, world: World) -> str:
    if event is None:
        return "nothing more happens"
    narrator = world.narrator
    who = narrator.name(event.who or "")
    if event.event in _VERBS:
        doing = narrator.doing(event.action or "", event.roles.values())
        return f"{who} {_VERBS[event.event]} “{doing}”"
    if event.event == "belief":
        source = event.details["from"]
        how = "finds" if source == event.who else f"takes {narrator.name(source)}’s word"
        return f"{who} {how} that {_claim_of(world, event, naming(world))}"
    return f"“{event.text or event.plain_text or ''}”"


def _claim_of(world: World, belief: Event, names: Naming) -> str:
    """What someone comes to believe in a `belief` event, as a clause."""
    name, value = belief.details["matter"], belief.details["value"]
    matter = world.matters[name]
    if matter.kind == "secret":
        return f"“{world.narrator.secrets[name].removesuffix('.')}”"
    if matter.variable:
        is_shown = matter.variable.type.kind in (Kind.TIME, Kind.WEEKDAY)
        return (
            f"{names.matter(matter)} is {value}"
            if is_shown
            else in_words(names.english, matter, value)
        )
    if value in world.characters:
        return f"{names(value)} has {names(name)}"
    return f"{names(name)} is " + (f"at {names.place(str(value))}" if value else "nowhere")
