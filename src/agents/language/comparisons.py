"""Checks `<`, `==`, `is` and `in`."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import pairwise

from agents.diagnostics import Phrase, Span, did_you_mean, mistake
from agents.language import dating, events, groups, lookup
from agents.language.expansions import meaning_of
from agents.language.inference import Inference
from agents.language.names import fold
from agents.language.parser import Syntax
from agents.language.symbols import (
    DATE,
    NUMBER,
    TIME,
    YES_NO,
    Kind,
    Type,
    already_reported,
    in_kit,
)
from agents.language.tree import (
    Among,
    Compare,
    Constant,
    Context,
    Expr,
    Let,
    Local,
    Logic,
    Not,
    Property,
    Read,
    Tagged,
    Within,
    is_present,
)

_PLAIN = (Constant, Context, Local, Property, Read)
_EQUALITIES = ("is", "=", "==", "!=")
_ORDERED = (Kind.NUMBER, Kind.TIME, Kind.WEEKDAY)
#: `library is open`: the word, the property it asks for, and whether it denies it.
CONDITIONS = {
    (Kind.PLACE, "open"): ("open", False),
    (Kind.PLACE, "closed"): ("open", True),
    (Kind.PERSON, "offstage"): ("offstage", False),
    (Kind.PERSON, "aware"): ("aware", False),
}


def _comparison(checker: Inference, syntax: Syntax) -> Expr:
    operators = ["==" if token.value == "=" else token.value for token in syntax.tokens]
    left = _left_of(checker, syntax.parts[0], syntax.parts[1])
    if len(operators) > 8:
        raise mistake("a chain may have at most 8 comparisons", syntax.span.position)
    return _chain(checker, syntax.span, left, operators, syntax.parts[1:])


def _chain(
    checker: Inference, span: Span, left: Expr, operators: list[str], rest: tuple[Syntax, ...]
) -> Expr:
    right = checker.infer(rest[0], left.type)
    if len(rest) == 1:
        return _related(checker, span, operators[0], left, right)

    def links(inner: Inference, middle: Expr) -> Expr:
        later = _chain(inner, span, middle, operators[1:], rest[1:])
        return Logic(
            span, YES_NO, "and", (_related(inner, span, operators[0], left, middle), later)
        )

    return _once(checker, right, span, links)


def _left_of(checker: Inference, left: Syntax, right: Syntax) -> Expr:
    """A bare name on the left may need the right to say which of its meanings is meant."""
    if left.key and len(lookup.meanings(left.key, left.span, checker.scope)) > 1:
        if right.key is None:
            # Checking the right twice would double the work at each level of nesting.
            if any(part.rule in RULES for part in right.walk()):
                return checker.infer(left)
            return checker.infer(left, Type(checker.infer(right).type.kind))
        kinds = {m.type.kind for m in lookup.meanings(right.key, right.span, checker.scope)}
        kinds |= set(checker.scope.vocabulary.tags.get(right.key, ()))
        for meaning in lookup.meanings(left.key, left.span, checker.scope):
            if meaning.type.kind in kinds:
                return meaning
    return checker.infer(left)


def _once(
    checker: Inference, value: Expr, span: Span, use: Callable[[Inference, Expr], Expr]
) -> Expr:
    """Lets ``use`` repeat a value without working it out, or drawing it, twice."""
    if all(isinstance(node, _PLAIN) for node in value.walk()):
        return use(checker, value)
    slot = len(checker.scope.locals)
    body = use(checker.within("", value.type), Local(value.span, value.type, slot, False))
    return Let(span, YES_NO, slot, value, body)


def _identity(checker: Inference, syntax: Syntax) -> Expr:
    subject = _left_of(checker, *syntax.parts)
    return _denied(syntax, _is(checker, syntax.span, subject, syntax.parts[1]))


def _is(checker: Inference, span: Span, subject: Expr, other: Syntax) -> Expr:
    kind, key, vocabulary = subject.type.kind, other.key or "", checker.scope.vocabulary
    if (kind, key) in CONDITIONS and not checker.scope.own_name_wins(key, span):
        return _condition(span, subject, key)
    if key == "on" and (is_on := events.check_is_on(span, subject, checker.scope)):
        return is_on
    meanings = lookup.meanings(key, other.span, checker.scope)
    if kind is Kind.PERSON and key.startswith("at ") and not (meanings or key in vocabulary.tags):
        meanings = [*lookup.presence(key.removeprefix("at "), span, subject, checker.scope)]
        if meanings:
            return meanings[0]
    same = next((meaning for meaning in meanings if meaning.type.kind is kind), None)
    hides_tag = isinstance(same, Local) and in_kit(span.phrase.position)
    is_itself = isinstance(same, Local) and fold(subject.span.text) == key
    if kind in vocabulary.tags.get(key, ()) and (is_itself or not hides_tag):
        # A role may be named for a tag: `officer is officer` then asks for the tag.
        if same is None or isinstance(same, Constant) or is_itself:
            return _tagged(checker, span, subject, key)

        def either(inner: Inference, value: Expr) -> Expr:
            tests = _compare(span, "==", value, same), _tagged(inner, span, value, key)
            return Logic(span, YES_NO, "or", tests)

        return _once(checker, subject, span, either)
    if same is None and (kind, key) in CONDITIONS and key not in vocabulary.definitions:
        return _condition(span, subject, key)
    if same is None and key in vocabulary.broken:
        raise already_reported()
    if same is None and key in vocabulary.tags:
        message = f"`{other.span.text}` is a tag, but never of {subject.type}"
        raise mistake(message, other.span.position)
    if key and not meanings and kind is Kind.PERSON and key not in vocabulary.definitions:
        names = (trait.name for trait in vocabulary.traits.values())
        if hint := did_you_mean(key, names):
            raise mistake(f"nothing is called `{other.span.text}`", other.span.position, hint)
    return _related(checker, span, "==", subject, checker.infer(other, subject.type))


def _tagged(checker: Inference, span: Span, subject: Expr, tag: str) -> Expr:
    kind, vocabulary = subject.type.kind, checker.scope.vocabulary
    if kind is not Kind.PERSON or tag not in vocabulary.traits:
        return Tagged(span, YES_NO, subject, vocabulary.matching(tag, kind))
    trait = vocabulary.traits[tag]
    asking = Span.of(Phrase(f"{subject.span.text} is {trait.name}", span.position))  # with no `not`
    if is_present(subject):
        return Read(asking, YES_NO, trait.variable, subject)

    def if_anyone(_: Inference, person: Expr) -> Expr:
        is_there = _compare(span, "!=", person, Constant(span, person.type, None))
        return Logic(span, YES_NO, "and", (is_there, Read(asking, YES_NO, trait.variable, person)))

    return _once(checker, subject, span, if_anyone)


def _condition(span: Span, subject: Expr, key: str) -> Expr:
    name, denied = CONDITIONS[subject.type.kind, key]
    asked = Property(span, YES_NO, name, subject)
    return Not(span, YES_NO, asked) if denied else asked


def _in_list(checker: Inference, syntax: Syntax) -> Expr:
    def one_of(inner: Inference, subject: Expr) -> Expr:
        tests = tuple(_is(inner, syntax.span, subject, part) for part in syntax.parts[1:])
        return Logic(syntax.span, YES_NO, "or", tests)

    return _denied(
        syntax, _once(checker, _left_of(checker, *syntax.parts[:2]), syntax.span, one_of)
    )


def _in_one(checker: Inference, syntax: Syntax) -> Expr:
    subject, other = syntax.parts
    if other.rule == "bracketed":
        return _denied(syntax, _is(checker, syntax.span, checker.infer(subject), other.parts[0]))
    if not groups.is_collection(other, checker.scope):
        if subject.key == "date" and (today := checker.infer(subject, DATE)).type == DATE:
            return _denied(syntax, _is(checker, syntax.span, today, other))
        hint = "Write `x in 1..5`, `x in (a, b)`, or for a place `x.place is kitchen`."
        raise mistake(f"nothing can be `in {other.span.text}`", other.span.position, hint)
    span, collection = syntax.span, groups.collection_of(other, checker.scope)
    member = checker.expect(subject, collection.member)
    if other.key == collection.value and checker.scope.subject is None:
        return _denied(syntax, Among(span, YES_NO, member, collection))

    def belongs(inner: Inference, value: Expr) -> Expr:
        among, test = Among(span, YES_NO, value, collection), groups.narrowing(inner, other, value)
        return Logic(span, YES_NO, "and", (among, test)) if test else among

    return _denied(syntax, _once(checker, member, span, belongs))


def _in_range(checker: Inference, syntax: Syntax) -> Expr:
    span, subject = syntax.span, checker.infer(syntax.parts[0])

    def between(inner: Inference, value: Expr) -> Expr:
        ends = [inner.infer(part, subject.type) for part in syntax.parts[1:]]
        if days := dating.within(span, value, ends[0], ends[1], inner.scope.vocabulary.calendar):
            return days
        tests = [_compare(span, "<=", a, b) for a, b in pairwise((ends[0], value, ends[1]))]
        if subject.type == NUMBER:
            return Logic(span, YES_NO, "and", tuple(tests))
        return Within(span, YES_NO, value, *ends)

    return _denied(syntax, _once(checker, subject, span, between))


def _denied(syntax: Syntax, test: Expr) -> Expr:
    return Not(syntax.span, YES_NO, test) if syntax.token("NOT") else test


def _related(checker: Inference, span: Span, operator: str, left: Expr, right: Expr) -> Expr:
    dated = dating.compare(span, operator, left, right, checker.scope.vocabulary.calendar)
    return dated or _compare(span, operator, left, right)


def _compare(span: Span, operator: str, left: Expr, right: Expr) -> Expr:
    if {left.type, right.type} == {TIME, NUMBER}:
        number = left if left.type == NUMBER else right
        typed = re.fullmatch(r"(\d\d?)(?:\.([0-5]\d))?", number.span.text)
        example = f"{typed[1]:0>2}:{typed[2] or '00'}" if typed else "09:00"
        message = f"a time of day compares only with times, and `{number.span.text}` is a number"
        raise mistake(message, number.span.position, f"Write `{example}`, or use `hour`.")
    no_word_in_common = left.type.words and set(right.type.words).isdisjoint(left.type.words)
    if left.type.kind is not right.type.kind or no_word_in_common:
        message = (
            f"cannot compare `{left.span.text}`, which is {left.type}, "
            f"with `{right.span.text}`, which is {right.type.kind.value}"
        )
        hint = "Write `time`, not `hour`, to compare with a time." if right.type == TIME else None
        if (left.type.kind, right.type.kind) == (Kind.PERSON, Kind.PLACE):
            hint = f"Write `{left.span.text}.place is {right.span.text}`."
        elif (left.type.kind, right.type) == (Kind.PERSON, YES_NO) and meaning_of(right):
            hint = f"Write `{left.span.text}.{right.span.text}`."
        elif left.type == DATE:
            hint = "Write a date with its month, as in `25 March`; or ask for `day` or `year`."
        raise mistake(message, right.span.position, hint)
    if operator not in ("==", "!=") and left.type.kind not in _ORDERED:
        message = f"`{left.span.text}` is {left.type}, so it is never more or less than another"
        raise mistake(message, left.span.position, "Use `is` or `is not`.")
    return Compare(span, YES_NO, operator, left, right)


def refuse_this_or_that(checker: Inference, alternatives: tuple[Syntax, ...]) -> None:
    """`weekday is Monday or Tuesday` reads well, but `Tuesday` is no condition."""

    def bare(part: Syntax) -> Syntax | None:
        value = part.parts[0] if part.rule == "both" else part
        found = lookup.meanings(value.key or "", value.span, checker.scope)
        known = found or value.rule == "literal" or value.key in checker.scope.vocabulary.tags
        if value.key in checker.scope.vocabulary.definitions:
            return None
        return value if known and all(meaning.type != YES_NO for meaning in found) else None

    for number, part in enumerate(alternatives):
        test = part.parts[-1] if part.rule == "both" else part
        if test.rule not in ("identity", "comparison") or test.tokens[0].value not in _EQUALITIES:
            continue
        values = []
        for later in alternatives[number + 1 :]:
            value = bare(later)
            if value is None:
                break
            values.append(value)
        if values:
            subject, *listed = (value.span.text for value in (*test.parts, *values))
            operator = "not in" if test.token("NOT") or test.tokens[0].value == "!=" else "in"
            hint = f"Write `{subject} {operator} ({', '.join(listed)})`."
            message = f"`or` joins whole conditions, and `{values[0].span.text}` is not one"
            raise mistake(message, values[0].span.position, hint)


#: By rule of the grammar.
RULES = {
    "comparison": _comparison,
    "identity": _identity,
    "in_list": _in_list,
    "in_one": _in_one,
    "in_range": _in_range,
}
