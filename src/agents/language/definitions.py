"""Writes a definition out where it is used: its body is checked anew there, as a macro's is."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

from agents.diagnostics import Problem, Span, WorldError, mistake
from agents.language import lookup
from agents.language.expansions import Edit, Reworded, mentioned, with_numerals
from agents.language.inference import Inference
from agents.language.names import fold
from agents.language.parser import DEEPEST, MAX_NESTING, Syntax
from agents.language.symbols import (
    PERSON,
    Definition,
    Expansion,
    Scope,
    Type,
    already_reported,
    in_kit,
)
from agents.language.tree import Constant, Expr, Let, Local, is_me

#: In characters, with the values written in: of one use with all that it uses, and of a world.
MAX_EXPANSION = 10_000
MAX_EXPANSIONS = 500_000
CHANCE = ("chance", "random", "roll", "pick")
_DEPTH_OF_A_USE = 6  # two levels, as for a function
_TIGHT = ("name", "literal", "call", "attribute", "method", "bracketed", "given")
#: Built-in functions that are asked of the actor. The first of them name an action or a memory.
_NAMING = ("times", "today", "since", "remembers", "memories")
_OF_THE_ACTOR = (
    *_NAMING,
    *("knows", "nearest", "thinks", "source", "told", "obvious", "misled", "saw"),
)
#: How these read in `x.name`. It is only for quoting, so it need not be what can be typed.
_OF_ANOTHER = {
    "me": "{}",
    "here": "{}.place",
    "travel": "0",
    "people": "people but {}",
    "people here": "people with {}",
    "things here": "things with {}",
    "witnesses": "witnesses of {}",
}


class Unchecked(Exception):
    """A definition is used before it has been checked. The loader checks it, and tries again."""

    def __init__(self, definition: Definition, use: Span) -> None:
        self.definition, self.use = definition, use


@dataclass(frozen=True)
class Argument:
    """What a parameter stands for. ``read`` is given its `Given`, and is as `Inference.infer`."""

    text: str
    read: Callable[[Inference, Syntax, Type | None], Expr]
    syntax: tuple[Syntax, ...] = ()

    @classmethod
    def of(cls, value: Expr) -> Argument:
        return cls(value.span.text, lambda *_: value)


@dataclass(frozen=True, kw_only=True)
class Given(Syntax):
    """A parameter, in a body that is being written out."""

    argument: Argument


Arguments = Mapping[str, Argument]
#: Checks a body, with the checker and the arguments of one use.
BodyReader = Callable[[Inference, Arguments], Expr]


def named(syntax: Syntax, scope: Scope, expected: Type | None = None) -> Definition | None:
    """The definition that `name`, `name(y)`, `x.name` or `x.name(y)` uses, if any."""
    if syntax.rule not in ("name", "call", "attribute", "method"):
        return None
    key, span = syntax.name.value, syntax.name.span
    definition = scope.vocabulary.definitions.get(key)
    if not (definition and definition.answers(syntax.values)):
        return None
    if definition.is_hidden:
        if not in_kit(span.phrase.position):
            return None
    elif not scope.own_name_wins(key, span):
        return None
    elif syntax.rule == "name":  # a role, a word or an action may be spelt the same
        others = lookup.own_meanings(key, span, scope)
        if any(isinstance(m, Local) or (expected and m.type.kind is expected.kind) for m in others):
            return None
    if key in scope.vocabulary.broken:
        raise already_reported()
    if not definition.is_checked:
        raise Unchecked(definition, syntax.span)
    return definition


def expand(checker: Inference, use: Syntax, definition: Definition, expected: Type | None) -> Expr:
    if definition.is_collection:
        text = use.span.text
        raise mistake(f"`{text}` is a collection", use.span.position, f"Try `count({text})`.")

    def read(inner: Inference, arguments: Arguments) -> Expr:
        body = written_out(definition, arguments, inner.scope, use)
        return inner.infer(body.parts[0], expected)

    return mentioned(inside(checker, use, definition, read), use.span)


def inside(checker: Inference, use: Syntax, definition: Definition, read: BodyReader) -> Expr:
    """Reads a body with none of the roles in sight, and perhaps with another as `me`."""
    outer, vocabulary = checker.scope, checker.scope.vocabulary
    if len(use.values) != len(definition.parameters):
        raise _wrong_values(checker, use, definition)
    if not vocabulary.is_closed:
        vocabulary.mentioned.add(definition)
    caller = replace(outer, expansion=outer.expansion or Expansion())
    kept: list[tuple[int, Expr]] = []

    def keep(part: Syntax, wanted: Type | None = None) -> Expr:
        """Worked out once, before the body."""
        nonlocal caller
        reader = type(checker)(caller)
        value = reader.expect(part, wanted) if wanted else reader.infer(part)
        if isinstance(value, Constant | Local) or is_me(value):
            return value
        kept.append((len(caller.locals), value))
        caller = caller.binding("", value.type)
        return Local(part.span, value.type, kept[-1][0], False)

    subject = keep(use.parts[0], PERSON) if use.rule in ("attribute", "method") else None
    arguments = {}
    for name, part in zip(definition.parameters, use.values, strict=True):
        if draws(part, outer) or name not in definition.names_used:
            arguments[fold(name)] = Argument.of(keep(part))
        else:
            arguments[fold(name)] = _in_place(part, caller)
    scope = replace(caller.without_names(), chance=False)
    if subject:
        scope = replace(scope, subject=subject, actor=True, here=True, unseen=False, guests=())
    with _blaming(use, is_outermost=outer.expansion is None):
        found = read(type(checker)(scope), arguments)
    for slot, value in reversed(kept):
        found = Let(found.span, found.type, slot, value, found)
    if vocabulary.numerals and outer.expansion is None:
        found = with_numerals(found, vocabulary.numerals, {})
    return found


def draws(syntax: Syntax, scope: Scope) -> Syntax | None:
    """The first use of chance in it."""
    calls = (part for part in syntax.walk() if part.rule == "call" and part.name.value in CHANCE)
    return next((c for c in calls if not scope.calls_own(c.name.value, c.span, c.values)), None)


def written_out(definition: Definition, arguments: Arguments, scope: Scope, use: Syntax) -> Syntax:
    """The body, with a `Given` for each parameter, and worded as this use reads it."""
    body: Syntax = definition.syntax
    edits = list(_edits(body, arguments, scope))
    _count(len(definition.body.text) + sum(edit.growth for edit in edits), scope, use)
    phrase = Reworded.of(definition.body.phrase, edits)

    def copy(part: Syntax) -> Syntax:
        span, depth = phrase.moved(part.span), use.depth + _DEPTH_OF_A_USE + part.depth
        _check_depth(depth, use)
        if argument := arguments.get(part.key or ""):
            return Given("given", span, argument.syntax, (), depth, argument=argument)
        tokens = tuple(token._replace(span=phrase.moved(token.span)) for token in part.tokens)
        return Syntax(part.rule, span, tuple(map(copy, part.parts)), tokens, depth)

    return copy(body)


def refuse_values(checker: Inference, use: Syntax) -> None:
    """For `name(…)` where no function will do: it may be a definition that takes no values."""
    definition = checker.scope.vocabulary.definitions.get(use.name.value) if use.values else None
    if definition and not definition.answers(use.values):
        raise _wrong_values(checker, use, definition)


def _wrong_values(checker: Inference, use: Syntax, definition: Definition) -> WorldError:
    wanted, form = len(definition.parameters), definition.heading
    if use.rule == "call" and len(use.values) == wanted + 1:  # the first may be whom it is asked of
        with suppress(WorldError):
            whose = checker.expect(use.values[0], PERSON).span.text
            rest = ", ".join(value.span.text for value in use.values[1:])
            form = f"{whose}.{definition.name}" + (f"({rest})" if rest else "")
    values = {0: "no values", 1: "one value"}.get(wanted, f"{wanted} values")
    message = f"`{definition.name}` takes {values} in brackets"
    return mistake(message, use.span.position, f"Write `{form}`.")


def _in_place(syntax: Syntax, caller: Scope) -> Argument:
    """It is checked anew wherever its parameter stands, but with the names of its caller."""

    def read(checker: Inference, given: Syntax, expected: Type | None) -> Expr:
        between = checker.scope.without_names().locals[len(caller.locals) :]
        scope = replace(caller, locals=(*caller.locals, *between), visits=checker.scope.visits)
        reader, moved = type(checker)(scope), _deeper(syntax, given.depth - syntax.depth)
        return reader.infer(moved, expected) if expected else reader.subject(moved)

    text = syntax.span.text
    return Argument(text if syntax.rule in _TIGHT else f"({text})", read, (syntax,))


def _deeper(syntax: Syntax, by: int) -> Syntax:
    _check_depth(syntax.depth + by, syntax)
    parts = syntax.parts if isinstance(syntax, Given) else (_deeper(p, by) for p in syntax.parts)
    return replace(syntax, depth=syntax.depth + by, parts=tuple(parts))


def _edits(part: Syntax, arguments: Arguments, scope: Scope, names: bool = False) -> Iterator[Edit]:
    """``names`` is for where a word or an action is expected."""
    span, vocabulary = part.span, scope.vocabulary
    if argument := arguments.get(part.key or ""):
        yield Edit(span.start, span.end, argument.text)
    elif scope.subject and part.rule in ("name", "call"):
        key, name, whose = part.name.value, part.name.span, scope.subject.span.text
        is_other = names and (
            any(key in each for each in (vocabulary.actions, vocabulary.words, vocabulary.memories))
        )
        if _is_the_actors(part, scope) and not is_other:
            yield Edit(name.start, name.end, f"{whose}.{name.text}")
        elif part.key in _OF_ANOTHER and not vocabulary.is_claimed(key):
            yield Edit(name.start, name.end, _OF_ANOTHER[key].format(whose))
    for index, child in enumerate(part.parts):
        if part.rule in ("call", "method"):
            is_named = part.name.value in _NAMING
        else:
            is_named = names if part.rule == "arguments" else part.rule == "identity" and index > 0
        yield from _edits(child, arguments, scope, is_named)


def _is_the_actors(part: Syntax, scope: Scope) -> bool:
    key, vocabulary = part.name.value, scope.vocabulary
    if key in vocabulary.definitions and vocabulary.definitions[key].answers(part.values):
        return True
    if part.rule == "call":
        is_built_in = key in _OF_THE_ACTOR and key not in vocabulary.functions
        return is_built_in or vocabulary.relation(key) is not None
    owners = vocabulary.variables.get(key, ())
    return key in lookup.OWN_PROPERTIES or any(owner in lookup.OWN_OWNERS for owner in owners)


def _count(size: int, scope: Scope, use: Syntax) -> None:
    vocabulary = scope.vocabulary
    assert scope.expansion
    scope.expansion.size += size
    if scope.expansion.size > MAX_EXPANSION:
        raise _too_large(f"written out, it has more than {MAX_EXPANSION:,} characters", use)
    if not vocabulary.is_closed:
        vocabulary.expanded += size
        if vocabulary.expanded > MAX_EXPANSIONS:
            message = f"a world's definitions may come to {MAX_EXPANSIONS:,} characters in all"
            raise _too_large(message, use)


def _check_depth(depth: int, use: Syntax) -> None:
    if depth > DEEPEST:
        raise _too_large(f"written out, it is nested more than {MAX_NESTING} deep", use)


def _too_large(message: str, use: Syntax) -> WorldError:
    hint = "Keep part of it in a stat or a fact."
    return WorldError(Problem(message, use.span.position, hint, "limit"))


@contextmanager
def _blaming(use: Syntax, is_outermost: bool) -> Iterator[None]:
    """A body has been checked by itself, so what goes wrong in it now comes of this use."""
    try:
        yield
    except WorldError as error:
        if not (is_outermost and error.problems):
            raise
        problem, span = error.problems[0], use.span
        first, last, at = span.position, span.phrase.locate(span.end - 1), problem.position
        is_in_brackets = (
            at is not None
            and at.source is first.source
            and (first.line, first.column) < (at.line, at.column) <= (last.line, last.column)
        )
        if is_in_brackets:
            raise
        message = f"`{span.text}` cannot be used here: {problem.message}"
        raise WorldError(replace(problem, message=message, position=first)) from None
