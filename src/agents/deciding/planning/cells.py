"""The state as a planner sees it: cells, each holding one hashable value.

`KINDS` says, for each aspect that a node can read or write, which cells that touches and how to
get and put their values. It is all that the search knows of the state.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from itertools import product
from math import inf
from typing import Any, NamedTuple

from agents.language import effects, tree
from agents.language.access import Access, Aspect
from agents.language.symbols import PERSON, SECRET, THING, Collection, Owner, Variable
from agents.language.tree import Expr
from agents.model.belief import Matter
from agents.model.world import World
from agents.state.belief import Belief
from agents.state.data import StateData
from agents.state.minds import Beliefs, confidants
from agents.state.person import NEVER, Repertoire, deeds

#: What sort of value, whose, and which of theirs.
Cell = tuple[Variable | Aspect, Any, Any]
#: Read by code that the planner cannot see into. It stands for every cell that a step can write.
EVERYTHING: Cell = Aspect.ANYTHING, None, None


_MATTER_KINDS = {PERSON: "person", THING: "thing", SECRET: "secret"}


class Binding(NamedTuple):
    """What is known of an expression's names before any state is."""

    world: World
    who: str
    fillers: tuple[str, ...]
    at: Expr | None = None
    planner: str = ""  # whose mind's eye it is, where ``who`` is a guest or a hearer

    def name(self, expr: Expr | None) -> str | None:
        """Whom or what it means; None if that depends on the state."""
        match expr:
            case tree.Constant():
                name: str | None = expr.value
                return name
            case tree.Local() if expr.slot < len(self.fillers):
                return self.fillers[expr.slot]
            case tree.Context(name="me"):
                return self.who
            case tree.Context(name="here"):
                return self.name(self.at)
        return None

    def names(self, expr: Expr | None, among: Iterable[str]) -> Iterable[str]:
        return among if (name := self.name(expr)) is None else (name,)

    def people(self, expr: Expr | None) -> Iterable[str]:
        return self.names(expr, self.world.characters)

    def matters(self, expr: Expr) -> list[str]:
        """Those that a matter, or a value or whereabouts that can be believed, may be."""
        matters, variable = self.world.matters, getattr(expr, "variable", None)
        if not isinstance(expr, tree.MatterOf | tree.Read | tree.Property | tree.Among):
            return [name for name in self.names(expr, matters) if name in matters]
        subject, toward = self.name(expr.subject), self.name(getattr(expr, "toward", None))
        kind = expr.subject and _MATTER_KINDS.get(expr.subject.type)
        return [
            matter.name
            for matter in self.world.derived(_matters_by_sort).get(variable or kind, ())
            if subject in (None, matter.subject) and toward in (None, matter.toward)
        ]

    def cells(self, access: Access) -> list[Cell]:
        """Every cell that a read or write may touch."""
        found = KINDS[_sort(access.aspect)].find(self, access)
        return [(access.aspect, whose, which) for whose, which in found]


def _matters_by_sort(world: World) -> dict[object, list[Matter]]:
    found: dict[object, list[Matter]] = {}
    for matter in world.matters.values():
        found.setdefault(matter.variable or matter.kind, []).append(matter)
    return found


#: Gives whose and which, for each cell that an access may touch.
Finder = Callable[[Binding, Access], Iterable[tuple[Any, Any]]]


class CellKind(NamedTuple):
    find: Finder
    get: Callable[[StateData, Any, Any, Any], Hashable] = lambda *_: None
    #: Given the state, the cell's three parts and a value. None: no step changes it.
    put: Callable[[StateData, Any, Any, Any, Any], None] | None = None
    #: The work of handling one, beside that of a number.
    weight: int = 1


def kind_of(cell: Cell) -> CellKind:
    return KINDS[_sort(cell[0])]


def _sort(aspect: Variable | Aspect) -> Owner | Aspect:
    return aspect.owner if isinstance(aspect, Variable) else aspect


# Variables


def _variables(find: Finder) -> CellKind:
    return CellKind(find, StateData.fetch, StateData.store)


def _personal(values: str) -> CellKind:
    """Nothing drifts in a mind's eye, so there is no need for `store`, which settles each value."""

    def put(state: StateData, variable: Variable, who: str, _: None, value: Any) -> None:
        getattr(state.people[who], values)[variable.slot] = value

    return CellKind(_of_people, StateData.fetch, put)


def _facts_of(section: str) -> Finder:
    return lambda b, access: product(b.names(access.subject, getattr(b.world, section)), [None])


def _find_relations(binding: Binding, access: Access) -> Iterable[tuple[str, str]]:
    read = access.node.target if isinstance(access.node, effects.Assign) else access.node
    toward = read.toward if isinstance(read, tree.Read) else None
    return product(binding.people(access.subject), binding.people(toward))


# People and things


def _of_people(binding: Binding, access: Access) -> Iterable[tuple[str, None]]:
    node = access.node
    if isinstance(node, tree.Among) and node.collection.member == PERSON:
        return product(binding.people(node.subject), [None])
    if getattr(node, "collection", None) in (Collection.PEOPLE, Collection.PEOPLE_HERE):
        return ((name, None) for name in binding.world.characters if name != binding.who)
    return product(binding.people(access.subject), [None])


def _find_things(binding: Binding, access: Access) -> Iterable[tuple[str, None]]:
    subject = access.node.subject if isinstance(access.node, tree.Among) else access.subject
    return product(binding.names(subject, binding.world.things), [None])


def _put_place(state: StateData, _: Aspect, who: str, __: None, place: str | None) -> None:
    state.put(person := state.people[who], place)
    if state.imaginer:
        person.outlook = person.outlook._replace(place=place)


def _get_stage(state: StateData, _: Aspect, who: str, __: None) -> str | None:
    """None for one who is onstage; otherwise where they would enter."""
    return None if state.people[who].onstage else state.people[who].last_place


def _put_stage(state: StateData, _: Aspect, who: str, __: None, entrance: str | None) -> None:
    person = state.people[who]
    if entrance is not None:
        person.last_place = entrance
    if person.onstage != (entrance is None):
        person.onstage = entrance is None
        person.outlook = person.outlook._replace(onstage=person.onstage)
        state.onstage = [name for name, each in state.people.items() if each.onstage]


def _find_secrets(binding: Binding, access: Access) -> Iterable[tuple[str, str]]:
    node, secrets = access.node, [*binding.world.secrets]
    if matter := _matter_in(node):
        secrets = [name for name in binding.matters(matter) if name in secrets]
    else:
        secrets = [*binding.names(getattr(node, "secret", None), secrets)]
    return product(binding.people(access.subject), secrets)


def _put_secret(state: StateData, _: Aspect, who: str, secret: str, knows: bool) -> None:
    if knows:
        state.people[who].beliefs[secret] = Belief(True, 0)
    else:
        state.people[who].beliefs.pop(secret, None)


def _get_held(state: StateData, _: Aspect, who: str, action: str) -> Hashable:
    repertoire, index = state.people[who].repertoire, state.world.actions[action].index
    return repertoire.for_good[index], repertoire.whiles.get(index)


def _put_held(state: StateData, _: Aspect, who: str, action: str, value: Any) -> None:
    person, index = state.people[who], state.world.actions[action].index
    for_good, whiles = list(person.repertoire.for_good), dict(person.repertoire.whiles)
    for_good[index], whiles[index] = value
    person.repertoire = Repertoire(tuple(for_good), {i: w for i, w in whiles.items() if w})


# History is two cells for each deed, so that a count can be in play without the clock.

COUNT, LATEST = "count", "latest"


def _find_deeds(binding: Binding, access: Access) -> Iterable[tuple[str, Hashable]]:
    node, action = access.node, str(access.key)
    if not isinstance(node, tree.History):  # a guest has done it with the actor
        done = deeds(action, (*binding.fillers, binding.who), refused=False)
        return product(binding.people(access.subject), product((COUNT, LATEST), done))
    part = COUNT if node.measure == "times" else LATEST
    others = product(*(binding.names(other, _entities(binding.world)) for other in node.others))
    asked = [(node.refused, action, *each) if each or node.refused else action for each in others]
    return product(binding.people(node.subject), product([part], asked))


def _entities(world: World) -> list[str]:
    return [name for name, _ in world.vocabulary.entities.values()]


def _get_deed(state: StateData, _: Aspect, who: str, which: Any) -> Hashable:
    record = state.people[who].history.get(which[1])
    return record and (record[0] if which[0] == COUNT else record[1:])


def _put_deed(state: StateData, _: Aspect, who: str, which: Any, value: Any) -> None:
    history, (part, deed) = state.people[who].history, which
    record: Any = history.pop(deed, NEVER)
    if value:
        history[deed] = (value, *record[1:]) if part == COUNT else (record[0], *value)


# Minds. In the mind's eye the planner's own beliefs are the truth, so they need no cells, but for
# where each came from. No cell has a time in it, and ages are counted back from the truth's.

MISLED = "\0misled"  # in place of a matter
_OLDEST = -3


def _matter_in(node: tree.Node) -> Expr | None:
    if isinstance(node, tree.Recall) and node.name in ("source", "told", "obvious", "words"):
        return node.arguments[-1]
    if isinstance(node, tree.Among) and node.collection is Collection.NEWS:
        return node.subject
    return node.matter if isinstance(node, effects.Tell | effects.Revise) else None


def _find_beliefs(binding: Binding, access: Access) -> Iterable[tuple[str, str]]:
    node, world, people = access.node, binding.world, binding.people(access.subject)
    if isinstance(node, tree.Believed):
        people, found = [n for n in people if n != binding.planner], binding.matters(node.fact)
        if not isinstance(node.fact, tree.Read) and node.fact.subject.type == THING:
            found += (n for n, m in world.matters.items() if m.kind == "person")  # who may hold it
    elif isinstance(node, tree.Recall) and node.name == "misled":
        found = [MISLED]
    elif isinstance(node, effects.Assign):
        found = binding.matters(node.target)
    elif matter := _matter_in(node):
        found = binding.matters(matter) + [MISLED] * isinstance(node, effects.Effect)
    elif isinstance(node, Glance):
        return [
            (who, m.name)
            for who in people
            for m in world.matters.values()
            if node.shows(binding, who, m)
        ]
    else:
        found = [*world.matters]
    return product(people, found)


@dataclass(eq=False, repr=False)
class Glance(tree.Node):
    """Stands for the looking about that comes of a step."""

    #: Whether the planner's own journey is all that changes what can be seen.
    is_journey: bool

    def shows(self, binding: Binding, who: str, matter: Matter) -> bool:
        if not (matter.topic and matter.topic.is_visible):
            return False
        is_brought = matter.subject == binding.planner or matter.subject in binding.world.things
        return is_brought or who == binding.planner or not self.is_journey


def _get_belief(state: StateData, _: Aspect, who: str, name: str) -> Hashable:
    person, beliefs = state.people[who], state.world.derived(Beliefs)
    if name == MISLED:
        return tuple(sorted(person.misled.items()))
    matter, belief = beliefs.matters[name], beliefs.held(state, person, name)
    spoken = confidants(state, person, name)
    if belief and matter.topic:
        age = max(belief.edition - state.editions.get(name, (None, 0))[1], _OLDEST)
        value = beliefs.value(state, person, matter) if name in person.in_sight else belief.value
        belief = belief._replace(value=value, t=0, until=inf, edition=age)
    return belief if matter.topic else None, tuple(sorted(spoken)), name in person.unnoticed


def _put_belief(state: StateData, _: Aspect, who: str, name: str, value: Any) -> None:
    person = state.people[who]
    if name == MISLED:
        person.misled = dict(value)
        return
    belief, spoken, is_unnoticed = value
    if belief:
        person.beliefs[name] = belief
    elif name not in state.world.secrets:  # which are `KNOWS`
        person.beliefs.pop(name, None)
    person.spoken = person.spoken | {name: frozenset(spoken)}
    person.in_sight -= {name}
    person.unnoticed = person.unnoticed | {name} if is_unnoticed else person.unnoticed - {name}


def _find_sightings(binding: Binding, access: Access) -> Iterable[tuple[str, Hashable]]:
    node = access.node
    if isinstance(node, tree.Recall):
        doer, actions = node.arguments
        assert isinstance(actions, tree.Constant)
        doings = product(binding.people(doer), sorted(actions.value))
    else:
        doings = product([binding.who, *binding.fillers], [str(access.key)])
    return product(binding.people(access.subject), doings)


def _get_sighting(state: StateData, _: Aspect, who: str, doing: tuple[str, str]) -> float:
    return min(state.people[who].saw.get(doing, 0), state.world.derived(_most_sightings))


def _most_sightings(world: World) -> float:
    """Where `saw` is only compared with numerals, all counts above them are one state."""
    asked, compared, most = set(), set(), 0
    for node in (node for root in world.roots() for node in root.walk()):
        if isinstance(node, tree.Recall) and node.name == "saw":
            asked.add(node)
        elif isinstance(node, tree.Compare):
            for one, other in (node.left, node.right), (node.right, node.left):
                is_saw = isinstance(one, tree.Recall) and one.name == "saw"
                if is_saw and isinstance(other, tree.Constant) and other.value < inf:
                    compared.add(one)
                    most = max(most, int(other.value))
    return most + 1 if asked <= compared else inf


def _put_sighting(state: StateData, _: Aspect, who: str, doing: tuple[str, str], n: int) -> None:
    state.people[who].saw = state.people[who].saw | {doing: n}


_NO_CELLS = CellKind(lambda *_: ())

KINDS: dict[Owner | Aspect, CellKind] = {
    Owner.WORLD: _variables(lambda *_: [(None, None)]),
    Owner.PLACE: _variables(_facts_of("places")),
    Owner.THING: _variables(_facts_of("things")),
    Owner.SECRET: _variables(_facts_of("secrets")),
    Owner.MOTIVE: _personal("motives"),
    Owner.STAT: _personal("stats"),
    Owner.RELATION: _variables(_find_relations),
    Aspect.PLACE: CellKind(
        _of_people, lambda state, _, who, __: state.people[who].place, _put_place
    ),
    Aspect.ONSTAGE: CellKind(_of_people, _get_stage, _put_stage),
    Aspect.DOING: CellKind(_of_people, lambda state, _, who, __: state.people[who].doing),
    Aspect.WHEREABOUTS: CellKind(
        _find_things,
        lambda state, _, thing, __: state.whereabouts[thing],
        lambda state, _, thing, __, where: state.whereabouts.__setitem__(thing, where),
    ),
    Aspect.KNOWS: CellKind(
        _find_secrets,
        lambda state, _, who, secret: secret in state.people[who].beliefs,
        _put_secret,
    ),
    Aspect.REPERTOIRE: CellKind(
        lambda binding, access: product(binding.people(access.subject), [access.key]),
        _get_held,
        _put_held,
    ),
    Aspect.HISTORY: CellKind(_find_deeds, _get_deed, _put_deed),
    Aspect.BELIEF: CellKind(_find_beliefs, _get_belief, _put_belief, weight=8),
    Aspect.SAW: CellKind(_find_sightings, _get_sighting, _put_sighting),
    # A host's function that is not given the state has its arguments and nothing else.
    Aspect.ANYTHING: CellKind(
        lambda _, access: [(None, None)] if isinstance(access.node, tree.StateCall) else ()
    ),
    **dict.fromkeys(
        (Aspect.MEMBERS, Aspect.HERE, Aspect.TIME, Aspect.DATE, Aspect.LUCK), _NO_CELLS
    ),
}
