"""What seeing and telling depend on, besides what their own expressions read."""

from __future__ import annotations

from collections.abc import Iterator

from agents.language import effects
from agents.language.access import Access, Aspect, reads
from agents.model.belief import Matter
from agents.state.data import Cell
from agents.state.kinds import Binding

#: Cells that are read outright, or else reads with the names to bind in them.
Reading = tuple[list[Cell], list[Access], Binding]


def truth_cells(matter: Matter) -> list[Cell]:
    if matter.variable:
        return [(matter.variable, matter.subject, matter.toward)]
    aspects = {"thing": [Aspect.WHEREABOUTS], "person": [Aspect.PLACE, Aspect.ONSTAGE]}
    return [(aspect, matter.name, None) for aspect in aspects.get(matter.kind, ())]


def presence(who: str) -> list[Cell]:
    """Where someone is, and whether they are aware."""
    return [(aspect, who, None) for aspect in (Aspect.PLACE, Aspect.ONSTAGE, Aspect.DOING)]


def seeing(binding: Binding, who: str, name: str) -> Iterator[Reading]:
    """Whether someone sees a matter, and what they then make of it."""
    world = binding.world
    matter = world.matters[name]
    cells = [
        *presence(who),
        *presence(binding.planner),
        *truth_cells(matter),
        (Aspect.BELIEF, who, name),
    ]
    if matter.subject in world.things:
        cells += [(Aspect.WHEREABOUTS, matter.subject, None)]
        cells += [(Aspect.PLACE, holder, None) for holder in world.characters]
    elif matter.subject in world.characters:
        cells += [(Aspect.PLACE, name, None) for name in (matter.subject, matter.partner) if name]
    looker = binding._replace(who=who, fillers=(name, matter.subject or ""), at=None)
    yield cells, [*reads(matter.topic.on_sight)] if matter.topic else [], looker


def telling(binding: Binding, effect: effects.Tell | effects.Revise) -> Iterator[Reading]:
    is_told = isinstance(effect, effects.Tell)
    hearers = binding.people(effect.hearer if isinstance(effect, effects.Tell) else effect.subject)
    tellers = [*binding.people(effect.teller)] if isinstance(effect, effects.Tell) else []
    for hearer in hearers:
        for name in binding.matters(effect.matter):
            matter = binding.world.matters[name]
            topic, given = matter.topic, (name, matter.subject or "")
            cells = [*presence(hearer), *truth_cells(matter), (Aspect.BELIEF, hearer, name)]
            cells += [
                (Aspect.PLACE, teller, None) for teller in tellers if teller != binding.planner
            ]
            if is_told and matter.kind == "thing":  # a claim is compared with where its holder is
                cells += [(Aspect.PLACE, holder, None) for holder in binding.world.characters]
            trust = [*reads(topic.trusted_when)] if is_told and topic and topic.trusted_when else []
            fillers = (*given, *tellers) if len(tellers) == 1 else given
            yield cells, trust, binding._replace(who=hearer, fillers=fillers, at=None)
            if topic and (topic.is_visible or matter.is_of(hearer)):
                yield from seeing(binding, hearer, name)
