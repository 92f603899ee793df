"""What a bare name means where it stands."""

from __future__ import annotations

from collections.abc import Iterator

from agents.clock import NAMED_TIMES, WEEKDAY_SPELLINGS, WEEKDAYS
from agents.diagnostics import Span, WorldError, did_you_mean, mistake
from agents.language import dating, symbols
from agents.language.guesses import advice
from agents.language.names import fold
from agents.language.numerals import NUMERAL
from agents.language.symbols import (
    ACTION,
    NUMBER,
    PERSON,
    PLACE,
    TIME,
    WEEKDAY,
    YES_NO,
    Collection,
    Kind,
    Owner,
    Scope,
    Type,
    already_reported,
)
from agents.language.tree import (
    Age,
    Constant,
    Context,
    Expr,
    Local,
    OfOccasion,
    Property,
    Read,
    is_nobody,
)

OWN_PROPERTIES = {"place": PLACE, "doing": ACTION}
OWN_OWNERS = (Owner.STAT, Owner.MOTIVE)
_ANY_OCCASION = "an occasion"


def fits(actual: Type, wanted: Type) -> bool:
    return actual.kind is wanted.kind and (
        not wanted.words or set(actual.words).issubset(wanted.words)
    )


def resolve(key: str, span: Span, scope: Scope, expected: Type | None) -> Expr:
    """The meaning of the kind expected, or failing that the first."""
    found = meanings(key, span, scope)
    for meaning in found:
        if expected is None or fits(meaning.type, expected):
            return meaning
    if not found:
        raise unknown(key, span, scope, expected)
    return found[0]


def meanings(key: str, span: Span, scope: Scope) -> list[Expr]:
    """The likeliest first. `no` is a truth before it is a character called No."""
    own, built_in = own_meanings(key, span, scope), _built_in_meanings(key, span, scope)
    is_reserved = key in symbols.KEYWORDS or key in symbols.TRUTHS
    if scope.own_name_wins(key, span) and not is_reserved:
        return [*own, *built_in]
    return [*built_in, *own]


def own_meanings(key: str, span: Span, scope: Scope) -> Iterator[Expr]:
    vocabulary = scope.vocabulary
    if (slot := scope.slot_of(key)) is not None:
        yield Local(span, scope.locals[slot][1], slot, is_member=slot not in scope.optional)
    for owner, variable in vocabulary.variables.get(key, {}).items():
        if owner is Owner.WORLD:
            yield Read(span, variable.type, variable)
        elif owner in OWN_OWNERS and scope.actor:
            yield Read(span, variable.type, variable, actor(span, scope))
    is_hidden = slot is not None and symbols.in_kit(span.phrase.position)  # by a kit's own role
    if key in vocabulary.entities and not is_hidden:
        name, type = vocabulary.entities[key]
        yield Constant(span, type, name)
    if key in vocabulary.words:
        yield Constant(span, Type(Kind.WORD, (vocabulary.words[key],)), vocabulary.words[key])
    if key in vocabulary.actions:
        yield Constant(span, ACTION, vocabulary.actions[key])


def _built_in_meanings(key: str, span: Span, scope: Scope) -> Iterator[Expr]:
    if key in symbols.TRUTHS:
        yield Constant(span, YES_NO, symbols.TRUTHS[key])
    elif key in symbols.CLOCK_WORDS:
        yield Context(span, symbols.CLOCK_WORDS[key], key)
    elif key == "me" and scope.actor:
        yield actor(span, scope)
    elif key in OWN_PROPERTIES and scope.actor:
        yield Property(span, OWN_PROPERTIES[key], key, actor(span, scope))
    elif key == "here" and scope.has_here:
        yield here(span, scope)
    elif key == "travel" and scope.has_here:
        yield Constant(span, NUMBER, 0.0) if scope.subject else Context(span, NUMBER, key)
    elif key in WEEKDAY_SPELLINGS:
        yield Constant(span, WEEKDAY, WEEKDAY_SPELLINGS[key])
    elif key in NAMED_TIMES:
        yield Constant(span, TIME, NAMED_TIMES[key])
    elif NUMERAL.fullmatch(key):  # a character called 007
        yield Constant(span, NUMBER, float(key))
    elif key.startswith("during ") and scope.actor:
        yield from presence(key.removeprefix("during "), span, actor(span, scope), scope)
    elif key == "age" and scope.actor and dating.has_age(span, scope):
        yield Age(span, NUMBER, actor(span, scope))
    yield from dating.meanings(key, span, scope.vocabulary.calendar)
    for kind, word in symbols.EMPTY_WORDS.items():
        if key == word:
            yield Constant(span, Type(kind), None)
    if key == "nothing":
        yield Constant(span, ACTION, None)
        yield Constant(span, symbols.SECRET, None)


def presence(key: str, span: Span, guest: Expr, scope: Scope) -> Iterator[Expr]:
    """`during X`, or `x is at X`, if that is an occasion, with or without a `the`."""
    events = scope.vocabulary.events
    event = events.get(key) or events.get(key.removeprefix("the "))
    name = event.name if event and event.is_occasion else None
    if name or key == _ANY_OCCASION:
        if is_nobody(guest):
            hint = f"Write `not any(p in people where p is at {name or key})`."
            raise mistake("`nobody` is not someone who can be there", guest.span.position, hint)
        yield OfOccasion(span, YES_NO, "during", name, guest)


def actor(span: Span, scope: Scope) -> Expr:
    if not scope.actor:
        raise _needs_actor(span, scope)
    return scope.subject or Context(span, PERSON, "me")


def here(span: Span, scope: Scope) -> Expr:
    if scope.subject:
        return Property(span, PLACE, "place", scope.subject)
    return Context(span, PLACE, "here")


def action(key: str, span: Span, scope: Scope) -> str:
    if key in scope.vocabulary.actions:
        return scope.vocabulary.actions[key]
    if key in scope.vocabulary.broken:
        raise already_reported()
    hint = did_you_mean(key, scope.vocabulary.actions.values())
    raise mistake(f"there is no action called `{span.text}`", span.position, hint)


def trait(span: Span, scope: Scope) -> symbols.Trait:
    key, traits = fold(span.text), scope.vocabulary.traits
    if key in traits:
        return traits[key]
    if key in scope.vocabulary.broken or "traits" in scope.vocabulary.broken:
        raise already_reported()
    names = [each.name for each in traits.values()]
    hint = did_you_mean(key, names)
    if names and not hint:
        hint = f"The traits are {', '.join(names[:30])}{'…' if names[30:] else '.'}"
    elif not names:
        hint = "Declare it under `traits:` at the top of the world, or `include: temperaments`."
    raise mistake(f"there is no trait called `{span.text}`", span.position, hint)


def collection(key: str | None, span: Span, scope: Scope) -> Collection:
    names = symbols.COLLECTIONS
    if key not in names:
        if key in scope.vocabulary.broken:
            raise already_reported()
        defined = [d.name for d in scope.vocabulary.definitions.values() if d.is_collection]
        known = [*names, *symbols.NARROWED, *defined]
        hint = did_you_mean(span.text, known) or f"The collections are {', '.join(known[:16])}."
        if key in scope.vocabulary.entities or key in scope.vocabulary.tags:
            hint = f"Narrow a collection: `{_holding(key, scope)} where ROLE is {span.text}`."
        raise mistake(f"`{span.text}` is not a collection", span.position, hint)
    if Collection(key).is_local and not scope.has_here:
        raise needs_here(span, scope)
    if key == "news" and not scope.actor:
        message = "`news` is someone's own, and there is no actor here"
        raise mistake(message, span.position, "Ask about one matter: `NAME.source(MATTER)`.")
    return Collection(key)


def _holding(key: str | None, scope: Scope) -> str:
    """The collection in which to find a name, or those with a tag."""
    found = (c for c in Collection if scope.vocabulary.matching(key or "", c.member.kind))
    return next(found, Collection.PEOPLE).value


def unknown(key: str, span: Span, scope: Scope, expected: Type | None = None) -> WorldError:
    """Why a name has no meaning here."""
    vocabulary, text, position = scope.vocabulary, span.text, span.position
    owners = vocabulary.variables.get(key, {})
    if key in vocabulary.broken:
        return already_reported()
    if key in ("here", "travel"):
        return needs_here(span, scope)
    if key in ("me", *OWN_PROPERTIES) or any(owner in OWN_OWNERS for owner in owners):
        return _needs_actor(span, scope)
    if key == "age" and not owners and dating.has_age(span, scope):
        return _needs_actor(span, scope)
    if Owner.RELATION in owners:
        message = f"`{text}` is a relation: {toward_what(owners[Owner.RELATION])}"
        return mistake(message, position, f"Write `{text}(NAME)`.")
    if owners:
        owner = next(iter(owners))
        whose = "here" if owner is Owner.PLACE else "NAME"
        return mistake(f"`{text}` is a {owner.value}", position, f"Say whose: `{whose}.{text}`.")
    if key.startswith("during "):
        return _no_occasion(key.removeprefix("during "), span, scope)
    if key in vocabulary.events and key not in vocabulary.tags:
        name = vocabulary.events[key].name
        how = f"To ask whether `{name} is on`, give the event `lasts`, such as `lasts: 4 h`."
        return mistake(f"`{text}` is an event, not a value", position, how)
    if key in vocabulary.memories:
        return mistake(f"`{text}` is a memory", position, f"Ask for it: `remembers({text})`.")
    if key in vocabulary.tags:
        return mistake(f"`{text}` is a tag", position, f"Ask for it with `is`: `me is {text}`.")
    if key in (*symbols.COLLECTIONS, *symbols.NARROWED):
        return mistake(f"`{text}` is a collection", position, f"Try `count({text})`.")
    hint = dating.hint(key, scope) or advice(text) or did_you_mean(key, _likely(scope, expected))
    hint = hint or did_you_mean(key, _likely(scope, None))
    if expected and expected.words:
        hint = f"{hint or ''} It may be {expected}.".strip()
    return mistake(f"nothing is called `{text}`", position, hint)


def _no_occasion(key: str, span: Span, scope: Scope) -> WorldError:
    events = scope.vocabulary.events
    event = events.get(key)
    if key in scope.vocabulary.broken or "events" in scope.vocabulary.broken:
        return already_reported()
    if event and not event.is_occasion:
        how = f"Give the event `{event.name}` a length, such as `lasts: 4 h`."
        return mistake(f"`{event.name}` is over as soon as it happens", span.position, how)
    if event or key == _ANY_OCCASION:
        message = f"`{span.text}` is said of a guest, and there is no actor here"
        return mistake(message, span.position, f"Write `NAME is at {key}`, or `{key} is on`.")
    hint = did_you_mean(key, [each.name for each in events.values()]) or advice(span.text)
    hint = hint or "An occasion is an event with `lasts`. For a time of day, give `hours`."
    return mistake(f"there is no occasion called `{key}`", span.position, hint)


def toward_what(relation: symbols.Variable) -> str:
    kind = relation.toward
    return "toward whom?" if kind is Kind.PERSON else f"toward which {kind.noun}?"


def _likely(scope: Scope, expected: Type | None) -> list[str]:
    vocabulary = scope.vocabulary
    if expected is not None:
        kind = expected.kind
        return [
            *(WEEKDAYS if kind is Kind.WEEKDAY else expected.words),
            *vocabulary.named(kind),
            *vocabulary.tags_of(kind),
            *(name for name, type in scope.locals if type.kind is kind),
            *(v.name for v in vocabulary.all_variables() if v.type.kind is kind),
        ]
    return [
        *(name for name, _ in (*scope.locals, *vocabulary.entities.values())),
        *(variable.name for variable in vocabulary.all_variables()),
        *(definition.name for definition in vocabulary.definitions.values()),
        *sorted(symbols.KEYWORDS - symbols.GRAMMAR_WORDS),
    ]


def _needs_actor(span: Span, scope: Scope) -> WorldError:
    someone = next(iter(scope.vocabulary.named(Kind.PERSON)), "NAME")
    hint = f"Name the character, as in `{someone}.place` or `{someone} gains ACTION`."
    if span.text.casefold() != "me" and " " not in span.text.partition("(")[0].strip():
        hint = f"Say whose: `{someone}.{span.text}`."
    return mistake(f"`{span.text}` needs an actor, and there is none here", span.position, hint)


def needs_here(span: Span, scope: Scope) -> WorldError:
    if not scope.actor:
        message = f"`{span.text}` needs an actor, and there is none here"
        return mistake(message, span.position, "Name the place: `p in people where p.place is …`.")
    message = f"`at` decides where `here` is, so it cannot use `{span.text}`"
    return mistake(message, span.position, "`place` is where the actor stands now.")
