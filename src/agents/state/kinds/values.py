"""Facts, motives, stats and relations."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import product, starmap
from typing import Any

from agents.language.access import Access
from agents.language.narrator import Narrator
from agents.language.symbols import (
    Owner,
    Value,
    Variable,
)
from agents.model.world import World
from agents.state.data import Cell, StateData
from agents.state.kinds.kind import Address, Binding, Kind
from agents.state.person import (
    Person,
)
from agents.state.saved_names import (
    Names,
    SaveSection,
    StartSection,
    number,
    of_each,
    whole,
    write_values,
)


class Values(Kind):
    """A cell is the variable, whose it is, and toward whom. Each variable has its own type.

    Of a number that memories add to, it is the own part: they are cells of their own.
    """

    def __init__(self) -> None:
        self.sections = (
            SaveSection("facts", _write_facts, _read_facts),
            of_each("values", _write_values, _read_values),
            of_each("relations", _write_relations, _read_relations),
        )
        self.starts = (
            StartSection("values", _unchanged_values, _follow_values),
            StartSection("relations", _unchanged_relations, _follow_relations),
        )

    def value(self, state: StateData, cell: Cell) -> Value:
        variable, whose, toward = cell
        assert isinstance(variable, Variable)
        return state.own_part(variable, whose, toward)

    def key(self, cell: Cell) -> object:
        return None

    def change(self, before: Value, after: Value) -> float | None:
        return after - before if isinstance(after, float) else None

    def words(self, cell: Cell, narrator: Narrator) -> str:
        variable, whose, toward = cell
        assert isinstance(variable, Variable)
        if variable.trait:
            return f"{narrator.name(whose)} {variable.name}"
        words = f"{narrator.name(whose)}’s {variable.name}" if whose else variable.name
        return f"{words} toward {narrator.name(toward)}" if toward else words

    def describe(self, state: StateData, found: dict[str, Any]) -> None:
        world = state.world

        def facts(owner: Owner, values: Sequence[Value]) -> dict[str, Value]:
            return {v.name: v.type.export(values[v.slot]) for v in world.variables[owner]}

        found["facts"] = facts(Owner.WORLD, state.facts)
        for name in filter(None, world.places):
            found["places"][name] = facts(Owner.PLACE, state.facts_of[name])
        for section in "things", "secrets":
            for name, entry in found[section].items():
                entry["facts"] = facts(_ENTITIES[section], state.facts_of[name])
        for name, entry in found["characters"].items():
            entry["motives"], entry["stats"] = state.motives(name), state.stats(name)
            entry["traits"] = state.traits(name)
            entry["relations"] = {
                v.name: {
                    to: v.type.export(state.fetch(v, name, to)) for to in state.targets(v, name)
                }
                for v in world.variables[Owner.RELATION]
            }

    def find(self, binding: Binding, access: Access) -> Iterable[Address]:
        assert isinstance(access.aspect, Variable)
        owner = access.aspect.owner
        if owner is Owner.WORLD:
            return [(None, None)]
        if owner is Owner.RELATION:
            relation = access.aspect
            targets = binding.names(
                access.which, getattr(binding.world, f"{relation.toward.noun}s")
            )
            pairs = product(binding.people(access.subject), targets)
            return dict.fromkeys(starmap(relation.pair, pairs)) if relation.is_mutual else pairs
        bearers = getattr(binding.world, f"{_BEARERS[owner]}s")
        return product(binding.names(access.subject, bearers), [None])

    def put(self, state: StateData, cell: Cell, value: Any) -> None:
        """Nothing drifts in a mind's eye, so there is no need to settle a motive or a stat."""
        variable, whose, toward = cell
        assert isinstance(variable, Variable)
        if variable.owner is Owner.MOTIVE:
            state.people[whose].motives[variable.slot] = value
        elif variable.owner is Owner.STAT:
            state.people[whose].stats[variable.slot] = value
        else:
            state.store(variable, whose, toward, value)


# In a save

_ENTITIES = {"places": Owner.PLACE, "things": Owner.THING, "secrets": Owner.SECRET}
#: What each kind of variable belongs to. The world's own belong to nobody, and are under "".
_BEARERS = {
    Owner.MOTIVE: "character",
    Owner.STAT: "character",
    Owner.PLACE: "place",
    Owner.THING: "thing",
    Owner.SECRET: "secret",
}


def _write_facts(state: StateData) -> Any:
    world, facts_of = state.world, state.facts_of
    return {"world": write_values(world, Owner.WORLD, state.facts)} | {
        section: {
            name: write_values(world, owner, facts_of[name]) if facts_of[name] else {}
            for name in getattr(world, section)
            if name
        }
        for section, owner in _ENTITIES.items()
    }


def _read_facts(data: Any, state: StateData, names: Names) -> None:
    names.fill(state.facts, Owner.WORLD, data["world"])
    for section, owner in _ENTITIES.items():
        for name, facts in names.each(section[:-1], data[section]):
            names.fill(state.facts_of[name], owner, facts)


def _write_values(state: StateData, me: Person) -> Any:
    world = state.world
    rates = zip(world.personal, me.rates, strict=True)
    return {
        "t": me.stamp,
        "motives": write_values(world, Owner.MOTIVE, me.motives),
        "stats": write_values(world, Owner.STAT, me.stats),
        "per second": {variable.name: rate for variable, rate in rates if rate},
    }


def _read_values(data: Any, state: StateData, me: Person, names: Names) -> None:
    world, me.stamp = state.world, whole(data["t"])
    names.fill(me.motives, Owner.MOTIVE, data["motives"])
    names.fill(me.stats, Owner.STAT, data["stats"])
    saved = (names.variables[Owner.STAT][name] for name, _ in names.each("stat", data["stats"]))
    _settle_opposites(me, world, [variable.trait for variable in saved if variable.trait])
    rates = {names.renamed(name): number(rate) for name, rate in data["per second"].items()}
    me.rates = tuple(rates.get(v.name, 0.0) if v in world.rates else 0.0 for v in world.personal)
    for motive in world.variables[Owner.MOTIVE]:
        if not motive.applies_to(me.name, world.vocabulary):
            me.motives[motive.slot] = 0.0


def _settle_opposites(me: Person, world: World, had: list[str]) -> None:
    """An edit may have opposed two of their traits. One that they had wins over a new one."""
    traits = sorted(world.vocabulary.traits.values(), key=lambda t: t.name not in had)
    for trait in traits:
        if me.stats[trait.variable.slot]:
            for opposite in trait.opposites:
                me.stats[opposite.variable.slot] = False


def _write_relations(state: StateData, me: Person) -> Any:
    relations = [_own(relation, me) for relation in state.world.variables[Owner.RELATION]]
    return write_values(state.world, Owner.RELATION, relations)


def _own(relation: Variable, me: Person) -> dict[str, Value]:
    """A mutual one is sorted, since restoring it from both ends changes its order."""
    own = me.relations[relation.slot]
    return dict(sorted(own.items())) if relation.is_mutual else own


def _read_relations(data: Any, state: StateData, me: Person, names: Names) -> None:
    for name, values in names.each("relation", data):
        variable = names.variables[Owner.RELATION][name]
        for toward, value in names.each(variable.toward.noun, values):
            start = state.own_part(variable, me.name, toward)
            state.store(variable, me.name, toward, names.value(variable, value, start))


def _unchanged_values(state: StateData, start: StateData) -> Any:
    """With the values themselves, so that one that is edited by hand is seen to have changed."""
    variables = state.world.variables
    return {
        owner.value: {v.name: _same_values(v, state, start) for v in variables[owner]}
        for owner in (Owner.WORLD, *_BEARERS)
    }


def _same_values(variable: Variable, state: StateData, start: StateData) -> dict[str, Value]:
    world, bearer = state.world, _BEARERS.get(variable.owner)
    return {
        whose: value
        for whose in (filter(None, getattr(world, f"{bearer}s")) if bearer else [""])
        if (value := state.own_part(variable, whose, None)) == start.own_part(variable, whose, None)
    }


def _follow_values(data: Any, state: StateData, start: StateData, names: Names) -> bool:
    has_changed = False
    had = {me: me.traits for me in state.people.values()}
    for owner in (Owner.WORLD, *_BEARERS):
        bearer = _BEARERS.get(owner)
        for name, values in names.each(owner.value, data[owner.value]):
            for whose, old in names.each(bearer, values) if bearer else values.items():
                variable = names.variables[owner][name]
                has_changed |= _follow(variable, whose, None, old, state, start, names)
    for me, traits in had.items():
        _settle_opposites(me, state.world, traits)
    return has_changed


def _unchanged_relations(state: StateData, start: StateData) -> Any:
    """Of those that a save holds. Any other has always had its start."""

    def same(variable: Variable, me: Person) -> dict[str, Value]:
        own = _own(variable, me).items()
        return {to: value for to, value in own if value == start.own_part(variable, me.name, to)}

    return {
        variable.name: {who: same(variable, me) for who, me in state.people.items()}
        for variable in state.world.variables[Owner.RELATION]
    }


def _follow_relations(data: Any, state: StateData, start: StateData, names: Names) -> bool:
    has_changed = False
    for name, values in names.each("relation", data):
        variable = names.variables[Owner.RELATION][name]
        for whose, own in names.each("character", values):
            for toward, old in names.each(variable.toward.noun, own):
                has_changed |= _follow(variable, whose, toward, old, state, start, names)
    return has_changed


def _follow(
    variable: Variable,
    whose: str,
    toward: str | None,
    old: Any,
    state: StateData,
    start: StateData,
    names: Names,
) -> bool:
    new, now = start.own_part(variable, whose, toward), state.own_part(variable, whose, toward)
    if now == new or now != names.value(variable, old, now):
        return False
    state.store(variable, whose, toward, new)
    return True
