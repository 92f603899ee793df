"""Moving the cursor and the viewport, and living as much of the story as that takes."""

from __future__ import annotations

import itertools
from bisect import bisect_left, bisect_right
from dataclasses import replace
from statistics import median

from agents.clock import DAY, HOUR, WEEK
from agents.diagnostics import misuse
from agents.history.sentences import the
from agents.model.action import BODY
from agents.tui.model.beats import BeatMark
from agents.tui.model.desk import Desk
from agents.tui.model.findings import SceneMark
from agents.tui.model.open_take import LaneId
from agents.tui.model.viewport import WIDEST, ZOOMS
from agents.tui.model.work import Work, hurry

_WAKING_DAY = 15 * HOUR
_LONGEST_SEARCH = 366 * DAY


def resolve(desk: Desk, text: str) -> int:
    """A time with no day is on the cursor's day, if the story has it. Raises UsageError."""
    calendar = desk.world.calendar
    t = calendar.resolve(text)
    midnight = max(0, desk.t - calendar.time(desk.t))
    moment = calendar.parse(text)
    later = None if moment.date else calendar.next(moment, midnight)
    return t if later is None else later


def go_to(desk: Desk, t: int) -> Work:
    """The cursor moves only once the story has got there."""
    yield from desk.take.live(t)
    desk.t = min(max(t, 0), desk.take.last)


def go_to_occasion(desk: Desk, name: str) -> Work:
    """To when it next opens, or else to when it last did. Raises UsageError if it has not."""
    take, occasion = desk.take, desk.world.events[name]

    def openings() -> list[int]:
        held = (each for each in take.timeline.holdings.all if each.occasion == name)
        return [each.opens for each in held if take.knows_of(each)]

    horizon = occasion.next_time(desk.world.calendar, desk.t + 1) or desk.t
    if occasion.locked:  # only living will tell
        horizon = desk.t + _LONGEST_SEARCH
    for progress in take.live(horizon):
        if max(openings(), default=0) > desk.t:
            break
        yield progress
    if not (times := openings()):
        as_far = desk.world.calendar.show(take.last)
        whose = f", as far as {desk.shown_name} knows" if take.player else ""
        raise misuse(f"{the(name)} is not held by {as_far}{whose}")
    yield from go_to(desk, next((t for t in times if t > desk.t), times[-1]))


def step(desk: Desk, by: int) -> Work:
    """To the next decision or the one before. Raises UsageError if there is none."""
    who = desk.shown_name
    if by < 0:
        earlier = desk.decision_times[: bisect_left(desk.decision_times, desk.t)]
        for t in reversed(earlier):
            if _is_a_stop(desk, t):
                desk.t = t
                return
        raise misuse(f"{who} decides nothing before this")
    t = desk.t
    for progress in itertools.chain([0.0], desk.take.live(t + WEEK), [1.0]):
        times = desk.decision_times
        for index in range(bisect_right(times, t), bisect_right(times, desk.take.last)):
            t = times[index]
            if _is_a_stop(desk, t):
                desk.t = t
                return
        yield progress
    raise misuse(f"{who} decides nothing more {_for_how_long(desk)}")


def step_to_beat(desk: Desk, by: int) -> Work:
    """To the next beat or the one before, and to its actor. Raises UsageError if there is none."""
    take, beats, t = desk.take, desk.beats, desk.t
    if beats is None:
        raise misuse("this world has no story, and so no beats", "Write one under `stories`.")
    yield from beats.work()
    # Until a story is whole, a later start may yet take the place of its first beats.
    while by > 0 and not (beats.is_whole(desk.story) or take.has(horizon := beats.horizon)):
        yield from (take.last / max(1, horizon) for _ in take.live(min(horizon, take.last + DAY)))
        yield from (take.last / max(1, horizon) for _ in beats.work())
    if marks := [mark for mark in desk.beat_marks[::by] if (mark.t - t) * by > 0]:
        yield from go_to_beat(desk, marks[0])
    elif by < 0:
        raise misuse("there is no beat before this")
    elif beats.is_whole(desk.story):
        raise misuse(f"“{desk.beat_marks[0].story.name}” has no beat after this")
    else:
        as_far = desk.world.calendar.show(take.last)
        raise misuse(f"no other beat comes by {as_far}", "5 says why, and S steers to a story.")


def go_to_beat(desk: Desk, mark: BeatMark) -> Work:
    yield from go_to(desk, mark.t)
    if mark.event is not None:
        event = desk.take.run.events[mark.event]
        desk.choose(event.who, event.channel)


def go_to_scene(desk: Desk, scene: SceneMark) -> Work:
    yield from go_to(desk, scene.t)
    desk.last_scene = scene
    desk.choose(scene.who, scene.channel)


def survey(desk: Desk, last: int) -> Work:
    """Live to the last beat, zoom out to show them all, and go to the first in view."""
    take, beats = desk.take, desk.beats
    yield from take.live(last)
    if beats:
        yield from beats.work()
    if take is desk.take and (marks := desk.beat_marks):
        desk.view = view = desk.view.spanning(marks[0].t, marks[-1].t)
        yield from go_to_beat(desk, next(mark for mark in marks if mark.t >= view.start))


def _is_a_stop(desk: Desk, t: int) -> bool:
    """Another channel finds nothing to do most of the day, and says so every few minutes."""
    return desk.lane.channel == BODY or desk.take.stint_at(desk.lane, t) is not None


def _for_how_long(desk: Desk) -> str:
    if ending := desk.take.ending:
        return f"before {desk.world.calendar.show(desk.take.last)}, where {ending}"
    return "for a week"


def keep_up(desk: Desk) -> Work:
    """Live up to the cursor, and then all that is in view."""
    for t in desk.t, desk.view.end:
        for take in filter(None, (desk.take, desk.rival)):
            yield from take.live(t)


def prefetch(desk: Desk) -> Work:
    """Work out what each arrow key would show, so that it is ready."""
    take, t, cast = desk.take, desk.t, list(desk.world.characters)
    if desk.is_crowded:
        return
    here = cast.index(desk.lane.who)
    after = bisect_right(desk.decision_times, t)
    ahead = desk.decision_times[after : after + 1]
    wanted = [(desk.lane, at) for at in ahead if at <= take.last]
    wanted += [(desk.lane, t - 1)]
    if not take.player:
        wanted += [(LaneId(cast[(here + by) % len(cast)], BODY), t) for by in (1, -1)]
    for lane, at in wanted:
        if count := bisect_right(take.run.decision_times(*lane), at):
            yield from desk.decision_at(take, lane, count).work()
    yield from desk.state_at(take, t).work()


def fit(desk: Desk, columns: int) -> None:
    """The first time, zoom to fit a day or a shorter story, or less if actions would be thin."""
    step = desk.view.step
    if not desk.is_fitted:
        gap = _usual_gap(desk)
        length = _WAKING_DAY
        if desk.take.run.ended:
            length = min(length, desk.take.last * 9 // 8)  # with room to mark the end
        whole = next(step for step in ZOOMS if step * columns >= length or step == DAY)
        widest = min(whole, max(1, gap / 2))
        step = max(s for s in ZOOMS if s <= widest)
    desk.is_fitted = True
    months = desk.world.calendar.months
    year = months.lengths[1] * DAY if months else 0
    view = replace(desk.view, step=step, columns=columns, year=year if year > WIDEST else 0)
    if desk.view.is_of_a_year or view.is_of_a_year:
        view = replace(view, step=1).zoomed(len(ZOOMS), desk.t)  # one year, at any width
    desk.view = view.holding(desk.t)


def _usual_gap(desk: Desk) -> float:
    if desk.is_crowded:
        return DAY
    run = desk.take.run
    enough = min(1500, 30 * len(desk.world.characters))
    hurry(itertools.takewhile(lambda _: len(run.log.rows) <= enough, desk.take.live(DAY)))
    bodies = (run.decision_times(who, BODY) for who in desk.world.characters)
    gaps = [b - a for times in bodies for a, b in itertools.pairwise(times) if b > a]
    return median(gaps) if gaps else DAY
