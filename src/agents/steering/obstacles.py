"""What stood in the way of the next beat in one telling, as an editor would say it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from agents.clock import show_duration
from agents.diagnostics import listed
from agents.explaining.decision import Blocker
from agents.explaining.naming import naming
from agents.language.symbols import PERSON, Collection
from agents.language.tree import Constant
from agents.model.action import BODY, Action
from agents.model.event import WorldEvent
from agents.scheduling.agenda import stops_ahead
from agents.steering.course import Course, Levers
from agents.steering.failure import SteeringFailure
from agents.steering.lacks import plainly
from agents.steering.opportunity import Opportunity
from agents.steering.retelling import retell
from agents.tools.misses.bars import Cause, cause_of
from agents.tools.misses.casting import only
from agents.tools.misses.hindrances import Hindrance, Tracer, fate, target_of, weighed
from agents.tools.misses.prerequisites import Link
from agents.tools.misses.probe import Miss, Stage
from agents.tools.sift.matching import Progress
from agents.tools.sift.stories import missed

_LONGEST_REASON = 140  # characters
_BY_KIND: dict[str, Cause] = {
    **dict.fromkeys(("unreachable", "staying"), "distance"),
    **dict.fromkeys(("consideration", "personality", "reluctant"), "will"),
    **dict.fromkeys(("hours", "closed", "untimely"), "dates"),
}
_TO_LOOSEN: dict[Cause, str] = {
    "knowledge": "put the beat later, or add one in which it is found out",
    "distance": "widen the beat’s dates, or give them a reason to be there",
    "will": "add a beat that gives them a motive, or allow more --slack if they fell far short",
    "circumstance": "widen the beat’s dates, or add a beat that brings that about",
    "dates": "widen the dates",
    "unless": "narrow the `unless`, or put the beats closer together",
    "ended": "put the beat earlier",
}


class _Obstacle(NamedTuple):
    cause: Cause
    words: str
    t: int | None = None
    who: str | None = None
    behind: tuple[Hindrance, ...] = ()


def explain_failure(
    course: Course, levers: Levers, progress: Progress | None = None
) -> SteeringFailure:
    """For a telling that falls short. Knowing its ``progress`` saves living it twice."""
    stretch = Opportunity(course, levers, progress or retell(course, levers).progress)
    stretch.live()
    found = _Editor(stretch).obstacle(course.trial.end)
    loosen = _TO_LOOSEN[found.cause]
    if course.trial.has_chance or course.slack:
        hint = f"That does not prove that no telling can do it. Give it more --effort, or {loosen}."
    else:
        hint = f"With no chance in the world and no slack, there is no other. You could {loosen}."
    message = f"In the telling that got furthest, {found.words}."
    behind = _to_the_point(found.behind)
    beat = stretch.index + 1, stretch.beat.label
    return SteeringFailure(*beat, found.cause, message, found.t, found.who, False, behind, hint)


def _to_the_point(chain: Iterable[Hindrance]) -> tuple[Hindrance, ...]:
    """Without what simply happens, or a clause that the line above it has put into words."""
    kept: list[Hindrance] = []
    for each in chain:
        causes = _to_the_point(each.causes)
        if each.kind == "action":
            causes = tuple(deeper for cause in causes for deeper in _beyond(cause))
        if each.kind == "clause" or each.t is not None or "never" in each.message:
            kept.append(replace(each, miss=None, causes=causes))
    return tuple(kept)


def _beyond(cause: Hindrance) -> tuple[Hindrance, ...]:
    is_only_a_clause = cause.kind == "clause" and cause.message.endswith("does not hold")
    return cause.causes if is_only_a_clause else (cause,)


class _Editor:
    def __init__(self, stretch: Opportunity) -> None:
        self._stretch, self._world, self._beat = stretch, stretch.world, stretch.beat
        self._names, self._show = naming(stretch.world), stretch.world.calendar.show
        self._dates = f"from {self._show(stretch.opens)} to {self._show(stretch.closes)}"
        self._tracer = Tracer(stretch.world, stretch.probe, plainly)
        self._tracer.told.update(stretch.links)

    def obstacle(self, end: int) -> _Obstacle:
        stretch = self._stretch
        if (miss := self._near_miss()) and miss.cause == "unless":
            return miss
        if stretch.run.ended or stretch.run.fault:
            how = "stops on a fault" if stretch.run.fault else "ends"
            t = stretch.run.state.now
            return _Obstacle("ended", f"the story {how} at {self._show(t)}", t)
        found = self._in_the_stretch()
        if found.cause in ("knowledge", "distance"):  # which is why it would come late
            return found
        stretch.live_until(end)
        if not (miss := self._near_miss()):
            return found
        if found.t is None or miss.cause == "unless" or found.cause == "dates":
            return miss._replace(behind=found.behind)
        return found._replace(words=f"{found.words} ({miss.words})")

    def _near_miss(self) -> _Obstacle | None:
        """If the beat does come, but does not count."""
        stretch = self._stretch
        if miss := stretch.matcher.trail.near_misses.get(stretch.index):
            words = missed(self._world, stretch.matcher, stretch.index, miss)
            return _Obstacle("unless" if miss.cause == "unless" else "dates", words, miss.t)
        times = stretch.matcher.trail.furthest.times[stretch.index :]
        if not times:
            return None
        words = f"“{self._beat.label}” comes at {self._show(times[0])}, too late for what follows"
        return _Obstacle("dates", words, times[0])

    def _in_the_stretch(self) -> _Obstacle:
        stretch = self._stretch
        if stretch.opens > stretch.closes:
            since = f"it cannot come before {self._show(stretch.opens)}"
            return _Obstacle("dates", f"{since}, and is wanted by {self._show(stretch.closes)}")
        if stretch.event:
            found = self._of_event(stretch.event, stretch.links[0])
        elif self._beat.when:
            found = self._of_condition(f"it never holds {self._dates}")
        else:
            found = self._of_action()
        return found or _Obstacle("circumstance", f"it does not happen {self._dates}")

    # Conditions and events

    def _of_condition(self, lead: str) -> _Obstacle | None:
        condition = self._stretch.condition
        miss = self._stretch.probe.misses.get(condition) if condition else None
        if not (miss and miss.unmet):
            return None
        clauses = [*self._tracer.clauses(miss, 0, with_values=True)]
        reasons = "; ".join(each.message for each in clauses)
        words = f"{lead}: at {self._show(miss.t)}, which is as near as it comes, {reasons}"
        behind = tuple(cause for each in clauses for cause in each.causes)
        return _Obstacle(cause_of(part for part, _ in miss.unmet), words, miss.t, None, behind)

    def _of_event(self, event: WorldEvent, link: Link) -> _Obstacle | None:
        stretch, lead = self._stretch, f"“{event.name}” does not happen {self._dates}"
        scheduled = stretch.run.state.scheduled.items()
        due = [each.due for (name, of), each in scheduled if name == event.name and link.takes(of)]
        if due and min(due) > stretch.closes:
            words = f"“{event.name}” is arranged, but by then only for {self._show(min(due))}"
            return _Obstacle("dates", f"{lead}: {words}", min(due))
        if event.locked and not due:
            whose = f" for {listed(self._names.each(link.named.values()))}" if link.named else ""
            words = f"{lead}, and at the end of that it is not arranged{whose}"
            behind = self._tracer.enablers(link, 0)
            nearest = next((each for each in behind if each.t is not None), None)
            t, who = (nearest.t, nearest.who) if nearest else (None, None)
            return _Obstacle("circumstance", words, t, who, behind)
        return self._of_condition(lead)

    # Actions

    def _of_action(self) -> _Obstacle | None:
        links, misses = self._stretch.links, self._stretch.probe.misses
        nearest = min(filter(misses.get, links), key=lambda link: misses[link][:2], default=None)
        if nearest and misses[nearest].stage is Stage.REFUSED and not self._beat.refused:
            return self._of_miss(nearest, misses[nearest])
        if found := self._of_attempt() or self._too_far() or self._too_far_apart():
            return found
        if nearest and misses[nearest].stage is not Stage.REFUSED:
            return self._of_miss(nearest, misses[nearest])
        return self._too_busy()

    def _of_attempt(self) -> _Obstacle | None:
        """The last time that they set about it, and what came of that."""
        stretch, names, show = self._stretch, self._names, self._show
        if not stretch.attempts:
            return None
        t, who, kind, name, fillers, place, _, _, note = stretch.attempts[-1]
        action, details = self._world.actions[name or ""], note or {}
        doing = f"“{names.doing(action.name, action.cast(fillers))}”"
        lead, until = f"at {show(t)} {names(who)}", t + details.get("seconds", 0)
        if kind == "start" and self._beat.refused:
            guests = [fillers[join.slot] for join in action.goal.joins]
            words = (
                f"{lead} asks, and {listed(names.each(guests)) or 'everyone'} says yes to {doing}"
            )
            return _Obstacle("will", words, t, guests[0] if guests else who)
        if kind == "travel" and until > stretch.closes:
            way = f"{lead} sets out for {doing}, but cannot get there until {show(until)}"
            return _Obstacle("distance", way, t, who)
        if kind == "start" and until > stretch.closes:
            words = f"{lead} begins {doing}, but is not done by {show(stretch.closes)}"
            return _Obstacle("dates", words, t, who)
        if kind == "interrupted":
            words = f"{lead} has to break off {doing}: {details['reason']}"
            return _Obstacle("circumstance", words, t, who)
        if kind == "thwarted":
            where = f" at {names.place(place)}" if place else ""
            words = f"{lead} means to {doing}, but finds that it cannot be done{where}"
            return _Obstacle("circumstance", words, t, who)
        return None

    def _too_far(self) -> _Obstacle | None:
        """Someone whom it needs is too far off, as the stretch opens, to come in time."""
        stretch, names = self._stretch, self._names
        if len(stretch.links) != 1:
            return None
        link, action = stretch.links[0], self._world.actions[stretch.links[0].name]
        if not isinstance(action.goal.at, Constant) or action.is_objective:
            return None
        place = action.goal.at.value
        for who in filter(None, (only(link.who), *_at_hand(action, link))):
            arrival = None if place in stretch.places[who] else self._arrival(who, place)
            if arrival is not None and arrival > stretch.closes:
                lead = f"{names(who)} cannot get to {names.place(place)} in time"
                where = f"at {self._show(stretch.opens)} {self._whereabouts(who)}"
                words = f"{lead}: {where}, and could not be there before {self._show(arrival)}"
                return _Obstacle("distance", words, stretch.opens, who)
        return None

    def _too_far_apart(self) -> _Obstacle | None:
        """Two whom it needs in one place could not meet in time, wherever they made for."""
        stretch, names = self._stretch, self._names
        if len(stretch.links) != 1 or not (who := only(stretch.links[0].who)):
            return None
        for other in _at_hand(self._world.actions[stretch.links[0].name], stretch.links[0]):
            have_met = (stretch.places[who] & stretch.places[other]) - {None}
            meeting = None if have_met else self._meeting(who, other)
            if meeting is not None and meeting > stretch.closes:
                lead = f"{names(who)} and {names(other)} cannot meet in time"
                where = f"{self._whereabouts(who)} and {self._whereabouts(other)}"
                words = f"{lead}: at {self._show(stretch.opens)} {where}, and they could not be"
                words += f" in one place before {self._show(meeting)}"
                return _Obstacle("distance", words, stretch.opens, who)
        return None

    def _meeting(self, one: str, other: str) -> int | None:
        pairs = ((self._arrival(one, at), self._arrival(other, at)) for at in self._world.places)
        return min((max(a, b) for a, b in pairs if a is not None and b is not None), default=None)

    def _arrival(self, who: str, place: str) -> int | None:
        """The earliest, from where they are as the stretch opens."""
        state, opens, activity = (
            self._stretch.outset,
            self._stretch.opens,
            self._stretch.activities[who],
        )
        assert state
        starts = [(opens, state.people[who].place)]
        if activity and activity.phase == "travel":
            starts += stops_ahead(state, activity, opens)
        ways = ((t, self._world.routes.journey(stop, place)) for t, stop in starts)
        return min((t + way for t, way in ways if way is not None), default=None)

    def _whereabouts(self, who: str) -> str:
        assert self._stretch.outset
        place = self._stretch.outset.people[who].place
        return (
            f"{self._names(who)} is {f'at {self._names.place(place)}' if place else 'on the road'}"
        )

    def _too_busy(self) -> _Obstacle | None:
        """They have no choice to make in the whole stretch."""
        stretch, names = self._stretch, self._names
        who = only(stretch.links[0].who) if stretch.links else None
        activity = stretch.activities[who] if who else None
        if not (activity and activity.option and activity.until > stretch.closes):
            return None
        doing, length = activity.option, show_duration(activity.until - activity.began)
        if self._world.actions[stretch.links[0].name].channel != BODY:
            return None
        lead = f"at {self._show(stretch.opens)} {names(who)} is"
        until = f"which takes {length}, until {self._show(activity.until)}"
        if activity.phase == "travel":
            words = f"{lead} on the way to {names.place(doing.here)}, {until}"
            return _Obstacle("distance", words, stretch.opens, who)
        words = f"{lead} busy with “{names.doing(doing.action, doing.roles)}”, {until}"
        return _Obstacle("dates", words, stretch.opens, who)

    def _of_miss(self, link: Link, miss: Miss) -> _Obstacle:
        assert miss.question
        action, who = self._world.actions[link.name], miss.question.who
        names, when = self._names, self._show(miss.t)
        if (
            miss.stage is Stage.BLOCKED
            and not miss.option
            and (found := self._unfilled(link, miss))
        ):
            return found
        target = target_of(link, action, miss)
        decision, row = weighed(miss, target)
        blockers = row.blockers
        behind = tuple(c for each in self._tracer.clauses(miss, 0) for c in each.causes or [each])
        if miss.stage is Stage.NOT_HELD:
            behind = self._tracer.enablers(link, 0)
        cause = _cause_of(blockers)
        if miss.question.invitation:
            asked = miss.question.invitation[0]
            lead = f"{names(who)} would not say yes: asked by {names(asked.who)} at {when},"
            cause = "knowledge" if cause == "knowledge" else "will"
        else:
            doing = f"“{names.doing(action.name, target.roles)}”"
            leads = {
                "knowledge": f"{names(who)} does not know enough for {doing}",
                "will": f"{names(who)} does not want to {doing} enough",
            }
            lead = leads.get(cause, f"{doing} is not open to {names(who)}")
            lead += f": at {when}, which is as near as it comes,"
        told = f"{names(who)} {fate(miss, target, plainly)}"
        if blockers and len(told) > _LONGEST_REASON:  # the working goes on a line of its own
            whole = Hindrance("action", action.name, told, action.position, miss.t, who, behind)
            behind, told = (whole,), plainly(decision, row, blockers[0])
        return _Obstacle(cause, f"{lead} {told}", miss.t, who, behind)

    def _unfilled(self, link: Link, miss: Miss) -> _Obstacle | None:
        """Its roles could not be filled as the beat has them: for want of news, or of company."""
        assert miss.question
        assert miss.state
        action, state, names = self._world.actions[link.name], miss.state, self._names
        me, when = state.people[miss.question.who], self._show(miss.t)
        for slot, matters in link.roles:
            is_news = action.roles[slot].collection is Collection.NEWS
            if is_news and matters.isdisjoint(state.members(Collection.NEWS, me, None)):
                about = f" of {names(only(matters))}" if only(matters) else " of that"
                words = f"{names(me.name)} cannot pass on what is not known: at {when}"
                words += f" {names(me.name)} has no news{about}"
                return _Obstacle("knowledge", words, miss.t, me.name)
        place = action.goal.at.value if isinstance(action.goal.at, Constant) else me.place
        if action.goal.at and not isinstance(action.goal.at, Constant):
            return None
        for other in _at_hand(action, link):
            places = self._stretch.places
            if not action.goal.at and not (places[me.name] & places[other]) - {None}:
                words = f"{names(me.name)} and {names(other)} never meet {self._dates}"
                return _Obstacle("distance", words, miss.t, other)
            if (there := state.people[other].place) != place:
                away = f"at {names.place(there)}" if there else "away"
                words = f"{names(other)} is not at hand: at {when},"
                words += f" when {names(me.name)} could act,"
                words += f" {names(other)} is {away}, and not at {names.place(place)}"
                return _Obstacle("distance", words, miss.t, other)
        return None


def _at_hand(action: Action, link: Link) -> list[str]:
    """Those whom the beat names, and who must be where it is done."""
    roles = ((action.roles[slot].collection, name) for slot, name in link.named.items())
    return [name for among, name in roles if among.is_local and among.member == PERSON]


def _cause_of(blockers: tuple[Blocker, ...]) -> Cause:
    """With none, it was possible, and lost."""
    if not blockers:
        return "will"
    if any(each.mistakes for each in blockers):
        return "knowledge"
    means = [each.expr for each in blockers if each.kind == "means" and each.expr]
    if (cause := cause_of(means)) == "knowledge":
        return cause
    return _BY_KIND.get(blockers[0].kind, cause)
