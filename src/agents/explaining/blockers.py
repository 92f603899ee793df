"""Why an option is impossible, in the writer's own terms.

The engine says which preconditions are unmet, and `_explain` makes a `Blocker` of each. Whatever
says why not takes its words from those, so a new precondition needs only a case there. `plans` has
the blockers of objectives and steps.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import TypeVar

from agents.clock import WEEKDAYS, Hours, show_time
from agents.deciding.candidates import Precondition, as_asked, unmet_preconditions
from agents.deciding.question import Question
from agents.deciding.scoring import is_personality_waived, work_out
from agents.diagnostics import Position, RunError, listed
from agents.engine.bounds import roles_used
from agents.engine.evaluate import Evaluator
from agents.engine.recording import ReadRecorder, evaluator_for
from agents.engine.state import State
from agents.explaining import occasions
from agents.explaining.decision import Blocker, Decision, Mistake
from agents.explaining.mistakes import mistakes_in, mistakes_read
from agents.explaining.naming import naming
from agents.explaining.readings import ValueRecorder, opened, show_values
from agents.language import tree
from agents.language.expansions import meaning_of
from agents.language.intervals import EPSILON
from agents.language.symbols import PERSON, Collection, in_kit
from agents.language.tree import Expr
from agents.model.action import Action, Role
from agents.model.world import World
from agents.reasoning.clauses import clauses
from agents.scheduling.agenda import MAX_STARTS
from agents.state.option import Option
from agents.state.person import Person

T = TypeVar("T")

NOT_HELD = "not having the action"
_MOST_OPENED = 4
_UNFILLED = "having no way to fill its roles"


# One option


def blockers_of(
    state: State, option: Option, known: dict[object, tuple[Blocker, ...]] | None = None
) -> tuple[Blocker, ...]:
    """Everything in an option's way. The first is what stopped it.

    Options of one action, in one decision, may share ``known``: most fail for the same reason.
    """
    known = {} if known is None else known
    found: list[Blocker] = []
    for unmet in _readable(unmet_preconditions(state, option)):
        roles = len(option.fillers)
        used = roles_used(unmet, roles) if isinstance(unmet, Expr) else roles
        key = unmet, option.here, option.fillers[:used]
        if key not in known:
            known[key] = _readable(_explain(state, option, unmet))
        found += known[key]
    return tuple(found)


def fewest_blockers(state: State, options: Iterable[Option]) -> list[Blocker]:
    """Those of the option that is nearest to being possible, clause by clause.

    Only that one is put into words, since this is asked at every decision of a run.
    """
    unmet = {option: _readable(_unmet_by_clause(state, option)) for option in options}
    nearest = min(unmet, key=lambda option: len(unmet[option]))
    found: list[Blocker] = []
    for precondition in unmet[nearest]:
        found += _readable(_explain(state, nearest, precondition))
    return found


def by_clause(state: State, option: Option, blocker: Blocker) -> tuple[Blocker, ...]:
    """One for each part of `a and b` that fails."""
    if blocker.kind != "means" or blocker.expr is None:
        return (blocker,)
    failing = _failing_clauses(state, option, blocker.expr)
    return _readable(_failed_means(state, option, clause) for clause in failing)


def _unmet_by_clause(state: State, option: Option) -> Iterator[Precondition]:
    for unmet in unmet_preconditions(state, option):
        if isinstance(unmet, Expr):
            yield from _failing_clauses(state, option, unmet)
        else:
            yield unmet


def _failing_clauses(state: State, option: Option, means: Expr) -> Iterator[Expr]:
    return (clause for clause in clauses(means) if not work_out(state, option, clause))


def _readable(found: Iterable[T]) -> tuple[T, ...]:
    """The engine stops at the first that fails, and a later one may rely on that to be readable."""
    kept: list[T] = []
    with suppress(RunError):
        kept.extend(found)
    return tuple(kept)


def _explain(state: State, option: Option, unmet: Precondition) -> Iterator[Blocker]:
    match unmet:
        case "not held":
            yield not_held(state, state.people[option.who], option.triplet)
        case "unreachable":
            yield _unreachable(state, option)
        case "staying":
            yield occasions.staying(state, option)
        case "reluctant":
            yield occasions.reluctant(state, option)
        case tree.OfOccasion(name="may_come"):
            yield occasions.untimely(state, option)
        case tree.OfOccasion(name="is_afoot"):
            yield occasions.unscheduled(option.triplet)
        case "hours":
            yield _out_of_hours(state, option)
        case "closed":
            yield _closed(state, option)
        case "ruled out":
            yield from _ruled_out(state, option)
        case _:
            yield _failed_means(state, option, unmet)


def _failed_means(state: State, option: Option, means: Expr) -> Blocker:
    recorder = ValueRecorder(evaluator_for(state, option))
    recorder.value(means)
    clause = means.span.text
    if implied := _implied_words(state.world, option.triplet, means):
        message, gist, label = implied, implied, f"“{implied}”"
    else:
        gist, label = f"needs {clause}", f"`{clause}`"
        message = _with_values(gist, recorder) + _opened(recorder, means)
    saw, position = recorder.saw(), means.span.position
    found = Blocker("means", clause, position, message, label=label, saw=saw, gist=gist, expr=means)
    return found.with_mistakes(mistakes_read(recorder))


def _implied_words(world: World, action: Action, means: Expr) -> str | None:
    """The loader's own words for a means that nobody typed, which may open with a guest's key."""
    if (message := action.implied.get(means)) is None:
        return None
    for role in action.roles:
        if role.is_guest and message.startswith(f"{role.name} must "):
            return naming(world)(role.name) + message.removeprefix(role.name)
    return message


def factors_of(state: State, option: Option, own: bool = True) -> list[tuple[str, str, Expr]]:
    """Each one's kind, label and value. A guest's option is not their ``own``, to consider."""
    action = option.triplet
    if not own and is_personality_waived(state, option):
        return []
    factors = [("consideration", c.label, c.factor) for c in action.considerations if own]
    personality = state.people[option.who].factors_on(action.name)
    factors += [("personality", each.label, each.factor) for each in personality]
    return factors


def _ruled_out(state: State, option: Option, own: bool = True) -> Iterator[Blocker]:
    for kind, name, factor in factors_of(state, option, own):
        recorder = ValueRecorder(evaluator_for(state, option))
        if recorder.value(factor) > EPSILON:
            continue
        gist = f"{kind} “{name}” is 0"
        yield Blocker(
            kind,
            name,
            factor.span.position,
            _with_values(gist, recorder) + _opened(recorder, factor),
            label=f"the consideration `{name}`" if kind == "consideration" else "personality",
            saw=recorder.saw(),
            gist=gist,
            expr=factor,
        ).with_mistakes(mistakes_read(recorder))


def _with_values(gist: str, recorder: ValueRecorder) -> str:
    values = show_values(recorder.saw(naming(recorder.state.world)))
    return f"{gist}; {values}" if values else gist


def _opened(recorder: ValueRecorder, blocker: Expr) -> str:
    """The definitions in the part that failed, which is the last part that was worked out."""
    if not recorder.definitions:
        return ""
    state = recorder.state
    plain = Evaluator(state, recorder.me, recorder.locals, recorder.here, recorder.travel)
    while isinstance(blocker, tree.Logic) and blocker.operator == "and" and not meaning_of(blocker):
        blocker = next(part for part in blocker.operands if not plain.value(part))
    lines = islice(opened(plain, blocker, naming(state.world)), _MOST_OPENED)
    return "".join(f"; {line}" for line in dict.fromkeys(lines))


def _unreachable(state: State, option: Option) -> Blocker:
    at, names = option.triplet.goal.at, naming(state.world)
    assert at
    if option.here:
        start = state.people[option.who].place or "nowhere"
        message = f"no path leads from {names.place(start)} to {names.place(option.here)}"
    else:
        message = f"its place, {at.span.text}, is nowhere"
    label = "having no way to its place"
    found = Blocker("unreachable", at.span.text, at.span.position, message, label=label, expr=at)
    return found.with_mistakes(mistakes_in(state, option, (at,)))


def _out_of_hours(state: State, option: Option) -> Blocker:
    hours, position = option.triplet.hours, option.triplet.hours_position
    assert hours
    gist, label = f"its hours are {hours}", f"its hours ({hours})"
    return _by_the_clock(state, option, "hours", hours, position, gist, label)


def _closed(state: State, option: Option) -> Blocker:
    place = state.world.places[option.here or ""]
    assert place.open
    name = naming(state.world).place(place.name)
    gist, label = f"{name} is open {place.open}", f"{name} being closed"
    return _by_the_clock(state, option, "closed", place.open, place.open_position, gist, label)


def _by_the_clock(
    state: State, option: Option, kind: str, hours: Hours, position: Position, gist: str, label: str
) -> Blocker:
    calendar = state.world.calendar
    arrival = state.now + option.journey
    when = show_time(calendar.time(arrival))
    if any(window.periods for window in hours.windows):
        when = calendar.show(arrival)
    if any(len(window.weekdays) < len(WEEKDAYS) for window in hours.windows):
        when = f"{WEEKDAYS[calendar.weekday(arrival)]} {when}"
    if option.journey:
        message = f"{gist}; {naming(state.world)(option.who)} would arrive at {when}"
    else:
        message = f"{gist}; it is {when}"
    saw = {"arrival": when}
    return Blocker(
        kind, str(hours), position, message, label=label, saw=saw, gist=gist, may_pass=True
    )


# An action that has no options


def not_held(state: State, me: Person, action: Action) -> Blocker:
    has, until = me.repertoire.whiles.get(action.index, (True, 0))
    if not has and state.now < until:
        words = f"has lost it until {state.world.calendar.show(until)}"
    elif action.name in me.character.actions:
        words = "has lost it"
    elif action.locked:
        words = "does not have it; it is locked"
    else:
        words = "does not have it"
    message = f"{naming(state.world)(me.name)} {words}"
    return Blocker("not held", action.name, action.position, message, label=NOT_HELD, may_pass=True)


def unfilled(
    state: State, me: Person, action: Action, given: tuple[str | None, ...] = ()
) -> Blocker:
    """``given`` fills the first roles, as a `must` may."""
    if action.supplied:
        return occasions.unscheduled(action)
    roles = ", ".join(map(str, action.roles))
    names = naming(state.world)
    guests = (role.name for role in action.roles if role.is_guest)
    away = next((name for name in guests if name == me.name or name not in state.onstage), None)
    if away == me.name:
        message = f"it is done with {names(away)}, by another"
    elif away:
        message = f"it is done with {names(away)}, who is offstage"
    elif given:
        cast = zip(action.roles, given, strict=False)
        fillers = (names.value(role.collection.member, name) for role, name in cast)
        message = f"{listed(fillers)} cannot fill its roles ({roles})"
    elif len(action.roles) == 1:
        message = _none_to_fill(action.roles[0])
    else:
        message = f"its roles cannot all be filled ({roles})"
    found = Blocker("unfilled", roles, action.position, message, label=_UNFILLED)
    return found.with_mistakes(_overlooked(state, me, action))


def miscast(world: World, action: Action, roles: Iterable[str], example: Option | None) -> Blocker:
    """For a way to fill some ``roles`` that is not among the options, as ``example`` is."""
    message = "its roles cannot be filled that way"
    if example:
        message += f", only as {naming(world).doing(action.name, example.roles)} and the like"
    return Blocker("unfilled", ", ".join(roles), action.position, message, label=_UNFILLED)


def _none_to_fill(role: Role) -> str:
    collection, where = _as_typed(role)
    none = "no one" if collection.member == PERSON else "nothing"
    if collection.is_local:
        none += " there"
    message = f"there is {none} to be the {role.name}"
    if where is None:
        return message
    # A kit has the same few in many actions, and they would fill the table.
    own = (part for part in where.walk() if not in_kit(part.span.position))
    meanings = ((part.span, meaning_of(part)) for part in own)
    lines = dict.fromkeys(f"; {use.text} means {words.text}" for use, words in meanings if words)
    return f"{message}, where {where.span.text}" + "".join(islice(lines, _MOST_OPENED))


def _as_typed(role: Role) -> tuple[Collection, Expr | None]:
    """A role's collection and `where`, before it was widened to all who may be thought in it."""
    if not role.typed:
        return role.collection, role.where
    among, where = role.where.operands if isinstance(role.where, tree.Logic) else (role.where, None)
    assert isinstance(among, tree.Believed)
    assert isinstance(among.fact, tree.Among)
    return among.fact.collection, where


def _overlooked(state: State, me: Person, action: Action) -> tuple[Mistake, ...]:
    """The wrong beliefs about those who might have filled an action's only role."""
    if not state.world.beliefs or len(action.roles) != 1:
        return ()
    (role,), at = action.roles, action.goal.at
    if role.where is None:
        return ()
    recorder = ReadRecorder(Evaluator(state, me, (), me.place))
    for name in state.members(role.collection.everywhere, me, me.place):
        with suppress(RunError), recorder.binding(0, name):
            recorder.here = me.place
            if at:
                recorder.here = recorder.value(at)
            recorder.value(role.where)
    return mistakes_read(recorder)


# A decision that is not a free choice


def objections(state: State, question: Question) -> tuple[Blocker, ...]:
    """Why a guest cannot accept an invitation."""
    return _readable(_objections(state, question))


def _objections(state: State, question: Question) -> Iterator[Blocker]:
    assert question.invitation
    option, join = question.invitation
    asked = as_asked(option, join)
    if question.is_under_orders:
        who = naming(state.world)(asked.who)
        message = f"{who} is doing what {who} must, and is deaf to invitations"
        yield Blocker("forced", "must", option.triplet.position, message, label="being forced")
    for means in join.means:
        if not work_out(state, asked, means):
            yield _failed_means(state, asked, means)
    yield from _ruled_out(state, asked, own=False)


def not_weighed(decision: Decision, action: Action) -> Blocker | None:
    """Why a decision left out whatever else they could have done, if it did."""
    names, question = naming(decision.state.world), decision.question
    who, asker, position = names(decision.who), names(decision.asker), action.position
    if decision.kind == "forced":
        message = f"{who} had no choice, being forced by {names(decision.forced_by)}"
        return Blocker("forced", "must", position, message, label="being forced")
    if question.is_taken_along:
        message = f"{who} had no choice, being taken along by {asker}"
        return Blocker("forced", "always", position, message, label="being taken along")
    if question.invitation and question.activity:
        message = f"{who} was busy, and deciding only whether to join {asker}"
        return Blocker("busy", "invitation", position, message, label="being busy")
    return None


def spent(world: World, option: Option) -> Blocker:
    who = naming(world)(option.who)
    message = f"{who} has set about {MAX_STARTS} things in this instant, and must wait"
    return Blocker("spent", "", option.triplet.position, message, label="having to wait")
