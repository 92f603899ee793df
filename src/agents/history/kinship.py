"""Whether a save is of this world, edited or not; and whether `renamed` speaks of it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from agents.diagnostics import did_you_mean, misuse
from agents.history.renaming import Renaming
from agents.language.names import fold
from agents.language.symbols import Variable, in_kit
from agents.model.action import Action
from agents.model.world import World

#: What `loads` and `from_dict` call a world that has no title.
_UNTITLED = ("text", "dict")


def write_names(world: World) -> list[str]:
    """Those that a state need not mention."""
    vocabulary = world.vocabulary
    roles = (role for each in vocabulary.roles.values() for role in each)
    rest = (
        *world.events,
        *world.stories,
        *world.memories,
        *world.channels,
        *vocabulary.words.values(),
    )
    return sorted({*roles, *vocabulary.tags, *rest, *vocabulary.functions})


def saved_names(data: Any) -> list[str]:
    """Every name of the world that was saved, as far as the save has them."""
    return [*data["state"]["presence"], *_besides_the_cast(data), *data["world"].get("names", ())]


def _besides_the_cast(data: Any) -> set[str]:
    """Actions, variables, places, things and secrets."""
    state = data["state"]
    found = {*state["actions"]["all"], *state["facts"]["world"]}
    for section in ("places", "things", "secrets"):
        for name, facts in state["facts"][section].items():
            found |= {name, *facts}
    for who, own in state["values"].items():
        found |= {*own["motives"], *own["stats"], *state["relations"].get(who, ())}
    return found


def belongs(data: Any, world: World, renaming: Renaming) -> bool:
    """It does if it has the title, the whole cast, or enough of the other names.

    Those from kits count for nothing, since many worlds share them.
    """
    if data["world"]["title"] == world.title and world.title not in _UNTITLED:
        return True
    declared: list[Action | Variable] = [
        *world.actions.values(),
        *(v for each in world.variables.values() for v in each),
    ]
    kits = _folded(each.name for each in declared if in_kit(each.position))
    added = _folded(renaming.name(name) for _, name, _ in data["added"])
    added |= _folded(each.name for each in world.additions)
    cast = _folded(map(renaming.name, data["state"]["presence"])) - added
    kept = cast & _folded(world.characters)
    old = _folded(map(renaming.name, _besides_the_cast(data))) - kits - added
    entities = (*filter(None, world.places), *world.things, *world.secrets)
    new = _folded([*(each.name for each in declared), *entities]) - kits - added
    shared = 2 * len(old & new) / max(1, len(old) + len(new))
    return kept == cast or shared >= (0.25 if kept else 0.5)


def check_renamed(data: Any, world: World, renamed: Mapping[str, str]) -> None:
    """Raises UsageError for an old name that the save does not have: it would be a silent loss."""
    if not renamed:
        return
    known = saved_names(data)
    held = _folded(known)
    unlisted = set() if "names" in data["world"] else _folded(write_names(world))
    for old, new in renamed.items():
        if fold(old) not in held and fold(new) not in unlisted:
            hint = did_you_mean(old, known) or "Each key is a name as it was in the saved world."
            raise misuse(f"`renamed` has `{old}`, and nothing in this save is called that", hint)


def _folded(names: Iterable[str]) -> set[str]:
    return set(map(fold, names))
