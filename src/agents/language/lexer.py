"""Cuts a phrase into tokens. It needs the world's vocabulary, as a name may be several words."""

from __future__ import annotations

import math
import re
from typing import NamedTuple

from agents import clock
from agents.dates import Months, TypedDate
from agents.diagnostics import Phrase, Span, mistake
from agents.language.names import NARROW, NameIndex, fold, pieces, spell
from agents.language.numerals import NUMERAL, duration_at, is_currency_sign, without_unit
from agents.language.symbols import COLLECTIONS, GRAMMAR_WORDS, NARROWED, Scope, Value

MAX_EXPRESSION_LENGTH = 4000

_QUOTED = re.compile(r"""["“”„]([^"“”]*)["“”]|['‘]([^'‘’]*)['’]""")
_DATE_IN_FIGURES = re.compile(r"\d\d?([-/.])\d\d?\1\d{4}\b")
_SYMBOL = re.compile(r"\.\.\.?|[<>=!]=|[-−–—+*×]=|.", re.DOTALL)
_LOOKALIKES = str.maketrans(
    {"≥": ">=", "≤": "<=", "≠": "!=", "−": "-", "–": "-", "—": "-", "×": "*", "÷": "/", "…": ".."}
)
_SYMBOLS = {
    **dict.fromkeys(["<", "<=", ">", ">=", "==", "!="], "COMPARE"),
    **dict.fromkeys(["+=", "-=", "*="], "UPDATE"),
    **dict.fromkeys(["*", "/", "%"], "PRODUCT"),
    **dict.fromkeys(["..", "..."], "DOTS"),
    "=": "EQUALS",
    "+": "PLUS",
    "-": "MINUS",
    "^": "POWER",
    ".": "DOT",
    ",": "COMMA",
    "(": "OPEN",
    ")": "CLOSE",
}
_OTHER_LANGUAGES = {
    "!": "Write `not`.",
    "&": "Write `and`.",
    "|": "Write `or`.",
    "$": "`$` is only for text; write the name alone.",
    ":": "A time is written 09:30.",
    **dict.fromkeys("'’", "Say whose with a full stop: `NAME.fear`."),
    "[": "Use round brackets: `x in (a, b)`.",
    ";": "Put each on a line of its own, after a dash.",
}
#: An effect opens with one of these, unless it opens with a name that is spelt the same.
FIRST_VERBS = frozenset(
    {"gain", "lose", "learn", "interrupt", "move", "tell", "find", "forget"}
    | {"become", "remember", "schedule", "cancel"}
)
#: These follow a value, outside any brackets. No name can stand there, so they hide none.
LATER_VERBS = frozenset(
    {"gains", "loses", "learns", "rethinks", "leaves", "enters", "must"}
    | {"tells", "finds", "forgets", "becomes", "stops", "remembers"}
)
#: The verbs of two words.
_PARTICLES = {"find": "out", "finds": "out", "stops": "being"}
_EFFECT_WORDS = GRAMMAR_WORDS | LATER_VERBS | {"for", "to"}
_AFTER_TELL = frozenset({"about", "that"})
_AFTER_A_SUBJECT = LATER_VERBS | set("=+-−–—*×.(")
_ENDS_A_VALUE = frozenset({"NAME", "NUMBER", "DURATION", "TIME", "DATE", "QUOTED", "CLOSE"})
#: `for` is a keyword directly inside their brackets.
AGGREGATES = ("sum", "min", "max", "best")
_COLLECTIONS = NameIndex((*COLLECTIONS, *NARROWED))


class Lexeme(NamedTuple):
    kind: str
    value: Value
    span: Span


def lex(span: Span, scope: Scope, *, effect: bool = False) -> list[Lexeme]:
    if span.end - span.start > MAX_EXPRESSION_LENGTH:
        message = f"an expression may have at most {MAX_EXPRESSION_LENGTH:,} characters"
        raise mistake(message, span.position)
    return _Lexer(span, scope, effect).run()


def starts_with_name(phrase: Phrase, scope: Scope) -> bool:
    """Whether an effect opens with a declared name, and not with the verb it looks like."""
    return _Lexer(Span.of(phrase), scope, effect=True).opens_with_name()


class _Lexer:
    def __init__(self, span: Span, scope: Scope, effect: bool) -> None:
        self.span, self.scope, self.effect = span, scope, effect
        self.text = span.text.translate(NARROW)
        self.pieces = pieces(self.text)
        self.locals = NameIndex(name for name, _ in scope.locals)
        self.keywords = _EFFECT_WORDS if effect else GRAMMAR_WORDS
        self.outer_keywords: list[frozenset[str]] = []  # one for each open bracket
        self.found: list[Lexeme] = []
        self.at = 0  # index of the next piece

    def run(self) -> list[Lexeme]:
        while self.at < len(self.pieces):
            start = self.pieces[self.at].start
            if is_currency_sign(self.text, start):
                self.at += 1
                continue
            kind, value, end = self._next(start)
            self._follow_keywords(kind)
            self.found.append(Lexeme(kind, value, self._span(start, end)))
            while self.at < len(self.pieces) and self.pieces[self.at].end <= end:
                self.at += 1
            if self.at < len(self.pieces) and self.pieces[self.at].start < end:
                word = self.text[start : self.pieces[self.at].end]
                hint = without_unit(word)
                hint = hint or "The units are s, min, h and days; a time is written 09:30."
                raise mistake(f"cannot read `{word}`", self._span(start, end).position, hint)
        return self.found

    def _follow_keywords(self, kind: str) -> None:
        if kind == "OPEN":
            self.outer_keywords.append(self.keywords)
            is_aggregate = bool(self.found) and self.found[-1].value in AGGREGATES
            self.keywords = GRAMMAR_WORDS | {"for"} if is_aggregate else GRAMMAR_WORDS
        elif kind == "CLOSE" and self.outer_keywords:
            self.keywords = self.outer_keywords.pop()
        elif kind in ("TELL", "TELLS"):
            self.keywords |= _AFTER_TELL

    def opens_with_name(self) -> bool:
        """`move count += 1` does; `lose heart`, where that is also an action, does not."""
        length = self._name_length(0)
        key = spell(self.pieces[:length])
        if not self.scope.declares(key) or self._folded(length) not in _AFTER_A_SUBJECT:
            return False
        return self.scope.own_name_wins(key, self.span)

    def _next(self, start: int) -> tuple[str, Value, int]:
        piece = self.pieces[self.at]
        after_value = bool(self.found) and self.found[-1].kind in _ENDS_A_VALUE
        if self.effect and not self.found:
            is_keyword = piece.folded in FIRST_VERBS and not self.opens_with_name()
        else:
            is_keyword = after_value and piece.folded in self.keywords
        if is_keyword and _PARTICLES.get(piece.folded) == self._folded(self.at + 1):
            return piece.folded.upper(), piece.folded, self.pieces[self.at + 1].end
        if is_keyword and piece.folded != "find":  # alone, it is no verb
            return piece.folded.upper(), piece.folded, piece.end

        if self._expects_event() and (length := self._event_length()):
            return self._name(length)
        length = 0 if after_value and not piece.is_word else self._name_length(self.at)
        if piece.folded == "refused" and self._in_history() and length <= 1 < self._words_ahead():
            return "REFUSED", piece.folded, piece.end
        if after_value and piece.folded == "." and self._is_attribute(self.at + 1):
            return self._symbol(start)
        literal = self._literal(start)
        if literal and (not length or literal[2] > self.pieces[self.at + length - 1].end):
            return literal
        if length <= 1 and piece.folded in GRAMMAR_WORDS:
            return piece.folded.upper(), piece.folded, piece.end
        if length or piece.is_word:
            return self._name(length)
        return self._symbol(start)

    def _is_attribute(self, at: int) -> bool:
        """`hall.2nd key` has no `.2` in it."""
        key = spell(self.pieces[at : at + self._name_length(at)])
        return key in self.scope.vocabulary.variables

    def _name(self, length: int) -> tuple[str, Value, int]:
        # Words that follow a name belong with it: `hunger pangz` is one unknown name.
        end = self.at + max(length, 1)
        while self._is_plain_word(end) or (not length and self._is_hyphenated(end)):
            end += 1
        name = self.text[self.pieces[self.at].start : self.pieces[end - 1].end]
        if self._folded(end) == "in" and _COLLECTIONS.longest(self.pieces, end + 1):
            self.locals.add(name)
        return "NAME", fold(name), self.pieces[end - 1].end

    def _name_length(self, at: int) -> int:
        declared = self.scope.vocabulary.index.longest(self.pieces, at)
        return max(declared, self.locals.longest(self.pieces, at))

    def _folded(self, at: int) -> str:
        return self.pieces[at].folded if at < len(self.pieces) else ""

    def _is_plain_word(self, at: int) -> bool:
        return self._folded(at)[:1].isalpha() and self._folded(at) not in self.keywords

    def _is_hyphenated(self, at: int) -> bool:
        joined = self._folded(at) in ("-", "'") and self._is_plain_word(at + 1)
        return joined and not (self.pieces[at].spaced or self.pieces[at + 1].spaced)

    def _words_ahead(self) -> int:
        return sum(piece.is_word for piece in self.pieces[self.at : self.at + 2])

    def _in_history(self) -> bool:
        opening = [lexeme.value for lexeme in self.found[-2:]]
        return opening in (["times", "("], ["today", "("], ["since", "("])

    def _expects_event(self) -> bool:
        if [lexeme.value for lexeme in self.found[-2:]] == ["scheduled", "("]:
            return True
        return bool(self.found) and self.found[-1].kind in ("SCHEDULE", "CANCEL")

    def _event_length(self) -> int:
        return self.scope.vocabulary.event_index.longest(self.pieces, self.at)

    def _literal(self, start: int) -> tuple[str, Value, int] | None:
        months = self.scope.vocabulary.calendar.months
        try:
            if months and (date := self._date(start, months)):
                return "DATE", *date
            if match := clock.TIME.match(self.text, start):
                return "TIME", clock.parse_time(match[0]), match.end()
            if match := NUMERAL.match(self.text, start):
                duration = duration_at(self.text, start, months)
                number, end = duration or (float(match[0]), match.end())
                if not math.isfinite(number):
                    raise ValueError("this number is too large")
                return "DURATION" if duration else "NUMBER", number, end
        except ValueError as error:
            raise mistake(str(error), self._span(start, start).position) from None
        if match := _QUOTED.match(self.span.text, start):
            return "QUOTED", match[1] or match[2] or "", match.end()
        return None

    def _date(self, start: int, months: Months) -> tuple[TypedDate, int] | None:
        """A month alone is a name, and so is `May 31` if the world has someone called that."""
        length = self._name_length(self.at)
        if length and any(map(str.isdigit, spell(self.pieces[self.at : self.at + length]))):
            return None
        if figures := _DATE_IN_FIGURES.match(self.text, start):
            months.refuse_figures(figures[0])
        found = self.scope.vocabulary.calendar.match_date(self.text, start)
        return found if found and (found[0].day or found[0].year) else None

    def _symbol(self, start: int) -> tuple[str, Value, int]:
        match = _SYMBOL.match(self.text, start)
        assert match
        symbol = match[0].translate(_LOOKALIKES)
        if symbol not in _SYMBOLS:
            position = self._span(start, match.end()).position
            raise mistake(
                f"`{match[0]}` means nothing here", position, _OTHER_LANGUAGES.get(symbol)
            )
        return _SYMBOLS[symbol], symbol, match.end()

    def _span(self, start: int, end: int) -> Span:
        return Span(self.span.phrase, self.span.start + start, self.span.start + end)
