"""How two drafts differ in what can be believed, and in what is."""

from __future__ import annotations

from typing import Any, NamedTuple

from agents.clock import show_duration
from agents.engine.state import State
from agents.explaining.decision import Mistake
from agents.explaining.mistakes import mistake_about, show_value
from agents.language.tree import Constant, Expr
from agents.model.belief import Matter, Topic
from agents.model.world import World


class EntryChange(NamedTuple):
    """One key of an entry of `beliefs`, in each draft. `listed` is whether it has the entry."""

    entry: str
    key: str
    old: str
    new: str


class MistakeChange(NamedTuple):
    """What someone has wrong about a matter, in each draft; None where they have it right."""

    who: str
    matter: str
    old: Mistake | None
    new: Mistake | None

    def to_json(self) -> dict[str, Any]:
        old, new = (side and side.to_json() for side in (self.old, self.new))
        return self._asdict() | {"old": old, "new": new}


def entry_changes(old: World, new: World) -> list[EntryChange]:
    before, after = _entries(old), _entries(new)
    found = []
    for name in before | after:
        if name in before and name in after:
            pairs = ((key, text, after[name][key]) for key, text in before[name].items())
            found += [EntryChange(name, key, was, now) for key, was, now in pairs if was != now]
        else:
            sides = ("yes", "no") if name in before else ("no", "yes")
            found.append(EntryChange(name, "listed", *sides))
    return found


def mistake_changes(who: str, old: State, new: State) -> list[MistakeChange]:
    """A belief that is wrong in both, and the same, is no difference."""
    if who not in old.people or who not in new.people:
        return []
    found = []
    for name in old.world.matters | new.world.matters:
        was, now = (mistake_about(state, state.people[who], name) for state in (old, new))
        if (was and was.value) != (now and now.value):
            found.append(MistakeChange(who, name, was, now))
    return found


def _entries(world: World) -> dict[str, dict[str, str]]:
    samples = {matter.topic: matter for matter in world.matters.values() if matter.topic}
    return {topic.name: _keys(topic, matter) for topic, matter in samples.items()}


def _keys(topic: Topic, sample: Matter) -> dict[str, str]:
    lasts = topic.forgotten_after
    return {
        "assumed": show_value(sample, *topic.assumed) if topic.assumed else "its true start",
        "known by": ", ".join(sorted(topic.known_by)) or "nobody",
        "on sight": _condition(topic.on_sight),
        "trusted when": _condition(topic.trusted_when) if topic.trusted_when else "the default",
        "forgotten after": show_duration(lasts) if lasts else "never",
    }


def _condition(expr: Expr) -> str:
    return expr.type.show(expr.value) if isinstance(expr, Constant) else expr.span.text
