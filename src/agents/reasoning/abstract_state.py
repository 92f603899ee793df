"""Every value that each piece of a world may ever take, and perhaps more, but never fewer."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any

import networkx as nx

from agents.clock import DAY
from agents.engine.abstract import EITHER, Estimate, estimate_of
from agents.engine.bounds import MANY
from agents.language.access import Aspect
from agents.language.intervals import ANY, Interval
from agents.language.symbols import (
    NUMBER,
    PERSON,
    PLACE,
    YES_NO,
    Kind,
    Owner,
    Type,
    Value,
    Variable,
    subject_kind,
)
from agents.model.character import Character
from agents.model.world import World
from agents.state.data import StateData
from agents.state.kinds import KINDS

Names = frozenset[Any]
#: As a cell of the state, but with a cohort for each character. Two more are of a believed
#: variable: what may be `CLAIMED` or assumed of it, and whether it can be `LEARNT` at all.
AbstractCell = tuple[Any, ...]
Task = Callable[[], None]

NONE: Names = frozenset({None})
CLAIMED, LEARNT = "claimed", "learnt"
_FEW = 12  # a cast this small is followed one by one
_MOST_COHORTS = 24


class AbstractState:
    """It holds what is so at the start, and `Reachability` widens it.

    Characters who are much alike share their cells as one *cohort*. A ``wide`` state holds
    whatever the declarations allow, whether or not anything could bring it about.
    """

    def __init__(self, world: World, *, wide: bool = False) -> None:
        self.world, self.wide = world, wide
        self.everyone: Names = frozenset(world.characters)
        self.cohorts = _cohorts(world)
        self.cells: dict[AbstractCell, Estimate] = {}
        #: Whatever is reading now, and for each cell all that have read it.
        self.reader: Task | None = None
        self.readers: dict[AbstractCell, dict[Task, None]] = {}
        self._among: dict[Names, list[Names]] = {}
        self._models: dict[Names, Character | None] = {}
        self._limits: dict[Type, Estimate] = {}

    def __getitem__(self, cell: AbstractCell) -> Estimate:
        if self.reader is not None:
            self.readers.setdefault(cell, {})[self.reader] = None
        return self.peek(cell)

    def peek(self, cell: AbstractCell) -> Estimate:
        if cell not in self.cells:
            self.cells[cell] = self.widest(*cell) if self.wide else self._start(*cell)
        return self.cells[cell]

    def among(self, names: Names) -> list[Names]:
        """The cohorts that these characters belong to."""
        if names not in self._among:
            self._among[names] = [t for t in self.cohorts if not t.isdisjoint(names)]
        return self._among[names]

    def model_of(self, cohort: Names) -> Character | None:
        """A member whose personality and way of choosing are those of all."""
        if cohort not in self._models:
            first, *rest = (self.world.characters[name] for name in sorted(cohort))
            same = all(
                c.personality == first.personality and c.choices == first.choices for c in rest
            )
            self._models[cohort] = first if same else None
        return self._models[cohort]

    def cells_of(self, variable: Variable, whose: Names, toward: Names) -> list[AbstractCell]:
        if variable.owner is Owner.WORLD:
            return [(variable,)]
        if variable.owner is Owner.RELATION:
            pairs = [(a, b) for a in self.among(whose) for b in self._targets(variable, toward)]
            if variable.is_mutual:
                pairs = list(dict.fromkeys([*pairs, *((b, a) for a, b in pairs)]))
            return [(variable, *pair) for pair in pairs]
        if variable.owner in (Owner.MOTIVE, Owner.STAT):
            return [(variable, cohort) for cohort in self.among(whose)]
        return [(variable, name) for name in sorted(whose - NONE)]

    def _targets(self, relation: Variable, names: Names) -> list[Names]:
        """As cohorts: places and things are followed one by one if they are few."""
        if relation.toward is Kind.PERSON:
            return self.among(names)
        every = self.limits(Type(relation.toward)) - NONE
        if len(every) > _FEW:
            return [every] if names & every else []
        return [frozenset({name}) for name in sorted(names & every)]

    def limits(self, type: Type) -> Estimate:
        """Every value of a type."""
        if type not in self._limits:
            fixed = {
                Kind.NUMBER: ANY,
                Kind.TIME: Interval(0, DAY),
                Kind.YES_NO: EITHER,
                Kind.WEEKDAY: frozenset(range(7)),
                Kind.WORD: frozenset(type.words or self.world.vocabulary.words.values()),
                Kind.PLACE: NONE.union(self.world.places),
            }
            named = NONE.union(self.world.vocabulary.named(type.kind))
            self._limits[type] = fixed.get(type.kind, named)
        return self._limits[type]

    def allowed(self, variable: Variable) -> Estimate:
        return Interval.allowed(variable) if variable.type == NUMBER else self.limits(variable.type)

    @cached_property
    def regions(self) -> dict[str | None, Names]:
        """For each place, all those that paths lead to from it."""
        routes = self.world.routes
        parts = nx.connected_components(routes.graph) if routes.paths else [set(self.world.places)]
        return {place: part for part in map(frozenset, parts) for place in part}

    def around(self, places: Names) -> Names:
        """Everywhere that can be reached from any of these."""
        return frozenset().union(*{self.regions[place] for place in places - NONE})

    def starts(self, variable: Variable) -> list[Value]:
        """What it starts as, for anyone or anything."""
        kind = subject_kind(variable)
        whose = frozenset(self.world.vocabulary.named(kind)) if kind else NONE
        cells = self.cells_of(variable, whose, self.limits(Type(variable.toward)) - NONE)
        return [value for cell in cells for value in self._starts(*cell)]

    def widest(self, what: Variable | Aspect | str, *about: Any) -> Estimate:
        """All that a cell could hold, by the declarations alone."""
        if isinstance(what, Variable):
            return self.allowed(what)
        if isinstance(what, str):
            return self.allowed(about[0]) if what == CLAIMED else EITHER
        if what is Aspect.WHEREABOUTS:
            return self.limits(PERSON if about[1] == "holder" else PLACE)
        type = KINDS[what].type
        if type == PLACE:  # a traveller counts as where they were last
            return frozenset(self.world.places)
        return Interval(0, MANY) if type == NUMBER else self.limits(type)

    @cached_property
    def _first_state(self) -> StateData:
        return StateData(self.world)

    def _start(self, what: Variable | Aspect | str, *about: Any) -> Estimate:
        world = self.world
        if isinstance(what, Variable):
            return estimate_of(what.type, self._starts(what, *about))
        if what == CLAIMED:
            assumed = world.beliefs[about[0]].assumed
            return estimate_of(about[0].type, list(assumed) or self._starts(*about))
        if isinstance(what, str):  # a fact of the world is all that can be kept from everyone
            topic = world.beliefs[about[0]]
            is_open = about[0].owner is not Owner.WORLD or topic.is_visible or bool(topic.known_by)
            return frozenset({is_open})
        whose, which = about
        if what is Aspect.SCHEDULED:
            return frozenset({False})
        if what is Aspect.WHEREABOUTS:
            return frozenset({getattr(world.things[whose], which)})
        kind = KINDS[what]
        if kind.type == PLACE:  # one who is offstage has a place to enter at
            return frozenset(world.characters[name].place for name in whose)
        values = [kind.value(self._first_state, (what, name, which)) for name in whose]
        return estimate_of(kind.type, list(map(bool, values)) if kind.type == YES_NO else values)

    def _starts(self, variable: Variable, whose: Any = None, toward: Any = None) -> list[Value]:
        world = self.world
        if variable.owner is Owner.WORLD:
            return [variable.start]
        if variable.owner is Owner.RELATION:
            found = set()
            for name in whose:
                given = world.characters[name].relations.get(variable, {})
                found |= {given[other] for other in toward & given.keys()}
                found |= set() if toward <= given.keys() else {variable.start}
            return list(found)
        if variable.owner in (Owner.MOTIVE, Owner.STAT):
            return [world.characters[name].starts[variable] for name in whose]
        entity = world.places.get(whose) or world.things.get(whose) or world.secrets[whose]
        return [entity.facts[variable.slot]] if entity.facts else [variable.start]


def _cohorts(world: World) -> list[Names]:
    groups: dict[object, list[str]] = {}
    for c in world.characters.values():
        alike = c.actions, c.tags, c.personality, tuple(c.choices.values())
        groups.setdefault(c.name if len(world.characters) <= _FEW else alike, []).append(c.name)
    if len(groups) > _MOST_COHORTS:
        return [frozenset(world.characters)]
    return [frozenset(names) for names in groups.values()]
