"""What is in a mind: beliefs, of which a secret is one, and what `told`, `misled` and `saw` count.

In a mind's eye the planner's own beliefs are the truth, so they need no cells, but for where each
came from. No cell has a time in it, and ages are counted back from the truth's.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from typing import Any, get_args

from agents.language import effects, tree
from agents.language.access import Access
from agents.language.narrator import Narrator
from agents.language.symbols import (
    NUMBER,
    SECRET,
    THING,
    Value,
)
from agents.language.variants import outside_variants
from agents.model.belief import Matter
from agents.model.world import World
from agents.state.belief import OF_THE_MIND, Basis, Belief, Change
from agents.state.data import Cell, StateData
from agents.state.kinds.kind import Address, Binding, Kind
from agents.state.minds import Beliefs, confidants
from agents.state.person import (
    Outlook,
    Person,
)
from agents.state.saved_names import (
    Gone,
    Names,
    SaveSection,
    StartSection,
    exactly,
    of_each,
    one_of,
    whole,
    write_option,
)
from agents.state.truth import exported, is_same, truth

_OLDEST = -3


class _OfAMind(Kind):
    is_incidental = is_of_a_mind = True


class HeldBeliefs(_OfAMind):
    """A cell for each character and matter. Its value is the `Belief`, or None for none."""

    def __init__(self) -> None:
        self.sections = (
            SaveSection("beliefs", _write_beliefs, _read_beliefs),
            of_each("sight", _write_sight, _read_sight),
            SaveSection("news", _write_news, _read_news),
        )
        self.starts = (StartSection("beliefs but", _changed_beliefs, _follow_beliefs),)

    def value(self, state: StateData, cell: Cell) -> Value:
        return state.people[cell[1]].beliefs.get(cell[2])

    def is_written_openly(self, world: World, cell: Cell) -> bool:
        return cell[2] in world.secrets  # which nobody learns by eye

    def words(self, cell: Cell, narrator: Narrator) -> str | None:
        _, who, matter = cell
        return f"{narrator.name(who)} knows {matter}" if matter in narrator.secrets else None

    def describe(self, state: StateData, found: dict[str, Any]) -> None:
        when = state.world.calendar.to_json
        for name, entry in found["secrets"].items():
            entry["known_by"] = [who for who, me in state.people.items() if name in me.beliefs]
        for name, entry in found["characters"].items():
            entry["knows"] = {
                secret: {"from": teller, "t": t, **when(t)}
                for secret, (teller, t) in state.knows(name).items()
            }
            entry["beliefs"] = _describe_beliefs(state, state.people[name])

    def find(self, binding: Binding, access: Access) -> Iterable[Address]:
        node, world, people = access.node, binding.world, binding.people(access.subject)
        if access.which and access.which.type == SECRET:
            return product(people, binding.names(access.which, world.secrets))
        if access.which:
            return product(people, binding.matters(access.which))
        if isinstance(node, effects.Assign):
            return product(people, binding.matters(node.target))
        if isinstance(node, LookingAbout):
            pairs = product(people, world.matters.values())
            return [(who, each.name) for who, each in pairs if node.shows(binding, who, each)]
        if not isinstance(node, tree.Believed):
            return product(people, world.matters)
        matters = binding.matters(node.fact)
        if not isinstance(node.fact, tree.Read) and node.fact.subject.type == THING:
            # Where it is hangs on where its holder is.
            matters += [name for name, each in world.matters.items() if each.kind == "person"]
        return product([name for name in people if name != binding.planner], matters)

    def get(self, state: StateData, cell: Cell) -> Hashable:
        _, who, name = cell
        person, beliefs = state.people[who], state.world.derived(Beliefs)
        matter, belief = beliefs.matters[name], beliefs.held(state, person, name)
        spoken = tuple(sorted(confidants(state, person, name)))
        if matter.topic is None:
            return belief and _KNOWN, spoken if state.world.derived(_asks_who_told) else (), False
        if belief:
            age = max(belief.edition - state.editions.get(name, (None, 0))[1], _OLDEST)
            is_seen = name in person.in_sight
            value = beliefs.value(state, person, matter) if is_seen else belief.value
            belief = belief._replace(value=value, t=0, until=math.inf, edition=age)
        return belief, spoken, name in person.unnoticed

    def put(self, state: StateData, cell: Cell, value: Any) -> None:
        _, who, name = cell
        person, (belief, spoken, is_unnoticed) = state.people[who], value
        if belief:
            person.beliefs[name] = belief
        else:
            person.beliefs.pop(name, None)
        person.spoken = person.spoken | {name: frozenset(spoken)}
        person.in_sight -= {name}
        person.unnoticed = person.unnoticed | {name} if is_unnoticed else person.unnoticed - {name}

    def weight(self, world: World, cell: Cell) -> int:
        return 1 if cell[2] in world.secrets else 8


class Talks(_OfAMind):
    """By character, other and matter: what `told` asks. A planner has it with the belief."""

    is_planned = False

    def value(self, state: StateData, cell: Cell) -> Value:
        _, who, (other, matter) = cell
        return other in confidants(state, state.people[who], matter)

    def words(self, cell: Cell, narrator: Narrator) -> str:
        _, who, (other, matter) = cell
        return f"{who}.told({other}, {matter})"


class FalseWords(_OfAMind):
    """By character and liar: what `misled` counts. A planner has all of one's own in one cell."""

    type = NUMBER

    def value(self, state: StateData, cell: Cell) -> Value:
        return state.people[cell[1]].misled.get(cell[2], 0)

    def get(self, state: StateData, cell: Cell) -> Hashable:
        return tuple(sorted(state.people[cell[1]].misled.items()))

    def put(self, state: StateData, cell: Cell, value: Any) -> None:
        state.people[cell[1]].misled = dict(value)

    def weight(self, world: World, cell: Cell) -> int:
        return 8


class Sightings(_OfAMind):
    """By character, doer and action: what `saw` counts."""

    type = NUMBER

    def value(self, state: StateData, cell: Cell) -> Value:
        return state.people[cell[1]].saw.get(cell[2], 0)

    def words(self, cell: Cell, narrator: Narrator) -> str:
        _, who, (doer, action) = cell
        return f"{who}.saw({doer}, {action})"

    def find(self, binding: Binding, access: Access) -> Iterable[Address]:
        if isinstance(access.node, tree.Recall):
            doer, actions = access.node.arguments
            assert isinstance(actions, tree.Constant)
            doings = product(binding.people(doer), sorted(actions.value))
        else:
            doings = product([binding.who, *binding.fillers], [str(access.key)])
        return product(binding.people(access.subject), doings)

    def get(self, state: StateData, cell: Cell) -> Hashable:
        times: float = self.value(state, cell)
        return min(times, state.world.derived(_most_sightings))

    def put(self, state: StateData, cell: Cell, value: Any) -> None:
        person = state.people[cell[1]]
        person.saw = person.saw | {cell[2]: value}


@dataclass(eq=False, repr=False)
class LookingAbout(tree.Node):
    """Stands for what is seen in the course of a plan's step, which no effect writes."""

    #: Whether the planner's own journey is all that changes what can be seen.
    is_journey: bool

    def shows(self, binding: Binding, who: str, matter: Matter) -> bool:
        if not (matter.topic and matter.topic.is_visible):
            return False
        is_brought = matter.is_of(binding.planner) or matter.subject in binding.world.things
        return is_brought or who == binding.planner or not self.is_journey


_KNOWN = Belief(True, 0)


def _asks_who_told(world: World) -> bool:
    nodes = (node for root in world.roots() for node in outside_variants(root))
    return any(isinstance(node, tree.Recall) and node.name == "told" for node in nodes)


def _most_sightings(world: World) -> float:
    """Where `saw` is only compared with numerals, all counts above them are one state."""
    asked, compared, most = set(), set(), 0
    for node in (node for root in world.roots() for node in outside_variants(root)):
        if isinstance(node, tree.Recall) and node.name == "saw":
            asked.add(node)
        elif isinstance(node, tree.Compare):
            for one, other in (node.left, node.right), (node.right, node.left):
                is_saw = isinstance(one, tree.Recall) and one.name == "saw"
                if is_saw and isinstance(other, tree.Constant) and other.value < math.inf:
                    compared.add(one)
                    most = max(most, int(other.value))
    return most + 1 if asked <= compared else math.inf


def _describe_beliefs(state: StateData, person: Person) -> dict[str, Any]:
    """By matter. A relation has one for every pair, so its right assumptions are left out."""
    if not state.world.beliefs:
        return {}
    beliefs, found = state.world.derived(Beliefs), {}
    for name, matter in state.world.matters.items():
        if matter.topic is None:
            continue
        belief, value = beliefs.held(state, person, name), beliefs.value(state, person, matter)
        is_true = is_same(value, truth(state, matter))
        if belief or not (is_true and matter.toward):
            found[name] = {
                "value": exported(matter, value),
                "true": is_true,
                "from": beliefs.source(state, person, name),
                "t": belief.t if belief else None,
                "chain": list(belief.chain) if belief else [],
                "basis": belief.basis if belief else "assumption",
            }
            if matter.kind == "person":
                found[name]["offstage"] = value[1]
    return found


# In a save

_UNFIT: Any = object()


def _value(name: str, saved: Any, names: Names) -> Value:
    """What can be believed of a matter. Raises Gone."""
    matter = names.world.matters[name]
    if matter.variable:
        if (value := names.value(matter.variable, saved, _UNFIT)) is _UNFIT:
            raise Gone
        return value
    if matter.kind == "thing":
        return names.maybe("place", saved[0]), names.maybe("character", saved[1])
    if matter.kind == "person":
        return names.maybe("place", saved[0]), exactly(bool, saved[1])
    return True


def _write_beliefs(state: StateData) -> Any:
    held = {
        who: {name: write_belief(belief) for name, belief in me.beliefs.items()}
        for who, me in state.people.items()
    }
    return {"secrets": [*state.world.secrets], "of": held}


def write_belief(b: Belief) -> Any:
    until = None if math.isinf(b.until) else int(b.until)
    return [b.value, b.t, [*b.chain], b.basis, b.edition, until, b.is_false_word, b.is_hidden]


def read_belief(name: str, data: Any, names: Names) -> Belief:
    value, t, chain, basis, edition, until, is_false_word, is_hidden = data
    return Belief(
        value=_value(name, value, names),
        t=whole(t),
        chain=tuple(names.all("character", chain)),
        basis=one_of(get_args(Basis), basis),
        edition=whole(edition, -1),
        until=math.inf if until is None else whole(until),
        is_false_word=exactly(bool, is_false_word),
        is_hidden=exactly(bool, is_hidden),
    )


def _read_beliefs(data: Any, state: StateData, names: Names) -> None:
    """A secret that is new is known by those whom the world says."""
    old = set(names.all("secret", data["secrets"]))
    for who, own in names.each("character", data["of"]):
        me = state.people[who]
        me.beliefs = {name: belief for name, belief in me.beliefs.items() if name not in old}
        for name, saved in names.each("matter", own):
            with suppress(Gone):
                me.beliefs[name] = read_belief(name, saved, names)


def _write_sight(state: StateData, me: Person) -> Any:
    return {
        "in sight": sorted(me.in_sight),
        "unnoticed": sorted(me.unnoticed),
        "spoken": {matter: sorted(others) for matter, others in me.spoken.items()},
        "misled": me.misled,
        "saw": [[*seen, count] for seen, count in me.saw.items()],
        "outlook": [me.outlook.place, me.outlook.onstage, me.outlook.is_aware],
        "stays unaware": me.stays_unaware,
        "reacted": sorted(me.reacted[1]) if me.reacted[0] == state.now else [],
    }


def _read_sight(data: Any, state: StateData, me: Person, names: Names) -> None:
    me.in_sight = frozenset(names.all("matter", data["in sight"]))
    me.unnoticed = frozenset(names.all("matter", data["unnoticed"]))
    spoken = names.each("matter", data["spoken"])
    me.spoken = {matter: frozenset(names.all("character", others)) for matter, others in spoken}
    me.misled = {who: whole(count) for who, count in names.each("character", data["misled"])}
    me.saw = {}
    for doer, action, count in data["saw"]:
        with suppress(Gone):
            me.saw[names.need("character", doer), names.need("action", action)] = whole(count)
    place, onstage, is_aware = data["outlook"]
    me.outlook = Outlook(place and names.find("place", place), bool(onstage), bool(is_aware))
    me.stays_unaware = exactly(bool, data.get("stays unaware", False))
    me.reacted = state.now, frozenset(names.all("matter", data.get("reacted", [])))


def _write_news(state: StateData) -> Any:
    return {
        "editions": {name: list(edition) for name, edition in state.editions.items()},
        "under way": [
            [write_option(each), sorted(seen)] for each, seen in state.under_way.values()
        ],
        "realised": [list(change) for change in state.realised],
    }


def _read_news(data: Any, state: StateData, names: Names) -> None:
    for name, (value, count) in names.each("matter", data["editions"]):
        with suppress(Gone):
            state.editions[name] = _value(name, value, names), whole(count)
    for saved, seen in data["under way"]:
        with suppress(Gone):
            option, by = names.option(saved), frozenset(names.all("character", seen))
            state.under_way[option.who, option.triplet.channel] = option, by
    for saved in data["realised"]:
        with suppress(Gone):
            state.realised.append(_read_change(saved, names))


#: What the keys of a change's note name.
_NAMED = {"matter": "matter", "from": "character", "other": "name"}


def _read_change(saved: Any, names: Names) -> Change:
    who, *rest = saved
    if len(rest) > 3:  # as the first saves had it, when each was of a belief
        rest = [
            "belief",
            dict(zip(("matter", "value", "true", "from", "lie"), rest, strict=True)),
            False,
        ]
    kind, note, is_new = rest
    renamed = {key: names.maybe(what, note[key]) for key, what in _NAMED.items() if key in note}
    return Change(
        names.need("character", who), one_of(OF_THE_MIND, kind), note | renamed, bool(is_new)
    )


def _changed_beliefs(state: StateData, start: StateData) -> Any:
    def changed(now: dict[str, Belief], was: dict[str, Belief]) -> list[str]:
        return sorted(name for name in now.keys() | was.keys() if now.get(name) != was.get(name))

    people = state.people.items()
    return {name: changed(me.beliefs, start.people[name].beliefs) for name, me in people}


def _follow_beliefs(data: Any, state: StateData, start: StateData, names: Names) -> bool:
    """``data`` has the matters in which someone has come to believe anything else."""
    is_revised = False
    for who, saved in names.each("character", data):
        me, changed = state.people[who], set(names.all("matter", saved))
        beliefs = {
            matter: belief
            for matter, belief in start.people[who].beliefs.items()
            if matter not in changed
        }
        beliefs |= {matter: belief for matter, belief in me.beliefs.items() if matter in changed}
        if beliefs != me.beliefs:
            me.beliefs, is_revised = beliefs, True
    return is_revised
