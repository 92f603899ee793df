"""Takes a cast through the six steps, one instant at a time.

An instant has two halves. `begin` lets whatever is due happen. `take_turns` then puts one question
after another to the chooser, and acts on each answer; it can stop between any two, or leave one
pending, since all that it needs to go on is in the state and the agenda.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterable

from agents.clock import DAY, HOUR
from agents.deciding.candidates import is_possible, renewed
from agents.deciding.chooser import choose
from agents.deciding.pursuing import review
from agents.deciding.question import Pending, Question
from agents.engine.program import Program
from agents.engine.state import State
from agents.engine.time import work_out_rates
from agents.model.action import BODY
from agents.model.additions import Amendment
from agents.scheduling import reasons
from agents.scheduling.activities import Activities
from agents.scheduling.agenda import Agenda, Lane
from agents.scheduling.directions import carry_out, disobey
from agents.scheduling.interruptions import end, interrupt
from agents.scheduling.interventions import Intervention
from agents.scheduling.invitations import ask_next_guest, take_answer
from agents.scheduling.observers import Observers
from agents.scheduling.players import Script
from agents.scheduling.polling import Polling
from agents.scheduling.rethinking import next_wake, stops_ahead
from agents.scheduling.triggers import Triggers
from agents.scheduling.turns import Bids
from agents.state.activity import Activity
from agents.state.amending import amend
from agents.state.option import Bid, Option

AUTHOR = "the author"


class Scheduler:
    def __init__(
        self,
        state: State,
        agenda: Agenda,
        observers: Observers,
        decisions: defaultdict[int, list[int]],
        interventions: Iterable[Intervention] = (),
        script: Script | None = None,
    ) -> None:
        """``decisions`` gets the time of each, by lane."""
        world = state.world
        self.state, self.agenda, self.observers = state, agenda, observers
        self._decisions, self._script = decisions, script or None
        self._calendar, self._program = world.calendar, Program.of(world)
        self._bids = Bids(state, agenda)
        self._activities = Activities(state, agenda, observers, self._bids)
        self._triggers = Triggers(self._activities) if world.has_triggers else None
        ahead = (each for each in interventions if each.t >= agenda.unbegun)
        self._interventions = sorted(ahead, key=lambda each: each.t)
        has_sides, meddled = len(world.channels) > 1, bool(self._interventions)
        self._polling = Polling(state, agenda, decisions, meddled) if has_sides else None
        self.rouse()

    def prepare(self) -> None:
        """Before going on: observers may have been added."""
        self._activities.passings.start_following()

    def rouse(self) -> None:
        """Skip no more polls: something is about to change, or to be looked at, from outside."""
        if self._polling and self._polling.dormant:
            self._polling.rouse()

    def next_instant(self, until: float = math.inf) -> int | None:
        """Having let travellers pass through places until then, or ``until`` if sooner."""
        if self.agenda.ended:
            return None
        t, passings = self._next_due(), self._activities.passings
        while passings.due and (now := passings.due[0][0]) < min(t, until):
            for observe in self.observers.instants:
                observe(now)
            self.state.now = now
            self._close()
            t = self._next_due()  # what was glimpsed may bring a trigger forward
        return t

    def _next_due(self) -> int:
        agenda = self.agenda
        if (t := agenda.next_time()) is None:  # an empty stage still has days
            t = self._calendar.next_whole(DAY, agenda.reached)
        if self._program.rates_vary:
            t = min(t, self._calendar.next_whole(HOUR, agenda.reached))
        if self._interventions:
            t = min(t, self._interventions[0].t)
        return self._triggers.next_instant(t) if self._triggers else t

    # The first half of an instant

    def begin(self, now: int) -> None:
        """Timed events, endings, triggers, what-ifs; and on the hour, new rates."""
        state, activities, triggers = self.state, self._activities, self._triggers
        state.now = now
        due = self.agenda.begin(now)
        if state.directions or state.realised:  # from the set-up
            activities.collect_directions(AUTHOR)
            activities.log_beliefs()
        if triggers:
            triggers.fire_timed()
        for lane in triggers.with_stoppable(due) if triggers else due:
            activity = lane.activity
            if activity and (activity.until == now or (triggers and triggers.should_stop(lane))):
                end(activities, lane, activity)
        if triggers or activities.directions:
            self._follow_through()
        while self._interventions and self._interventions[0].t == now:
            self._intervene(self._interventions.pop(0))
        if self._program.rates_vary and self._calendar.time(now) % HOUR == 0:
            for person in state.people.values():
                if (activity := self.agenda.lane(person).activity) and activity.until > now:
                    work_out_rates(state, person)
        if (sight := self._program.sight) and sight.is_restless:
            sight.look_all(state)
            activities.log_beliefs()
        for observe in self.observers.endings:
            observe()

    def _follow_through(self) -> None:
        self._carry_out()
        while self._triggers and not self.agenda.ended and self._triggers.look():
            self._carry_out()

    def _carry_out(self) -> None:
        if self._activities.directions:
            self.rouse()
            carry_out(self._activities)

    def _intervene(self, intervention: Intervention) -> None:
        state = self.state
        self.rouse()
        if intervention.seed is not None:
            state.seed = intervention.seed
        if block := intervention.block(state.world):
            state.author = ""
            self._program.interpret(block, state, state.people.get(intervention.who or ""))
        if intervention.amendment:
            self._amend(intervention.amendment)
        note = {"name": "what if", "intervention": str(intervention)}
        self._activities.announce(None, note, AUTHOR)
        self._follow_through()

    def _amend(self, amendment: Amendment) -> None:
        """The lanes of a new character, or of a new channel, have their first turn."""
        amend(self.state, amendment)
        if amendment.section == "characters":
            self._activities.look(self.state.people[amendment.name])
        for lane in self.agenda.lanes:
            if lane.activity is None:
                self.agenda.queue(lane)

    # The second half

    def take_turns(self, pause: Callable[[], bool] | None = None) -> bool:
        """Returns whether the instant is over: not if a question is pending, or on a pause."""
        state, agenda, activities = self.state, self.agenda, self._activities
        while (agenda.waiting or agenda.invitation or agenda.question) and not agenda.ended:
            if pause and pause():
                return False
            if question := agenda.question:
                lane = agenda.lane(state.people[question.who], question.channel)
            elif agenda.invitation:
                lane, question = ask_next_guest(state, agenda, agenda.invitation)
            else:
                if not state.world.best_first:
                    lane = agenda.next_in_cast_order()
                elif keenest := self._bids.keenest(pause):
                    lane = keenest
                else:
                    return False
                agenda.waiting.remove(lane.number)
                question = self._take_turn(lane)
            if question and not self._ask(lane, question):
                return False
            if activities.directions:
                self._carry_out()
        if self._bids.kept:
            self._bids.clear()
        if self._script:
            agenda.asked.clear()
        self._close()
        return True

    def _close(self) -> None:
        now, activities = self.state.now, self._activities
        if activities.passings.due and not self.agenda.ended:
            activities.passings.take(now)
            activities.log_beliefs()
        self.agenda.reached, self.agenda.in_instant = now + 1, False

    def _take_turn(self, lane: Lane) -> Question | None:
        """What a lane has to decide, if anything: one who has arrived just starts."""
        state, person, activity = self.state, lane.person, lane.activity
        if not person.onstage:
            return None
        if activity is None:
            if person.stays_unaware:
                self._activities.wake_unless_sleeping_on(lane)
                self._activities.log_beliefs()
            if lane.order:
                return Question("forced", person.name, lane.channel, order=lane.order)
            is_spent = lane.started == state.now and lane.is_spent(state.now)
            return lane.choice._replace(spent=True) if is_spent else lane.choice
        if activity.until <= state.now:
            self._activities.arrive(lane, activity)
            return None
        if activity.halt:
            return None
        if activity.phase == "travel":
            _, stop = stops_ahead(state, activity, state.now)[0]
            self._activities.move(person, stop, passing=True)
        spent = lane.is_spent(state.now)
        return Question("rethink", person.name, lane.channel, activity, spent=spent)

    def _ask(self, lane: Lane, question: Question) -> bool:
        """The one place where a decision is made. Returns whether it was."""
        state = self.state
        if self._script and (played := self._script.answer(state, self.agenda, question)):
            if played is Pending.PENDING:
                self.agenda.question = question
                return False
            bid, question = played.bid, question._replace(player=played)
        elif self._bids.kept and question is lane.choice:
            bid = self._bids.take(lane)
        else:
            bid = choose(state, question)
        self.agenda.question = None
        self._decisions[lane.number].append(state.now)
        for observe in self.observers.questions:
            observe(question)
        if self.observers.body_questions and lane.channel == BODY:
            for observe in self.observers.body_questions:
                observe(question)
        resumes = review(state, question) if state.world.objectives else None
        if resumes and question.kind == "choice" and not bid:
            self._activities.wait(lane, min(state.world.idle, resumes - state.now))
        else:
            self._act_on(lane, question, bid)
        return True

    def _act_on(self, lane: Lane, question: Question, bid: Bid | None) -> None:
        activities = self._activities
        if question.kind == "choice":
            lane.played = question.player is not None
            if bid:
                score, action, fillers, here, seconds = bid
                activities.pursue(lane, Option(question.who, action, fillers, here, seconds), score)
            elif self._polling and lane.channel != BODY and not self.observers.questions:
                activities.wait(lane, self._polling.doze(lane))
            else:
                activities.wait(lane, self.state.world.idle)
        elif question.kind == "invitation":
            take_answer(activities, bid, question.who if question.player else None)
        elif question.activity:
            self._rethink(lane, question.activity, bid)
        elif order := question.order:
            lane.order, lane.played = None, False
            if bid:
                note = {"forced_by": order.by}
                activities.pursue(lane, Option(question.who, *bid[1:]), bid[0], note)
            else:
                disobey(activities, lane, order)
                self.agenda.queue(lane)

    def _rethink(self, lane: Lane, activity: Activity, bid: Bid | None) -> None:
        state, person = self.state, lane.person
        if bid is None:
            if activity.phase == "travel" and activity.option:
                self._activities.move(person, None, activity.option.here)
            self.agenda.wake(lane, next_wake(state, lane, activity))
            return
        interrupt(self._activities, lane, reasons.would_rather(person.name, bid[1].name), bid[1])
        self._carry_out()
        # Breaking off has effects of its own; if they spoil the new option, the lane chooses anew.
        option = renewed(state, Option(person.name, *bid[1:]))
        is_free = person.onstage and not (lane.activity or lane.order or self.agenda.ended)
        if is_free and option and is_possible(state, option):
            self._activities.pursue(lane, option, bid[0])
