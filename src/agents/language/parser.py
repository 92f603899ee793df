"""Tokens to an untyped syntax tree, by the rules in grammar.lark."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from lark import Lark, Token, Tree, UnexpectedToken
from lark.lexer import Lexer

from agents.dates import GREGORIAN, NEEDS_A_START
from agents.diagnostics import Span, WorldError, mistake
from agents.language.functions import CURVES, WRITERS_FUNCTIONS
from agents.language.guesses import advice, in_figures
from agents.language.lexer import Lexeme, lex
from agents.language.numerals import COMMA_NUMBER, POINTED_NUMBER, comma_in_number, without_unit
from agents.language.symbols import Scope

MAX_NESTING = 50
# A long sum leans left and is cheap to follow; three of its terms count as one bracket.
_TERMS_PER_LEVEL = 3
DEEPEST = MAX_NESTING * _TERMS_PER_LEVEL  # as a `Syntax.depth`
_ARITIES = {"random": 2, "roll": 2, "chance": 1} | {
    n: f.arity for n, f in WRITERS_FUNCTIONS.items() if f.arity
}


@dataclass(frozen=True)
class Syntax:
    """One rule of the grammar, with its sub-rules and its own tokens apart."""

    rule: str
    span: Span
    parts: tuple[Syntax, ...]
    tokens: tuple[Lexeme, ...]
    depth: int = 0

    def token(self, *kinds: str) -> Lexeme | None:
        return next((token for token in self.tokens if token.kind in kinds), None)

    @property
    def name(self) -> Lexeme:
        return next(token for token in self.tokens if token.kind == "NAME")

    def walk(self) -> Iterator[Syntax]:
        stack = [self]
        while stack:
            part = stack.pop()
            yield part
            stack += part.parts

    @property
    def key(self) -> str | None:
        """The folded name, if this is nothing but a name."""
        return self.name.value if self.rule == "name" else None

    @property
    def values(self) -> tuple[Syntax, ...]:
        """What is in the brackets of `name(…)` or `x.name(…)`."""
        return self.parts[-1].parts if self.rule in ("call", "method") else ()


def parse(span: Span, scope: Scope, start: str = "expression") -> Syntax:
    lexemes = lex(span, scope, effect=start == "effect")
    try:
        tree = _grammar().parse(lexemes, start=start)
    except UnexpectedToken as error:
        index = len(lexemes) if error.token.type == "$END" else int(error.token)
        raise _explain(span, lexemes, index, error.expected, scope) from None
    syntax = _convert(tree, lexemes, span, DEEPEST)
    if COMMA_NUMBER.search(span.text):
        _refuse_decimal_commas(syntax, scope)
    return syntax


class _Lexed(Lexer):
    """Hands Lark tokens that are already cut. Each one's text is its index."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, lexemes: Any) -> Iterator[Token]:  # type: ignore[override]
        return (Token(lexeme.kind, str(index)) for index, lexeme in enumerate(lexemes))


@cache
def _grammar() -> Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer=_Lexed, start=["expression", "effect", "members"])


def _convert(tree: Tree[Token], lexemes: list[Lexeme], whole: Span, room: int) -> Syntax:
    if room < 0:
        message = f"this expression is nested more than {MAX_NESTING} deep"
        raise mistake(message, whole.position, "Keep part of it in a stat or a fact.")
    parts: list[Syntax] = []
    tokens: list[Lexeme] = []
    spans: list[Span] = []
    for child in tree.children:
        if isinstance(child, Tree):
            leans_left = not parts and tree.data == "arithmetic"
            parts.append(
                _convert(child, lexemes, whole, room - (1 if leans_left else _TERMS_PER_LEVEL))
            )
            spans.append(parts[-1].span)
        else:
            tokens.append(lexemes[int(child)])
            spans.append(tokens[-1].span)
    span = Span(whole.phrase, spans[0].start, spans[-1].end) if spans else whole
    return Syntax(str(tree.data), span, tuple(parts), tuple(tokens), DEEPEST - room)


def _explain(
    whole: Span, lexemes: list[Lexeme], index: int, expected: set[str], scope: Scope
) -> WorldError:
    if not lexemes:
        return mistake("there is nothing here, where a value is needed", whole.position)
    kinds = [lexeme.kind for lexeme in lexemes[:index]]
    is_dated = bool(scope.vocabulary.calendar.months)
    span = lexemes[min(index, len(lexemes) - 1)].span
    if lexemes[index - 1].span.text == "%" and kinds[-2:-1] == ["NUMBER"]:
        position = lexemes[index - 1].span.position
        return mistake("`%` is the remainder, not per cent", position, "30% is written 0.3.")
    if index == len(lexemes):
        return mistake(
            f"`{whole.text}` is unfinished",
            span.position,
            advice(whole.text) or _missing(kinds, expected),
        )
    for match in COMMA_NUMBER.finditer(whole.text):
        if match.start() < span.start - whole.start < match.end():
            return WorldError(comma_in_number(match[0], span.position))
    for match in POINTED_NUMBER.finditer(whole.text):
        if match.start() < span.start - whole.start < match.end():
            message = f"`{match[0]}` has points between its thousands, which numbers never do"
            return mistake(message, span.position, f"Write {match[0].replace('.', '')}.")
    hint = _missing(kinds, expected) if "UPDATE" in expected else None
    if figures := in_figures(whole.text):
        hint = figures
    elif lexemes[index].kind == "FOR" and {"UPDATE", "EQUALS"}.intersection(kinds):
        hint = _FOR_A_WHILE
    elif lexemes[index].kind == "FOR" and {"REMEMBER", "REMEMBERS"}.intersection(kinds):
        hint = "A memory says how long it is held: give it `lasts:` under `memories`."
    elif lexemes[index].kind == "COMMA":
        hint = "Join conditions with `and`, or put each on a line of its own, after a dash."
    elif kinds and (typed := lexemes[index - 1].span.text + span.text) in _TYPED_BACKWARDS:
        hint = f"Write `{_TYPED_BACKWARDS[typed]}`."
    elif not kinds and lexemes[0].kind == "IF":
        hint = "Write `if: …`, with a colon, and `then: …` on the line below."
    elif lexemes[index].kind == "DOTS" and "IN" not in kinds:
        hint = "For a number by chance, write `random(low, high)`."
    elif kinds[-1:] == ["NUMBER"] and re.fullmatch(r"\d{3}", span.text):
        hint = "Write a number with nothing between its thousands."
    elif kinds[-1:] == ["DURATION"] and lexemes[index].kind == "NUMBER":
        hint = "Give each part its unit: `1 h 30 min`."
    elif kinds[-1:] == ["NUMBER"] and GREGORIAN.named(span.text) and not is_dated:
        hint = f"This world has no dates. {NEEDS_A_START}"
    elif kinds[-1:] == ["DATE"] and lexemes[index].kind == "TIME":
        hint = f"Ask for the time apart: `… and time >= {span.text}`."
    elif kinds[-1:] == ["NUMBER"] and lexemes[index].kind == "DURATION" and "£" in whole.text:
        hint = "Give it as one number of pounds: £5 10s is `5.5`."
    elif kinds and kinds[-1] == "NUMBER" and lexemes[index].kind == "NAME":
        hint = "The units are s, min, h and days. To multiply, write `*`."
        if not scope.declares(lexemes[index].value):
            hint = without_unit(f"{lexemes[index - 1].span.text} {span.text}") or hint
    return mistake(f"did not expect `{span.text}` here", span.position, hint)


_FOR_A_WHILE = (
    "A change that wears off is a memory. Declare it, as in `memories: {cheered: {feelings: "
    "{mood: 1}, lasts: 2 h}}`, and write `remember cheered` here."
)
_TYPED_BACKWARDS = {"=>": ">=", "=<": "<=", "<>": "!=", "**": "^"}


def _missing(kinds: list[str], expected: set[str]) -> str | None:
    if kinds.count("OPEN") > kinds.count("CLOSE"):
        return "A `)` is missing."
    if kinds.count("IF") > kinds.count("ELSE"):
        return "Write `if … then … else …`, with all three parts."
    if "UPDATE" in expected and "EQUALS" not in kinds and "UPDATE" not in kinds:
        return "An effect changes something: `hunger -= 0.5`, `gain gloat`, `say Good night.`"
    return None


def _refuse_decimal_commas(syntax: Syntax, scope: Scope) -> None:
    """`min(x, 0,5)` would be the least of three numbers; `random(0,5)` means what it says."""
    for part in syntax.parts:
        _refuse_decimal_commas(part, scope)
    if syntax.rule not in ("call", "in_list"):
        return
    name = syntax.name.value if syntax.rule == "call" else "in"
    values = syntax.parts[-1].parts if syntax.rule == "call" else syntax.parts[1:]
    text = syntax.span.phrase.text
    gaps = [text[a.span.end : b.span.start] for a, b in pairwise(values)]
    arity = _ARITIES.get(name)
    if arity == len(values) or (name in CURVES and arity == len(values) + 1):  # it is given `x`
        return
    takes_any_number = arity is None or scope.calls_own(name, syntax.span, values)
    if takes_any_number and set(gaps) == {","}:  # this writer never puts a space after a comma
        return
    commas = {value.span.end for value in values[:-1]}
    for match in COMMA_NUMBER.finditer(text, syntax.span.start, syntax.span.end):
        if not commas.isdisjoint(range(*match.span())):
            problem = comma_in_number(match[0], syntax.span.phrase.locate(match.start()))
            hint = f"{problem.hint} For two values, put a space after the comma."
            raise WorldError(replace(problem, hint=hint))
