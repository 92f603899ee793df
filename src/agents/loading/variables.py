"""Declarations of facts, stats, motives and relations."""

from __future__ import annotations

import math
import re
from dataclasses import replace

from agents.clock import NAMED_TIMES, WEEKDAY_SPELLINGS
from agents.diagnostics import did_you_mean, mistake
from agents.language.guesses import in_figures
from agents.language.names import fold
from agents.language.symbols import (
    EMPTY_WORDS,
    NUMBER,
    OWNER_OF_FACTS,
    TRAIT_PREFIX,
    TRUTHS,
    YES_NO,
    Kind,
    Owner,
    Scope,
    Type,
    Value,
    Variable,
    already_reported,
    line_of,
    show_number,
)
from agents.language.tree import Expr
from agents.language.variants import Texts
from agents.loading import expressions, keys
from agents.loading.nodes import Mapping, Node, Scalar, Sequence
from agents.loading.reader import Fields, NodeReader, is_empty, items, one_of, scalar, yes_or_no
from agents.loading.shapes import Table
from agents.loading.texts import read_texts
from agents.model.character import Written

_STORABLE = {Kind.NUMBER, Kind.YES_NO, Kind.TIME, Kind.WEEKDAY, *OWNER_OF_FACTS, Kind.PERSON}
_TOWARD = {"people": Kind.PERSON, "places": Kind.PLACE, "things": Kind.THING}
_DOTS = re.compile(r"\.{2,3}|…|\bto\b|(?<=\d)–", re.IGNORECASE)


def keys_of(owner: Owner) -> Table:
    return {Owner.MOTIVE: keys.MOTIVE, Owner.RELATION: keys.RELATION}.get(owner, keys.VARIABLE)


class Declarations:
    """The variables of a world, as they are read."""

    def __init__(self, reader: NodeReader, scope: Scope) -> None:
        self.reader, self.scope = reader, scope
        self.by_owner: dict[Owner, list[Variable]] = {owner: [] for owner in Owner}
        self.written: list[Written] = []
        #: By a number's folded name, the memories that add to it.
        self.memories: dict[str, tuple[str, ...]] = {}
        self._drifts: dict[Variable, Node] = {}
        self._because: dict[Variable, Node] = {}
        self._failed: set[str] = set()

    def declare(
        self, owner: Owner, name: Scalar, node: Node, whose: str | None = None
    ) -> Variable | None:
        vocabulary, key = self.scope.vocabulary, fold(name.text)
        fields = self._fields(node, owner)
        with self.reader.guard():
            # A place and a thing may both be `lit`: what stands before the full stop tells.
            earlier = vocabulary.variables.get(key)
            if not (earlier and {owner, *earlier} <= {*OWNER_OF_FACTS.values()}):
                vocabulary.claim(name.phrase, owner.value)
            variable = self._variable(owner, name, fields)
            variable = replace(variable, memories=self.memories.get(key, ()))
            vocabulary.add_variable(variable)
            self.by_owner[owner].append(variable)
            self._note_start(variable, fields, whose)
            if "drift" in fields:
                self._drifts[variable] = fields["drift"]
            if "because" in fields:
                self._because[variable] = fields["because"]
            return variable
        vocabulary.broken.add(key)
        self._failed.add(key)
        return None

    def declare_trait(self, name: Scalar) -> Variable:
        stats = self.by_owner[Owner.STAT]
        called, position = TRAIT_PREFIX + name.text, name.position
        stats.append(
            Variable(called, Owner.STAT, len(stats), YES_NO, False, position, trait=name.text)
        )
        return stats[-1]

    def drifts(self) -> dict[Variable, Expr]:
        """Read last, since a drift may speak of anything."""
        found = {}
        for variable, node in self._drifts.items():
            if drift := self.reader.attempt(read_drift, variable, node, self.scope):
                found[variable] = drift
                self.written.append(Written(variable, "drift", drift))
        return found

    def because(self) -> dict[Variable, Texts]:
        """Read last too."""
        found = {v: read_texts(self.reader, n, self.scope) for v, n in self._because.items()}
        return {motive: text for motive, text in found.items() if text}

    def facts(self, owner: Owner, whose: str, node: Node | None) -> dict[Variable, Value]:
        """The facts of one place, thing or secret. The first to give a fact declares it."""
        given = {}
        self.reader.warn_of_keys(node, ("private", "holder", "known by"), owner.value.split()[-1])
        for name, value in self.reader.entries(node, "facts", keys.VARIABLE):
            variable = self.scope.vocabulary.variables.get(fold(name.text), {}).get(owner)
            if variable:
                with self.reader.guard():
                    given[variable] = self._later_fact(variable, whose, value)
            elif fold(name.text) not in self._failed:
                variable = self.declare(owner, name, value, whose)
                if variable:
                    given[variable] = variable.start
        return given

    def all_facts(self, owner: Owner, given: dict[Variable, Value]) -> tuple[Value, ...]:
        return tuple(given.get(v, _blank(v)) for v in self.by_owner[owner])

    def _later_fact(self, variable: Variable, whose: str, node: Node) -> Value:
        fields = self._fields(node, variable.owner)
        if fields.keys() - {"start"}:
            again = self._variable(variable.owner, Scalar(variable.name, node.position, 0), fields)
            new_range = "range" in fields and (again.low, again.high) != (
                variable.low,
                variable.high,
            )
            new_words = "one of" in fields and again.type != variable.type
            if new_range or new_words:
                line = line_of(variable.position, node.position.source)
                message = f"`{variable.name}` has its type and range from {line}"
                raise mistake(message, node.position, "Give only its value here.")
        self._note_start(variable, fields, whose)
        if "start" in fields:
            return read_start(variable, fields["start"], self.scope)
        return _blank(variable)

    def _note_start(self, variable: Variable, fields: Fields, whose: str | None) -> None:
        if "start" in fields:
            self.written.append(written_start(variable, fields["start"], self.scope, whose))

    def _fields(self, node: Node, owner: Owner) -> Fields:
        if isinstance(node, Mapping):
            return self.reader.fields(node, keys_of(owner), f"a {owner.value}")
        return {} if is_empty(node) else {"start": node}

    def _variable(self, owner: Owner, name: Scalar, fields: Fields) -> Variable:
        type = self._type(fields)
        if owner is Owner.MOTIVE and type != NUMBER:
            raise mistake("a motive is a number", name.position, "Make this one a stat.")
        low, high = -math.inf, math.inf
        if "range" in fields:
            if type != NUMBER:
                raise mistake("only a number has a range", fields["range"].position)
            low, high = self._range(fields["range"])
        slot = len(self.by_owner[owner])
        start = type.words[0] if type.words else 0.0
        variable = Variable(name.text, owner, slot, type, start, name.position, low, high)
        if "start" in fields:
            start = read_start(variable, fields["start"], self.scope)
        elif type == NUMBER and not low <= 0 <= high:
            message = f"`{name.text}` would start at 0, which is outside its range"
            raise mistake(message, name.position, "Give it a `start`.")
        if owner is Owner.RELATION:
            variable = _as_relation(variable, fields)
        return replace(variable, start=start, who=self._who(fields.get("who"), variable))

    def _who(self, node: Node | None, motive: Variable) -> frozenset[str] | None:
        if node is None:
            return None
        if not motive.low <= 0 <= motive.high:
            message = f"for those without `{motive.name}` it stays 0, which is outside its range"
            raise mistake(message, node.position)
        return expressions.people(self.reader, node, self.scope)

    def _type(self, fields: Fields) -> Type:
        vocabulary = self.scope.vocabulary
        if "one of" in fields:
            words = [word.phrase for word in self.reader.names(fields["one of"], "a word")]
            if not words and items(fields["one of"]):
                raise already_reported()
            if not words:
                raise mistake("`one of` needs some words", fields["one of"].position)
            return Type(Kind.WORD, tuple(dict.fromkeys(map(vocabulary.add_word, words))))
        if "start" not in fields:
            return NUMBER
        start = scalar(fields["start"], "a starting value")
        key = fold(start.text)
        if key[:1].isalpha() and key not in vocabulary.entities and not _is_literal(key):
            if key in vocabulary.broken:
                raise already_reported()
            hint = in_figures(start.text)
            hint = hint or did_you_mean(key, [name for name, _ in vocabulary.entities.values()])
            hint = hint or f"For a word, list them all: `{{one of: [{start.text}, …]}}`."
            message = f"`{start.text}` is not a number, yes or no, a time, or a declared name"
            raise mistake(message, start.position, hint)
        type = expressions.expression(start, self.scope, None).type
        if type.kind not in _STORABLE:
            hint = "For words, list them all: `{one of: [fair, rain]}`."
            if type.kind is Kind.DATE:
                hint = "Name a fixed date under `definitions`. For one that changes, keep `day`."
            raise mistake(f"`{start.text}` is {type}, which cannot be kept", start.position, hint)
        return type

    def _range(self, node: Node) -> tuple[float, float]:
        ends = node.items if isinstance(node, Sequence) else []
        if isinstance(node, Scalar):
            ends = [
                Scalar(end.strip(), node.position, node.last_line) for end in _DOTS.split(node.text)
            ]
        if len(ends) != 2:
            raise mistake("a range is written `0..1`", node.position, "A fraction is written 0.5.")
        low, high = (expressions.constant(end, self.scope, NUMBER) for end in ends)
        if low > high:
            raise mistake("a range goes from low to high", node.position)
        return low, high


def _as_relation(variable: Variable, fields: Fields) -> Variable:
    toward = one_of(fields["toward"], _TOWARD) if "toward" in fields else "people"
    is_mutual = "mutual" in fields and yes_or_no(fields["mutual"])
    if is_mutual and toward != "people":
        message = f"`{variable.name}` is toward {toward}, which have no relations to return"
        raise mistake(message, fields["mutual"].position, "Leave out `mutual`, or `toward`.")
    return replace(variable, toward=_TOWARD[toward], is_mutual=is_mutual)


def _is_literal(key: str) -> bool:
    return key in (*TRUTHS, *EMPTY_WORDS.values(), *WEEKDAY_SPELLINGS, *NAMED_TIMES)


def _blank(variable: Variable) -> Value:
    """A fact's value where it is not given."""
    blanks = {Kind.NUMBER: variable.clamp(0.0), Kind.YES_NO: False, Kind.TIME: 0, Kind.WEEKDAY: 0}
    return variable.type.words[0] if variable.type.words else blanks.get(variable.type.kind)


def read_start(variable: Variable, node: Node, scope: Scope) -> Value:
    value = expressions.starting_value(node, scope, variable.type)
    if variable.type == NUMBER and not variable.low <= value <= variable.high:
        span = f"{show_number(variable.low)}..{show_number(variable.high)}"
        message = f"`{variable.name}` cannot start at {value:g}, outside its range of {span}"
        raise mistake(message, node.position)
    return value


def written_start(variable: Variable, node: Node, scope: Scope, *whose: str | None) -> Written:
    return Written(variable, "start", expressions.expression(node, scope, variable.type), *whose)


def read_drift(variable: Variable, node: Node, scope: Scope) -> Expr:
    if variable.owner not in (Owner.MOTIVE, Owner.STAT) or variable.type != NUMBER:
        message = f"`{variable.name}` cannot drift: only motives, and stats that are numbers, do"
        raise mistake(message, node.position, "An event at a time of day can change it.")
    return expressions.expression(node, scope, NUMBER)


def find_variable(name: Scalar, scope: Scope, *owners: Owner) -> Variable:
    vocabulary = scope.vocabulary
    declared = vocabulary.variables.get(fold(name.text), {})
    for owner in owners:
        if owner in declared:
            return declared[owner]
    if fold(name.text) in vocabulary.broken:
        raise already_reported()
    wanted = " or ".join(owner.value for owner in owners)
    if declared:
        raise mistake(
            f"`{name.text}` is a {next(iter(declared)).value}, not a {wanted}", name.position
        )
    hint = did_you_mean(
        name.text, (v.name for v in vocabulary.all_variables() if v.owner in owners)
    )
    hint = hint or f"Declare it under `{owners[0].value}s:` at the top of the world."
    raise mistake(f"there is no {wanted} called `{name.text}`", name.position, hint)
