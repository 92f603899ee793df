"""The ways in which a moment can stand out. Weights run from 0, for routine, to 1.

``events`` is always the story from its start, so that an event's id is its index.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from agents.clock import DAY, HOUR
from agents.diagnostics import listed, some
from agents.explaining.naming import Naming, naming
from agents.history.events import Event
from agents.history.holdings import Holdings
from agents.history.sentences import the
from agents.model.action import BODY
from agents.model.world import World
from agents.tools.sift.survey import Survey

Kind = Literal[
    "close call",
    "first",
    "break in routine",
    "refusal",
    "turning point",
    "lie",
    "lie found out",
    "rumour",
    "occasion",
]

#: A routine is the same action at the same time on this many days running; two at the least.
_HABIT = 3
_FEWEST_CONSEQUENCES = 3


class Notable(NamedTuple):
    event: Event
    kind: Kind
    reason: str
    weight: float

    @property
    def subject(self) -> str | None:
        return _subject(self.event)


def opening(events: Sequence[Event], event: Event) -> Event:
    """The event whose words tell an action: for a `finish`, its `start`; else the event itself."""
    if event.event == "finish":
        for index in range(event.id - events[0].id - 1, -1, -1):
            other = events[index]
            if other.who == event.who and other.event == "start" and other.action == event.action:
                return other
    return event


def refusals(world: World, events: Sequence[Event]) -> Iterator[Notable]:
    times: Counter[tuple[object, ...]] = Counter()
    for event in events:
        if event.event == "refused":
            refusers = event.details["refused_by"]
            key = event.who, event.action, *refusers
            times[key] += 1
            reason = _turning_down(event, times[key] > 1, naming(world))
            yield Notable(event, "refusal", reason, 0.85 / times[key])


def _turning_down(event: Event, is_again: bool, names: Naming) -> str:
    refusers = names.each(event.details["refused_by"])
    verb = "turns" if len(refusers) == 1 else "turn"
    words = f"{listed(refusers)} {verb} {names(event.who)} down"
    return f"{words} again" if is_again else words


def occasions(world: World, events: Sequence[Event]) -> Iterator[Notable]:
    """The rarer, the more it counts. It stands for all its guests' comings."""
    if not world.occasions:
        return
    holdings = Holdings(world)
    for event in events:
        holdings.take(event)
    times = Counter(each.occasion for each in holdings.all)
    for each in holdings.all:
        came = some(naming(world).each(each.came)) if each.came else "nobody"
        reason = f"{came} came to {the(each.occasion)}"
        yield Notable(each.opening, "occasion", reason, 1 / times[each.occasion])


def firsts(world: World, events: Sequence[Event]) -> Iterator[Notable]:
    """On the first day all is new, so a first counts for more if it is later, or rare."""
    totals = Counter(event.action for event in _own_starts(events))
    done: set[object] = set()
    #: By character and action: what they had to do with it before they first began it.
    earlier: dict[tuple[str, str], str] = {}
    for event in events:
        who, action = event.who or "", event.action or ""
        if action and world.actions[action].supplied:
            continue
        if event.event == "start" and "asker" in event.details:
            earlier[who, action] = "joined"
        elif event.event in ("refused", "thwarted"):
            earlier.setdefault((who, action), "tried")
        elif event.event == "start" and (who, action) not in done:
            weight = (0.5 if event.t >= DAY else 0.05) + 0.35 / totals[action]
            if not any(filler in world.characters for filler in event.roles.values()):
                weight *= 0.6  # what is done to someone is likelier to be a story
            if _is_gained(world, event):
                weight += 0.35
            elif action in done:
                weight *= 0.7
            reason = _novelty(world, event, earlier.get((who, action)), action in done)
            yield Notable(event, "first", reason, min(1.0, weight))
            done |= {action, (who, action)}


def _is_gained(world: World, start: Event) -> bool:
    """One who is forced need not have it."""
    is_own = start.action in world.characters[start.who or ""].actions
    return not is_own and "forced_by" not in start.details


def _novelty(world: World, start: Event, earlier: str | None, others_have: bool) -> str:
    who, action = naming(world)(start.who), f"“{start.action}”"
    if earlier == "joined":
        words = f"has joined in {action} before, but never begun it"
    elif earlier == "tried":
        words = f"has tried {action} before, but this is the first time that it goes ahead"
    elif _is_gained(world, start):
        words = f"has gained {action}, and uses it"
    elif others_have:
        return f"{action} is new to {who}"
    else:
        return f"nobody has done {action} before"
    return f"{who} {words}"


def breaks_in_routine(world: World, events: Sequence[Event]) -> Iterator[Notable]:
    """One who has done the same at this hour day after day does what they never do around it."""
    times: dict[str | None, list[int]] = defaultdict(list)
    deeds: dict[str | None, list[str | None]] = defaultdict(list)  # None: between actions
    for event in events:
        if event.channel != BODY or event.event in (
            "say",
            "thwarted",
            "refused",
            "memory",
            "trait",
        ):
            continue
        own_times, own_deeds = times[event.who], deeds[event.who]
        is_deed = event.event == "start" and not world.actions[event.action or ""].supplied
        if is_deed and "asker" not in event.details:
            days = [event.t - back * DAY for back in range(1, min(_HABIT, event.t // DAY) + 1)]
            usual = _routine(own_times, own_deeds, days, event.action)
            if usual:
                reason = f"for {len(days)} days running, this was the time for “{usual}”"
                yield Notable(event, "break in routine", reason, 0.2 * len(days))
        own_times.append(event.t)
        own_deeds.append(event.action if is_deed else None)


def _routine(
    times: list[int], deeds: list[str | None], days: list[int], instead: str | None
) -> str | None:
    counts = (bisect_right(times, t) for t in days)
    usual = {deeds[count - 1] if count else None for count in counts}
    if len(days) < 2 or len(usual) > 1:
        return None
    for t in days:  # the same day a little early or late is no break
        first, last = bisect_left(times, t - 3 * HOUR), bisect_right(times, t + 3 * HOUR)
        if instead in deeds[max(0, first - 1) : last]:
            return None
    return usual.pop()


def close_calls(survey: Survey, events: Sequence[Event]) -> Iterator[Notable]:
    for id, call in survey.close_calls.items():
        if id < len(events):
            yield Notable(events[id], "close call", call.reason, call.weight)


def turning_points(survey: Survey, events: Sequence[Event]) -> Iterator[Notable]:
    """The events that most later decisions trace back to, other than the daily round."""
    counts = {id: count for id, count in survey.influence.counts.items() if id < len(events)}
    top = max(counts.values(), default=0)
    totals = Counter(_subject(event) for event in events if event.event in ("start", "event"))
    for id, count in counts.items():
        if count >= _FEWEST_CONSEQUENCES:
            event = opening(events, events[id])
            rarity = max(1, totals[_subject(event)]) ** -0.5
            reason = f"{count:,} later decisions trace back to it"
            yield Notable(
                event, "turning point", reason, (count / top) ** 0.5 * (0.3 + 0.7 * rarity)
            )


def _subject(event: Event) -> str | None:
    return event.action or event.details.get("name") or event.details.get("matter")


def _own_starts(events: Sequence[Event]) -> Iterator[Event]:
    return (event for event in events if event.event == "start" and "asker" not in event.details)
