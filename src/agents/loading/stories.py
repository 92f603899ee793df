"""The `stories` section."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from agents.diagnostics import did_you_mean, listed, mistake, slip_warning
from agents.language.names import fold
from agents.language.symbols import MATTER, PERSON, Kind, Scope, Type, already_reported
from agents.language.tree import Local
from agents.loading import expressions, keys
from agents.loading.beat_dates import BeatDates
from agents.loading.nodes import Node, Scalar
from agents.loading.reader import Fields, NodeReader, items, scalar
from agents.model.action import Action, Role
from agents.model.belief import covered, matter_name
from agents.model.event import WorldEvent
from agents.model.story import Beat, Part, Story

_KINDS = ("action", "event", "when")
_REFUSED = re.compile(r"refused\s+", re.IGNORECASE)


class StoryReader:
    """Reads one story."""

    def __init__(
        self,
        reader: NodeReader,
        scope: Scope,
        actions: dict[str, Action],
        events: dict[str, WorldEvent],
    ) -> None:
        self.reader, self.scope, self.actions, self.events = reader, scope, actions, events
        self.spellings: dict[str, str] = {}
        #: The parts that the beats so far have cast, and what may play each.
        self._cast: dict[str, Type] = {}

    def read(self, name: Scalar, node: Node) -> Story:
        reader, errors = self.reader, len(self.reader.problems)
        fields = reader.fields(node, keys.STORY, "a story")
        if not items(fields.get("beats")) and len(reader.problems) == errors:
            reader.error(f"the story `{name.text}` needs `beats`", name.position)
        calendar = self.scope.vocabulary.calendar
        new_dates = partial(BeatDates, calendar, reader.report)
        dates = new_dates()
        beats = reader.each(fields.get("beats"), lambda n: self._beat(n, dates, self._cast))
        return Story(
            name.text,
            name.position,
            beats,
            reader.each(
                fields.get("unless"),
                lambda n: self._beat(n, new_dates(), {}),
            ),
            reader.optional(
                fields.get("within"), lambda n: expressions.seconds(n, self.scope), None
            ),
        )

    def _beat(self, node: Node, dates: BeatDates, cast: dict[str, Type]) -> Beat:
        """``cast`` gains its parts."""
        reader, errors = self.reader, len(self.reader.problems)
        bare = isinstance(node, Scalar)
        fields = {"action": node} if bare else reader.fields(node, keys.BEAT, "a beat")
        first = reader.optional(fields.get("from"), dates.first, 0)
        last = reader.optional(fields.get("by"), dates.last, None)
        match [kind for kind in _KINDS if kind in fields]:
            case ["action"]:
                beat = self._of_action(node, fields, cast)
            case ["event"]:
                beat = self._of_event(node, fields, cast)
            case ["when"]:
                beat = self._of_condition(node, fields)
            case [] if len(reader.problems) > errors:  # such as a misspelt key
                raise already_reported()
            case []:
                raise mistake("a beat needs an `action`, an `event` or a `when`", node.position)
            case several:
                message = f"a beat has only one of {listed(f'`{kind}`' for kind in several)}"
                raise mistake(message, fields[several[1]].position, "Make each a beat of its own.")
        name = reader.optional(fields.get("name"), lambda n: scalar(n, "a name", prose=True), None)
        beat = replace(beat, first=first, last=last)
        return replace(beat, label=name.text, is_named=True) if name else beat

    def _of_action(self, node: Node, fields: Fields, cast: dict[str, Type]) -> Beat:
        label = named = scalar(fields["action"], "an action or a tag")
        vocabulary = self.scope.vocabulary
        is_action = fold(label.text) in vocabulary.actions
        refused = None if is_action else _REFUSED.match(label.text)
        if refused:
            named = Scalar(label.text[refused.end() :], label.position, label.last_line)
        if fold(named.text) in vocabulary.events and not vocabulary.matching(
            named.text, Kind.ACTION
        ):
            message = f"`{named.text}` is an event, not an action"
            raise mistake(message, named.position, f"Write `{{event: {named.text}}}`.")
        actions = expressions.matching(named, self.scope, Kind.ACTION)
        known = None  # if an error has kept one of the actions from being read
        if actions <= self.actions.keys():
            known = [role for name in sorted(actions) for role in self.actions[name].roles]
        roles = self._roles(fields.get("roles"), named.text, known, cast)
        who = self._part(fields["who"]) if "who" in fields else None
        if who and not who.declared:
            cast.setdefault(who.name, PERSON)
        return Beat(
            position=node.position,
            kind="action",
            label=label.text,
            actions=actions,
            refused=bool(refused),
            who=who,
            roles=roles,
        )

    def _of_event(self, node: Node, fields: Fields, cast: dict[str, Type]) -> Beat:
        named, vocabulary = scalar(fields["event"], "an event"), self.scope.vocabulary
        signature = vocabulary.events.get(fold(named.text))
        if signature is None and fold(named.text) in vocabulary.broken:
            raise already_reported()
        if signature is None:
            hint = did_you_mean(named.text, self.events)
            if fold(named.text) in vocabulary.actions:
                hint = f"That is an action: write `action: {named.text}`."
            raise mistake(f"there is no event called `{named.text}`", named.position, hint)
        if "who" in fields:
            hint = "Name those in it under `roles`."
            raise mistake("nobody does an event, so it has no `who`", fields["who"].position, hint)
        event = self.events[signature.name]
        roles = self._roles(fields.get("roles"), event.name, event.roles, cast)
        return Beat(
            position=node.position, kind="event", label=named.text, event=event.name, roles=roles
        )

    def _of_condition(self, node: Node, fields: Fields) -> Beat:
        for key in filter(fields.__contains__, ("who", "roles")):
            hint = "Name them in the condition, as in `Ann.hunger > 0.5`."
            raise mistake(f"a beat with `when` has no `{key}`", fields[key].position, hint)
        scope = replace(self.scope, actor=False)
        for part, type in self._cast.items():
            scope = scope.binding(part, type)
        when = expressions.condition(self.reader, fields["when"], scope)
        if when is None and not items(fields["when"]):
            raise mistake("`when` needs a condition", fields["when"].position)
        if when is None:
            raise already_reported()
        used = {each.slot for each in when.walk() if isinstance(each, Local)}
        slots = tuple(part if slot in used else None for slot, part in enumerate(self._cast))
        label = " and ".join(scalar(each, "a condition").text for each in items(fields["when"]))
        return Beat(position=node.position, kind="when", label=label, when=when, slots=slots)

    def _roles(
        self, node: Node | None, owner: str, known: Sequence[Role] | None, cast: dict[str, Type]
    ) -> dict[str, Part]:
        roles = {}
        for name, player in self.reader.entries(node, "roles"):
            types = [r.collection.member for r in known or () if fold(r.name) == fold(name.text)]
            if known is not None and not types:
                names = sorted({fold(role.name) for role in known})
                hint = did_you_mean(name.text, names) or _its_roles(names)
                raise mistake(f"`{owner}` has no role called `{name.text}`", name.position, hint)
            part = self._matter(player) if MATTER in types else self._part(player)
            if not part.declared:
                cast.setdefault(part.name, types[0] if types else PERSON)
            roles[fold(name.text)] = part
        return roles

    def _matter(self, node: Node) -> Part:
        """For a role from `news`: `killer`, `Ann.guilt`, `guilt` for anyone's, or a part."""
        vocabulary, text = self.scope.vocabulary, scalar(node, "a matter, or a part").text
        key, matters = fold(text), vocabulary.named(Kind.MATTER)
        if name := next((name for name in matters if fold(name) == key), None):
            return Part(name, declared=True, is_matter=True)
        variables = vocabulary.variables.get(key, {}).values()
        believed = (variable for variable in variables if variable in vocabulary.believed)
        cells = (cell for variable in believed for cell in covered(variable, vocabulary))
        covers = frozenset(matter_name(*cell) for cell in cells)
        if covers:
            return Part(text, declared=True, is_matter=True, covers=covers)
        if variables or key in vocabulary.entities or "." in key:
            hint = did_you_mean(text, matters) or "Name a secret, or something under `beliefs`."
            raise mistake(f"`{text}` can never be news", node.position, hint)
        return replace(self._part(node), is_matter=True)

    def _part(self, node: Node) -> Part:
        name = scalar(node, "a name, or a part to be cast").text
        if entity := self.scope.vocabulary.entities.get(fold(name)):
            return Part(entity[0], declared=True)
        if Kind.PERSON in self.scope.vocabulary.tags.get(fold(name), ()):
            message = f"`{name}` is a tag, but here it is a part that anyone can play"
            advice = "Name a character, or give the part another name."
            self.reader.report(slip_warning(message, node.position, advice))
        entities = (declared for declared, _ in self.scope.vocabulary.entities.values())
        if name[0].isupper() and (hint := did_you_mean(name, entities)):
            message = f"`{name}` is not a declared name, so it is a part that anyone can play"
            hint += " If it is meant as a part, write it in small letters."
            self.reader.report(slip_warning(message, node.position, hint))
        return Part(self.spellings.setdefault(fold(name), name), declared=False)


def _its_roles(roles: list[str]) -> str:
    return f"It has {listed([f'`{role}`' for role in roles]) or 'none'}."
