"""What each typing rule needs of the checker: the scope, and the types of its parts."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Self

from agents.diagnostics import WorldError, mistake
from agents.language import lookup
from agents.language.parser import Syntax
from agents.language.symbols import DATE, NUMBER, PERSON, TIME, YES_NO, Scope, Type
from agents.language.tree import Constant, Expr


class Inference(ABC):
    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    def within(self, name: str, type: Type) -> Self:
        return self.__class__(self.scope.binding(name, type))

    @abstractmethod
    def infer(self, syntax: Syntax, expected: Type | None = None) -> Expr:
        """``expected`` only chooses among a name's meanings; `expect` insists."""

    def expect(self, syntax: Syntax, wanted: Type) -> Expr:
        expr = self.infer(syntax, wanted)
        if not lookup.fits(expr.type, wanted):
            raise mismatch(expr, wanted)
        return expr

    def subject(self, syntax: Syntax) -> Expr:
        """What stands before a full stop: `No.hunger` is about a character called No."""
        entity = self.scope.vocabulary.entities.get(syntax.key or "")
        return self.infer(syntax, entity[1] if entity else None)

    def person_asked(self, call: Syntax) -> Expr:
        """Whoever stands before its full stop, or else the actor."""
        if call.rule == "method":
            return self.expect(call.parts[0], PERSON)
        return lookup.actor(call.span, self.scope)

    def alike(self, parts: tuple[Syntax, ...], expected: Type | None) -> tuple[Type, list[Expr]]:
        """Alternatives that must be of one kind, and the type that covers them all."""
        found = [self.infer(parts[0], expected)]
        kind = Type(found[0].type.kind)
        found += [self.expect(part, kind) for part in parts[1:]]
        words = dict.fromkeys(word for expr in found for word in expr.type.words)
        return Type(kind.kind, tuple(words)), found


def mismatch(expr: Expr, wanted: Type) -> WorldError:
    text, hint = expr.span.text, None
    if (expr.type, wanted) == (NUMBER, TIME):
        hint = "A time of day is written `09:00` or `9am`."
    elif (expr.type, wanted) == (NUMBER, YES_NO) and not isinstance(expr, Constant):
        hint = f"Compare it with something: `{text} > 0.5`."
    elif (expr.type, wanted) == (YES_NO, NUMBER):
        hint = f"Write `if {text} then 1 else 0`."
    elif (expr.type, wanted) == (TIME, NUMBER):
        hint = "A length of time is written `1 h 30 min`; the time as a number is `hour`."
    elif (expr.type, wanted) == (DATE, NUMBER):
        hint = "A date can only be compared, as in `date >= 25 March`. To count days, use `day`."
    actual = "another word" if isinstance(expr, Constant) and wanted.words else expr.type
    return mistake(f"`{text}` is {actual}, but this needs {wanted}", expr.span.position, hint)
