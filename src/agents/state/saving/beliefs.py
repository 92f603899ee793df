"""The sections of a save for secrets, beliefs and sight."""

from __future__ import annotations

import math
from contextlib import suppress
from typing import Any, get_args

from agents.language.symbols import Value
from agents.state.belief import Basis, Belief, Realisation
from agents.state.data import StateData
from agents.state.person import Outlook, Person
from agents.state.saving.characters import of_each
from agents.state.saving.names import Gone, Names, SaveSection, exactly, one_of, whole, write_option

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
        who: {name: _write_belief(belief) for name, belief in me.beliefs.items()}
        for who, me in state.people.items()
    }
    return {"secrets": [*state.world.secrets], "of": held}


def _write_belief(b: Belief) -> Any:
    until = None if math.isinf(b.until) else int(b.until)
    return [b.value, b.t, [*b.chain], b.basis, b.edition, until, b.is_false_word, b.is_hidden]


def _read_belief(name: str, data: Any, names: Names) -> Belief:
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
                me.beliefs[name] = _read_belief(name, saved, names)


def _write_sight(state: StateData, me: Person) -> Any:
    return {
        "in sight": sorted(me.in_sight),
        "unnoticed": sorted(me.unnoticed),
        "spoken": {matter: sorted(others) for matter, others in me.spoken.items()},
        "misled": me.misled,
        "saw": [[*seen, count] for seen, count in me.saw.items()],
        "outlook": [me.outlook.place, me.outlook.onstage, me.outlook.is_aware],
        "stays unaware": me.stays_unaware,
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


def _write_news(state: StateData) -> Any:
    return {
        "editions": {name: list(edition) for name, edition in state.editions.items()},
        "under way": [
            [write_option(each), sorted(seen)] for each, seen in state.under_way.values()
        ],
        "realised": [
            [r.who, r.matter, r.value, r.is_true, r.source, r.is_lie] for r in state.realised
        ],
    }


def _read_news(data: Any, state: StateData, names: Names) -> None:
    for name, (value, count) in names.each("matter", data["editions"]):
        with suppress(Gone):
            state.editions[name] = _value(name, value, names), whole(count)
    for saved, seen in data["under way"]:
        with suppress(Gone):
            option, by = names.option(saved), frozenset(names.all("character", seen))
            state.under_way[option.who, option.triplet.channel] = option, by
    for who, matter, value, is_true, source, is_lie in data["realised"]:
        with suppress(Gone):
            who, source = names.need("character", who), names.need("character", source)
            matter = names.need("matter", matter)
            state.realised.append(Realisation(who, matter, value, is_true, source, is_lie))


SECTIONS = (
    SaveSection("beliefs", _write_beliefs, _read_beliefs),
    of_each("sight", _write_sight, _read_sight),
    SaveSection("news", _write_news, _read_news),
)
