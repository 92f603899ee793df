"""Reads the `curve` of a motive term: a named curve, or an expression in `x`."""

from __future__ import annotations

from agents.diagnostics import Span, did_you_mean, mistake
from agents.language.calls import call_function
from agents.language.checker import Checker
from agents.language.functions import CURVES
from agents.language.parser import parse
from agents.language.symbols import NUMBER, Scope
from agents.language.tree import Expr, Let, Local


def read_curve(span: Span, scope: Scope, motive: Expr) -> Let:
    """``motive`` passed through the curve."""
    slot, inner = len(scope.locals), scope.binding("x", NUMBER)
    checker, syntax = Checker(inner), parse(span, inner)
    named = syntax.rule in ("name", "call") and syntax.name.value in CURVES
    mentions_x = any(part.key == "x" for part in syntax.walk())
    if named and not mentions_x:
        given = syntax.parts[-1].parts if syntax.parts else ()
        body = call_function(checker, syntax.name.value, span, given, Local(span, NUMBER, slot))
    elif mentions_x:
        body = checker.expect(syntax, NUMBER)
    else:
        hint = did_you_mean(span.text.partition("(")[0], CURVES)
        hint = hint or f"Use {', '.join(CURVES)}, or an expression in `x`."
        raise mistake(f"`{span.text}` is not a curve", span.position, hint)
    return Let(span, NUMBER, slot, motive, body)
