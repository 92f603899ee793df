"""The `stories` section."""

from __future__ import annotations

import re
from dataclasses import replace

from agents.diagnostics import did_you_mean, mistake, slip_warning
from agents.language.names import fold
from agents.language.symbols import Collection, Kind, Scope
from agents.loading import expressions, keys
from agents.loading.nodes import Node, Scalar
from agents.loading.reader import NodeReader, items, scalar
from agents.model.action import Action
from agents.model.belief import covered, matter_name
from agents.model.story import Beat, Part, Story

_REFUSED = re.compile(r"refused\s+", re.IGNORECASE)


class StoryReader:
    def __init__(self, reader: NodeReader, scope: Scope, actions: dict[str, Action]) -> None:
        self.reader, self.scope, self.actions = reader, scope, actions
        self.spellings: dict[str, str] = {}

    def read(self, name: Scalar, node: Node) -> Story:
        reader, errors = self.reader, len(self.reader.problems)
        fields = reader.fields(node, keys.STORY, "a story")
        if not items(fields.get("beats")) and len(reader.problems) == errors:
            reader.error(f"the story `{name.text}` needs `beats`", name.position)
        return Story(
            name.text,
            name.position,
            reader.each(fields.get("beats"), self._beat),
            reader.each(fields.get("unless"), self._beat),
            reader.optional(
                fields.get("within"), lambda n: expressions.seconds(n, self.scope), None
            ),
        )

    def _beat(self, node: Node) -> Beat:
        bare = isinstance(node, Scalar)
        fields = {"action": node} if bare else self.reader.fields(node, keys.BEAT, "a beat")
        if "action" not in fields:
            raise mistake("a beat needs an `action`", node.position)
        label = named = scalar(fields["action"], "an action or a tag")
        is_action = fold(label.text) in self.scope.vocabulary.actions
        refused = None if is_action else _REFUSED.match(label.text)
        if refused:
            named = Scalar(label.text[refused.end() :], label.position, label.last_line)
        actions = expressions.matching(named, self.scope, Kind.ACTION)
        roles = {}
        for role, part in self.reader.entries(fields.get("roles"), "roles"):
            known = self._roles_of(actions)
            if known is not None and fold(role.text) not in known:
                message = f"`{named.text}` has no role called `{role.text}`"
                raise mistake(message, role.position, did_you_mean(role.text, sorted(known)))
            is_news = self._is_news(actions, fold(role.text))
            roles[fold(role.text)] = self._matter(part) if is_news else self._part(part)
        who = self._part(fields["who"]) if "who" in fields else None
        return Beat(node.position, label.text, actions, bool(refused), who, roles)

    def _roles_of(self, actions: frozenset[str]) -> set[str] | None:
        """None if an error has kept one of the actions from being read."""
        if not actions <= self.actions.keys():
            return None
        return {fold(role.name) for name in actions for role in self.actions[name].roles}

    def _is_news(self, actions: frozenset[str], name: str) -> bool:
        roles = (
            role for each in actions & self.actions.keys() for role in self.actions[each].roles
        )
        return any(r.collection is Collection.NEWS and fold(r.name) == name for r in roles)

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
