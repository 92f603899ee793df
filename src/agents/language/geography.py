"""Checks `distance` and `nearest`."""

from __future__ import annotations

from agents.diagnostics import mistake
from agents.language.inference import Inference
from agents.language.parser import Syntax
from agents.language.symbols import NUMBER, PERSON, PLACE, THING, Kind
from agents.language.tree import Distance, Expr, Nearest, Property


def distance(checker: Inference, syntax: Syntax, ends: tuple[Syntax, ...]) -> Expr:
    first, second = (_place_of(checker, end) for end in ends)
    return Distance(syntax.span, NUMBER, first, second)


def nearest(checker: Inference, syntax: Syntax, person: Expr, tag: Syntax) -> Expr:
    """A tag that no place bears is no error: a kit cannot know a world's places."""
    if tag.key is None:
        hint = "Write `nearest(food)`, and give some places `tags: food`."
        raise mistake("`nearest` needs the tag of some places", tag.span.position, hint)
    vocabulary = checker.scope.vocabulary
    bearers = vocabulary.matching(tag.key, Kind.PLACE)
    places = tuple(place for place in vocabulary.named(Kind.PLACE) if place in bearers)
    origin = Property(syntax.span, PLACE, "place", person)
    return Nearest(syntax.span, PLACE, origin, tag.span.text, places)


def _place_of(checker: Inference, syntax: Syntax) -> Expr:
    expr = checker.infer(syntax, PLACE)
    if expr.type == PLACE:
        return expr
    if expr.type not in (PERSON, THING):
        expr = checker.subject(syntax)
    if expr.type not in (PERSON, THING):
        message = f"`{expr.span.text}` is {expr.type}, not a place, a character or a thing"
        raise mistake(message, expr.span.position)
    return Property(expr.span, PLACE, "place", expr)
