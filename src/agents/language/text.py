"""Diary text: reading its `$` parts."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from agents.diagnostics import Span, WorldError, did_you_mean, mistake
from agents.language import calls, dating, guesses, lookup, text_functions, verbs
from agents.language.agreement import with_subjects
from agents.language.believing import Believing
from agents.language.checker import Checker, read_expression
from agents.language.names import NameIndex, Piece, fold, pieces, spell
from agents.language.narrator import Narrator, Pronouns, capitalised
from agents.language.parser import Syntax, parse
from agents.language.symbols import (
    DATE_WORDS,
    KEYWORDS,
    MATTER,
    NUMBER,
    PERSON,
    SECRET,
    TEXT,
    THING,
    YES_NO,
    Scope,
    Type,
    Value,
    already_reported,
    topic_scope,
)
from agents.language.tree import Compare, Constant, Expr, Group, If, Let, Node, Recall, Row
from agents.language.typography import as_typed
from agents.language.wording import Agreement, Hole, Part, Wording, filled, shown

#: How a person can be shown.
_FORMS = (*Pronouns._fields, "name")
_PRONOUN_AFTER = re.compile(rf"\.({'|'.join(_FORMS)})\b", re.IGNORECASE)
_BRACE = re.compile(r"\$\{|\}")
_LOOKAHEAD = 420  # room for two names and a full stop


@dataclass(eq=False, repr=False)
class Text(Node):
    """One or more wordings. ``values`` is all that must be kept to word it later."""

    variants: tuple[Wording, ...]
    values: Row

    @property
    def is_quiet(self) -> bool:
        """Whether the writer keeps it out of the diary, with `""`."""
        return ("",) in self.variants

    def render(self, variant: int, values: Sequence[Value], narrator: Narrator) -> str:
        return filled(self.variants[variant], narrator, *values)


def read_text(variants: Sequence[Span], scope: Scope) -> Text:
    reader = _TextReader(scope.with_chance(False))
    wordings = tuple(reader.read(variant) for variant in variants)
    return Text(variants[0], wordings, Row(variants[0], TEXT, tuple(reader.values)))


class _TextReader:
    """In a quoted string or a secret's text, which are ``inner``, a stray `$` stays as typed."""

    def __init__(self, scope: Scope, *, inner: bool = False, in_secret: bool = False) -> None:
        self.scope, self.inner, self.in_secret = scope, inner, in_secret
        self.values: list[Expr] = []
        self.holes: dict[tuple[str, bool], Hole] = {}
        self.locals = NameIndex(name for name, _ in scope.locals)
        self.parts: list[Part] = []  # of the wording in hand

    def read(self, span: Span, subject: Hole | None = None) -> Wording:
        text, typed, self.parts = span.phrase.text, as_typed(span.phrase), []
        start = at = span.start
        while (dollar := text.find("$", at, span.end)) >= 0:
            self.parts.append("".join(typed[start : dollar + 1]).removesuffix("$"))
            if found := self._attempt(replace(span, start=dollar + 1)):
                self.parts.append(found[0])
                start = at = found[1]
            else:
                self.parts.pop()
                at = dollar + 1
        last = "".join(typed[start : span.end])
        return with_subjects((*self.parts, last if self.inner else last.rstrip(" \t\n")), subject)

    def _attempt(self, rest: Span) -> tuple[Part, int] | None:
        """What follows a `$`, and where it ends. None if it is only a dollar sign."""
        if verb := verbs.MARKED.match(rest.phrase.text, rest.start - 1, rest.end):
            span = replace(rest, end=verb.end())
            return Agreement(verbs.marked(verb[1], span.position), span, is_marked=True), span.end
        following = rest.phrase.text[rest.start : min(rest.start + 1, rest.end)]
        try:
            if following == "{":
                close = _closing_brace(rest)
                return self._braced(Span(rest.phrase, rest.start + 1, close)), close + 1
            if following.isalpha():
                return self._bare(rest)
        except WorldError:
            if not self.inner:
                raise
        return ("$", rest.start + 1) if following == "$" and not self.inner else None

    def _braced(self, span: Span) -> Part:
        text = span.text
        if "|" in text and '"' not in text and "${" not in text:
            return Agreement(verbs.given(text, span.position), span)
        word = text.strip()
        if word.casefold() in _FORMS and not self._is_own_name(word, span):
            return self._own(word, span)
        pronoun = _PRONOUN_AFTER.fullmatch(text, max(0, text.rfind(".")))
        if pronoun and not self._is_own_name(pronoun[1], span):
            subject = Span(span.phrase, span.start, span.start + pronoun.start())
            return self._pronoun(subject, pronoun[1])
        if self.inner and not any(map(str.isalpha, text)):
            raise mistake("this names nothing", span.position)
        return self._value(span)

    def _bare(self, rest: Span) -> tuple[Part, int]:
        phrase, at = rest.phrase, rest.start
        run = pieces(phrase.text[at : min(at + _LOOKAHEAD, rest.end)])
        length = self._name_length(run, 0)
        span = Span(phrase, at, at + run[max(length, 1) - 1].end)
        pronoun = _PRONOUN_AFTER.match(phrase.text, span.end, rest.end)
        if length <= 1 and run[0].folded in _FORMS:
            if run[0].folded == "name" and pronoun:
                return self._own(pronoun[1], span), pronoun.end()
            return self._own(span.text, span), span.end
        if not length:
            raise self._unknown(span, run)
        if pronoun:
            return self._pronoun(span, pronoun[1]), pronoun.end()
        paths = [replace(span, end=at + run[end - 1].end) for end in self._path_ends(run, length)]
        for path in paths:
            pronoun = _PRONOUN_AFTER.match(phrase.text, path.end, rest.end)
            if pronoun and pronoun[1].islower() and self._is_person(path):  # `$knife.holder.them`
                return self._pronoun(path, pronoun[1]), pronoun.end()
        if paths:  # a second full stop ends the sentence
            span = paths[0]
        return self._value(span), span.end

    def _path_ends(self, run: list[Piece], end: int) -> Iterator[int]:
        """Where each attribute ends, of those that follow one another from ``end``."""
        while length := self._attribute_length(run, end):
            end += 1 + length
            yield end

    def _is_person(self, span: Span) -> bool:
        try:
            read_expression(span, self.scope, PERSON)
        except WorldError:
            return False
        return True

    def _unknown(self, span: Span, run: list[Piece]) -> WorldError:
        word = span.text
        if self.inner or any(spell(run[:n]) in self.scope.vocabulary.broken for n in range(1, 6)):
            return already_reported()
        known = ["here", "time", *_FORMS, *(name for name, _ in self.scope.locals)]
        hint = did_you_mean(word, known)
        # Chinese, Japanese and Thai put no space after a name, and Korean none before a particle.
        starts = (word[:length] for length in range(len(word) - 1, 0, -1))
        name = next((each for each in starts if fold(each) in known or self._is_value(each)), None)
        if name and not (word.isascii() and (hint or len(name) < 4)):
            rest = word[len(name) :]
            hint = f"Write `${{{name}}}{rest if rest.isascii() else rest[0]}`, to end the name."
        if form := guesses.PRONOUNS.get(run[0].folded):
            hint = f"Write `${form}`, which becomes each character's own pronoun."
        hint = dating.hint(word, self.scope) or hint or "For a dollar sign, write `$$`."
        return mistake(f"`${word}` stands for nothing", span.position, hint)

    def _attribute_length(self, run: list[Piece], dot: int) -> int:
        """The length of `hunger` in `$victim.hunger`; 0 where the full stop ends a sentence."""
        if dot + 1 >= len(run) or run[dot].folded != "." or run[dot].spaced or run[dot + 1].spaced:
            return 0
        length = self._name_length(run, dot + 1)
        if not length and run[dot + 1].folded[0].isalpha():
            return 1  # an unknown word, to be reported
        return length

    def _name_length(self, run: list[Piece], at: int) -> int:
        # An action called `time to go` must not swallow the prose after `$time`.
        length = max(self.scope.vocabulary.index.longest(run, at), self.locals.longest(run, at))
        while length and not self._is_value(spell(run[at : at + length])):
            length -= 1
        return length

    def _is_value(self, name: str) -> bool:
        key = name.casefold()
        if key in DATE_WORDS and self.scope.vocabulary.calendar.months:
            return True
        return self.scope.declares(key) or key in KEYWORDS

    def _is_own_name(self, word: str, span: Span) -> bool:
        key = word.casefold()
        return self.scope.declares(key) and self.scope.own_name_wins(key, span)

    def _own(self, word: str, span: Span) -> Hole:
        if not self.scope.actor:
            hint = "Name the character; for a pronoun, write `$NAME.their`."
            raise mistake(f"`${word}` needs an actor, and there is none here", span.position, hint)
        hole = self._hole("me", True, lambda: (lookup.actor(span, self.scope), PERSON))
        return hole._replace(form=word.casefold(), case=_case_of(word))

    def _pronoun(self, subject: Span, word: str) -> Hole:
        wanted = None if word.casefold() == "name" else PERSON

        def read() -> tuple[Expr, Type]:
            expr = read_expression(subject, self.scope, wanted)
            return expr, expr.type

        hole = self._hole(f"{subject.text}.{wanted}", True, read)
        return hole._replace(form=word.casefold(), case=_case_of(word))

    def _value(self, span: Span) -> Hole:
        hole = self._hole(span.text, False, lambda: self._piece(parse(span, self.scope)))
        return hole._replace(case=capitalised) if self._asks_for_capital(span.text) else hole

    def _hole(self, text: str, as_name: bool, read: Callable[[], tuple[Expr, Type]]) -> Hole:
        if (text, as_name) not in self.holes or "${" in text:  # its verbs may have a new subject
            expr, type = read()
            self.holes[text, as_name] = Hole(len(self.values), type)
            self.values.append(expr)
        return self.holes[text, as_name]

    def _asks_for_capital(self, text: str) -> bool:
        """`$Here` does; `$Ann.mood`, or `$Victim` where the role is so spelt, does not."""
        if not text[:1].isupper():
            return False
        run = pieces(text[:_LOOKAHEAD])
        key = spell(run[: self._name_length(run, 0)])
        if (slot := self.scope.slot_of(key)) is not None:
            return self.scope.locals[slot][0][0].islower()
        entity = self.scope.vocabulary.entities.get(key)
        return entity is None or entity[0][0].islower()

    # Inside the braces. Each of these gives a value to keep, and the type that it speaks of.

    def _piece(self, syntax: Syntax) -> tuple[Expr, Type]:
        if not self._is_prose(syntax):
            expr = Checker(self.scope).infer(syntax)
            if expr.type == MATTER:
                return self._matter(expr), MATTER
            if expr.type == SECRET:
                return self._secret(expr), SECRET
            return expr, expr.type
        if syntax.rule == "bracketed":
            return self._piece(syntax.parts[0])
        if syntax.rule == "conditional":
            condition = Checker(self.scope).expect(syntax.parts[0], YES_NO)
            then, otherwise = (
                _deferred(expr.span, partial(shown, type), expr)
                for expr, type in map(self._piece, syntax.parts[1:])
            )
            return If(syntax.span, TEXT, condition, then, otherwise), TEXT
        if syntax.rule == "call":
            return self._function(syntax)
        return self._quoted(syntax.span), TEXT

    def _is_prose(self, syntax: Syntax) -> bool:
        """Whether it needs what only a text has."""
        if syntax.rule in ("bracketed", "conditional"):
            return any(map(self._is_prose, syntax.parts[-2:]))
        if syntax.rule == "call":
            key = syntax.name.value
            is_own = self.scope.calls_own(key, syntax.span, syntax.values)
            return key in calls.TEXT_FUNCTIONS and not is_own
        return syntax.rule == "literal" and "$" in syntax.span.text

    def _function(self, syntax: Syntax) -> tuple[Expr, Type]:
        name, span, checker = syntax.name.value, syntax.span, Checker(self.scope)
        first, *others = calls.arguments_of(syntax, *calls.TEXT_FUNCTIONS[name])
        if name == "a":
            expr, type = self._piece(first)
            return _deferred(span, partial(text_functions.with_article, type), expr), THING
        if name == "list":
            parts = first.parts if first.rule == "filtered" else [first]
            _, collection, where = calls.check_members(checker, parts)
            members = Group(span, TEXT, "list", len(self.scope.locals), collection, where)
            listing = partial(text_functions.listing, collection.member)
            return _deferred(span, listing, members), THING
        number = checker.expect(first, NUMBER)
        if name == "plural":
            nouns, types = zip(*map(self._piece, others), strict=True)
            return _deferred(span, partial(text_functions.counted, types), number, *nouns), NUMBER
        if name == "spelt":
            return _deferred(span, text_functions.spelt, number), NUMBER
        return _deferred(span, text_functions.how_long, number), TEXT

    def _quoted(self, span: Span) -> Expr:
        """It is worked out only if its branch is taken, and its verbs carry on the sentence."""
        reader = _TextReader(self.scope, inner=True, in_secret=self.in_secret)
        verb = with_subjects((*self.parts, Agreement(verbs.Forms("", "", "", ""), span), ""))[-2]
        subject = None
        if isinstance(verb, Agreement) and verb.subject and re.search("[|~]", span.text):
            reader.values.append(self.values[verb.subject.number])
            subject = verb.subject._replace(number=0)
        wording = reader.read(Span(span.phrase, span.start + 1, span.end - 1), subject)
        return _deferred(span, partial(filled, wording), *reader.values)

    def _secret(self, secret: Expr) -> Expr:
        """With the values that its text quotes, as they are when it is told."""
        span, texts = secret.span, []
        scope = replace(self.scope.without_names(), actor=False)
        for name, text in self.scope.vocabulary.secret_texts.items():
            if not self.in_secret and (not isinstance(secret, Constant) or secret.value == name):
                reader = _TextReader(scope, inner=True, in_secret=True)
                words = _deferred(text, partial(filled, reader.read(text)), *reader.values)
                is_it = Compare(span, YES_NO, "==", secret, Constant(span, SECRET, name))
                texts.append(If(span, TEXT, is_it, words, Constant(span, TEXT, "")))
        return _deferred(span, text_functions.secret_text, secret, *texts) if texts else secret

    def _matter(self, matter: Expr) -> Expr:
        """The `text` of its entry under `beliefs`, or else plain words.

        It is as the actor believes, or in an event as it is carried.
        """
        span, outer = matter.span, self.scope
        holder = lookup.actor(span, outer) if outer.actor else Constant(span, PERSON, None)
        slot = len(outer.locals)

        def if_about(key: object, words: Expr, otherwise: Expr) -> Expr:
            test = Recall(span, YES_NO, "is_about", None, (matter, Constant(span, TEXT, key)))
            return If(span, TEXT, test, words, otherwise)

        secret = _deferred(span, partial(shown, SECRET), self._secret(matter))
        found = if_about(None, secret, Recall(span, TEXT, "words", holder, (matter,)))
        if outer.in_matter:
            return found
        unnamed = replace(outer.without_names(), in_matter=True)
        for key, text in outer.vocabulary.matter_texts.items():
            reader = _TextReader(topic_scope(unnamed, key), inner=True)
            words = _deferred(text, partial(filled, reader.read(text)), *reader.values)
            subject = Recall(span, TEXT, "subject", None, (matter,))
            believed = Believing(outer.vocabulary, holder, inner=True)(words)
            words = Let(span, TEXT, slot + 1, subject, believed)
            found = if_about(key, Let(span, TEXT, slot, matter, words), found)
        return found


def _deferred(span: Span, function: Callable[..., str], *arguments: Expr) -> Expr:
    return Row(span, TEXT, (Constant(span, TEXT, function), *arguments))


def _closing_brace(rest: Span) -> int:
    depth, first = 1, None
    for brace in _BRACE.finditer(rest.phrase.text, rest.start, rest.end):
        depth += -1 if brace[0] == "}" else 1
        if not depth:
            return brace.start()
        if first is None and brace[0] == "}":
            first = brace.start()
    if first is None:
        raise mistake("this `${` is never closed", rest.phrase.locate(rest.start - 1), "Add a `}`.")
    return first


def _case_of(word: str) -> Callable[[str], str]:
    if word.isupper():
        return str.upper
    return capitalised if word[0].isupper() else str
