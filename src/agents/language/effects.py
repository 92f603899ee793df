"""Effects: their tree, and reading the ones that fit on a line."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from agents.diagnostics import Phrase, Span, WorldError, mistake
from agents.language import events, guesses, lookup, minds, remembering
from agents.language.calls import check_members
from agents.language.checker import Checker, read_expression, refuse_negative_length
from agents.language.inference import mismatch
from agents.language.lexer import FIRST_VERBS, starts_with_name
from agents.language.names import fold
from agents.language.parser import Syntax, parse
from agents.language.symbols import (
    ACTION,
    MATTER,
    NUMBER,
    PERSON,
    PLACE,
    SECRET,
    THING,
    TRUTHS,
    YES_NO,
    Collection,
    Scope,
    Trait,
    Variable,
    already_reported,
    check_name,
)
from agents.language.text import Text, read_text
from agents.language.tree import Arithmetic, Constant, Draw, Expr, Node, Property, Read, StateCall
from agents.language.variants import Texts

_SAY = re.compile(r"\s*say\s+(?=\S)", re.IGNORECASE)
#: Whoever speaks is a name or a path, so there is no sum or string before the verb.
_SAYS = re.compile(r'([^="“”$]{1,400}?)\s+says\s+(?![-+*]?=)(?=\S)', re.IGNORECASE)
_IN_QUOTES = re.compile(r'["“]([^"“”]+)["”]\s*')
_BACKWARDS = re.compile(r"=([-−–+])\s")


@dataclass(eq=False, repr=False)
class Block(Node):
    """Effects that run top to bottom."""

    effects: tuple[Effect, ...]


@dataclass(eq=False, repr=False)
class Assign(Node):
    """``x += e`` is kept as ``x = x + e``, with ``operator`` as it was written."""

    target: Read | Property
    operator: str
    value: Expr
    unseen: bool = False


@dataclass(eq=False, repr=False)
class Grant(Node):
    """`gain` or `lose`, for good or for some minutes."""

    subject: Expr
    action: str
    gain: bool
    minutes: Expr | None


@dataclass(eq=False, repr=False)
class Say(Node):
    """A line for the diary; with a ``speaker``, their speech."""

    text: Texts
    speaker: Expr | None = None


@dataclass(eq=False, repr=False)
class Rename(Node):
    """`x.called = "…"`."""

    subject: Expr
    name: Text


@dataclass(eq=False, repr=False)
class Branch(Node):
    condition: Expr
    then: Block
    otherwise: Block


@dataclass(eq=False, repr=False)
class ForEach(Node):
    slot: int
    collection: Collection
    where: Expr | None
    body: Block


@dataclass(eq=False, repr=False)
class Learn(Node):
    subject: Expr
    secret: Expr


@dataclass(eq=False, repr=False)
class Direct(Node):
    """A stage direction: `interrupt`, `rethinks`, `move`, `leaves`, `enters`, `must` or `end`."""

    verb: str
    subject: Expr | None = None
    argument: Expr | None = None
    fillers: tuple[Expr, ...] = ()  # for the first roles of a `must`


@dataclass(eq=False, repr=False)
class Tell(Node):
    """`about` a matter, or `that` it is ``claim``: for whereabouts, that its ``field`` is."""

    teller: Expr
    hearer: Expr
    matter: Expr
    claim: Expr | None = None
    field: str | None = None


@dataclass(eq=False, repr=False)
class Revise(Node):
    """`find out` or `forget`."""

    subject: Expr
    matter: Expr
    forgets: bool


@dataclass(eq=False, repr=False)
class Remember(Node):
    """`remember` or `forget`. With no ``other``, one about nobody is gained, or all are lost."""

    subject: Expr
    memory: str
    other: Expr | None
    feelings: tuple[Variable, ...]
    forgets: bool
    unseen: bool


@dataclass(eq=False, repr=False)
class Schedule(Node):
    event: str
    fillers: tuple[Expr, ...]
    minutes: Expr | None


@dataclass(eq=False, repr=False)
class Cancel(Node):
    event: str
    fillers: tuple[Expr, ...]  # for its first roles


@dataclass(eq=False, repr=False)
class HostEffect(Node):
    """A host's callable, which may apply any effect."""

    call: StateCall


#: Closed, as `tree.Expr` is.
Effect = (
    Assign
    | Grant
    | Say
    | Branch
    | ForEach
    | Learn
    | Direct
    | Tell
    | Revise
    | Remember
    | HostEffect
    | Rename
    | Schedule
    | Cancel
)


def read_effect(phrase: Phrase, scope: Scope) -> Effect:
    """Parse and check one line. Raises WorldError."""
    try:
        return _read(phrase, scope)
    except WorldError as error:
        if error.problems and (loop := _for_everyone(phrase, scope)):
            return loop
        if error.problems and (hint := guesses.effect(phrase.text, scope)):
            raise WorldError(replace(error.problems[0], hint=hint)) from None
        raise


def _for_everyone(phrase: Phrase, scope: Scope) -> Effect | None:
    """`everyone must dance`, in an event. An actor might or might not count themselves."""
    found = guesses.EVERYONE.search(phrase.text)
    if not found or scope.actor:
        return None
    if scope.declares(fold(found[0])) or fold(found[0]) in scope.vocabulary.tags:
        return None
    group = f"{found[0]} in people here" if found["here"] else f"{found[0]} in people"
    header = parse(Span.of(Phrase(group, phrase.position)), scope, "members")
    inner, collection, _ = check_members(Checker(scope), header.parts)
    effect, span = read_effect(phrase, inner.scope), Span.of(phrase)
    return ForEach(span, len(scope.locals), collection, None, Block(span, (effect,)))


def _read(phrase: Phrase, scope: Scope) -> Effect:
    span, scope = Span.of(phrase), scope.with_chance()
    if (say := _SAY.match(phrase.text)) and not starts_with_name(phrase, scope):
        return Say(span, read_text([Span(phrase, say.end(), span.end)], scope))
    if fold(phrase.text) == "end story":
        return Direct(span, "end")
    try:
        return _by_grammar(span, scope)
    except WorldError:  # speech is tried last, since a name may have `says` in it
        says = _SAYS.match(phrase.text)
        if says is None or _opens_with_verb(says[1], scope):
            raise
    speaker = read_expression(Span(phrase, 0, says.end(1)), scope, PERSON)
    return Say(span, read_text([unquoted(Span(phrase, says.end(), span.end))], scope), speaker)


def unquoted(speech: Span) -> Span:
    """Without any quotation marks round the whole of it: whatever shows it adds its own."""
    quoted = _IN_QUOTES.fullmatch(speech.phrase.text, speech.start, speech.end)
    return Span(speech.phrase, *quoted.span(1)) if quoted else speech


def _opens_with_verb(words: str, scope: Scope) -> bool:
    verb, _, rest = fold(words).partition(" ")
    return verb in FIRST_VERBS and bool(rest) and not scope.declares(fold(words))


def _by_grammar(span: Span, scope: Scope) -> Effect:
    syntax, checker = parse(span, scope, "effect"), Checker(scope)
    parts = syntax.parts
    match syntax.rule:
        case "assign" if _is_called(parts[0], scope):
            return _rename(checker, syntax)
        case "assign":
            return _assign(checker, syntax)
        case "grant":
            return _grant(checker, syntax)
        case "learn":
            own = syntax.token("LEARN")
            learner = lookup.actor(span, scope) if own else checker.expect(parts[0], PERSON)
            return Learn(span, learner, checker.expect(parts[-1], SECRET))
        case "move":
            who, where = checker.expect(parts[0], PERSON), checker.expect(parts[1], PLACE)
            return Direct(span, "move", who, where)
        case "tell":
            return _tell(checker, syntax)
        case "remember":
            return _remember(checker, syntax)
        case "revise" if _forgets_a_memory(syntax, scope):
            return _remember(checker, syntax)
        case "revise":
            who = checker.expect(parts[0], PERSON) if parts[1:] else lookup.actor(span, scope)
            forgets = syntax.token("FORGET", "FORGETS") is not None
            return Revise(span, who, checker.expect(parts[-1], MATTER), forgets)
        case "become":
            return _become(checker, syntax)
        case "must":
            return _must(checker, syntax)
        case "schedule" | "cancel":
            return _schedule(checker, syntax)
    return Direct(span, syntax.tokens[0].value, checker.expect(parts[0], PERSON))


def _tell(checker: Checker, syntax: Syntax) -> Effect:
    span, scope, parts = syntax.span, checker.scope, list(syntax.parts)
    is_own = syntax.token("TELL")
    teller = lookup.actor(span, scope) if is_own else checker.expect(parts.pop(0), PERSON)
    hearer, named = checker.expect(parts[0], PERSON), checker.subject(parts[1])
    matter = minds.as_matter(named, scope)
    if syntax.token("ABOUT"):
        return Tell(span, teller, hearer, matter)
    text, position = named.span.text, named.span.position
    if not isinstance(named, Read | Property):
        hint = f"Write `that {text}.place = PLACE`." if named.type in (PERSON, THING) else None
        hint = hint or f"To pass it on, write `about {text}`."
        raise mistake(f"a claim is of one value, and `{text}` is {named.type}", position, hint)
    if denial := syntax.token("NOT"):
        raise mistake("a claim gives a value", denial.span.position, f"Write `that {text} = no`.")
    if not parts[2:]:
        example = "yes" if named.type == YES_NO else "VALUE"
        raise mistake("a claim gives a value", position, f"Write `that {text} = {example}`.")
    value = checker.infer(parts[2], named.type)
    if not lookup.fits(value.type, named.type):
        message = f"`{value.span.text}` is {value.type}, but `{text}` is {named.type}"
        hint = mismatch(value, named.type).problems[0].hint
        hint = hint or f"Write `that {text} =` and then {named.type}."
        raise mistake(message, value.span.position, hint)
    claim = minds.as_believed(value, teller, scope, parts[2].span)
    return Tell(
        span, teller, hearer, matter, claim, named.name if isinstance(named, Property) else None
    )


def _forgets_a_memory(syntax: Syntax, scope: Scope) -> bool:
    """`forget` is also for beliefs."""
    named, vocabulary = syntax.parts[-1], scope.vocabulary
    if not syntax.token("FORGET", "FORGETS") or named.rule not in ("name", "call"):
        return False
    key = named.name.value
    if key not in vocabulary.memories:
        return bool(vocabulary.memories) and not scope.declares(key)  # for the better hint
    topics = (getattr(topic, "name", topic) for topic in vocabulary.believed)
    if key in map(fold, [*map(str, topics), *vocabulary.named(SECRET.kind)]):
        message = f"`{named.name.span.text}` is a memory, and also something that is believed"
        raise mistake(message, named.span.position, "Give the memory another name.")
    return True


def _remember(checker: Checker, syntax: Syntax) -> Effect:
    span, scope, (*whose, named) = syntax.span, checker.scope, syntax.parts
    holder = checker.expect(whose[0], PERSON) if whose else lookup.actor(span, scope)
    memory = remembering.find_memory(named, scope)
    given = named.parts[0].parts if named.parts else ()
    other = None
    if given[1:]:
        raise mistake("a memory is about one character, place or thing", given[1].span.position)
    if given:
        other = remembering.other_of(checker, memory, given[0])
    elif syntax.token("REMEMBERS") and scope.actor:
        other = lookup.actor(named.span, scope)
        remembering.note_use(memory, other, scope)
    forgets = syntax.rule == "revise"
    return Remember(span, holder, memory.name, other, memory.feelings, forgets, scope.unseen)


def _become(checker: Checker, syntax: Syntax) -> Effect:
    """An assignment to the trait's stat, after one to each of its opposites'."""
    span, scope = syntax.span, checker.scope
    who = checker.expect(syntax.parts[0], PERSON) if syntax.parts else lookup.actor(span, scope)
    trait = lookup.trait(syntax.name.span, scope)

    def setting(changed: Trait, is_borne: bool) -> Assign:
        target = Read(span, YES_NO, changed.variable, who)
        return Assign(span, target, "=", Constant(span, YES_NO, is_borne), scope.unseen)

    if syntax.token("STOPS"):
        return setting(trait, False)
    if not trait.opposites:
        return setting(trait, True)
    for node in who.walk():  # it is worked out once for each assignment
        if isinstance(node, Draw) or (isinstance(node, Read) and node.variable.trait):
            message = f"`{node.span.text}` cannot choose who becomes {trait.name}"
            raise mistake(message, node.span.position, "Put them in a stat first, and use that.")
    changes = [*(setting(each, False) for each in trait.opposites), setting(trait, True)]
    return Branch(span, Constant(span, YES_NO, True), Block(span, tuple(changes)), Block(span, ()))


def _must(checker: Checker, syntax: Syntax) -> Effect:
    name, scope = syntax.name, checker.scope
    action = Constant(name.span, ACTION, lookup.action(name.value, name.span, scope))
    given = syntax.parts[1].parts if syntax.token("OPEN") else ()
    roles = scope.vocabulary.roles.get(action.value)
    if given and roles is None:
        raise already_reported()
    fillers = events.first_roles(checker, action.value, roles or {}, given)
    return Direct(
        Span.of(syntax.span.phrase),
        "must",
        checker.expect(syntax.parts[0], PERSON),
        action,
        fillers,
    )


def _schedule(checker: Checker, syntax: Syntax) -> Effect:
    span, event = syntax.span, events.schedulable(syntax.name, checker.scope)
    given = syntax.parts[0].parts if syntax.token("OPEN") else ()
    fillers = events.first_roles(checker, event.name, event.roles, given)
    if syntax.rule == "cancel":
        return Cancel(span, event.name, fillers)
    if len(fillers) < len(event.roles):
        hint = f"Write `schedule {event.name} ({', '.join(map(str.upper, event.roles))})`."
        raise mistake(f"`{event.name}` needs all its roles filled", span.position, hint)
    minutes = checker.expect(syntax.parts[-1], NUMBER) if syntax.token("IN") else None
    if minutes:
        refuse_negative_length(minutes)
    return Schedule(span, event.name, fillers, minutes)


def _is_called(target: Syntax, scope: Scope) -> bool:
    if target.rule not in ("name", "attribute") or target.name.value != "called":
        return False
    return not (scope.declares("called") and scope.own_name_wins("called", target.span))


def _rename(checker: Checker, syntax: Syntax) -> Effect:
    (target, value), scope = syntax.parts, checker.scope
    subject = checker.subject(target.parts[0]) if target.parts else lookup.actor(target.span, scope)
    if subject.type not in (PERSON, PLACE, THING):
        message = f"only a character, a place or a thing is `called` anything, not {subject.type}"
        raise mistake(message, subject.span.position)
    if not (syntax.token("EQUALS") and value.token("QUOTED")):
        hint = f'Write `{target.span.text} = "NAME"`.'
        raise mistake("a new name is given with `=`, in quotes", value.span.position, hint)
    name = Span(value.span.phrase, value.span.start + 1, value.span.end - 1)
    check_name(Phrase(name.text, name.position), "`called`", frozenset())
    return Rename(syntax.span, subject, read_text([name], scope))


def _assign(checker: Checker, syntax: Syntax) -> Effect:
    target, operator = checker.infer(syntax.parts[0]), syntax.tokens[0].value
    of_thing = isinstance(target, Property) and target.subject.type == THING
    if not isinstance(target, Read | Property) or not (isinstance(target, Read) or of_thing):
        hint = "Effects change facts, stats, motives and relations."
        if target.type == PLACE:
            hint = "To move someone, write `move NAME to PLACE`."
        raise mistake(f"`{target.span.text}` cannot be changed", target.span.position, hint)
    _refuse_two_in_one(syntax.parts[1], target)
    if backwards := _BACKWARDS.match(syntax.span.phrase.text, syntax.tokens[0].span.start):
        sign = "+" if backwards[1] == "+" else "-"
        hint = f"Write `{sign}=` to change it by that much, or `= {sign}` to set it."
        raise mistake(
            f"`={backwards[1]}` could mean two things", syntax.tokens[0].span.position, hint
        )
    if operator == "=":
        value = checker.expect(syntax.parts[1], target.type)
        return Assign(syntax.span, target, operator, value, checker.scope.unseen)
    if target.type != NUMBER:
        message = f"`{operator}` needs a number, and `{target.span.text}` is {target.type}"
        raise mistake(message, target.span.position, "Give it a new value with `=`.")
    if any(isinstance(node, Draw) for node in target.walk()):
        hint = "Draw it into a stat first, and use that."
        raise mistake(f"chance cannot choose what `{operator}` changes", target.span.position, hint)
    change = checker.expect(syntax.parts[1], NUMBER)
    value = Arithmetic(syntax.span, NUMBER, operator[0], target, change)
    return Assign(syntax.span, target, operator, value, checker.scope.unseen)


def _refuse_two_in_one(value: Syntax, target: Expr) -> None:
    """`a = yes and b = 0` would set `a` to whether `b` is 0."""
    if value.rule != "both" or not value.parts[1].token("EQUALS"):
        return
    if target.type != YES_NO or value.parts[0].key in TRUTHS:
        hint = "Put each on a line of its own, after a dash."
        raise mistake("`and` cannot join two effects", value.tokens[0].span.position, hint)


def _grant(checker: Checker, syntax: Syntax) -> Effect:
    verb, name, scope = syntax.tokens[0], syntax.name, checker.scope
    own = verb.kind in ("GAIN", "LOSE")
    subject = lookup.actor(syntax.span, scope) if own else checker.expect(syntax.parts[0], PERSON)
    minutes = checker.expect(syntax.parts[-1], NUMBER) if syntax.token("FOR") else None
    if minutes:
        refuse_negative_length(minutes)
    action = lookup.action(name.value, name.span, scope)
    return Grant(syntax.span, subject, action, verb.kind.startswith("GAIN"), minutes)
