"""The forms for a character, a place, an occasion, an action, a motive and a beat.

Each puts first the keys that a writer wants first. The rest, and all that a field says of itself,
come from the table of keys.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from agents.editing import ties
from agents.editing.completions import Completions
from agents.editing.fields import Field, Line, Ticks, field_for, ticked
from agents.editing.forms import BeatForm, EntryForm, Group, as_beat
from agents.editing.manuscript import Manuscript, Revision, rejected
from agents.editing.plain import KeyPath, Plain, as_dict, plain, shape_at, value_at
from agents.language.names import fold
from agents.language.symbols import YES_NO
from agents.loading.shapes import ListOf, Shape, Table, Value, table_of
from agents.model.world import World

Fields = list[Field[Any]]

#: On the kits, this is done once a day, when nothing presses.
_NEW_ACTION: Plain = {"cooldown": "1 day", "base": "0.5"}
_NEW_MOTIVE: Plain = {"start": "0.3", "range": "0..1", "drift": "0.05"}
_HELP: dict[KeyPath, str] = {
    ("means",): "What must be so, if anything. Give one condition to a line.",
    ("cooldown",): "How long one waits before doing it again, such as 3 h or 1 week.",
    ("motives",): "On the left, what drives them to it. On the right, how strongly: 1 is usual.",
    ("base",): "How much they want to, whatever their motives. 0.2 is a little, and 1 is a lot.",
    ("goal", "effects"): "What it changes, as it finishes. Give one change to a line.",
    (
        "goal",
        "text",
    ): "What the diary says. $name is whoever does it, and $they is she, he or they.",
}


class _Entry:
    """Hands out an entry's fields, each once."""

    def __init__(self, manuscript: Manuscript, path: KeyPath, value: Plain, shape: Shape) -> None:
        self.manuscript, self.path, self.value = manuscript, path, value
        self.table = table_of(shape)
        self.names = Completions(manuscript.world)
        self.used: set[KeyPath] = set()

    @classmethod
    def of(
        cls, manuscript: Manuscript, section: str, name: str | None, new: Plain = None
    ) -> _Entry:
        """With no ``name``, one that is to be added, and starts as ``new``."""
        shape = shape_at((section, ""))
        if name is None:
            return cls(manuscript, (section,), new, shape)
        return cls(manuscript, (section, name), manuscript.value((section, name)), shape)

    @property
    def name(self) -> str | None:
        return str(self.path[1]) if self.path[1:] else None

    def field(self, *keys: str, names: Sequence[str] | None = None, **details: Any) -> Fields:
        """None, or one."""
        self.used.add(keys)
        table = self.table
        for outer in keys[:-1]:
            table = table_of(table[outer].shape)
        key = table[keys[-1]]
        item = key.shape.item if isinstance(key.shape, ListOf) else key.shape
        examples = item.examples if isinstance(item, Value) else ()
        placeholder = key.default or key.otherwise or ""
        details = {"help": _HELP.get(keys, key.description), "placeholder": placeholder} | details
        if names is None:
            names = self.names.for_key(key, examples)
        found = field_for(key.shape, keys, value_at(self.value, keys), names, **details)
        return [found] if found else []

    def form(self, noun: str, groups: list[Group], name: Line | None) -> EntryForm:
        shown = self.name and self.manuscript.world.narrator.name(self.name)
        title = f"The {noun} “{shown}”" if shown else f"A new {noun}"
        is_new = self.name is None
        naming = name if is_new else None
        return EntryForm(
            title, groups, self.manuscript, self.path, naming, is_new, more=self.rest()
        )

    def rest(self) -> Fields:
        return list(self._unused(self.table, ()))

    def _unused(self, table: Table, outer: tuple[str, ...]) -> Iterator[Field[Any]]:
        for key in table.values():
            keys = (*outer, key.name)
            if key.name == "goal":
                yield from self._unused(table_of(key.shape), keys)
            elif keys not in self.used:
                yield from self.field(*keys)

    def name_field(self, example: str) -> Line:
        """For a character or a place that has a name already, this is what it is `called`."""
        self.used.add(("called",))
        if self.name is None:
            return Line("Name", (), "", placeholder=f"such as {example}")
        shown = str(value_at(self.value, ("called",)) or self.name)
        help = "You can change it at any time, and the story stays the same."
        help += f" Formulas still say `{self.name}`."
        return _Called("Name", ("called",), shown, help=help)


class _Called(Line):
    def revisions(self, manuscript: Manuscript, entry: KeyPath, typed: str) -> Iterator[Revision]:
        world = manuscript.world
        others = (name for name in (*world.characters, *world.places) if name != entry[-1])
        if fold(typed) in (fold(world.narrator.name(name)) for name in others if name):
            message = f"there is already one called `{typed}`"
            raise rejected((*entry, *self.keys), message, "Choose another name.")
        yield Revision((*entry, *self.keys), typed if typed not in ("", entry[-1]) else None)


def declared(world: World, section: str) -> list[str]:
    """The names that have an entry, as a crowd's members and a map's squares do not."""
    node = world.document.sections.get(section)
    return list(as_dict(plain(node))) if node else []


def character_form(manuscript: Manuscript, who: str | None = None) -> EntryForm:
    entry = _Entry.of(manuscript, "characters", who)
    name = entry.name_field("Harriet")
    entry.used.add(("place",))
    home = ties.Home(
        "Lives at",
        ("place",),
        str(value_at(entry.value, ("place",)) or ""),
        help="Where they start. Type a place that the world has, or a new one.",
        placeholder=_usual_place(manuscript, who),
        names=entry.names.places,
    )
    pronouns = entry.field("pronouns", placeholder="she, he, they or it")
    fields = [name, *pronouns, home, *_traits(entry), *_bonds(entry)]
    return entry.form("character", [Group("", fields)], name)


def _usual_place(manuscript: Manuscript, who: str | None) -> str:
    world = manuscript.world
    place = world.characters[who].place if who in world.characters else next(iter(world.places))
    return world.narrator.name(place) if manuscript.has(("places",)) else ""


def _traits(entry: _Entry) -> Fields:
    entry.used.add(("traits",))
    traits = {name: name for name in as_dict(entry.manuscript.value(("traits",)))}
    chosen = ticked(traits, value_at(entry.value, ("traits",)))
    help = "Tick one or two, with space or a click."
    return [Ticks("Traits", ("traits",), chosen, traits, help=help)] if traits else []


def _bonds(entry: _Entry) -> Iterator[Field[Any]]:
    manuscript, who = entry.manuscript, entry.name
    world = manuscript.world
    cast = (name for name in declared(world, "characters") if name in world.characters)
    others = {name: world.narrator.name(name) for name in cast if name != who}
    kin, attraction, grudge = map(world.vocabulary.relation, ("kin", "attraction", "grudge"))
    if others and kin and kin.type == YES_NO:
        chosen = ties.kin_of(manuscript, who, list(others)) if who else []
        help = "Their family. It holds both ways, so one tick is enough."
        yield ties.Kin("Kin", ties.KIN, chosen, others, help=help)
    if others and attraction and attraction.type != YES_NO:
        chosen = ticked(others, value_at(entry.value, ties.ATTRACTION))
        help = "Those whom they might court. One side is enough: the other may be won."
        yield ties.Feeling("Drawn to", ties.ATTRACTION, chosen, others, help=help)
    if others and grudge and grudge.type != YES_NO:
        chosen = ticked(others, value_at(entry.value, ties.GRUDGE))
        help = "Those against whom they start with a grudge, and may quarrel."
        yield ties.Feeling("Resents", ties.GRUDGE, chosen, others, help=help)


def place_form(manuscript: Manuscript, place: str | None = None) -> EntryForm:
    entry = _Entry.of(manuscript, "places", place)
    name = entry.name_field("the mill")
    ways = ties.journeys_from(manuscript, place) if place else []
    if place is None and manuscript.has(("paths",)) and (centre := ties.hub(manuscript)):
        ways = [(centre, ties.USUAL_JOURNEY)]
    journeys = ties.Journeys(
        "Journeys",
        (),
        ways,
        help="The places that it has a path to, and how long each takes.",
        placeholder="a place",
        names=entry.names.places,
        usual=ties.USUAL_JOURNEY,
    )
    help = "Words to ask about with `is`. The kits look for `home`, `food`, `social` and `work`."
    tags = entry.field("tags", help=help)
    fields = [name, *tags, *entry.field("open"), journeys, *entry.field("about")]
    return entry.form("place", [Group("", fields)], name)


def occasion_form(manuscript: Manuscript, occasion: str | None = None) -> EntryForm:
    entry = _Entry.of(
        manuscript, "events", occasion, {"lasts": "3 h", "where": ties.hub(manuscript)}
    )
    name = entry.name_field("the ball")
    example = "29 September 20:00" if manuscript.world.calendar.months else "Friday 20:00"
    fields = [
        *([] if occasion else [name]),
        *entry.field("at", placeholder=f"such as {example}", names=(), is_needed=occasion is None),
        *entry.field("lasts", is_needed=True, help="How long it goes on."),
        *entry.field("where", names=entry.names.places),
        *entry.field("guests"),
        *entry.field("text", help="What the diary says as it opens."),
    ]
    return entry.form("occasion", [Group("", fields)], name)


def action_form(manuscript: Manuscript, action: str | None = None, they: str = "they") -> EntryForm:
    """``they`` is the pronoun of whoever the writer has in mind."""
    entry = _Entry.of(manuscript, "actions", action, _NEW_ACTION)
    name, names = entry.name_field("go fishing"), entry.names
    motive = next(iter(names.motives), "hunger")
    can = [
        *entry.field("means", placeholder=f"a condition, such as {motive} > 0.5"),
        *entry.field("hours", placeholder="any, or such as 14:00..17:00", names=()),
        *entry.field("cooldown", placeholder="none, or such as 1 day"),
        *entry.field("who", names=names.people),
    ]
    would = [
        *entry.field("motives", names=names.motives, placeholder="a motive", value_names=names.all),
        *entry.field("base"),
    ]
    then = [
        *entry.field("goal", "at", names=names.places),
        *entry.field("goal", "takes"),
        *entry.field("goal", "effects", placeholder=f"a change, such as {motive} -= 0.3"),
        *entry.field("goal", "text", placeholder="such as $name goes fishing."),
    ]
    groups = [
        Group("", [] if action else [name]),
        Group(f"Can {they}? The means", can),
        Group(f"Would {they}? Each motive times its weight, plus the base", would),
        Group("What then? The goal", then),
    ]
    return entry.form("action", groups, name)


def motive_form(manuscript: Manuscript, motive: str | None = None) -> EntryForm:
    entry = _Entry.of(manuscript, "motives", motive, _NEW_MOTIVE)
    if isinstance(entry.value, str):
        entry.value = {"start": entry.value}
    name = entry.name_field("boredom")
    drift = entry.field("drift", help="How much it grows in an hour. An action’s effects lower it.")
    fields = [*([] if motive else [name]), *entry.field("start"), *drift, *entry.field("range")]
    return entry.form("motive", [Group("", fields)], name)


def beat_form(manuscript: Manuscript, story: str, index: int, new: Plain = None) -> BeatForm:
    """With ``new``, for a beat that is to go in at ``index``."""
    path = ("stories", story, "beats", index)
    value = as_beat(manuscript.value(path)) if new is None else new
    entry = _Entry(manuscript, path, value, shape_at(path))
    names = entry.names
    what = [
        *entry.field("action", names=names.actions),
        *entry.field("event", names=names.events),
        *entry.field("when", label="Condition"),
    ]
    whom = [
        *entry.field("who", names=names.people, placeholder="anyone"),
        *entry.field("roles", names=names.roles, value_names=names.people, placeholder="a role"),
    ]
    example = "such as 1 April" if manuscript.world.calendar.months else "such as day 5"
    when = [*entry.field("from", names=()), *entry.field("by", names=(), placeholder=example)]
    groups = [
        Group("", entry.field("name", names=())),
        Group("What happens? Fill in one of these", what),
        Group("Who is in it?", whom),
        Group("When?", when),
    ]
    title = f"Beat {index + 1} of “{story}”"
    return BeatForm(title, groups, manuscript, path, is_fresh=new is not None)


def with_suggestion(form: EntryForm, label: str, value: str) -> EntryForm:
    """With a field filled in, to be written unless it is changed."""

    def filled(fields: Fields) -> Fields:
        return [replace(each, value=value) if each.label == label else each for each in fields]

    groups = [Group(heading, filled(fields)) for heading, fields in form.groups]
    return replace(form, groups=groups, is_fresh=True)
