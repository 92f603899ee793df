"""Why an option is impossible, in the writer's own terms."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from agents.clock import WEEKDAYS, Hours, show_duration, show_time, to_seconds
from agents.deciding.candidates import Obstacle, obstacles
from agents.diagnostics import Position, RunError, listed
from agents.engine.bounds import roles_used
from agents.engine.state import State
from agents.explaining.decision import Blocker, Mistake
from agents.explaining.mistakes import MistakeRecorder, mistakes_in
from agents.explaining.naming import KEYS, Naming, spliced, worded
from agents.language import tree
from agents.language.intervals import EPSILON
from agents.language.symbols import NUMBER, PERSON, Collection, Value, show_number
from agents.language.tree import Expr
from agents.model.action import Action, Role
from agents.model.world import World
from agents.state.option import Option
from agents.state.person import Person

_WORTH_SHOWING = (
    *(tree.Read, tree.Property, tree.History, tree.Knows, tree.Group, tree.HostCall),
    *(tree.Context, tree.Local, tree.Aggregate, tree.Distance, tree.Nearest),
    *(tree.Believed, tree.Recall),
)


class ValueRecorder(MistakeRecorder):
    """Notes each value that an expression reads, under the words it was written with."""

    def __init__(self, state: State, option: Option | None, me: Person | None = None) -> None:
        if option:
            me = state.people[option.who]
            super().__init__(state, me, option.fillers, option.here, option.travel)
        else:
            super().__init__(state, me, (), me.place if me else None)
        self.saw: dict[str, str] = {}
        self._inside = False

    def value(self, expr: Expr) -> Value:
        if isinstance(expr, tree.StateCall):  # it is what the callable asks for that is of interest
            found = super().value(expr)
            for argument in expr.arguments:
                self.saw.pop(argument.span.text, None)
            return found
        if self._inside or not isinstance(expr, _WORTH_SHOWING) or tree.is_me(expr):
            return super().value(expr)
        self._inside = True
        try:
            found = super().value(expr)
        finally:
            self._inside = False
        self.saw.setdefault(
            expr.span.text, worded(self.state.world, partial(show_seen, expr, found))
        )
        return found


def seen(state: State, expr: Expr, who: str | None = None) -> dict[str, str]:
    """What an expression that is not part of an option reads."""
    recorder = ValueRecorder(state, None, state.person(who) if who else None)
    recorder.value(expr)
    return recorder.saw


def show_seen(expr: Expr, value: Value, names: Naming = KEYS) -> str:
    is_since = isinstance(expr, tree.History) and expr.measure == "since"
    if is_since or (isinstance(expr, tree.Context) and expr.name == "travel"):
        return "endless (never done)" if value == float("inf") else show_duration(to_seconds(value))
    if isinstance(expr, tree.Distance):
        return "endless (no route)" if value == float("inf") else show_duration(to_seconds(value))
    if expr.type == NUMBER and abs(value) == float("inf"):
        return show_number(value)
    if expr.type == NUMBER and 0 < abs(value - round(value, 2)) < 0.001:
        return show_number(value, 5)  # lest `hunger > 0.4` seem to fail at 0.4
    return names.value(expr.type, value)


def blockers(
    state: State, option: Option, known: dict[object, tuple[Blocker, ...]]
) -> tuple[Blocker, ...]:
    """Everything in an option's way. The first is what stopped it.

    Options of one action, in one decision, share ``known``: most fail for the same reason.
    """

    def explained(obstacle: Obstacle) -> tuple[Blocker, ...]:
        roles = len(option.fillers)
        matter = roles_used(obstacle, roles) if isinstance(obstacle, Expr) else roles
        key = obstacle, option.here, option.fillers[:matter]
        if key not in known:
            known[key] = gather(_explain(state, option, obstacle))
        return known[key]

    return gather(blocker for each in obstacles(state, option) for blocker in explained(each))


def gather(found: Iterable[Blocker]) -> tuple[Blocker, ...]:
    """The engine stops at the first obstacle, and a later means may rely on that to be readable."""
    kept: list[Blocker] = []
    with suppress(RunError):
        kept.extend(found)
    return tuple(kept)


def failed_means(state: State, option: Option, means: Expr) -> Blocker:
    recorder = ValueRecorder(state, option)
    recorder.value(means)
    message = implied_words(state.world, option.triplet, means) or _with_values(
        f"needs {means.span.text}", recorder
    )
    found = Blocker("means", means.span.text, recorder.saw, message, means.span.position, means)
    return marked(found, recorder.mistakes)


def implied_words(world: World, action: Action, means: Expr) -> str | None:
    """The loader's own words for a means that nobody typed, which may open with a guest's key."""
    message = action.implied.get(means)
    guests = (role.name for role in action.roles if role.is_guest)
    if message and (guest := next((g for g in guests if message.startswith(f"{g} must ")), None)):
        return worded(world, lambda names: names(guest) + message.removeprefix(guest))
    return message


def marked(blocker: Blocker, mistakes: tuple[Mistake, ...]) -> Blocker:
    """With the truth at the end of its message."""
    if not mistakes:
        return blocker
    message = spliced("; ", (blocker.message, *(each.message for each in mistakes)))
    return replace(blocker, message=message, mistakes=mistakes)


def not_held(state: State, me: Person, action: Action) -> Blocker:
    has, until = me.repertoire.whiles.get(action.index, (True, 0))
    if not has and state.now < until:
        words = f"has lost it until {state.world.calendar.show(until)}"
    elif action.name in me.character.actions:
        words = "has lost it"
    else:
        words = "does not have it" + ("; it is locked" if action.locked else "")
    message = worded(state.world, lambda names: f"{names(me.name)} {words}")
    return Blocker("not held", action.name, {}, message, action.position)


def unfilled(
    state: State, me: Person, action: Action, given: tuple[str | None, ...] = ()
) -> Blocker:
    roles = ", ".join(map(str, action.roles))
    message = worded(state.world, partial(_why_unfilled, state, me, action, given))
    found = Blocker("unfilled", roles, {}, message, action.position)
    return marked(found, _overlooked(state, me, action))


def _why_unfilled(
    state: State, me: Person, action: Action, given: tuple[str | None, ...], names: Naming
) -> str:
    roles = ", ".join(map(str, action.roles))
    guests = (role.name for role in action.roles if role.is_guest)
    if away := next((n for n in guests if n == me.name or n not in state.onstage), None):
        how = "by another" if away == me.name else "who is offstage"
        return f"it is done with {names(away)}, {how}"
    if given:
        cast = zip(action.roles, given, strict=False)
        fillers = (names.value(role.collection.member, name) for role, name in cast)
        return f"{listed(fillers)} cannot fill its roles ({roles})"
    if len(action.roles) > 1:
        return f"its roles cannot all be filled ({roles})"
    (role,) = action.roles
    collection, where = _as_typed(role)
    none = "no one" if collection.member == PERSON else "nothing"
    message = f"there is {none} {'there ' * collection.is_local}to be the {role.name}"
    return message + (f", where {where.span.text}" if where else "")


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
    if not (state.world.beliefs and len(action.roles) == 1 and (where := action.roles[0].where)):
        return ()
    recorder, at = MistakeRecorder(state, me, (), me.place), action.goal.at
    for name in state.members(action.roles[0].collection.everywhere, me, me.place):
        with suppress(RunError), recorder.binding(0, name):
            recorder.here = me.place
            recorder.here = recorder.value(at) if at else me.place
            recorder.value(where)
    return recorder.mistakes


def factors_of(state: State, option: Option, own: bool = True) -> list[tuple[str, str, Expr]]:
    """Each one's kind, label and value. A guest's option is not their ``own``, to consider."""
    action = option.triplet
    factors = [("consideration", c.label, c.factor) for c in action.considerations if own]
    traits = state.people[option.who].character.traits_on(action.name)
    factors += [("personality", t.label, t.factor) for t in traits]
    return factors


def ruled_out(state: State, option: Option, own: bool = True) -> Iterator[Blocker]:
    for kind, label, expr in factors_of(state, option, own):
        recorder = ValueRecorder(state, option)
        if not recorder.value(expr) > EPSILON:
            message = _with_values(f"{kind} “{label}” is 0", recorder)
            found = Blocker(kind, label, recorder.saw, message, expr.span.position, expr)
            yield marked(found, recorder.mistakes)


def _explain(state: State, option: Option, obstacle: Obstacle) -> Iterator[Blocker]:
    action, me = option.triplet, state.people[option.who]
    if isinstance(obstacle, Expr):
        yield failed_means(state, option, obstacle)
    elif obstacle == "not held":
        yield not_held(state, me, action)
    elif obstacle == "ruled out":
        yield from ruled_out(state, option)
    elif obstacle == "unreachable":
        at = action.goal.at
        assert at
        message = f"its place, {at.span.text}, is nowhere"
        if option.here:
            ends = me.place or "nowhere", option.here
            message = worded(
                state.world,
                lambda names: "no path leads from {} to {}".format(*map(names.place, ends)),
            )
        found = Blocker(obstacle, at.span.text, {}, message, at.span.position, at)
        yield marked(found, mistakes_in(state, option, (at,)))
    elif obstacle == "hours":
        assert action.hours
        yield _out_of_hours(
            state, option, obstacle, "its hours are", action.hours, action.hours_position
        )
    else:
        place = state.world.places[option.here or ""]
        assert place.open
        lead = worded(state.world, lambda names: f"{names.place(place.name)} is open")
        yield _out_of_hours(state, option, obstacle, lead, place.open, place.open_position)


def _out_of_hours(
    state: State, option: Option, kind: str, lead: str, hours: Hours, position: Position
) -> Blocker:
    calendar, arrival = state.world.calendar, state.now + option.journey
    when = show_time(calendar.time(arrival))
    if any(len(window.weekdays) < len(WEEKDAYS) for window in hours.windows):
        when = f"{WEEKDAYS[calendar.weekday(arrival)]} {when}"

    def words(names: Naming) -> str:
        moment = f"{names(option.who)} would arrive at" if option.journey else "it is"
        return f"{names.text(lead)} {hours}; {moment} {when}"

    return Blocker(kind, str(hours), {"arrival": when}, worded(state.world, words), position)


def show_values(saw: dict[str, str]) -> str:
    return spliced(", ", (spliced(" is ", pair) for pair in saw.items()))


def _with_values(lead: str, recorder: ValueRecorder) -> str:
    return spliced("; ", (lead, show_values(recorder.saw))) if recorder.saw else lead
