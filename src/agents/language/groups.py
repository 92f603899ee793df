"""The collections that are not the engine's own. Each is one of those, narrowed by a test.

They are `witnesses`, `people offstage`, definitions, and any as another than the actor sees it.
"""

from __future__ import annotations

from typing import Literal

from agents.diagnostics import Phrase, Span, mistake
from agents.language import definitions, lookup
from agents.language.definitions import Argument, Arguments
from agents.language.expansions import mentioned
from agents.language.inference import Inference
from agents.language.parser import Syntax
from agents.language.symbols import (
    ACTION,
    COLLECTIONS,
    NARROWED,
    PERSON,
    PLACE,
    YES_NO,
    Collection,
    Definition,
    Scope,
    Type,
)
from agents.language.tree import (
    Among,
    Compare,
    Constant,
    Expr,
    Local,
    Logic,
    Not,
    Property,
    Tagged,
)

_OF_ANOTHER = {
    **dict.fromkeys(["people", "people here", *NARROWED], Collection.EVERYONE),
    "things here": Collection.THINGS,
}


def is_collection(source: Syntax, scope: Scope) -> bool:
    definition = definitions.named(source, scope)
    return definition.is_collection if definition else source.key in (*COLLECTIONS, *NARROWED)


def split(members: Syntax) -> tuple[Syntax | None, Syntax]:
    """`p in people` as its member and its collection; `people` has no member."""
    if members.rule == "in_one" and members.parts[0].key and not members.token("NOT"):
        return members.parts[0], members.parts[1]
    return None, members


def collection_of(source: Syntax, scope: Scope) -> Collection:
    """The one to go through. It holds all the members, and `narrowing` tells them from the rest."""
    is_of_another, is_direct = scope.subject is not None, True
    while (definition := definitions.named(source, scope)) and definition.is_collection:
        is_of_another |= source.rule in ("attribute", "method")
        _, source = split(definition.syntax.parts[0])
        is_direct = False
    key = source.key
    if is_of_another and key in _OF_ANOTHER:
        return _OF_ANOTHER[key]
    if key == "people offstage":
        return Collection.CAST
    if key == "witnesses":
        is_plain = scope.actor and not scope.guests
        return Collection.PEOPLE_HERE if is_plain else Collection.PEOPLE
    return lookup.collection(key, source.span, scope) if is_direct else Collection(key)


def narrowing(checker: Inference, source: Syntax, member: Expr) -> Expr | None:
    """What must hold of a member of `collection_of`, if anything. It may be read many times."""
    scope = checker.scope
    if definition := definitions.named(source, scope):
        return _in_definition(checker, source, definition, member)
    key = source.key
    if key not in NARROWED:
        lookup.collection(key, source.span, scope)
    tests = _Tests(scope, source.span, member)
    if key == "witnesses":
        return tests.witnesses()
    if key == "people offstage":
        return joined("and", tests.is_another(), tests.is_("offstage"))
    if scope.subject is None:
        return None
    if key == "news":
        message = "`news` is the actor's own, and cannot be asked of another"
        raise mistake(message, source.span.position, "Ask about one matter: `source(MATTER)`.")
    if key == "people":
        return joined("and", tests.is_another(), tests.is_onstage())
    if key == "people here":
        return tests.is_with_them()
    return tests.lies_by_them() if key == "things here" else None


def joined(operator: Literal["and", "or"], *tests: Expr | None) -> Expr | None:
    found = tuple(filter(None, tests))
    if len(found) < 2:
        return found[0] if found else None
    texts = (f"({t.span.text})" if " or " in t.span.text else t.span.text for t in found)
    span = Span.of(Phrase(f" {operator} ".join(texts), found[-1].span.position))
    return Logic(span, YES_NO, operator, found)


def _in_definition(checker: Inference, use: Syntax, definition: Definition, member: Expr) -> Expr:
    name, _ = split(definition.syntax.parts[0])

    def read(inner: Inference, arguments: Arguments) -> Expr:
        if name and name.key:
            arguments = {**arguments, name.key: Argument.of(member)}
        members, *where = definitions.written_out(definition, arguments, inner.scope, use).parts
        source = members.parts[1] if name else members
        tests = narrowing(inner, source, member), *(inner.expect(part, YES_NO) for part in where)
        nobody = Constant(source.span, member.type, None)
        return joined("and", *tests) or Compare(members.span, YES_NO, "!=", member, nobody)

    test = definitions.inside(checker, use, definition, read)
    words = f"{member.span.text} in {use.span.text}"
    return mentioned(test, Span.of(Phrase(words, use.span.position)))


class _Tests:
    """Of one member. Each is worded as a writer would, for a report to quote."""

    def __init__(self, scope: Scope, source: Span, member: Expr) -> None:
        self.scope, self.source, self.member = scope, source, member

    def witnesses(self) -> Expr | None:
        """As `awareness.audience` and `aware_at` have it, but for the actor."""
        scope, member, aware = self.scope, self.member, self.is_("aware")
        if not scope.has_here:
            if scope.actor:
                raise lookup.needs_here(self.source, scope)
            hint = "Give the event a `where`, or ask `p in people where p is aware`."
            message = "`witnesses` needs an action, or an event with a place"
            raise mistake(message, self.source.position, hint)
        if scope.subject:
            return joined("and", self.is_with_them(), aware)
        if not scope.actor:
            return joined("and", self._is_here(), aware)
        if not scope.guests:
            nobody = Constant(self.source, PERSON, None)
            never = Compare(self._words(" can see what is unseen"), YES_NO, "==", member, nobody)
            return never if scope.unseen else aware
        span = self._words(" is a guest")
        slots = (Local(span, PERSON, slot) for slot in scope.guests)
        is_guest = Logic(span, YES_NO, "or", tuple(self._is(span, member, g) for g in slots))
        doing = Property(self.source, ACTION, "doing", lookup.actor(self.source, scope))
        takes_part = self._is(self._words(" takes part"), self._own("doing", ACTION), doing)
        guest = joined("and", is_guest, self._is_here(), joined("or", aware, takes_part))
        if scope.unseen:
            return guest
        in_view = Among(self._words(" in people here"), YES_NO, member, Collection.PEOPLE_HERE)
        return joined("or", guest, joined("and", in_view, aware))

    def is_(self, condition: str) -> Expr:
        return Property(self._words(f" is {condition}"), YES_NO, condition, self.member)

    def is_onstage(self) -> Expr:
        return Not(self._words(" is not offstage"), YES_NO, self.is_("offstage"))

    def is_another(self) -> Expr | None:
        if (subject := self.scope.subject) is None:
            return None
        span = self._words(f" is not {subject.span.text}")
        return Compare(span, YES_NO, "!=", self.member, subject)

    def is_with_them(self) -> Expr | None:
        return joined("and", self.is_another(), self._is_here(), self._is_public())

    def lies_by_them(self) -> Expr | None:
        """A private place hides only what another holds."""
        holder, here = self._own("holder", PERSON), self._here()
        nobody, nowhere = (Constant(self.source, type, None) for type in (PERSON, PLACE))
        lies = self._is(self._words(".holder is nobody"), holder, nobody)
        subject = self.scope.subject
        theirs = self._is(self._words(f".holder is {subject.span.text}"), holder, subject)
        span = self._span(f"{here.span.text} is not nowhere")
        somewhere = Compare(span, YES_NO, "!=", here, nowhere)
        shown = joined("or", lies, theirs, self._is_public())
        return joined("and", self._is_here(), somewhere, shown)

    def _is_here(self) -> Expr:
        here = self._here()
        return self._is(self._words(f".place is {here.span.text}"), self._own("place", PLACE), here)

    def _is_public(self) -> Expr:
        here = self._here()
        hidden = frozenset({None, *self.scope.vocabulary.private})
        span = self._span(f"{here.span.text} is a public place")
        return Not(span, YES_NO, Tagged(span, YES_NO, here, hidden))  # type: ignore[arg-type]

    def _here(self) -> Expr:
        subject = self.scope.subject
        span = self._span(f"{subject.span.text}.place" if subject else "here")
        return lookup.here(span, self.scope)

    def _own(self, name: str, type: Type) -> Expr:
        return Property(self._words(f".{name}"), type, name, self.member)

    def _is(self, span: Span, left: Expr, right: Expr) -> Expr:
        return Compare(span, YES_NO, "==", left, right)

    def _words(self, rest: str) -> Span:
        return self._span(self.member.span.text + rest)

    def _span(self, text: str) -> Span:
        return Span.of(Phrase(text, self.source.position))
