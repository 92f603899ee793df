"""Checks whatever is written with brackets: functions, relations, history, groups and chance."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from agents.diagnostics import Phrase, Problem, Span, WorldError, did_you_mean, mistake
from agents.language import definitions, events, groups, guesses, lookup, minds, remembering
from agents.language.functions import WRITERS_FUNCTIONS
from agents.language.inference import Inference
from agents.language.lexer import AGGREGATES
from agents.language.parser import Syntax
from agents.language.symbols import (
    MAX_VISITS,
    NUMBER,
    PERSON,
    PLACE,
    SECRET,
    THING,
    YES_NO,
    Collection,
    Kind,
    Owner,
    Type,
    Variable,
    already_reported,
)
from agents.language.tree import (
    Aggregate,
    Call,
    Constant,
    Distance,
    Draw,
    Expr,
    Group,
    History,
    HostCall,
    Knows,
    Local,
    Nearest,
    Not,
    Property,
    Read,
)

#: The fewest and the most values that each takes, and an example.
TEXT_FUNCTIONS = {
    "a": (1, 1, "item"),
    "plural": (2, 3, 'purse, "coin"'),
    "list": (1, 1, "p in people here where …"),
    "spelt": (1, 1, "3"),
    "how long": (1, 1, "since(eat)"),
}
_ROLE_KINDS = (Kind.PERSON, Kind.PLACE, Kind.THING, Kind.SECRET, Kind.MATTER)


def check_call(checker: Inference, syntax: Syntax, expected: Type | None) -> Expr:
    key, scope = syntax.name.value, checker.scope
    if key not in BUILT_IN or scope.own_name_wins(key, syntax.span):
        if key in scope.vocabulary.functions:
            return _host_call(checker, syntax, scope.vocabulary.functions[key], expected)
        if relation := scope.vocabulary.relation(key):
            return _relation(checker, syntax, relation)
    if key not in BUILT_IN:
        raise _not_callable(checker, syntax, [*BUILT_IN, *scope.vocabulary.functions])
    return BUILT_IN[key](checker, syntax, expected)


def check_method(checker: Inference, syntax: Syntax, expected: Type | None) -> Expr:
    key, scope = syntax.name.value, checker.scope
    relation = scope.vocabulary.relation(key)
    if relation and (key not in _METHODS or scope.own_name_wins(key, syntax.span)):
        return _relation(checker, syntax, relation)
    if key not in _METHODS:
        raise _not_callable(checker, syntax, [*_METHODS])
    return _METHODS[key](checker, syntax, expected)


def _not_callable(checker: Inference, syntax: Syntax, known: list[str]) -> Exception:
    name, vocabulary = syntax.name, checker.scope.vocabulary
    if name.value in vocabulary.broken:
        return already_reported()
    definitions.refuse_values(checker, syntax)
    known += [v.name for v in vocabulary.all_variables() if v.owner is Owner.RELATION]
    known += [definition.name for definition in vocabulary.definitions.values()]
    if name.value in TEXT_FUNCTIONS:
        message = f"`{name.span.text}` gives words, so it belongs only where a text shows them"
        return mistake(message, name.span.position, f"Write `${{{syntax.span.text[:80]}}}` there.")
    message = f"there is no function or relation called `{name.span.text}`"
    hint = guesses.memory_question(syntax.span.text) or did_you_mean(name.value, known)
    return mistake(message, name.span.position, hint)


def arguments_of(syntax: Syntax, least: int, most: float, example: str) -> tuple[Syntax, ...]:
    arguments = syntax.parts[-1].parts
    if not least <= len(arguments) <= most:
        name = syntax.name.span.text
        amount = "few" if len(arguments) < least else "many"
        message = f"`{name}` has too {amount} values in its brackets"
        raise mistake(message, syntax.span.position, f"Write `{name}({example})`.")
    return arguments


def _relation(checker: Inference, syntax: Syntax, relation: Variable) -> Expr:
    subject = checker.person_asked(syntax)
    (toward,) = arguments_of(syntax, 1, 1, relation.toward.noun.upper())
    other = checker.expect(toward, Type(relation.toward))
    return Read(syntax.span, relation.type, relation, subject, other)


def _knows(checker: Inference, syntax: Syntax, expected: Type | None) -> Expr:
    subject = checker.person_asked(syntax)
    (secret,) = arguments_of(syntax, 1, 1, "SECRET")
    return Knows(syntax.span, YES_NO, subject, checker.expect(secret, SECRET))


def _remembered(checker: Inference, syntax: Syntax, expected: Type | None) -> Expr:
    given = arguments_of(syntax, 1, 2, "MEMORY, CHARACTER")
    return remembering.check_question(checker, syntax, given)


def _scheduled(checker: Inference, syntax: Syntax, expected: Type | None) -> Expr:
    return events.check_scheduled(checker, syntax, arguments_of(syntax, 1, math.inf, "EVENT"))


def _of_minds(checker: Inference, syntax: Syntax, expected: Type | None) -> Expr:
    given = arguments_of(syntax, *minds.WORDS[syntax.name.value])
    return minds.check_word(checker, syntax, given, expected)


def _nearest(checker: Inference, syntax: Syntax, expected: Type | None) -> Expr:
    """A tag that no place bears is no error: a kit cannot know a world's places."""
    origin = Property(syntax.span, PLACE, "place", checker.person_asked(syntax))
    (tag,) = arguments_of(syntax, 1, 1, "TAG")
    if tag.key is None:
        hint = "Write `nearest(food)`, and give some places `tags: food`."
        raise mistake("`nearest` needs the tag of some places", tag.span.position, hint)
    vocabulary = checker.scope.vocabulary
    bearers = vocabulary.matching(tag.key, Kind.PLACE)
    places = tuple(place for place in vocabulary.named(Kind.PLACE) if place in bearers)
    return Nearest(syntax.span, PLACE, origin, tag.span.text, places)


def _distance(checker: Inference, syntax: Syntax, expected: Type | None) -> Expr:
    first, second = arguments_of(syntax, 2, 2, "me, PLACE")
    return Distance(syntax.span, NUMBER, _place_of(checker, first), _place_of(checker, second))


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


def _history(checker: Inference, syntax: Syntax, expected: Type | None) -> Expr:
    key, subject = syntax.name.value, checker.person_asked(syntax)
    named, *rest = arguments_of(syntax, 1, 2, "ACTION")
    if named.rule not in ("name", "refused"):
        raise mistake(f"`{key}` needs the name of an action", named.span.position)
    action = lookup.action(named.name.value, named.name.span, checker.scope)
    others = tuple(map(checker.subject, rest))
    for other in others:
        if other.type.kind not in _ROLE_KINDS:
            message = f"`{other.span.text}` is {other.type}, which cannot fill a role"
            raise mistake(message, other.span.position)
    return History(syntax.span, NUMBER, key, subject, action, named.rule == "refused", others)


def _of_numbers(checker: Inference, syntax: Syntax, expected: Type | None) -> Expr:
    key, given = syntax.name.value, syntax.parts[-1].parts
    if key in AGGREGATES and any(part.rule == "each" for part in given):
        return _aggregate(checker, syntax, expected)
    return call_function(checker, key, syntax.span, given)


def call_function(
    checker: Inference, name: str, span: Span, given: Sequence[Syntax], x: Expr | None = None
) -> Expr:
    """A built-in function. A motive's curve comes with its ``x`` already supplied."""
    defaults = WRITERS_FUNCTIONS[name].parameters
    if defaults is None:
        if len(given) < 2:
            raise mistake(f"`{name}` needs two or more numbers", span.position)
        return Call(span, NUMBER, name, tuple(checker.expect(part, NUMBER) for part in given))

    parameters: dict[str, float | None] = {"x": None, **defaults}
    values = {"x": x} if x else {}
    usage = f"Write `{name}({', '.join(p for p in parameters if p not in values)})`."
    for part in given:
        parameter = next((p for p in parameters if p not in values), None)
        if part.rule == "comparison" and part.token("EQUALS") and part.parts[0].key:
            label, parameter = part.parts[0].span, part.parts[0].key.replace("center", "centre")
            if parameter not in parameters:
                hint = did_you_mean(parameter, parameters) or usage
                raise mistake(f"`{name}` has no `{label.text}`", label.position, hint)
            part = part.parts[1]
        if parameter not in parameters or parameter in values:
            raise mistake(f"`{name}` has no place for this value", part.span.position, usage)
        values[parameter] = checker.expect(part, NUMBER)
    for parameter, default in parameters.items():
        if parameter not in values:
            if default is None:
                raise mistake(f"`{name}` needs a value for `{parameter}`", span.position, usage)
            values[parameter] = Constant(span, NUMBER, default)
    _refuse_senseless(name, span, values)
    return Call(span, NUMBER, name, tuple(values[parameter] for parameter in parameters))


def _refuse_senseless(name: str, span: Span, values: dict[str, Expr]) -> None:
    known = {key: value.value for key, value in values.items() if isinstance(value, Constant)}
    for parameters, holds, message in WRITERS_FUNCTIONS[name].rules:
        if known.keys() >= set(parameters) and not holds(*map(known.get, parameters)):
            where = values[parameters[0]].span if len(parameters) == 1 else span
            raise mistake(message, where.position)


def check_members(
    checker: Inference, parts: Sequence[Syntax], *, of_all: bool = False
) -> tuple[Inference, Collection, Expr | None]:
    """`people here` or `p in people`, perhaps with a `where`; and the checker that knows `p`.

    The condition that is returned picks the members; or ``of_all``, is to hold of every one.
    """
    (member, source), condition = groups.split(parts[0]), parts[1:]
    name = ""
    if member:
        name = member.span.text
        checker.scope.vocabulary.check_free(Phrase(name, member.span.position), "member")
        if checker.scope.slot_of(member.name.value) is not None:
            raise _in_use(member)
    elif source.rule == "in_one" and isinstance(source.parts[0], definitions.Given):
        raise _in_use(source.parts[0])
    definitions.refuse_values(checker, source)
    collection = groups.collection_of(source, checker.scope)
    scope, size = checker.scope, max(1, checker.scope.vocabulary.size(collection))
    if size > scope.visits:
        message = f"with what it stands inside, `{source.span.text}` is too many to go through"
        hint = (
            f"Groups one inside another may visit {MAX_VISITS:,} members. Keep a count in a fact."
        )
        raise WorldError(Problem(message, source.span.position, hint, "limit"))
    within = type(checker)(replace(scope, visits=scope.visits // size))
    span = member.span if member else Span.of(Phrase("one", source.span.position))
    each = Local(span, collection.member, len(scope.locals))
    belongs = groups.narrowing(within.within("", each.type), source, each)
    inner = within.within(name, each.type)
    where = inner.expect(condition[0], YES_NO) if condition else None
    if of_all and belongs:
        span = Span.of(Phrase(f"not ({belongs.span.text})", source.span.position))
        return inner, collection, where and groups.joined("or", Not(span, YES_NO, belongs), where)
    return inner, collection, groups.joined("and", belongs, where)


def _in_use(member: Syntax) -> WorldError:
    message = f"`{member.span.text}` is already in use here"
    return mistake(message, member.span.position, "Give the member another name.")


def _group(checker: Inference, syntax: Syntax, expected: Type | None) -> Expr:
    quantifier = syntax.name.value
    (members,) = arguments_of(syntax, 1, 1, "p in people where …")
    parts = members.parts if members.rule == "filtered" else [members]
    _, collection, where = check_members(checker, parts, of_all=quantifier == "all")
    if quantifier == "all" and where is None:
        hint = "Write `all(p in people where …)`."
        raise mistake("`all` needs a claim about each", syntax.span.position, hint)
    type = NUMBER if quantifier == "count" else YES_NO
    return Group(syntax.span, type, quantifier, len(checker.scope.locals), collection, where)


def _aggregate(checker: Inference, syntax: Syntax, expected: Type | None) -> Expr:
    function, parts = syntax.name.value, syntax.parts[-1].parts
    if len(parts) != 1 or parts[0].rule != "each":
        hint = f"Write `{function}(p.hunger for p in people where …)`."
        raise mistake(f"`{function}` goes over one group", syntax.span.position, hint)
    each, *members = parts[0].parts
    inner, collection, where = check_members(checker, members)
    slot, value = len(checker.scope.locals), inner.expect(each, NUMBER)
    type = collection.member if function == "best" else NUMBER
    return Aggregate(syntax.span, type, function, slot, collection, value, where)


def _draw(checker: Inference, syntax: Syntax, expected: Type | None) -> Expr:
    name, span = syntax.name.value, syntax.span
    if not checker.scope.chance:
        message = f"`{name}` belongs only in effects, `takes` and timed events, and never in a text"
        hint = "That way a decision can always be explained. Draw it into a stat, and read that."
        raise mistake(message, span.position, hint)
    if name == "pick":
        type, choices = checker.alike(arguments_of(syntax, 1, math.inf, "a, b, c"), expected)
        return Draw(span, type, name, tuple(choices))
    if name == "chance":
        (given,) = arguments_of(syntax, 1, 1, "0.3")
        odds = checker.expect(given, NUMBER)
        if isinstance(odds, Constant) and not 0 <= odds.value <= 1:
            raise mistake("a chance is from 0 to 1", odds.span.position, "30% is written 0.3.")
        return Draw(span, YES_NO, name, (odds,))
    ends = tuple(checker.expect(end, NUMBER) for end in arguments_of(syntax, 2, 2, "low, high"))
    for end in ends:
        if name == "roll" and isinstance(end, Constant) and end.value % 1:
            hint = "For any number between two, write `random(low, high)`."
            raise mistake("`roll` goes between whole numbers", end.span.position, hint)
    return Draw(span, NUMBER, name, ends)


def _host_call(
    checker: Inference, syntax: Syntax, function: Callable[..., object], expected: Type | None
) -> Expr:
    returns = getattr(function, "__annotations__", {}).get("return")
    predicate = returns in (bool, "bool") or (returns is None and expected == YES_NO)
    arguments = tuple(map(checker.infer, syntax.parts[-1].parts))
    return HostCall(syntax.span, YES_NO if predicate else NUMBER, function, arguments)


_Check = Callable[[Inference, Syntax, Type | None], Expr]

#: Asked of the actor, or of whoever stands before a full stop.
_METHODS: dict[str, _Check] = {
    **dict.fromkeys(["times", "today", "since"], _history),
    **{word: _of_minds for word in minds.WORDS if word != "truly"},
    **dict.fromkeys(["remembers", "memories"], _remembered),
    "knows": _knows,
    "nearest": _nearest,
}
BUILT_IN: dict[str, _Check] = {
    **_METHODS,
    **dict.fromkeys(WRITERS_FUNCTIONS, _of_numbers),
    **dict.fromkeys(["count", "any", "all"], _group),
    **dict.fromkeys(definitions.CHANCE, _draw),
    "sum": _aggregate,
    "best": _aggregate,
    "distance": _distance,
    "truly": _of_minds,
    "scheduled": _scheduled,
}
