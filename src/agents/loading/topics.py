"""Reads the `beliefs` section: the topics that people can be wrong about."""

from __future__ import annotations

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from agents.diagnostics import Span, did_you_mean, mistake
from agents.language.effects import Block, Tell
from agents.language.names import fold
from agents.language.symbols import (
    PERSON,
    PLACE,
    YES_NO,
    Collection,
    Kind,
    Owner,
    Scope,
    TopicKey,
    Type,
    Value,
    Variable,
    already_reported,
    topic_scope,
)
from agents.language.tree import Constant
from agents.loading import expressions, keys
from agents.loading.as_believed import as_believed
from agents.loading.effects import read_effects
from agents.loading.nodes import Node, Scalar
from agents.loading.reader import Fields, NodeReader, scalar
from agents.model.belief import Topic, covered, matter_name

MAX_MATTERS = 200_000


class TopicEntry(NamedTuple):
    key: TopicKey
    name: Scalar
    fields: Fields


def declare_beliefs(reader: NodeReader, scope: Scope, node: Node | None) -> list[TopicEntry]:
    """Which values are believed must be known before any expression is read."""
    vocabulary = scope.vocabulary
    found: dict[TopicKey, TopicEntry] = {}
    for name, value in reader.entries(node, "beliefs", keys.BELIEF):
        fields = reader.fields(value, keys.BELIEF, "a belief")
        topics = reader.attempt(_topics_named, name, scope)
        if topics is None:
            reader.skipped.add("beliefs")
        for key in topics or ():
            if key not in found or fold(name.text) == fold(str(key)):  # a name beats a tag
                found[key] = TopicEntry(key, name, fields)
    for key, _, fields in found.values():
        vocabulary.believed[key] = "forgotten after" in fields
        text = reader.optional(fields.get("text"), lambda n: scalar(n, "text", prose=True), None)
        if text:
            vocabulary.matter_texts[key] = Span.of(text.phrase)
    cells = (cell for key in found for cell in covered(key, vocabulary))
    names = [matter_name(*cell) for cell in islice(cells, MAX_MATTERS + 1)]
    vocabulary.add_matters(names + vocabulary.named(Kind.SECRET))
    if node and len(names) > MAX_MATTERS:
        message = f"`beliefs` may cover at most {MAX_MATTERS:,} values"
        raise reader.refuse(message, node.position, "A relation counts once for every pair.")
    return list(found.values())


def _topics_named(name: Scalar, scope: Scope) -> list[TopicKey]:
    vocabulary, key = scope.vocabulary, fold(name.text)
    if key in vocabulary.variables:
        return list(vocabulary.variables[key].values())
    if key == "people":
        return [Collection.PEOPLE]
    tagged = vocabulary.matching(key, Kind.THING)
    if things := [t for t in vocabulary.named(Kind.THING) if key == "things" or t in tagged]:
        return [*things]
    if key in vocabulary.broken:
        raise already_reported()
    known = [*(v.name for v in vocabulary.all_variables()), *vocabulary.named(Kind.THING), "people"]
    hint = did_you_mean(name.text, known) or "Name a fact, a stat, a motive, a relation or a thing."
    kind = vocabulary.entities[key][1].kind if key in vocabulary.entities else None
    if kind is Kind.PERSON:
        hint = "For where everyone is, write `people`."
    elif kind is Kind.SECRET:
        hint = "A secret can be told as it is: `tell friend about NAME`."
    elif "." in key:
        hint = f"Write `{name.text.rpartition('.')[2]}` alone: it then covers all who have it."
    raise mistake(f"`{name.text}` is not a value that can be believed", name.position, hint)


def read_topic(reader: NodeReader, scope: Scope, entry: TopicEntry) -> Topic:
    key, name, fields = entry
    scope = topic_scope(scope, key)
    variable = key if isinstance(key, Variable) else None
    claim = variable.type if variable else PLACE
    hearing = scope.binding("teller", PERSON).binding("claim", claim)
    trusted = expressions.condition(reader, fields.get("trusted when"), hearing)
    is_plain = variable is None or variable.owner in (Owner.PLACE, Owner.THING)
    usual = Constant(expressions.span_at(name.position), YES_NO, is_plain)
    if isinstance(text := fields.get("text"), Scalar):  # so that a slip is found where it is
        expressions.text(reader, text, replace(scope, in_matter=True))
    topic = Topic(
        key=key,
        position=name.position,
        assumed=reader.optional(fields.get("assumed"), lambda n: (_assumed(n, scope, key),), ()),
        known_by=expressions.people(reader, fields.get("known by"), scope),
        on_sight=expressions.condition(reader, fields.get("on sight"), scope) or usual,
        trusted_when=trusted,
        on_learning=_reaction(reader, fields.get("on learning"), scope, claim),
        forgotten_after=reader.optional(
            fields.get("forgotten after"), lambda n: expressions.seconds_or_never(n, scope), None
        ),
    )
    return as_believed(topic, scope)


def _reaction(reader: NodeReader, node: Node | None, scope: Scope, claim: Type) -> Block | None:
    if node is None:
        return None
    scope = scope.binding("teller", PERSON, may_be_none=True)  # as it is, for what is seen
    scope = scope.binding("claim", claim, may_be_none=True)
    block = read_effects(reader, node, replace(scope, unseen=True), node.position)
    for effect in block.walk():
        if isinstance(effect, Tell):
            hint = "Telling is an action. Give them a memory here, and an action that asks for it."
            reader.error("`on learning` cannot tell", effect.span.position, hint)
    return block


def _assumed(node: Node, scope: Scope, key: TopicKey) -> Value:
    if isinstance(key, Variable):
        value = expressions.constant(node, scope, key.type)
        if isinstance(value, float) and value != key.clamp(value):
            raise mistake(f"this is outside the range of `{key.name}`", node.position)
        return value
    if key is Collection.PEOPLE:
        return expressions.constant(node, scope, PLACE), False
    if expressions.expression(node, scope, None).type == PERSON:
        return None, expressions.constant(node, scope, PERSON)
    return expressions.constant(node, scope, PLACE), None
