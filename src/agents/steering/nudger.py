"""Which nudges a search tries, as a stretch is lived."""

from __future__ import annotations

from enum import Enum

from agents.clock import DAY, MINUTE
from agents.deciding.chooser import Deliberation, deliberate
from agents.deciding.nudging import Nudge
from agents.deciding.question import Question
from agents.engine.bounds import bounds
from agents.engine.state import State
from agents.language.names import fold
from agents.model.story import Beat
from agents.scheduling.players import Cue
from agents.state import luck
from agents.state.option import Option
from agents.steering.aims import Aim, Casting, casting_of, fitting
from agents.steering.course import Course
from agents.steering.lessons import Lessons
from agents.steering.meeting import Meeting
from agents.steering.prospects import gauging
from agents.steering.stakes import helping
from agents.tools.sift.matching import Cast, Deed, Matcher, fit

_MOST = 4  # in one stretch
#: How often a nudge that is only a guess is made, of the decisions at which it could be.
_ODDS = {"help": 0.5, "meet": 0.6, "wander": 0.08}
_AT_ONCE = 0.3  # the odds that two are brought together as soon as may be
_FOR_HELP = 0.5  # and that they are, for a helper's sake


class Tactic(Enum):
    """Each also takes any chance of the next beat itself."""

    DIRECT = "direct"
    HELP = "help"  # toward what a coming beat waits on
    MEET = "meet"  # to where the others in the next beat are; or out, so that they may follow
    GUARD = "guard"  # away from a beat that would come too soon, a spoiler, and an `unless`
    WANDER = "wander"  # at random, for what none of those foresee


class Nudger:
    def __init__(
        self,
        course: Course,
        matcher: Matcher,
        tactic: Tactic,
        key: int,
        lessons: Lessons,
        barred: frozenset[tuple[str, str]],
    ) -> None:
        """``key`` is for its own luck. It serves the hard beats."""
        self._course, self._matcher, self._tactic, self._key = course, matcher, tactic, key
        self._story, self._hard, self._barred = course.story, lessons.hard, barred
        self._spoilers = {deed for beat, deed in lessons.spoilers if beat in self._hard}
        self.made: list[tuple[Cue, Nudge]] = []
        self._guesses = 2 if tactic is Tactic.MEET else 1
        #: For the beat that is next: its index, who plays the parts so far, and who is concerned.
        self._index, self._cast, self._party = -1, Cast(), set[str]()
        self._is_ready = False
        self._meeting: Meeting | None = None
        #: What might help it; and of that, what is on the nearest path.
        self._helpful: set[Casting] = set()
        self._needed: set[Casting] = set()
        #: Of those, what helps only if it is refused.
        self._to_be_refused: set[Casting] = set()
        #: Those who have just been nudged to help. When they next decide, it may have been enough.
        self._helping: set[str] = set()

    def __call__(self, state: State, question: Question, cue: Cue) -> Nudge | None:
        if self._matcher.trail.completed or len(self.made) >= _MOST:
            return None
        if (standing := self._course.standing(self._matcher.trail, state.now)) is None:
            return None
        if len(standing.events) != self._index or question.who in self._helping:
            self._helping.discard(question.who)
            self._turn_to(state, len(standing.events), standing.cast)
        if question.who not in self._party or question.kind == "forced":
            return None
        result = deliberate(state, question)
        within = result.nudges(question, self._course.slack)
        offers = [each for each in within if (question.who, each[0].action) not in self._barred]
        nudge = self._choose(state, question, result, offers) if offers else None
        if nudge:
            self.made.append((cue, nudge))
            if self._tactic is Tactic.HELP:
                self._helping.add(question.who)
        return nudge

    def _turn_to(self, state: State, index: int, cast: Cast) -> None:
        course, self._index, self._cast = self._course, index, cast
        aims = [*fitting(course.aims[index], cast)] if index in self._hard else []
        with gauging(course, state, index, index) as gauge:
            ready = [*filter(gauge.readiness.is_ready, aims)]
        self._is_ready = bool(ready)
        self._helpful, self._needed, self._to_be_refused = set(), set(), set()
        self._meeting = None
        if self._tactic is Tactic.MEET and ready and ready[0].outings:
            wait = max(0, luck.draw(self._key, "set out") - _AT_ONCE) * course.stride
            self._meeting = Meeting(state, ready[0], self._story.beats[index].first, wait)
        if self._tactic is Tactic.HELP:
            to_meet_for: list[Aim] = []
            for later in sorted(each for each in self._hard if each >= index)[:2]:
                with gauging(course, state, index, later) as gauge:
                    ways = [*fitting(course.aims[later], cast)]
                    if way := gauge.nearest_way(self._story, later, ways)[0]:
                        needed = [each.aim for each in helping(gauge, way)]
                        self._needed.update(each.casting for each in needed)
                        self._to_be_refused.update(e.casting for e in needed if e.is_refused)
                        to_meet_for += filter(gauge.readiness.is_worth_an_outing, needed)
                    self._helpful.update(each for way in ways for each in gauge.helpers(way))
            if to_meet_for and luck.draw(self._key, "for help") < _FOR_HELP:
                self._meeting = Meeting(state, to_meet_for[0], state.now, 0)
        deeds = {*(aim.casting for aim in aims), *self._helpful, *self._needed}
        names = (name for who, _, fillers in deeds for name in (who, *fillers))
        self._party = {name for name in names if name and name in state.people}
        if self._tactic in (Tactic.GUARD, Tactic.WANDER):
            self._party = self._party | course.named or set(state.people)

    def _choose(
        self,
        state: State,
        question: Question,
        result: Deliberation,
        offers: list[tuple[Nudge, int]],
    ) -> Nudge | None:
        if question.invitation:
            return self._answer(state, question.invitation[0], offers[0][0])
        assert result.winner is not None
        would = Option(question.who, *result.bids[result.winner][1:])
        if self._is_next(state, would):
            return None
        options = [(nudge, Option(question.who, *result.bids[i][1:])) for nudge, i in offers]
        is_hard = self._index in self._hard
        wanted = [nudge for nudge, option in options if is_hard and self._is_next(state, option)]
        if not wanted and self._is_to_be_put_off(would):
            wanted = [nudge for nudge, option in options if not self._is_harmful(option)]
        if not wanted and self._tactic is Tactic.HELP and casting_of(would) not in self._needed:
            wanted = [nudge for nudge, option in options if casting_of(option) in self._needed]
            if casting_of(would) in self._spoilers:
                wanted += (nudge for nudge, option in options if not self._is_harmful(option))
        if wanted:
            return wanted[0]
        if self._meeting and casting_of(would) not in self._needed:
            chosen = self._meeting.choose(state, would, [option for _, option in options])
            return next((nudge for nudge, option in options if option is chosen), None)
        if self._is_promising(state, would) and self._tactic is not Tactic.WANDER:
            return None
        guesses = [nudge for nudge, option in options if self._is_promising(state, option)]
        return self._guess(state, question.who, guesses)

    def _answer(self, state: State, asked: Option, other_way: Nudge) -> Nudge | None:
        if self._is_next(state, asked):
            is_wanted = other_way.accept != self._story.beats[self._index].refused
            return other_way if is_wanted and self._index in self._hard else None
        if (
            casting_of(asked) in self._to_be_refused
            or (self._meeting and self._meeting.would_part_them(state, asked))
            or (self._tactic is Tactic.GUARD and self._is_harmful(asked))
        ):
            return None if other_way.accept else other_way
        is_helpful = other_way.accept and casting_of(asked) in self._helpful
        if is_helpful or self._tactic is Tactic.WANDER:
            return self._guess(state, asked.who, [other_way])
        return None

    def _guess(self, state: State, who: str, nudges: list[Nudge]) -> Nudge | None:
        roll = luck.draw(self._key, who, state.now) / _ODDS.get(self._tactic.value, 1)
        if not nudges or roll >= 1 or not self._guesses:
            return None
        self._guesses -= 1
        return nudges[int(roll * len(nudges))]

    def _is_next(self, state: State, option: Option) -> bool:
        """Whether it could be the next beat, which counts when it is finished or refused."""
        beat, goal = self._story.beats[self._index], option.triplet.goal
        least, most = (
            (0, 0) if beat.refused else (0, DAY / MINUTE) if goal.until else bounds(goal.takes)
        )
        earliest = state.now + option.journey + max(least, 0) * MINUTE
        latest = earliest + min((most - max(least, 0)) * MINUTE, DAY)
        is_in_time = beat.first <= latest and earliest <= self._story.deadline(self._index)
        return is_in_time and self._fits(beat, option)

    def _is_to_be_put_off(self, option: Option) -> bool:
        if self._tactic is Tactic.GUARD:
            return self._is_harmful(option)
        is_too_soon = self._fits(self._story.beats[self._index], option)
        return is_too_soon and casting_of(option) in self._spoilers

    def _is_harmful(self, option: Option) -> bool:
        later = self._story.beats[self._index : max(self._hard, default=-1) + 1]
        beats = (*later, *self._story.unless)
        is_a_spoiler = casting_of(option) in self._spoilers
        return is_a_spoiler or any(self._fits(beat, option) for beat in beats)

    def _is_promising(self, state: State, option: Option) -> bool:
        if self._tactic is Tactic.MEET:
            return self._may_meet(state, option)
        return self._tactic is Tactic.WANDER or casting_of(option) in self._helpful

    def _may_meet(self, state: State, option: Option) -> bool:
        if self._is_ready and not self._story.beats[self._index].is_in_time(state.now):
            return False
        me, *others = (state.people[name] for name in (option.who, *self._party - {option.who}))
        places = {other.pursuit.here if other.pursuit else other.place for other in others}
        if option.here in places:
            return True
        is_out = option.here != me.place and not option.fillers
        return is_out and me.place not in places and not self.made

    def _fits(self, beat: Beat, option: Option) -> bool:
        roles = {fold(role): filler for role, filler in option.roles.items()}
        cast = fit(beat, Deed(0, 0, option.action, beat.refused, option.who, roles))
        return cast is not None and cast.items() <= (cast | self._cast).items()
