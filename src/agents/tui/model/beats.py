"""Where a story's beats fall in a take, found as the take is lived."""

from __future__ import annotations

from functools import cache
from operator import attrgetter
from typing import NamedTuple

from agents.clock import DAY
from agents.diagnostics import StorydayError
from agents.model.story import OPEN_END, Story
from agents.telling.sift import told
from agents.tools.sift import Sifter
from agents.tools.sift.matching import Matcher, Progress
from agents.tui.model.open_take import OpenTake
from agents.tui.model.work import Work, advance

_EVENTS_AT_A_TIME = 500


class BeatMark(NamedTuple):
    story: Story
    number: int  # from 1
    #: When its action began, as in the diary, since that is where it was decided.
    t: int
    event: int | None

    @property
    def name(self) -> str:
        return self.story.beats[self.number - 1].label


class Beats:
    """The first time that each story happens; or until it has, the furthest that it has got."""

    def __init__(self, take: OpenTake) -> None:
        self.take = take
        self._matchers = [Matcher(story) for story in take.world.stories.values()]
        self._sifter = Sifter(take.world, self._matchers)
        self._whole: dict[str, Progress] = {}
        self._is_finished = not self._matchers
        self._sifted = 0  # events
        self._start_of = cache(lambda id: told(take.run.events, id, take.world)[0])
        # The log does not say when a condition held, so for those the story is lived again.
        has_conditions = any(each.story.conditions for each in self._matchers)
        self._twin = take.run.replay(0) if has_conditions else None
        if self._twin:
            self._sifter.follow(self._twin)

    @property
    def is_behind(self) -> bool:
        run, twin = self.take.run, self._twin
        if self._is_finished:
            return False
        if twin:
            return twin.reached < run.reached and not (twin.ended or twin.fault)
        return self._sifted < len(run.log.rows)

    def marks(self, wanted: str | None) -> list[BeatMark]:
        """Of one story: that which is wanted, else an outline, else the longest to happen."""

        def rank(matcher: Matcher) -> tuple[bool, ...]:
            story = matcher.story
            return story.name == wanted, _is_dated(story), story.name in self._whole

        begun = [each for each in self._matchers if any(rank(each)) and self._progress(each).times]
        if not begun:
            return []
        best = max(begun, key=lambda each: (rank(each), len(self._progress(each).times)))
        story, progress = best.story, self._progress(best)
        marks: list[BeatMark] = []
        for beat, t, event in zip(story.beats, progress.times, progress.events, strict=False):
            start = t if event is None or beat.when else self._start_of(event)
            marks.append(BeatMark(story, len(marks) + 1, start, event))
        return sorted(marks, key=attrgetter("t"))

    def is_whole(self, wanted: str | None) -> bool:
        """Whether living on could add nothing to the marks."""
        marks = self.marks(wanted)
        stories = self.take.world.stories.values()
        awaited = [story for story in stories if story.name == wanted or _is_dated(story)]
        if not marks or marks[0].story.name not in self._whole:
            return False
        return marks[0].story in awaited or not awaited

    @property
    def horizon(self) -> int:
        """How far it is worth living for another beat, of any story that has yet to happen."""
        after_the_levers = self.take.last_lever + OPEN_END * DAY
        times = []
        for matcher in self._matchers:
            story = matcher.story
            if story.name not in self._whole:
                deadline = story.deadline(len(self._progress(matcher).times))
                times.append(int(min(deadline, max(story.last_moment, after_the_levers))))
        return max(times, default=0)

    def work(self) -> Work:
        """As far as the take has been lived. Any call goes on from where the last left off."""
        while self.is_behind:
            try:
                self._sift_some()
            except StorydayError:  # the Stories pane says what is wrong
                self._is_finished = True
            for found in self._sifter.stories:
                self._whole.setdefault(found.name, Progress(found.cast, found.events, found.times))
            self._sifter.stories.clear()
            self._is_finished |= len(self._whole) == len(self._matchers)
            yield self._sifted / max(1, len(self.take.run.log.rows))

    def _sift_some(self) -> None:
        run, twin = self.take.run, self._twin
        if twin:
            next(advance(twin, run.reached), None)
            if not twin.agenda.in_instant:
                self._sifter.catch_up()
            self._sifted = twin.log.next_id
            twin.log.forget()
        else:
            end = min(len(run.log.rows), self._sifted + _EVENTS_AT_A_TIME)
            for id in range(self._sifted, end):
                self._sifter.take(id, run.log.rows[id])
            self._sifted = end

    def _progress(self, matcher: Matcher) -> Progress:
        return self._whole.get(matcher.story.name) or matcher.trail.furthest


def _is_dated(story: Story) -> bool:
    return any(beat.first or beat.last is not None for beat in story.beats)
