"""A state as lines of plain text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from agents.clock import WEEKDAYS
from agents.deciding.planning.keeping import plans_in_hand
from agents.engine.state import State
from agents.explaining.claims import claim
from agents.explaining.memories import memory_words
from agents.explaining.mistakes import mistake_about, show_origin, show_value
from agents.explaining.naming import Naming
from agents.language.symbols import PLACE, Kind, Owner, Value, Variable
from agents.state.minds import Beliefs
from agents.state.person import Person
from agents.state.truth import truth
from agents.telling.coming import on_now, pastime_of, to_come, with_cast
from agents.telling.figures import BLANK
from agents.telling.table import Line


def situation(state: State) -> Iterator[Line]:
    world, names = state.world, Naming(state.narrator.called)
    yield Line(
        f"{world.title}: {WEEKDAYS[world.calendar.weekday(state.now)]}, {state.when}", "heading"
    )
    for person in state.people.values():
        yield BLANK
        yield Line(f"{names(person.name)}, {_where_and_doing(state, person, names)}", "heading")
        yield from _labelled(_personal(state, person, names))
    if surroundings := list(_labelled(_surroundings(state, names))):
        yield BLANK
        yield Line("The world", "heading")
        yield from surroundings
    for heading, found in ("Occasions", on_now(state)), ("To come", to_come(state)):
        if lines := [Line(f"  {with_cast(state, name)}: {text}", "option") for name, text in found]:
            yield from (BLANK, Line(heading, "heading"), *lines)


def _where_and_doing(state: State, person: Person, names: Naming) -> str:
    if not person.onstage:
        return "offstage"
    if person.place is None:
        return "on the way somewhere"
    doing = "waiting"
    if pastime := pastime_of(state, person):
        action, fillers = pastime
        doing = names.doing(action.name, action.cast(fillers))
        if action.supplied == "attend":
            doing = state.narrator.doing(action.name, fillers)
    return f"at {names.place(person.place)}: {doing}" if person.place else doing


def _labelled(rows: Iterator[tuple[str, str]]) -> Iterator[Line]:
    kept = [(label, text) for label, text in rows if text]
    width = max((len(label) for label, _ in kept), default=0)
    return (Line(f"  {label:<{width}}  {text}", "option") for label, text in kept)


def _values(variables: Sequence[Variable], values: Sequence[Value], names: Naming) -> str:
    return ", ".join(
        f"{v.name} {names.value(v.type, value)}" for v, value in zip(variables, values, strict=True)
    )


def _personal(state: State, person: Person, names: Naming) -> Iterator[tuple[str, str]]:
    variables, vocabulary = state.world.variables, state.world.vocabulary
    yield "traits", ", ".join(person.traits)
    for owner in Owner.MOTIVE, Owner.STAT:
        own = [v for v in state.world.declared(owner) if v.applies_to(person.name, vocabulary)]
        yield f"{owner.value}s", _values(own, [person.read(v, state.now) for v in own], names)
    for relation in variables[Owner.RELATION]:
        targets = state.people if relation.toward is Kind.PERSON else state.targets(relation, "")
        toward = {name: person.read(relation, state.now, name) for name in targets}
        unusual = (name for name in targets if toward[name] != relation.start)
        yield (
            relation.name,
            ", ".join(
                f"{names(name)} {names.value(relation.type, toward[name])}" for name in unusual
            ),
        )
    for memory in person.memories.strongest_first(state.now):
        yield "remembers", memory_words(memory, state.now, names)
    for objective, steps in plans_in_hand(state, person).items():
        options = objective, *(step.name for step in steps)
        aim, *rest = (names.doing(n, state.world.actions[n].cast(f)) for n, f in options)
        yield "plans", f"{aim}: {', '.join(rest)}"
    yield (
        "holds",
        ", ".join(
            names(t) for t, (_, holder) in state.whereabouts.items() if holder == person.name
        ),
    )
    for secret, (teller, t) in state.knows(person.name).items():
        since = f"since {state.world.calendar.show(t)}" if t or teller else "from the start"
        yield "knows", f"{secret}, {f'from {names(teller)}, ' if teller else ''}{since}"
    yield from (("believes", belief) for belief in _beliefs(state, person, names))
    held = state.actions(person.name)
    yield "can", ", ".join(name for name in held if not state.world.actions[name].supplied)


def _beliefs(state: State, person: Person, names: Naming) -> Iterator[str]:
    """What they have wrong, and what they have on another's word."""
    beliefs = state.world.derived(Beliefs)
    for name, matter in state.world.matters.items():
        belief = beliefs.held(state, person, name)
        wrong = mistake_about(state, person, name)
        if not (wrong or (matter.topic and belief and belief.chain)):
            continue
        value = beliefs.value(state, person, matter)
        words = f"{names.matter(matter)} is {show_value(matter, value, names)}"
        real = f"in truth {show_value(matter, truth(state, matter), names)}"
        own = claim(state, person.name, matter, value)
        if belief and own.words and not own.is_denied:
            words, real = own.words, "untrue" if isinstance(value, bool) else real
        yield f"{words} ({f'{real}; ' if wrong else ''}{show_origin(state, belief, names)})"


def _surroundings(state: State, names: Naming) -> Iterator[tuple[str, str]]:
    world, variables = state.world, state.world.variables

    def row(name: str, owner: Owner, lead: str) -> tuple[str, str]:
        facts = _values(variables[owner], state.facts_of[name], names)
        return names(name), ", ".join(filter(None, (lead, facts)))

    yield "facts", _values(variables[Owner.WORLD], state.facts, names)
    for name in filter(None, world.places):
        yield row(name, Owner.PLACE, "" if state.is_open(name) else "closed")
    for name, (place, holder) in state.whereabouts.items():
        lying = f"at {names.place(place)}" if place else PLACE.show(place)
        yield row(name, Owner.THING, f"held by {names(holder)}" if holder else lying)
    for name in world.secrets:
        knowers = sum(name in person.beliefs for person in state.people.values())
        yield row(name, Owner.SECRET, f"known to {knowers}")
