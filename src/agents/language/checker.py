"""Syntax to typed tree: every name resolved and every type checked."""

from __future__ import annotations

import re
from collections.abc import Callable

from agents.diagnostics import Span, WorldError, did_you_mean, mistake
from agents.language import calls, comparisons, dating, definitions, lookup, minds, sequence
from agents.language.expansions import Mention, as_written
from agents.language.functions import CURVES
from agents.language.inference import Inference, mismatch
from agents.language.names import fold
from agents.language.numerals import duration_at
from agents.language.parser import Syntax, parse
from agents.language.symbols import (
    DATE,
    MATTER,
    NUMBER,
    OWNER_OF_FACTS,
    PERSON,
    PLACE,
    TEXT,
    TIME,
    YES_NO,
    Kind,
    Scope,
    Type,
    already_reported,
)
from agents.language.tree import (
    Age,
    Arithmetic,
    Call,
    Constant,
    Expr,
    If,
    Let,
    Local,
    Logic,
    Not,
    Property,
    Read,
)

_PLAIN_NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]{1,20})?")
PROPERTIES = {
    Kind.PERSON: lookup.OWN_PROPERTIES,
    Kind.THING: {"place": PLACE, "holder": PERSON},
}


def read_expression(span: Span, scope: Scope, wanted: Type | None = None) -> Expr:
    """Parse and check an expression. Raises WorldError."""
    # Most of a large world is plain numbers, which need no parser.
    if wanted == NUMBER and _PLAIN_NUMBER.fullmatch(span.text):
        return Constant(span, NUMBER, float(span.text))
    try:
        checker, syntax = Checker(scope), parse(span, scope)
        return checker.expect(syntax, wanted) if wanted else checker.infer(syntax)
    except WorldError as error:
        if error.problems and wanted == YES_NO and (meant := sequence.condition(span.text, scope)):
            message = f"`{span.text}` is not how a condition says when"
            raise mistake(message, span.position, f"Write `{meant}`.") from None
        raise


def read_curve(span: Span, scope: Scope, motive: Expr) -> Let:
    """``motive`` passed through a named curve, or an expression in `x`."""
    slot, inner = len(scope.locals), scope.binding("x", NUMBER)
    checker, syntax = Checker(inner), parse(span, inner)
    named = syntax.rule in ("name", "call") and syntax.name.value in CURVES
    mentions_x = any(part.key == "x" for part in syntax.walk())
    if named and not mentions_x:
        given = syntax.parts[-1].parts if syntax.parts else ()
        body = calls.call_function(
            checker, syntax.name.value, span, given, Local(span, NUMBER, slot)
        )
    elif mentions_x:
        body = checker.expect(syntax, NUMBER)
    else:
        hint = did_you_mean(span.text.partition("(")[0], CURVES)
        hint = hint or f"Use {', '.join(CURVES)}, or an expression in `x`."
        raise mistake(f"`{span.text}` is not a curve", span.position, hint)
    return Let(span, NUMBER, slot, motive, body)


class Checker(Inference):
    """One method for each rule of the grammar, but for those in `comparisons`."""

    def infer(self, syntax: Syntax, expected: Type | None = None) -> Expr:
        if expected == MATTER:
            return minds.matter(self, syntax)
        if isinstance(syntax, definitions.Given):
            return syntax.argument.read(self, syntax, expected)
        if self.scope.vocabulary.definitions and (
            definition := definitions.named(syntax, self.scope, expected)
        ):
            return definitions.expand(self, syntax, definition, expected)
        if syntax.rule in comparisons.RULES:
            return comparisons.RULES[syntax.rule](self, syntax)
        rule: Callable[[Syntax, Type | None], Expr] | None = getattr(self, f"_{syntax.rule}", None)
        if rule is None:
            raise mistake(f"`{syntax.span.text}` makes no sense here", syntax.span.position)
        return rule(syntax, expected)

    # Values

    def _literal(self, syntax: Syntax, expected: Type | None) -> Expr:
        (token,) = syntax.tokens
        if token.kind != "QUOTED":
            type = {"TIME": TIME, "DATE": DATE}.get(token.kind, NUMBER)
            return Constant(syntax.span, type, token.value)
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
        owners = lookup.OWN_OWNERS if kind is Kind.PERSON else [OWNER_OF_FACTS.get(kind)]
        properties = PROPERTIES.get(kind, {})
        is_age = (
            kind is Kind.PERSON and name.value == "age" and dating.has_age(name.span, self.scope)
        )
        is_built_in = is_age or name.value in properties
        if not is_built_in or self.scope.own_name_wins(name.value, name.span):
            for owner, variable in vocabulary.variables.get(name.value, {}).items():
                if owner in owners:
                    return Read(syntax.span, variable.type, variable, subject)
        if is_age:
            return Age(syntax.span, NUMBER, subject)
        if name.value in properties:
            return Property(syntax.span, properties[name.value], name.value, subject)
        if name.value in vocabulary.broken:
            raise already_reported()
        if vocabulary.relation(name.value):
            raise lookup.unknown(name.value, name.span, self.scope)
        known = [*properties, *(v.name for v in vocabulary.all_variables() if v.owner in owners)]
        known += [each.name for each in vocabulary.definitions.values() if kind is Kind.PERSON]
        message = f"`{subject.span.text}` is {subject.type}, which has no `{name.span.text}`"
        hint = dating.hint(name.value, self.scope) or did_you_mean(name.value, known)
        raise mistake(message, name.span.position, hint)

    def _call(self, syntax: Syntax, expected: Type | None) -> Expr:
        return calls.check_call(self, syntax, expected)

    def _method(self, syntax: Syntax, expected: Type | None) -> Expr:
        return calls.check_method(self, syntax, expected)

    # Arithmetic

    def _sign(self, syntax: Syntax, expected: Type | None) -> Expr:
        operand = self.expect(syntax.parts[0], NUMBER)
        if syntax.token("PLUS"):
            return operand
        is_typed_here = operand.span.phrase is syntax.span.phrase
        if isinstance(operand, Constant) and is_typed_here and type(operand.span) is not Mention:
            return Constant(syntax.span, NUMBER, -operand.value)
        return Arithmetic(syntax.span, NUMBER, "*", Constant(syntax.span, NUMBER, -1.0), operand)

    def _arithmetic(self, syntax: Syntax, expected: Type | None) -> Expr:
        span, operator = syntax.span, syntax.tokens[0].value
        _refuse_spoken_length(syntax)
        left, right = self.infer(syntax.parts[0], NUMBER), self.expect(syntax.parts[1], NUMBER)
        if left.type == TIME and operator in "+-" and _has_duration(right):
            shift = Arithmetic(span, NUMBER, operator, Constant(span, NUMBER, 0.0), right)
            return Call(span, TIME, "later", (left, shift))
        if left.type != NUMBER:
            raise mismatch(left, NUMBER)
        return Arithmetic(span, NUMBER, operator, left, right)

    # Logic

    def _conditional(self, syntax: Syntax, expected: Type | None) -> Expr:
        condition = self.expect(syntax.parts[0], YES_NO)
        type, (then, otherwise) = self.alike(syntax.parts[1:], expected)
        return If(syntax.span, type, condition, then, otherwise)

    def _either(self, syntax: Syntax, expected: Type | None) -> Expr:
        comparisons.refuse_this_or_that(self, syntax.parts)
        operands = tuple(self.expect(part, YES_NO) for part in syntax.parts)
        return Logic(syntax.span, YES_NO, "or", operands)

    def _both(self, syntax: Syntax, expected: Type | None) -> Expr:
        operands = tuple(self.expect(part, YES_NO) for part in syntax.parts)
        return Logic(syntax.span, YES_NO, "and", operands)

    def _negated(self, syntax: Syntax, expected: Type | None) -> Expr:
        return Not(syntax.span, YES_NO, self.expect(syntax.parts[0], YES_NO))


def _refuse_spoken_length(syntax: Syntax) -> None:
    """As sums, `1/2 h` is half a second and `10-20 min` is less than no time."""
    left, right = syntax.parts
    if left.token("NUMBER") and right.token("DURATION") and left.span.end + 1 == right.span.start:
        longest = right.span.text
        unit = longest.lstrip("0123456789. ")
        hints = {
            "/": f"Write a fraction with a point, as in `0.5 {unit}`.",
            "-": f"To leave it to chance, write `random({left.span.text} {unit}, {longest})`.",
        }
        if hint := hints.get(syntax.tokens[0].value):
            message = f"`{syntax.span.text}` would be worked out as a sum"
            raise mistake(message, syntax.span.position, f"{hint} For the sum, add spaces.")


def refuse_negative_length(minutes: Expr) -> None:
    """`10 - 20 min` is less than no time, where something between the two was meant."""
    match minutes:
        case Arithmetic(operator="-", left=Constant() as short, right=Constant() as long):
            if short.value < long.value:
                hint = "To leave it to chance, write `random(10 min, 20 min)`."
                raise mistake(
                    f"`{minutes.span.text}` is less than no time", minutes.span.position, hint
                )
        case Constant() if minutes.value < 0:
            raise mistake(f"`{minutes.span.text}` is less than no time", minutes.span.position)


def _has_duration(expr: Expr) -> bool:
    numerals = (as_written(node.span).text for node in expr.walk() if isinstance(node, Constant))
    return any(duration_at(text.lstrip("-−–—+( "), 0) for text in numerals)
