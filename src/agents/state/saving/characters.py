"""The sections of a save that have an entry for each character."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from agents.language.symbols import Owner
from agents.state.data import StateData
from agents.state.option import OptionName
from agents.state.person import Backoff, Deed, KeptStep, Person, Repertoire, Undertaking
from agents.state.saving.names import (
    Gone,
    Names,
    SaveSection,
    exactly,
    number,
    whole,
    write_option,
    write_option_name,
    write_values,
)
from agents.state.stage import set_onstage


def of_each(
    key: str,
    write: Callable[[StateData, Person], Any],
    read: Callable[[Any, StateData, Person, Names], None],
) -> SaveSection:
    def read_all(data: Any, state: StateData, names: Names) -> None:
        for name, entry in names.each("character", data):
            read(entry, state, state.people[name], names)

    def write_all(state: StateData) -> Any:
        return {name: write(state, person) for name, person in state.people.items()}

    return SaveSection(key, write_all, read_all)


def _write_presence(state: StateData, me: Person) -> Any:
    doing = me.pursuit and write_option(me.pursuit)
    return {"place": me.place, "last": me.last_place, "onstage": me.onstage, "doing": doing}


def _read_presence(data: Any, state: StateData, me: Person, names: Names) -> None:
    """One whose place is gone is where they would start."""
    set_onstage(state, me, exactly(bool, data["onstage"]))
    with suppress(Gone):
        if me.onstage:
            state.put(me, names.maybe("place", data["place"]))
        me.last_place = names.need("place", data["last"])
        me.pursuit = data["doing"] and names.option(data["doing"])


def _write_values(state: StateData, me: Person) -> Any:
    world, count = state.world, len(me.motives)
    return {
        "t": me.stamp,
        "motives": write_values(world, Owner.MOTIVE, me.motives),
        "stats": write_values(world, Owner.STAT, me.stats),
        "per second": {
            v.name: rate
            for v in world.personal
            if (rate := me.rates[v.slot + count * (v.owner is Owner.STAT)])
        },
    }


def _read_values(data: Any, state: StateData, me: Person, names: Names) -> None:
    world, me.stamp = state.world, whole(data["t"])
    names.fill(me.motives, Owner.MOTIVE, data["motives"])
    names.fill(me.stats, Owner.STAT, data["stats"])
    rates = {names.renamed(name): number(rate) for name, rate in data["per second"].items()}
    me.rates = tuple(rates.get(v.name, 0.0) if v in world.rates else 0.0 for v in world.personal)
    for motive in world.variables[Owner.MOTIVE]:
        if not motive.applies_to(me.name):
            me.motives[motive.slot] = 0.0


def _write_relations(state: StateData, me: Person) -> Any:
    return write_values(state.world, Owner.RELATION, me.relations)


def _read_relations(data: Any, state: StateData, me: Person, names: Names) -> None:
    for name, values in names.each("relation", data):
        variable = names.variables[Owner.RELATION][name]
        own = me.relations[variable.slot]
        for toward, value in names.each("character", values):
            own[toward] = names.value(variable, value, own.get(toward, variable.start))


def _write_actions(state: StateData) -> Any:
    """All are listed, so that one that is new can be told from one that was lost."""
    actions = list(state.world.actions)

    def own(repertoire: Repertoire) -> Any:
        held = zip(actions, repertoire.for_good, strict=True)
        whiles = {actions[index]: list(lasting) for index, lasting in repertoire.whiles.items()}
        return {"has": [name for name, has in held if has], "for a while": whiles}

    return {"all": actions, "of": {name: own(me.repertoire) for name, me in state.people.items()}}


def _read_actions(data: Any, state: StateData, names: Names) -> None:
    actions, known = state.world.actions, set(names.all("action", data["all"]))
    for who, own in names.each("character", data["of"]):
        me, held = state.people[who], set(names.all("action", own["has"]))
        starts = zip(actions, me.repertoire.for_good, strict=True)
        me.repertoire = Repertoire(
            tuple(name in held if name in known else start for name, start in starts),
            {
                actions[name].index: (exactly(bool, has), exactly(int, until))
                for name, (has, until) in names.each("action", own["for a while"])
            },
        )


def _write_history(state: StateData, me: Person) -> Any:
    return [
        [deed if isinstance(deed, str) else list(deed), times, last, day, today]
        for deed, (times, last, day, today) in me.history.items()
    ]


def _read_history(data: Any, state: StateData, me: Person, names: Names) -> None:
    for saved, times, last, day, today in data:
        with suppress(Gone):
            me.history[_deed(saved, names)] = whole(times), whole(last), whole(day), whole(today)


def _deed(saved: Any, names: Names) -> Deed:
    if isinstance(saved, str):
        return names.need("action", saved)
    refused, action, *others = saved
    cast = (names.find("name", each) or each for each in others)
    return exactly(bool, refused), names.need("action", action), *cast


def _write_plans(state: StateData, me: Person) -> Any:
    name = write_option_name
    return {
        "kept": [[name(aim), [*map(_write_step, steps)]] for aim, steps in me.plans.items()],
        "given up": [
            [name(aim), r.digest, r.until, r.due, r.times, r.repaid]
            for aim, r in me.backoffs.items()
        ],
        "undertaken": {
            channel: [aim and name(aim), [*map(name, others)]]
            for channel, (aim, others) in me.undertaken.items()
        },
    }


def _write_step(step: KeptStep) -> Any:
    return write_option_name(step.name) + ([step.goes_to] if step.goes_to else [])


def _read_step(data: Any, names: Names) -> KeptStep:
    return KeptStep(names.option_name(data), names.need("place", data[2]) if data[2:] else None)


def _read_plans(data: Any, state: StateData, me: Person, names: Names) -> None:
    """A plan with a step that is gone is made anew."""
    me.plans, me.backoffs, actions = {}, {}, state.world.actions
    for aim, saved in data["kept"]:
        with suppress(Gone):
            objective = names.option_name(aim)
            if actions[objective[0]].is_objective:
                me.plans[objective] = ()
                steps = tuple(_read_step(step, names) for step in saved)
                me.plans[objective] = steps * all(actions[s.name[0]].can_be_step for s in steps)
    for aim, digest, until, *rest in data["given up"]:
        with suppress(Gone):
            counts = map(whole, (until, *(rest or [0])))  # without them, a whole search is due
            me.backoffs[names.option_name(aim)] = Backoff(exactly(str, digest), *counts)
    me.undertaken = {}
    for channel, (aim, others) in names.each("channel", data.get("undertaken", {})):
        toward = _objectives([aim] if aim else [], names)
        me.undertaken[channel] = Undertaking(next(iter(toward), None), _objectives(others, names))


def _objectives(data: Any, names: Names) -> tuple[OptionName, ...]:
    """Those that still are."""
    found = []
    for saved in exactly(list, data):
        with suppress(Gone):
            found.append(names.option_name(saved))
    return tuple(name for name in found if names.world.actions[name[0]].is_objective)


SECTIONS = (
    of_each("presence", _write_presence, _read_presence),
    of_each("values", _write_values, _read_values),
    of_each("relations", _write_relations, _read_relations),
    SaveSection("actions", _write_actions, _read_actions),
    of_each("history", _write_history, _read_history),
    of_each("plans", _write_plans, _read_plans),
)
