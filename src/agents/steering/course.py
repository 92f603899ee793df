"""What a search and all its workers share: the run to be steered, and the story to steer it to."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from agents.clock import DAY, MINUTE
from agents.deciding.nudging import Nudge
from agents.diagnostics import RunError
from agents.engine.state import State
from agents.history.run import Run
from agents.model.story import Story
from agents.scheduling.interventions import Intervention
from agents.scheduling.players import Cue, Script
from agents.state import luck
from agents.steering.aims import Aim, Aims, Clause, Usual, cooldown_of, named_in, timed_events
from agents.steering.forerunners import Forerunner, forerunners_of, pending, scheduled_bearing_on
from agents.steering.homes import visitors
from agents.steering.regression import aims_of
from agents.steering.wills import usual_scores
from agents.tools.sift.matching import Progress, Trail
from agents.tools.sweep.trial import Trial

_FEWEST_STRETCHES = 16
_LONGEST_STRETCH, _SAVED_FOR = 7, 14  # strides


def new_seed(*key: object) -> int:
    return int(luck.draw(*key) * 1_000_000)


class Levers(NamedTuple):
    """All that a search has done to a run."""

    seeds: tuple[tuple[int, int], ...] = ()  # from when, and which
    nudges: tuple[tuple[Cue, Nudge], ...] = ()


@dataclass(frozen=True, eq=False)
class Course:
    #: With the inputs that are kept, all of which come before ``start``.
    trial: Trial
    seed: int
    start: int
    story: Story
    aims: Aims
    slack: float
    usual: dict[str, Usual]
    #: By beat.
    forerunners: list[list[Forerunner]]

    @classmethod
    def toward(cls, story: Story, trial: Trial, seed: int, start: int, slack: float) -> Course:
        opening = Run(trial.world, seed, trial.setup)
        with suppress(RunError):  # a fault will show in the search
            opening.run_until(1)
        state = opening.state.copy()
        usual = usual_scores(opening, trial.end)
        aims = aims_of(state, story, usual, slack, visitors(state, opening.state))
        forerunners = forerunners_of(state, story, aims)
        return cls(trial, seed, start, story, aims, slack, usual, forerunners)

    @cached_property
    def named(self) -> set[str]:
        return named_in(self.story, self.trial.world)

    @cached_property
    def parts(self) -> list[Aim | Clause]:
        """All that a plan can be made of, in the same order in every process."""
        found: dict[Aim | Clause, None] = {}
        aims = [aim for ways in self.aims for _, aim in ways]
        while aims:
            if (aim := aims.pop()) not in found:
                found.update(dict.fromkeys([aim, *aim.clauses]))
                aims += chain(aim.awaits, *aim.outings.values(), *(e.helpers for e in aim.clauses))
        return [*found]

    @cached_property
    def numbers(self) -> dict[Aim | Clause, int]:
        return {part: number for number, part in enumerate(self.parts)}

    @cached_property
    def stride(self) -> int:
        """The length of a stretch near a beat's dates."""
        share = (self.trial.end - self.start) // _FEWEST_STRETCHES
        return min(DAY, max(MINUTE, share - share % MINUTE))

    @cached_property
    def marks(self) -> list[int]:
        """Where stretches begin and end: far apart at first, and closer as a date draws near."""
        calendar, end, stride = self.trial.world.calendar, self.trial.end, self.stride
        dates = {beat.first for beat in self.story.beats}
        dates |= {beat.last + 1 for beat in self.story.beats if beat.last is not None}
        rounded = {calendar.next_whole(MINUTE, t) for t in dates}
        marks = [self.start]
        for date in sorted(t for t in rounded | {end} if self.start < t <= end):
            while (strides := round((date - marks[-1]) / stride)) > 1:
                marks.append(marks[-1] + stride * min(max(1, strides // 4), _LONGEST_STRETCH))
            marks.append(date)
        return marks

    def before(self, index: int, state: State, done: int) -> list[Forerunner]:
        """What is still to come before a beat and bears on it, in order of time."""
        coming = [each for each in self.forerunners[index] if each.is_to_come(done, state.now)]
        coming += pending(state, self._scheduled[index], self.story.beats[index].first)
        return sorted(coming, key=lambda each: each.t)

    @cached_property
    def _scheduled(self) -> list[set[str]]:
        world = self.trial.world
        return [{*scheduled_bearing_on(world, [aim for _, aim in ways])} for ways in self.aims]

    def is_within(self, strides: int, index: int, now: int) -> bool:
        """Whether a beat is so near; or so near that an outing now would bar another on the day."""
        return self.story.beats[index].first - now < max(strides * self.stride, self._rests[index])

    @cached_property
    def _rests(self) -> list[float]:
        """By beat, the longest cooldown of the outings to it, of those that are worth saving up."""

        def longest(aim: Aim) -> float:
            actions = {each.action for own in aim.outings.values() for each in own if each.action}
            rests = (cooldown_of(each) for each in actions)
            return max((each for each in rests if each <= _SAVED_FOR * self.stride), default=0)

        return [max((longest(aim) for _, aim in ways), default=0) for ways in self.aims]

    def is_far_off(self, index: int, now: int) -> bool:
        """Whether more than a quarter of the wait for a beat is still to come."""
        opens = max(beat.first for beat in self.story.beats[: index + 1])
        return opens - now > (opens - self.start) / 4

    def awaited(self, index: int, since: int) -> list[int]:
        """When each event that a beat may be waiting for next comes, if that is in time."""
        world, last = self.trial.world, min(self.story.deadline(index), self.trial.end)
        events = timed_events(world, (aim for _, aim in self.aims[index]))
        times = (event.next_time(world.calendar, since) for event in events)
        return sorted(t for t in times if t is not None and since + self.stride < t < last)

    def run(self, levers: Levers) -> Run:
        """At its first moment."""
        trial, seed = self.trial, self.seed
        reseedings = [Intervention(t, seed=new) for t, new in levers.seeds]
        script = Script(dict((*trial.answers, *levers.nudges)))
        return Run(
            trial.world, seed, trial.setup, (*trial.interventions, *reseedings), script=script
        )

    def standing(self, trail: Trail, now: int) -> Progress | None:
        """The furthest that the story has got, of the ways in which it can still go on."""
        within = self.story.within
        for index in reversed(range(len(self.story.beats))):
            if self.story.deadline(index) < now:
                return None  # nor, then, is there time for those before it
            for progress in reversed(trail.at(index)):
                if within is None or not index or now - progress.times[0] <= within:
                    return progress
        return None
