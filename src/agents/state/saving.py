"""A state as plain data by name, and back again: into the same world, or an edited one.

Each of the `kinds` has its own sections. Here are those for what no expression reads.

Later releases must read what this one writes. So fields are written one by one, never as a record
happens to hold them, and nothing is stored by slot or that only serves a cache.
"""

from __future__ import annotations

from contextlib import suppress
from typing import Any, TypeVar
from zlib import crc32

from agents.language.text import Text
from agents.language.variants import Variant
from agents.language.verbs import unmarked
from agents.model.world import World
from agents.state.amending import keep_dormant
from agents.state.called import Called
from agents.state.data import StateData
from agents.state.kinds import ALL_KINDS
from agents.state.option import OptionName
from agents.state.person import (
    Backoff,
    KeptStep,
    Person,
    Undertaking,
)
from agents.state.saved_names import (
    Gone,
    Names,
    SaveSection,
    exactly,
    of_each,
    whole,
    write_option_name,
)

S = TypeVar("S", bound=StateData)


def write_state(state: StateData) -> dict[str, Any]:
    return {section.key: section.write(state) for section in _SECTIONS}


def read_state(data: dict[str, Any], kind: type[S], names: Names) -> S:
    """What is not in ``data`` has its start. Ill-formed data raises one of `DAMAGE`."""
    state = kind(names.world)
    for section in _SECTIONS:
        if section.key in data or not section.is_optional:
            section.read(data[section.key], state, names)
    return state


def substance(state: StateData) -> dict[str, Any]:
    """What two states are compared by. When a drifting value was last stored is no part of it."""
    plain = state.copy()
    for person in plain.people.values():
        person.settle(plain.world.personal, plain.now)
        person.rates = (0.0,) * len(person.rates)
    return {key: section for key, section in write_state(plain).items() if key != "wording"}


def write_unchanged(state: StateData, start: StateData) -> dict[str, Any]:
    """``start`` is the state in which the story would begin."""
    return {section.key: section.write(state, start) for section in _STARTS}


def follow_starts(unchanged: Any, state: StateData, start: StateData, names: Names) -> bool:
    """Give ``state``, as it was read, the new starts. Returns whether there is any to be seen."""
    changes = [each.follow(unchanged[each.key], state, start, names) for each in _STARTS]
    return any(changes)


def transplant(state: S, world: World) -> S:
    """The same state in its world with other additions, of which the new ones are dormant."""
    moved = read_state(write_state(state), type(state), Names(world))
    had = {id(each) for each in state.world.additions}
    keep_dormant(moved, (each for each in world.additions if id(each) not in had))
    return moved


def _read_time(data: Any, state: StateData, names: Names) -> None:
    state.now = whole(data)


def _write_luck(state: StateData) -> Any:
    events = {name[1:]: count for name, count in state.draws.items() if name[0] == "\0"}
    people = {name: count for name, count in state.draws.items() if name[0] != "\0"}
    return {"seed": state.seed, "characters": people, "events": events}


def _read_luck(data: Any, state: StateData, names: Names) -> None:
    state.seed = exactly(int, data["seed"])
    state.draws = {
        name: whole(count) for name, count in names.each("character", data["characters"])
    }
    for name, count in data["events"].items():
        author = "\0".join(map(names.renamed, name.split("\0")))  # an event, and its fillers
        state.draws[f"\0{author}"] = whole(count)


def text_names(world: World) -> dict[Text, tuple[str, int]]:
    """Names a list by a hash of its first text, and how many alike precede it.

    A variant with rules is named by its own words, so it keeps its past if its list is edited.
    """
    found: dict[Text, tuple[str, int]] = {}
    counts: dict[str, int] = {}
    for node in (node for root in world.roots() for node in root.walk()):
        if not isinstance(node, Text) or node in found:
            continue
        if isinstance(node, Variant) or len(node.variants) > 1:
            first = unmarked(node.span.text).encode(errors="replace")
            words = f"{len(node.variants)}: {crc32(first):08x}"
            counts[words] = counts.get(words, -1) + 1
            found[node] = words, counts[words]
    return found


def _write_wording(state: StateData) -> Any:
    texts, variants = state.world.rules.derived(text_names), state.variants
    told = [[*texts[text], t] for text, t in variants.rota.told_at.items() if text in texts]
    return {
        **({"told": told} if told else {}),
        "decks": [
            [*texts[text], who, list(order), roll]
            for (text, who), (order, roll) in variants.decks.items()
            if text in texts
        ],
        "heard": [
            [*texts[text], where, list(heard)]
            for where, told in variants.heard.items()
            for text, heard in told.items()
            if text in texts
        ],
    }


def _read_wording(data: Any, state: StateData, names: Names) -> None:
    """A text that has been rewritten starts afresh, which is no loss."""
    texts = {name: text for text, name in state.world.rules.derived(text_names).items()}
    for words, nth, who, order, roll in data["decks"]:
        if (text := texts.get((words, nth))) and sorted(order) == [*range(len(text.variants))]:
            deck = tuple(map(whole, order)), whole(roll)
            state.variants.decks[text, who and names.find("name", who)] = deck
    for words, nth, where, heard in data["heard"]:
        if text := texts.get((words, nth)):
            here = state.variants.heard.setdefault(where and names.find("name", where), {})
            here[text] = tuple(map(whole, heard))
    for words, nth, t in data.get("told", ()):
        if isinstance(variant := texts.get((words, nth)), Variant):
            state.variants.rota.told_at[variant] = whole(t)


def _write_called(state: StateData) -> Any:
    return dict(state.called.names) if state.called else {}


def _read_called(data: Any, state: StateData, names: Names) -> None:
    found = ((names.renamed(key), exactly(str, name)) for key, name in data.items())
    given = {key: name for key, name in found if key in state.people or key in state.facts_of}
    state.called = Called(given) if given else None


def _read_dormant(data: Any, state: StateData, names: Names) -> None:
    added = {(each.section, each.name) for each in state.world.additions}
    added |= {("things", name) for name in state.world.things}  # any of which may be removed
    state.dormant = frozenset(added & {(section, names.renamed(name)) for section, name in data})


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
    name = write_option_name(step.name)
    return [*name, step.goes_to] if step.goes_to else name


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
                if all(actions[step.name[0]].can_be_step for step in steps):
                    me.plans[objective] = steps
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


_SECTIONS = (
    SaveSection("t", lambda state: state.now, _read_time),
    SaveSection("luck", _write_luck, _read_luck),
    SaveSection("called", _write_called, _read_called, is_optional=True),
    SaveSection("dormant", lambda state: sorted(map(list, state.dormant)), _read_dormant),
    *(section for kind in ALL_KINDS for section in kind.sections),
    of_each("plans", _write_plans, _read_plans),
    # Last, since a place that is emptied as people are put back forgets what was told there.
    SaveSection("wording", _write_wording, _read_wording),
)
_STARTS = tuple(section for kind in ALL_KINDS for section in kind.starts)
