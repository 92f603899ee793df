"""Reads `traits`. Each is a tag for the start, and a yes-or-no stat from then on."""

from __future__ import annotations

from collections.abc import Iterator

from agents.diagnostics import Phrase, Span, mistake
from agents.language import lookup
from agents.language.names import fold
from agents.language.symbols import NUMBER, YES_NO, Kind, Trait
from agents.language.tree import Constant, If, Read
from agents.loading import expressions, keys
from agents.loading.nodes import Node, Scalar
from agents.loading.reader import Fields, NodeReader
from agents.loading.variables import Declarations
from agents.model.character import Factor


class TraitReader:
    def __init__(self, reader: NodeReader, declarations: Declarations, node: Node | None) -> None:
        """Declares them, which must come before the cast."""
        self._reader, self._scope = reader, declarations.scope
        self._traits = self._scope.vocabulary.traits
        self._fields: dict[Trait, Fields] = {}
        for name, value in reader.entries(node, "traits", keys.TRAIT):
            fields = reader.fields(value, keys.TRAIT, "a trait")
            with reader.guard():
                self._scope.vocabulary.add_tag(name.phrase, Kind.PERSON)
                trait = Trait(name.text, declarations.declare_trait(name))
                self._traits[fold(name.text)] = trait
                self._fields[trait] = fields
        for trait, fields in self._fields.items():
            for name in reader.names(fields.get("opposite"), "a trait"):
                reader.attempt(self._oppose, trait, name)

    def _oppose(self, trait: Trait, name: Scalar) -> None:
        other = lookup.trait(Span.of(name.phrase), self._scope)
        if other is trait:
            raise mistake(f"`{trait.name}` cannot be its own opposite", name.position)
        if other not in trait.opposites:
            trait.opposites.append(other)
            other.opposites.append(trait)

    def as_tags(self, tags: list[Phrase], node: Node | None) -> list[Phrase]:
        """One entry's ``tags`` with its `traits`, of which no two may be opposed."""
        found = list(tags)
        for name in self._reader.names(node, "a trait"):
            if self._reader.attempt(lookup.trait, Span.of(name.phrase), self._scope):
                found.append(name.phrase)
        for index, tag in enumerate(found):
            for earlier in found[:index]:
                if self._are_opposed(earlier, tag):
                    message = f"nobody can be both `{earlier.text}` and its opposite, `{tag.text}`"
                    self._reader.error(message, tag.position, "Keep one. An effect can change it.")
        return found

    def settled(self, tags: list[Phrase]) -> list[Phrase]:
        """A character's own trait takes the place of its opposite in a type that they are like."""
        if not self._traits:
            return tags
        return [
            tag
            for index, tag in enumerate(tags)
            if not any(self._are_opposed(tag, later) for later in tags[index + 1 :])
        ]

    def _are_opposed(self, first: Phrase, second: Phrase) -> bool:
        trait = self._traits.get(fold(first.text))
        return trait is not None and self._traits.get(fold(second.text)) in trait.opposites

    def factors(self) -> Iterator[Factor]:
        """Everyone has them all, since anyone may come to have any trait."""
        for trait, fields in self._fields.items():
            for label, node in self._reader.entries(fields.get("personality"), "tags or actions"):
                if factor := self._reader.attempt(self._factor, trait, label, node):
                    yield factor

    def _factor(self, trait: Trait, label: Scalar, node: Node) -> Factor | None:
        """None for a key that matches no action: a kit cannot know which tags a world will use."""
        if not isinstance(node, Scalar) or node.is_empty:
            hint = f"Write `personality: {{{label.text}: 0.5}}`. Under 1 is less, and over is more."
            raise mistake(f"`{label.text}` needs a factor", label.position, hint)
        given = expressions.expression(node, self._scope, NUMBER)
        actions = self._scope.vocabulary.matching(label.text, Kind.ACTION)
        if not actions:
            return None
        span = given.span
        asking = Span.of(Phrase(f"me is {trait.name}", span.position))
        is_borne = Read(asking, YES_NO, trait.variable, lookup.actor(span, self._scope))
        factor = If(span, NUMBER, is_borne, given, Constant(span, NUMBER, 1.0))
        return Factor(f"{trait.name}: {label.text}", actions, factor, trait.variable)
