"""What a writer might ask "what if?" about, and reading what they typed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from agents.engine.state import State
from agents.explaining.memories import memory_effect
from agents.language.names import fold
from agents.language.symbols import PERSON, PLACE, Owner, Variable
from agents.model.belief import matter_name
from agents.model.world import World

_SEED = re.compile(r"\s*seed\s*(?P<equals>=)?\s*(?P<number>-?\d{1,18})\s*", re.IGNORECASE)


class Suggestion(NamedTuple):
    lead: str
    value: str  # as it stands, for the writer to replace; empty if ``lead`` says it all
    kind: str

    @property
    def text(self) -> str:
        return self.lead + self.value


def as_seed(world: World, text: str) -> int | None:
    match = _SEED.fullmatch(text)
    if not match or (match["equals"] and "seed" in world.vocabulary.variables):
        return None
    return int(match["number"])


def suggest(state: State, who: str, typed: str, only_theirs: bool = False) -> Iterator[Suggestion]:
    """Those with every word typed: first for one character, then the world, then the others."""
    words = fold(typed).split()
    offered = _own(state, who) if only_theirs else _everything(state, who)
    return (s for s in offered if all(word in fold(s.text) for word in words))


def _everything(state: State, who: str) -> Iterator[Suggestion]:
    world, variables = state.world, state.world.variables
    yield from _own(state, who)
    yield Suggestion("seed ", str(state.seed + 1), "other luck" if world.has_chance else "wording")
    yield from _orders(state, who)
    yield from _news(state, who)
    yield from _new_memories(state, who)
    for v in variables[Owner.WORLD]:
        yield Suggestion(f"{v.name} = ", v.type.show(state.facts[v.slot]), "fact")
    sections = (
        (Owner.PLACE, world.places),
        (Owner.THING, world.things),
        (Owner.SECRET, world.secrets),
    )
    for owner, names in sections:
        for name in filter(None, names):
            for v in variables[owner]:
                yield Suggestion(
                    f"{name}.{v.name} = ", v.type.show(state.facts_of[name][v.slot]), "fact"
                )
    others = [name for name in state.people if name != who]
    for v in variables[Owner.RELATION]:
        yield from (_assignment(state, v, who, name) for name in state.targets(v, who))
    for name in others:
        yield from _own(state, name)
        yield from _orders(state, name)
        yield from _new_memories(state, name, about=who)


def _own(state: State, who: str) -> Iterator[Suggestion]:
    for v in state.world.personal:
        if v.trait:
            verb = "stops being" if state.fetch(v, who, None) else "becomes"
            yield Suggestion(f"{who} {verb} {v.trait}", "", "trait")
        elif v.applies_to(who, state.world.vocabulary):
            yield _assignment(state, v, who, None)
    held = state.people[who].memories.strongest_first(state.now)
    for name, other in dict.fromkeys((each.name, each.other) for each in held):
        yield Suggestion(memory_effect(who, "forgets", name, other), "", "memory")


def _assignment(state: State, variable: Variable, who: str, toward: str | None) -> Suggestion:
    """It offers the own part, so that to accept it as it stands changes nothing."""
    own, felt = state.own_part(variable, who, toward), state.fetch(variable, who, toward)
    show = variable.type.show
    kind = variable.owner.value if own == felt else f"{show(felt)} with memories"
    return Suggestion(f"{matter_name(variable, who, toward)} = ", show(own), kind)


def _new_memories(state: State, who: str, about: str | None = None) -> Iterator[Suggestion]:
    """With ``about``, of no other person: a crowd has too many pairs to list."""
    for memory in state.world.vocabulary.memories.values():
        others: list[str | None] = []
        for type in memory.about:
            if type == PERSON:
                others += [about] if about else (n for n in state.born("characters") if n != who)
            else:
                others += filter(None, state.born("places" if type == PLACE else "things"))
        for other in others or [None]:
            yield Suggestion(memory_effect(who, "remembers", memory.name, other), "", "memory")


def _orders(state: State, who: str) -> Iterator[Suggestion]:
    for action in state.actions(who):
        yield Suggestion(f"{who} must {action}", "", "force it")
    for secret in state.world.secrets:
        if secret not in state.knows(who):
            yield Suggestion(f"{who} learns {secret}", "", "secret")


def _news(state: State, who: str) -> Iterator[Suggestion]:
    for name, matter in state.world.matters.items():
        if matter.topic and name != who:
            yield Suggestion(f"{who} finds out {name}", "", "belief")
            for teller in state.people.values():
                if teller.name != who and name in teller.beliefs:
                    yield Suggestion(f"{teller.name} tells {who} about {name}", "", "belief")
