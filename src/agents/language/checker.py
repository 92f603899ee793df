"""Syntax to typed tree: every name resolved and every type checked."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import pairwise

from agents.diagnostics import Span, WorldError, did_you_mean, mistake
from agents.language import calls, lookup
from agents.language.names import fold
from agents.language.parser import Syntax, parse
from agents.language.symbols import (
    ACTION,
    NUMBER,
    OWNER_OF_FACTS,
    PERSON,
    PLACE,
    TEXT,
    TIME,
    YES_NO,
    Collection,
    Kind,
    Owner,
    Scope,
    Type,
    already_reported,
)
from agents.language.tree import (
    Among,
    Arithmetic,
    Call,
    Compare,
    Constant,
    Context,
    Expr,
    If,
    Let,
    Local,
    Logic,
    Not,
    Property,
    Read,
    Tagged,
    Within,
)

_PLAIN_NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]{1,20})?")
_PLAIN = (Constant, Context, Local, Property, Read)
_ORDERED = (Kind.NUMBER, Kind.TIME, Kind.WEEKDAY)
_PROPERTIES = {
    Kind.PERSON: {"place": PLACE, "doing": ACTION},
    Kind.THING: {"place": PLACE, "holder": PERSON},
}
#: `library is open`: the word, the property it asks for, and whether it denies it.
_CONDITIONS = {
    (Kind.PLACE, "open"): ("open", False),
    (Kind.PLACE, "closed"): ("open", True),
    (Kind.PERSON, "offstage"): ("offstage", False),
}
_COMPARISONS = ("comparison", "identity", "in_list")
_COLLECTIONS = {collection.value for collection in Collection}


def read_expression(span: Span, scope: Scope, wanted: Type | None = None) -> Expr:
    """Parse and check an expression. Raises WorldError."""
    # Most of a large world is plain numbers, which need no parser.
    if wanted == NUMBER and _PLAIN_NUMBER.fullmatch(span.text):
        return Constant(span, NUMBER, float(span.text))
    checker, syntax = Checker(scope), parse(span, scope)
    return checker.expect(syntax, wanted) if wanted else checker.infer(syntax)


class Checker:
    """One method for each rule of the grammar."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    def within(self, name: str, type: Type) -> Checker:
        return Checker(self.scope.binding(name, type))

    def infer(self, syntax: Syntax, expected: Type | None = None) -> Expr:
        """``expected`` only chooses among a name's meanings; `expect` insists."""
        rule: Callable[[Syntax, Type | None], Expr] | None = getattr(self, f"_{syntax.rule}", None)
        if rule is None:
            raise mistake(f"`{syntax.span.text}` makes no sense here", syntax.span.position)
        return rule(syntax, expected)

    def expect(self, syntax: Syntax, wanted: Type) -> Expr:
        expr = self.infer(syntax, wanted)
        if not lookup.fits(expr.type, wanted):
            raise _mismatch(expr, wanted)
        return expr

    def subject(self, syntax: Syntax) -> Expr:
        """What stands before a full stop: `No.hunger` is about a character called No."""
        entity = self.scope.vocabulary.entities.get(syntax.key or "")
        return self.infer(syntax, entity[1] if entity else None)

    # Values

    def _literal(self, syntax: Syntax, expected: Type | None) -> Expr:
        (token,) = syntax.tokens
        if token.kind != "QUOTED":
            return Constant(syntax.span, TIME if token.kind == "TIME" else NUMBER, token.value)
        if expected in (None, TEXT):
            return Constant(syntax.span, TEXT, token.value)
        return lookup.resolve(fold(token.value), syntax.span, self.scope, expected)

    def _name(self, syntax: Syntax, expected: Type | None) -> Expr:
        return lookup.resolve(syntax.name.value, syntax.span, self.scope, expected)

    def _bracketed(self, syntax: Syntax, expected: Type | None) -> Expr:
        return self.infer(syntax.parts[0], expected)

    def _attribute(self, syntax: Syntax, expected: Type | None) -> Expr:
        subject, name = self.subject(syntax.parts[0]), syntax.name
        kind, vocabulary = subject.type.kind, self.scope.vocabulary
        owners = [Owner.STAT, Owner.MOTIVE] if kind is Kind.PERSON else [OWNER_OF_FACTS.get(kind)]
        for owner, variable in vocabulary.variables.get(name.value, {}).items():
            if owner in owners:
                return Read(syntax.span, variable.type, variable, subject)
        properties = _PROPERTIES.get(kind, {})
        if name.value in properties:
            return Property(syntax.span, properties[name.value], name.value, subject)
        if name.value in vocabulary.broken:
            raise already_reported()
        if Owner.RELATION in vocabulary.variables.get(name.value, {}):
            raise lookup.unknown(name.value, name.span, self.scope)
        known = [*properties, *(v.name for v in vocabulary.all_variables() if v.owner in owners)]
        message = f"`{subject.span.text}` is {subject.type}, which has no `{name.span.text}`"
        raise mistake(message, name.span.position, did_you_mean(name.value, known))

    def _call(self, syntax: Syntax, expected: Type | None) -> Expr:
        return calls.check_call(self, syntax, expected)

    def _method(self, syntax: Syntax, expected: Type | None) -> Expr:
        return calls.check_method(self, syntax)

    # Arithmetic

    def _sign(self, syntax: Syntax, expected: Type | None) -> Expr:
        operand = self.expect(syntax.parts[0], NUMBER)
        if syntax.token("PLUS"):
            return operand
        if isinstance(operand, Constant):
            return Constant(syntax.span, NUMBER, -operand.value)
        return Arithmetic(syntax.span, NUMBER, "*", Constant(syntax.span, NUMBER, -1.0), operand)

    def _arithmetic(self, syntax: Syntax, expected: Type | None) -> Expr:
        span, operator = syntax.span, syntax.tokens[0].value
        left, right = self.infer(syntax.parts[0], NUMBER), self.expect(syntax.parts[1], NUMBER)
        if left.type == TIME and operator in "+-" and _has_duration(syntax.parts[1]):
            shift = Arithmetic(span, NUMBER, operator, Constant(span, NUMBER, 0.0), right)
            return Call(span, TIME, "later", (left, shift))
        if left.type != NUMBER:
            raise _mismatch(left, NUMBER)
        return Arithmetic(span, NUMBER, operator, left, right)

    # Logic

    def _conditional(self, syntax: Syntax, expected: Type | None) -> Expr:
        condition = self.expect(syntax.parts[0], YES_NO)
        type, (then, otherwise) = self.alike(syntax.parts[1:], expected)
        return If(syntax.span, type, condition, then, otherwise)

    def alike(self, parts: tuple[Syntax, ...], expected: Type | None) -> tuple[Type, list[Expr]]:
        """Alternatives that must be of one kind, and the type that covers them all."""
        found = [self.infer(parts[0], expected)]
        kind = Type(found[0].type.kind)
        found += [self.expect(part, kind) for part in parts[1:]]
        words = dict.fromkeys(word for expr in found for word in expr.type.words)
        return Type(kind.kind, tuple(words)), found

    def _either(self, syntax: Syntax, expected: Type | None) -> Expr:
        first, *others = syntax.parts
        if first.rule in ("identity", "comparison") and all(part.key for part in others):
            self._refuse_this_or_that(first, others)
        operands = tuple(self.expect(part, YES_NO) for part in syntax.parts)
        return Logic(syntax.span, YES_NO, "or", operands)

    def _refuse_this_or_that(self, first: Syntax, others: list[Syntax]) -> None:
        span = others[0].span
        if not any(
            m.type == YES_NO for m in lookup.meanings(others[0].name.value, span, self.scope)
        ):
            if first.token("COMPARE") and first.tokens[0].value != "==":
                return
            subject, *values = (part.span.text for part in (*first.parts, *others))
            hint = f"Write `{subject} {'not ' * bool(first.token('NOT'))}in ({', '.join(values)})`."
            message = f"`or` joins whole conditions, and `{span.text}` is not one"
            raise mistake(message, span.position, hint)

    def _both(self, syntax: Syntax, expected: Type | None) -> Expr:
        operands = tuple(self.expect(part, YES_NO) for part in syntax.parts)
        return Logic(syntax.span, YES_NO, "and", operands)

    def _negated(self, syntax: Syntax, expected: Type | None) -> Expr:
        return Not(syntax.span, YES_NO, self.expect(syntax.parts[0], YES_NO))

    # Comparisons

    def _comparison(self, syntax: Syntax, expected: Type | None) -> Expr:
        operators = ["==" if token.value == "=" else token.value for token in syntax.tokens]
        left = self._left_of(syntax.parts[0], syntax.parts[1])
        if len(operators) == 1:
            return _compare(syntax.span, operators[0], left, self.infer(syntax.parts[1], left.type))
        if len(operators) > 8:
            raise mistake("a chain may have at most 8 comparisons", syntax.span.position)
        return self._chain(syntax.span, left, operators, syntax.parts[1:])

    def _chain(
        self, span: Span, left: Expr, operators: list[str], rest: tuple[Syntax, ...]
    ) -> Expr:
        right = self.infer(rest[0], left.type)
        if len(rest) == 1:
            return _compare(span, operators[0], left, right)

        def links(checker: Checker, middle: Expr) -> Expr:
            later = checker._chain(span, middle, operators[1:], rest[1:])
            return Logic(span, YES_NO, "and", (_compare(span, operators[0], left, middle), later))

        return self._once(right, span, links)

    def _left_of(self, left: Syntax, right: Syntax) -> Expr:
        """A bare name on the left may need the right to say which of its meanings is meant."""
        if left.key and len(list(lookup.meanings(left.key, left.span, self.scope))) > 1:
            if right.key is None:
                # Checking the right twice would double the work at each level of nesting.
                if any(part.rule in _COMPARISONS for part in right.walk()):
                    return self.infer(left)
                return self.infer(left, Type(self.infer(right).type.kind))
            kinds = {m.type.kind for m in lookup.meanings(right.key, right.span, self.scope)}
            kinds |= set(self.scope.vocabulary.tags.get(right.key, ()))
            for meaning in lookup.meanings(left.key, left.span, self.scope):
                if meaning.type.kind in kinds:
                    return meaning
        return self.infer(left)

    def _once(self, value: Expr, span: Span, use: Callable[[Checker, Expr], Expr]) -> Expr:
        """Lets ``use`` repeat a value without working it out, or drawing it, twice."""
        if all(isinstance(node, _PLAIN) for node in value.walk()):
            return use(self, value)
        slot = len(self.scope.locals)
        body = use(self.within("", value.type), Local(value.span, value.type, slot, False))
        return Let(span, YES_NO, slot, value, body)

    def _identity(self, syntax: Syntax, expected: Type | None) -> Expr:
        subject = self._left_of(*syntax.parts)
        return _denied(syntax, self._is(syntax.span, subject, syntax.parts[1]))

    def _is(self, span: Span, subject: Expr, other: Syntax) -> Expr:
        kind, key, vocabulary = subject.type.kind, other.key or "", self.scope.vocabulary
        meanings = lookup.meanings(key, other.span, self.scope)
        same = next((meaning for meaning in meanings if meaning.type.kind is kind), None)
        if kind in vocabulary.tags.get(key, ()):
            bearers = vocabulary.matching(key, kind)
            if same is None or isinstance(same, Constant):
                return Tagged(span, YES_NO, subject, bearers)

            def either(_: Checker, value: Expr) -> Expr:
                tests = _compare(span, "==", value, same), Tagged(span, YES_NO, value, bearers)
                return Logic(span, YES_NO, "or", tests)

            return self._once(subject, span, either)
        if same is None and (kind, key) in _CONDITIONS:
            name, denied = _CONDITIONS[kind, key]
            asked = Property(span, YES_NO, name, subject)
            return Not(span, YES_NO, asked) if denied else asked
        if same is None and key in vocabulary.broken:
            raise already_reported()
        if same is None and key in vocabulary.tags:
            message = f"`{other.span.text}` is a tag, but never of {subject.type}"
            raise mistake(message, other.span.position)
        return _compare(span, "==", subject, self.infer(other, subject.type))

    def _in_list(self, syntax: Syntax, expected: Type | None) -> Expr:
        def one_of(checker: Checker, subject: Expr) -> Expr:
            tests = tuple(checker._is(syntax.span, subject, part) for part in syntax.parts[1:])
            return Logic(syntax.span, YES_NO, "or", tests)

        return _denied(syntax, self._once(self._left_of(*syntax.parts[:2]), syntax.span, one_of))

    def _in_one(self, syntax: Syntax, expected: Type | None) -> Expr:
        subject, other = syntax.parts
        if other.rule == "bracketed":
            return _denied(syntax, self._is(syntax.span, self.infer(subject), other.parts[0]))
        if other.key not in _COLLECTIONS:
            hint = "Write `x in 1..5`, `x in (a, b)`, or for a place `x.place is kitchen`."
            raise mistake(f"nothing can be `in {other.span.text}`", other.span.position, hint)
        collection = lookup.collection(other.key, other.span, self.scope)
        member = self.expect(subject, collection.member)
        return _denied(syntax, Among(syntax.span, YES_NO, member, collection))

    def _in_range(self, syntax: Syntax, expected: Type | None) -> Expr:
        span, subject = syntax.span, self.infer(syntax.parts[0])

        def between(checker: Checker, value: Expr) -> Expr:
            ends = [checker.infer(part, subject.type) for part in syntax.parts[1:]]
            tests = [_compare(span, "<=", a, b) for a, b in pairwise((ends[0], value, ends[1]))]
            if subject.type == NUMBER:
                return Logic(span, YES_NO, "and", tuple(tests))
            return Within(span, YES_NO, value, *ends)

        return _denied(syntax, self._once(subject, span, between))


def _denied(syntax: Syntax, test: Expr) -> Expr:
    return Not(syntax.span, YES_NO, test) if syntax.token("NOT") else test


def _has_duration(syntax: Syntax) -> bool:
    return any(part.token("DURATION") for part in syntax.walk())


def _compare(span: Span, operator: str, left: Expr, right: Expr) -> Expr:
    if {left.type, right.type} == {TIME, NUMBER}:
        number = left if left.type == NUMBER else right
        example = f"{number.span.text:0>2}:00" if number.span.text.isdecimal() else "09:00"
        message = f"a time of day compares only with times, and `{number.span.text}` is a number"
        raise mistake(message, number.span.position, f"Write `{example}`, or use `hour`.")
    words = set(left.type.words) & set(right.type.words)
    if left.type.kind is not right.type.kind or (left.type.words and not words):
        message = (
            f"cannot compare `{left.span.text}`, which is {left.type}, "
            f"with `{right.span.text}`, which is {right.type.kind.value}"
        )
        hint = "Write `time`, not `hour`, to compare with a time." if right.type == TIME else None
        raise mistake(message, right.span.position, hint)
    if operator not in ("==", "!=") and left.type.kind not in _ORDERED:
        message = f"`{left.span.text}` is {left.type}, so it is never more or less than another"
        raise mistake(message, left.span.position, "Use `is` or `is not`.")
    return Compare(span, YES_NO, operator, left, right)


def _mismatch(expr: Expr, wanted: Type) -> WorldError:
    text, hint = expr.span.text, None
    if (expr.type, wanted) == (NUMBER, YES_NO):
        hint = f"Compare it with something: `{text} > 0.5`."
    elif (expr.type, wanted) == (YES_NO, NUMBER):
        hint = f"Write `if {text} then 1 else 0`."
    elif (expr.type, wanted) == (TIME, NUMBER):
        hint = "A length of time is written `1 h 30 min`; the time as a number is `hour`."
    actual = "another word" if isinstance(expr, Constant) and wanted.words else expr.type
    return mistake(f"`{text}` is {actual}, but this needs {wanted}", expr.span.position, hint)
