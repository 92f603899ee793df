"""Checks the words for minds, such as `thinks`, `told` and `saw`, and matters."""

from __future__ import annotations

from dataclasses import replace

from agents.diagnostics import Span, WorldError, did_you_mean, mistake
from agents.language.believing import Believing
from agents.language.inference import Inference
from agents.language.parser import Syntax
from agents.language.symbols import (
    MATTER,
    NUMBER,
    PERSON,
    SECRET,
    TEXT,
    THING,
    YES_NO,
    Collection,
    Kind,
    Scope,
    Type,
    already_reported,
)
from agents.language.tree import (
    Constant,
    Draw,
    Expr,
    Local,
    MatterOf,
    Property,
    Read,
    Recall,
    is_nobody,
)

#: The fewest and the most values that each takes, and an example.
WORDS = {
    "thinks": (1, 1, "killer is Ann"),
    "truly": (1, 1, "killer is Ann"),
    "source": (1, 1, "MATTER"),
    "told": (2, 2, "CHARACTER, MATTER"),
    "obvious": (2, 2, "CHARACTER, MATTER"),
    "misled": (1, 1, "CHARACTER"),
    "saw": (2, 2, "CHARACTER, ACTION"),
}


def check_word(
    checker: Inference, syntax: Syntax, given: tuple[Syntax, ...], expected: Type | None
) -> Expr:
    """A call such as `told(x, M)`, or a method such as `y.told(x, M)`."""
    word, span, scope = syntax.name.value, syntax.span, checker.scope
    if word == "truly":
        return as_believed(checker.infer(given[0], expected), None, scope, span)
    holder = checker.person_asked(syntax)
    if word == "thinks":
        return as_believed(checker.infer(given[0], expected), holder, scope, span)
    fades = any(scope.vocabulary.believed.values())
    if word == "source":
        return Recall(span, PERSON, word, holder, (matter(checker, given[0]),), fades)
    other = checker.expect(given[0], PERSON)
    if word in ("told", "obvious"):
        return Recall(span, YES_NO, word, holder, (other, matter(checker, given[1])), fades)
    if word == "misled":
        return Recall(span, NUMBER, word, holder, (other,))
    return Recall(span, NUMBER, word, holder, (other, _witnessed(given[1], scope)))


def as_believed(expr: Expr, holder: Expr | None, scope: Scope, span: Span) -> Expr:
    if holder and any(isinstance(node, Draw) for node in holder.walk()):
        hint = "Draw it into a stat first, and use that."
        raise mistake("chance cannot choose whose belief is read", holder.span.position, hint)
    found = Believing(scope.vocabulary, holder, inner=True)(expr)
    return found if isinstance(found, Constant) else replace(found, span=span)


def _witnessed(named: Syntax, scope: Scope) -> Expr:
    """The actions that a name or a tag takes in, which the world now keeps count of."""
    vocabulary, span = scope.vocabulary, named.span
    actions = vocabulary.matching(named.key or "", Kind.ACTION)
    if not actions:
        if named.key in vocabulary.broken:
            raise already_reported()
        hint = did_you_mean(
            span.text, [*vocabulary.named(Kind.ACTION), *vocabulary.tags_of(Kind.ACTION)]
        )
        raise mistake(f"`{span.text}` is neither an action nor the tag of one", span.position, hint)
    if vocabulary.is_closed and not actions <= vocabulary.witnessed:
        message = f"this world keeps no count of who saw `{span.text}`"
        hint = f"It counts only what its own file asks about: use `saw(…, {span.text})` there."
        raise mistake(message, span.position, hint)
    vocabulary.witnessed |= actions
    return Constant(span, TEXT, actions)


def matter(checker: Inference, syntax: Syntax) -> Expr:
    """A value under `beliefs`, whereabouts, a secret, or a role from `news`."""
    return as_matter(checker.subject(syntax), checker.scope)


def as_matter(expr: Expr, scope: Scope) -> Expr:
    believed, span = scope.vocabulary.believed, expr.span
    if expr.type == MATTER:
        return expr
    if isinstance(expr, Read):
        if expr.variable in believed:
            return MatterOf(span, MATTER, expr.variable, expr.subject, expr.toward)
        raise _not_believed(span, expr.variable.name, scope)
    if isinstance(expr, Property) and expr.name in ("place", "holder"):
        expr = expr.subject
    elif not isinstance(expr, Constant | Local) or expr.type not in (PERSON, THING, SECRET):
        hint = "Name a fact, a stat, a motive, a relation, a thing, a character or a secret."
        raise mistake(f"`{span.text}` is not something to have a belief about", span.position, hint)
    if is_nobody(expr):
        raise mistake(f"`{span.text}` is not something to have a belief about", span.position)
    if expr.type == PERSON and Collection.PEOPLE not in believed:
        raise _not_believed(span, "people", scope)
    if expr.type == THING:
        things = [expr.value] if isinstance(expr, Constant) else scope.vocabulary.named(Kind.THING)
        if believed.keys().isdisjoint(things):
            raise _not_believed(span, things[0] if len(things) == 1 else "things", scope)
    return MatterOf(span, MATTER, None, expr, None)


def _not_believed(span: Span, key: str, scope: Scope) -> WorldError:
    if "beliefs" in scope.vocabulary.broken:
        return already_reported()
    message = f"`{span.text}` is not under `beliefs`, so everyone always knows it"
    return mistake(message, span.position, f"To let people be wrong, add `beliefs: {{{key}: }}`.")
