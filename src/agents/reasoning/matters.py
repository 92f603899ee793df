"""Which matters an expression is about, and where they can be seen, without running the world."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from agents.language import effects, tree
from agents.language.access import Aspect, aspects
from agents.language.symbols import PERSON, Collection, Owner, TopicKey, Variable
from agents.model.belief import Matter, Topic
from agents.model.world import World
from agents.reasoning.abstract_state import NONE, Names
from agents.reasoning.estimate import Estimator

#: How a need of `Aspect.BELIEF` is met: by a change of mind, a talk, or going to look.
Route = Literal["revised", "spoken", "seen"]
REVISED: Route = "revised"
SPOKEN: Route = "spoken"
SEEN: Route = "seen"


def matters_in(fact: tree.Read | tree.Property | tree.Among, estimator: Estimator) -> list[Matter]:
    """Those that a value may be, leaving out common knowledge."""
    names = (
        estimator.matters(fact) if isinstance(fact, tree.Read) else estimator.value(fact.subject)
    )
    return declared(estimator.state.world, names)


def declared(world: World, names: Iterable[str]) -> list[Matter]:
    return sorted(world.matters[name] for name in names if name in world.matters)


def watching(subjects: Names, estimator: Estimator) -> Estimator:
    """For a topic's `on sight`, read by anyone anywhere."""
    state = estimator.state
    places = frozenset(state.world.places)
    return Estimator(state, estimator.budget, state.everyone, places).binding(1, subjects)


def vantage_points(topic: Topic, matters: list[Matter], estimator: Estimator) -> Names | None:
    """The places at which one of them may be on sight; None if that may be anywhere."""
    world, subjects = estimator.state.world, frozenset(matter.subject for matter in matters)
    subjects |= {matter.partner for matter in matters if matter.partner}
    everywhere, fixed = frozenset(world.places), world.derived(_fixed_places)
    places = frozenset(fixed[s] for s in subjects) if subjects <= fixed.keys() else everywhere
    if Aspect.HERE in aspects(topic.on_sight):
        watcher = watching(subjects, estimator)
        at = ((place, replace(watcher, here=frozenset({place}))) for place in places - NONE)
        return frozenset(place for place, one in at if True in one.value(topic.on_sight))
    return places if subjects <= fixed.keys() else None


def _fixed_places(world: World) -> dict[str | None, str | None]:
    """Each place, and each thing that nothing moves, with where it is."""
    moved: set[str] = set()
    for node in (node for block in world.blocks() for node in block.walk()):
        match node:
            case effects.Assign(target=tree.Property(subject=tree.Constant(value=thing))):
                moved.add(thing)
            case effects.Assign(target=tree.Property()) | effects.HostEffect():
                moved.update(world.things)
    still = {n: t.place for n, t in world.things.items() if not (t.holder or n in moved)}
    return dict([*still.items(), *((name, name) for name in world.places)])


def is_own(matter: Matter, holders: Names) -> bool:
    """Whether one of them may know it without looking: their own value, or what they hold."""
    if matter.variable is None:
        return True
    return (
        not holders.isdisjoint((matter.subject, matter.partner))
        or matter.variable.owner is Owner.THING
    )


def claimable(world: World) -> frozenset[str]:
    """The matters of which a false word can be given."""
    nodes = (node for block in world.blocks() for node in block.walk())
    claims = (node.matter for node in nodes if isinstance(node, effects.Tell) and node.claim)
    keys = {key for matter in claims for key in topics_in(world, matter)}
    return frozenset(name for name, m in world.matters.items() if m.topic and m.topic.key in keys)


def topics_in(world: World, node: tree.Node) -> set[TopicKey]:
    """The entries of `beliefs` that a matter, or a value that is believed, may fall under."""
    if not isinstance(node, tree.MatterOf | tree.Read | tree.Property | tree.Among):
        return set(world.beliefs)  # a role from `news`
    if isinstance(variable := getattr(node, "variable", None), Variable):
        return {variable}
    if node.subject is None or node.subject.type == PERSON:
        return {Collection.PEOPLE}
    named = node.subject.value if isinstance(node.subject, tree.Constant) else None
    things: set[TopicKey] = {key for key in world.things if named in (None, key)}
    is_place = isinstance(node, tree.Among) or getattr(node, "name", None) == "place"
    return things | {Collection.PEOPLE} if is_place else things  # it goes where its holder goes
