"""Reads a whole world: first every name, then everything that uses them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from pathlib import Path, PurePath
from typing import NamedTuple

from agents.diagnostics import Phrase, Position, Problem, Source
from agents.language.names import fold
from agents.language.symbols import PERSON, PLACE, SECRET, THING, Owner, Scope, Vocabulary
from agents.language.typography import prose
from agents.loading import expressions, keys
from agents.loading.actions import MAX_CHANNELS, ActionReader
from agents.loading.calendars import read_calendar
from agents.loading.cast import CastEntry, read_cast
from agents.loading.casting import Caster, Casting, Profile
from agents.loading.characters import CharacterReader
from agents.loading.choice import read_choice
from agents.loading.definitions import read_definitions
from agents.loading.events import declare_events, read_event
from agents.loading.includes import read_files
from agents.loading.lint import lint
from agents.loading.maps import MapReader
from agents.loading.memories import MemoryReader
from agents.loading.naming import NamedAction, Namer
from agents.loading.nodes import Node
from agents.loading.occasions import OccasionReader
from agents.loading.overriding import merge
from agents.loading.phrases import read_language, read_phrases, read_untold
from agents.loading.places import read_paths, read_place, with_map
from agents.loading.props import read_secret, read_thing
from agents.loading.reader import Fields, NodeReader, one_of, scalar
from agents.loading.stories import StoryReader
from agents.loading.topics import declare_beliefs, read_topic
from agents.loading.traits import TraitReader
from agents.loading.variables import Declarations, keys_of
from agents.model.action import BODY, Action
from agents.model.additions import Addition
from agents.model.place import UNNAMED, Place, Routes
from agents.model.world import World

VARIABLE_SECTIONS = {
    "facts": Owner.WORLD,
    "stats": Owner.STAT,
    "motives": Owner.MOTIVE,
    "relations": Owner.RELATION,
}
TURNS = ("cast", "best first")
TENSES = ("present", "past")


class Document(NamedTuple):
    """A world's sections, and a section of one entry for each addition."""

    sections: Fields
    added: tuple[tuple[Addition, Node], ...] = ()
    casting: Casting | None = None


def read_world(
    source: Source,
    functions: Mapping[str, Callable[..., object]],
    warnings: Collection[Problem] = (),
    path: Path | None = None,
    drafts: Collection[Source] = (),
) -> World:
    """``path`` is the file that ``source`` came from, if any: others are included from there."""
    reader = NodeReader(warnings)
    files = read_files(reader, source, path, drafts)
    sections = reader.fields(merge(reader, files), keys.WORLD, "a world")
    included = tuple(file.source for file in files[:-1])
    return _WorldReader(reader, source, Document(sections), functions).read(included)


def read_again(world: World, document: Document) -> World:
    """With the added actions. The added characters and things are only names to those."""
    reader = _WorldReader(NodeReader(), world.source, document, world.vocabulary.functions)
    return reader.read(world.included)


class _WorldReader:
    def __init__(
        self,
        reader: NodeReader,
        source: Source,
        document: Document,
        functions: Mapping[str, Callable[..., object]],
    ) -> None:
        self.reader, self.source, self.sections = reader, source, document.sections
        self.document = document
        self.vocabulary = Vocabulary(broken=reader.skipped)
        self.scope = Scope(self.vocabulary)
        self.declarations = Declarations(reader, self.scope)
        for name, function in functions.items():
            self.vocabulary.add_function(name, function)

    def read(self, included: tuple[Source, ...]) -> World:
        reader, sections, scope = self.reader, self.sections, self.scope
        calendar = read_calendar(reader, sections)
        self.vocabulary.set_calendar(calendar)
        namer = Namer(reader, self.declarations)
        named_places = namer.entities(sections.get("places"), "places", PLACE, keys.PLACE)
        drawn = MapReader(reader, sections.get("map"))
        named_places += namer.squares(drawn.add_squares(named_places))
        cast = read_cast(reader, sections.get("characters"), sections.get("types"))
        self._require(cast)
        traits = TraitReader(reader, self.declarations, sections.get("traits"))
        character_tags = namer.cast(cast, traits)
        named_things = namer.entities(sections.get("things"), "things", THING, keys.THING)
        named_secrets = namer.entities(sections.get("secrets"), "secrets", SECRET, keys.SECRET)
        named_actions = namer.actions(sections.get("actions"))
        scopes: list[Scope] = [scope] * len(named_actions)
        for addition, node in self.document.added:
            if addition.section == "actions":
                named_actions += namer.actions(node)
        memories = MemoryReader(reader, scope, sections.get("memories"))
        self.declarations.memories = memories.by_feeling()
        for section, owner in VARIABLE_SECTIONS.items():
            reader.warn_of_keys(sections.get(section), ("idle",), "world")
            for name, node in reader.entries(sections.get(section), section, keys_of(owner)):
                self.declarations.declare(owner, name, node)
        self._count_values(cast, len(named_actions) + len(named_secrets))
        places = [
            read_place(reader, scope, entity) for entity in namer.with_facts(named_places, PLACE)
        ]
        things = [
            read_thing(reader, scope, entity) for entity in namer.with_facts(named_things, THING)
        ]
        secrets = [
            read_secret(reader, scope, entity) for entity in namer.with_facts(named_secrets, SECRET)
        ]
        places = places or [Place(UNNAMED, Position(self.source))]

        named_events = declare_events(reader, scope, sections.get("events"))
        occasions = OccasionReader(reader, scope, named_events)
        occasions.declare(namer)
        memories.declare()
        believed = declare_beliefs(reader, scope, sections.get("beliefs"))
        self.vocabulary.private = frozenset(place.name for place in places if place.private)
        read_definitions(reader, scope, sections.get("definitions"))
        topics = [read_topic(reader, scope, entry) for entry in believed]
        idle = reader.optional(
            sections.get("idle"), lambda n: expressions.seconds(n, scope), 15 * 60
        )
        scopes += self._scopes_of_added_actions()
        action_readers = [
            ActionReader(reader, own, action.name, action.fields)
            for action, own in zip(named_actions, scopes, strict=True)
        ]
        events = {e.name.text: read_event(reader, scope, calendar, e) for e in named_events}
        supplied = occasions.read(events, idle)
        actions, channels = self._actions(supplied, named_actions, action_readers, idle)
        usual = self._usual_profile(places[0].name, channels)
        profile = CharacterReader(reader, scope, actions, channels).profile
        profiles = {entry: profile(entry) for entry in cast}
        casting = Casting(profiles, usual, character_tags, (*traits.factors(),)).as_believed(scope)
        characters = Caster(reader, self.vocabulary, actions, channels).characters(casting)
        patterns = reader.entries(sections.get("stories"), "stories", keys.STORY)
        stories = [StoryReader(reader, scope, actions, events).read(*entry) for entry in patterns]
        grid = drawn.grid(scope)
        paths = with_map(read_paths(reader, sections.get("paths"), scope), grid)
        turns = reader.optional(sections.get("turns"), lambda n: one_of(n, TURNS), "cast")
        title = reader.optional(
            sections.get("title"),
            lambda n: prose(scalar(n, "a title", prose=True).phrase).strip(),
            "",
        )
        language = reader.optional(sections.get("language"), read_language, None)
        tense = reader.optional(sections.get("tense"), lambda n: one_of(n, TENSES), "present")
        phrases = read_untold(reader, sections.get("untold"))
        phrases |= read_phrases(reader, sections.get("phrases"))
        world = World(
            title=title or PurePath(self.source.name).stem.strip("<>"),
            source=self.source,
            included=included,
            document=self.document._replace(casting=casting),
            written=tuple(self.declarations.written),
            called=namer.called,
            about=namer.about,
            grid=grid,
            beliefs={topic.key: topic for topic in topics},
            memories={memory.name: memory for memory in memories.read()},
            warnings=reader.finish(),
            vocabulary=self.vocabulary,
            calendar=calendar,
            idle=idle,
            variables={owner: tuple(found) for owner, found in self.declarations.by_owner.items()},
            places={place.name: place for place in places},
            routes=Routes(tuple(place.name for place in places), paths),
            characters=characters,
            actions=actions,
            channels=channels,
            best_first=turns == "best first",
            things={thing.name: thing for thing in things},
            secrets={secret.name: secret for secret in secrets},
            events=events,
            stories={story.name: story for story in stories},
            language=language,
            phrases=phrases,
            is_past=tense == "past",
        )
        self.vocabulary.is_closed = True
        reader.report(*lint(world))
        return replace(world, warnings=reader.finish())

    def _scopes_of_added_actions(self) -> Iterator[Scope]:
        """Each may name what was added before it. The world's own files may not."""
        vocabulary = self.vocabulary
        is_in_use = True
        for addition, node in self.document.added:
            if addition.section == "actions":
                is_in_use = True
                yield Scope(vocabulary)
                continue
            if is_in_use:
                vocabulary, is_in_use = vocabulary.for_newcomers(), False
            type = THING if addition.section == "things" else PERSON
            self.reader.attempt(vocabulary.add_entity, Phrase(addition.name, node.position), type)
            vocabulary.newcomers.add(fold(addition.name))
            for tag in addition.entry.get("tags", ()):
                vocabulary.add_tag(Phrase(tag, node.position), type.kind, addition.name)

    def _require(self, cast: list[CastEntry]) -> None:
        """An error so far may be why a section is missing, and is then the only one given."""
        missing = [section for section in ("characters", "actions") if section not in self.sections]
        if not missing and not any(entry.members for entry in cast):
            missing = ["characters"]
        if missing and not self.reader.has_errors:
            hint = "`storyday new my-world.yaml` writes a small world to start from."
            self.reader.error(
                f"a world needs `{'` and `'.join(missing)}`", Position(self.source), hint
            )
        if missing:
            self.reader.finish()

    def _count_values(self, cast: list[CastEntry], others: int) -> None:
        by_owner = self.declarations.by_owner
        each = others + sum(len(by_owner[o]) for o in (Owner.STAT, Owner.MOTIVE, Owner.RELATION))
        size = each * sum(max(1, len(entry.members)) for entry in cast)
        cause = "the cast's stats, motives, actions and secrets"
        self.reader.count_values(size, self.sections["characters"].position, cause)

    def _actions(
        self,
        supplied: list[Action],
        named: list[NamedAction],
        readers: list[ActionReader],
        idle: int,
    ) -> tuple[dict[str, Action], tuple[str, ...]]:
        actions = {action.name: action for action in supplied}
        channels = {BODY: BODY}
        for (name, node, fields, tags), reader in zip(named, readers, strict=True):
            channel = self.reader.optional(
                fields.get("channel"), lambda n: scalar(n, "a name").text, BODY
            )
            channel = channels.setdefault(fold(channel), channel)
            if len(channels) > MAX_CHANNELS:
                message = f"a world may have at most {MAX_CHANNELS} channels"
                raise self.reader.refuse(message, name.position)
            if reader.sound:
                actions[name.text] = reader.read(len(actions), node.last_line, tags, channel, idle)
        return actions, tuple(channels.values())

    def _usual_profile(self, first_place: str, channels: tuple[str, ...]) -> Profile:
        by_owner = self.declarations.by_owner
        return Profile(
            simple={"place": first_place},
            starts={v: v.start for v in by_owner[Owner.MOTIVE] + by_owner[Owner.STAT]},
            drifts=self.declarations.drifts(),
            because=self.declarations.because(),
            choice=read_choice(self.reader, self.sections.get("choice"), self.scope, channels),
        )
