"""Takes a cast through the six steps, one instant at a time.

An instant has two halves. `phases.run` lets whatever is due happen. `take_turns` then puts one
question after another to the chooser, and acts on each answer; it can stop between any two, or
leave one pending, since all that it needs to go on is in the state and the agenda.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Sequence

from agents.deciding.candidates import is_possible, renewed
from agents.deciding.chooser import choose, decide
from agents.deciding.pursuing import review
from agents.deciding.question import Pending, Played, Question
from agents.engine.state import State
from agents.model.action import BODY
from agents.scheduling import reasons
from agents.scheduling.activities import Activities
from agents.scheduling.agenda import Agenda, Lane, may_rethink, next_wake, stops_ahead
from agents.scheduling.directions import carry_out, disobey
from agents.scheduling.endings import interrupt
from agents.scheduling.host import HOST, Host
from agents.scheduling.interventions import Intervention, first_from
from agents.scheduling.invitations import ask_next_guest, take_answer
from agents.scheduling.observers import Observers
from agents.scheduling.phases import Phases
from agents.scheduling.players import Script, attempted
from agents.scheduling.polling import Polling
from agents.scheduling.turns import KeptBids
from agents.state.activity import OPEN_ENDED, Activity, Order
from agents.state.option import Bid, Option


class Scheduler:
    def __init__(
        self,
        state: State,
        agenda: Agenda,
        observers: Observers,
        decisions: defaultdict[int, list[int]],
        interventions: Sequence[Intervention],
        script: Script,
        host: Host,
    ) -> None:
        """``decisions`` gets the time of each, by lane."""
        self.state, self.agenda, self.observers = state, agenda, observers
        self._decisions = decisions
        self._script = script or None
        #: Whether it heeds ``interventions``, and so any that are added to them.
        self.has_author = first_from(interventions, agenda.unbegun) < len(interventions)
        self._bids = KeptBids(state, agenda)
        self.polling = Polling(state, agenda, decisions, has_interventions=self.has_author)
        self._activities = Activities(state, agenda, observers, self._bids, self.polling, host)
        self.phases = Phases(self._activities, observers, interventions if self.has_author else ())
        self.polling.resume()

    def prepare(self) -> None:
        """Before going on: observers may have been added."""
        self._activities.passings.start_following()

    def next_instant(self, until: float = math.inf) -> int | None:
        """Having let travellers pass through places until then, or ``until`` if sooner."""
        if self.agenda.ended:
            return None
        passings = self._activities.passings.due
        t = self.phases.next_instant(until)
        while passings and passings[0][0] < min(t, until):
            now = passings[0][0]
            for observe in self.observers.instants:
                observe(now)
            self.state.now = now
            self._close()
            t = self.phases.next_instant(until)  # what was glimpsed may bring a trigger forward
        return t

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
                elif leader := self._bids.next_lane(pause):
                    lane = leader
                else:
                    return False
                agenda.waiting.remove(lane.number)
                question = self._take_turn(lane)
            if question and not self._ask(lane, question):
                return False
            if activities.journal.directions:
                carry_out(activities)
        if self._bids.kept:
            self._bids.clear()
        if agenda.asked or agenda.decided:
            agenda.asked.clear()
            agenda.decided.clear()
        self._close()
        return True

    def _close(self) -> None:
        now, activities = self.state.now, self._activities
        if activities.passings.due and not self.agenda.ended:
            activities.passings.take(now)
            activities.journal.log_minds()
        for phase in self.phases.closings:
            phase()
        self.agenda.reached = now + 1
        self.agenda.in_instant = False
        self.agenda.turns.clear()  # of stale entries, which would pile up in a save

    def _take_turn(self, lane: Lane) -> Question | None:
        """What a lane has to decide, if anything: one who has arrived just starts."""
        state, person, activity = self.state, lane.person, lane.activity
        if not person.onstage:
            return None
        if activity is None:
            if person.stays_unaware:
                self._activities.senses.awaken_unless_sleeping_on(lane)
                self._activities.journal.log_minds()
            if lane.order and lane.order.by == HOST:
                return self._attempted(lane, lane.order)
            if lane.order:
                return Question("forced", person.name, lane.channel, order=lane.order)
            if person.name in self._activities.roaming:
                self._activities.wait(lane, OPEN_ENDED - state.now)
                return None
            is_spent = lane.started == state.now and lane.is_spent(state.now)
            return lane.choice._replace(spent=True) if is_spent else lane.choice
        if activity.until <= state.now:
            if not self._is_called_away(lane, activity):
                self._activities.arrive(lane, activity)
                return None
        elif activity.halt:
            return None
        elif activity.phase == "travel":
            _, stop = stops_ahead(state, activity, state.now)[0]
            self._activities.senses.move(person, stop, passing=True)
        spent = lane.is_spent(state.now)
        return Question("rethink", person.name, lane.channel, activity, spent=spent)

    def _attempted(self, lane: Lane, order: Order) -> Question | None:
        """A choice that the host has made for them. Unlike a `must`, it waives nothing."""
        lane.order = None
        if played := attempted(self.state, lane.person, order):
            return lane.choice._replace(player=played)
        disobey(self._activities, lane, order)
        self.agenda.queue(lane)
        return None

    def _is_called_away(self, lane: Lane, journey: Activity) -> bool:
        """Whether it has come time for an occasion, in the last stretch of their journey."""
        convener = self.phases.convener
        return bool(convener and may_rethink(lane, journey) and convener.calls_now(lane))

    def _ask(self, lane: Lane, question: Question) -> bool:
        """The one place where a decision is made. Returns whether it was."""
        state = self.state
        played = question.player
        if self._script and not played:
            played = self._script.answer(state, self.agenda, question)
            if played is Pending.PENDING:
                self.agenda.question = question
                return False
            question = question._replace(player=played) if played else question
            question = self._script.nudged(state, self.agenda, question)
        if isinstance(played, Played):
            bid = played.bid
        elif question is lane.choice:
            is_kept = lane.number in self._bids.kept
            bid = self._bids.take(lane) if is_kept else decide(state, lane.person, lane.channel)
        else:
            bid = choose(state, question)
        self.agenda.question = None
        self._decisions[lane.number].append(state.now)
        for observe in self.observers.questions:
            observe(question)
        if self.observers.body_questions and lane.channel == BODY:
            for observe in self.observers.body_questions:
                observe(question)
        for hear in self.observers.answers:
            hear(question, bid)
        resumes = review(state, question) if self._activities.has_objectives else None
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
            elif lane.channel != BODY and not self.observers.questions:
                activities.wait(lane, self.polling.skip(lane))
            else:
                activities.wait(lane, self.state.world.idle)
        elif question.kind == "invitation":
            take_answer(activities, bid, question.who if question.player else None)
        elif question.activity:
            self._rethink(lane, question.activity, bid)
        elif order := question.order:
            lane.order = None
            lane.played = False
            if bid:
                note = {"forced_by": order.by}
                activities.pursue(lane, Option(question.who, *bid[1:]), bid[0], note)
            else:
                disobey(activities, lane, order)
                self.agenda.queue(lane)

    def _rethink(self, lane: Lane, activity: Activity, bid: Bid | None) -> None:
        state, person = self.state, lane.person
        if bid is None and activity.until <= state.now:
            self._activities.arrive(lane, activity)
            return
        if bid is None:
            if activity.phase == "travel" and activity.option:
                self._activities.senses.move(person, None, activity.option.here)
            self.agenda.wake(lane, next_wake(state, lane, activity))
            return
        interrupt(self._activities, lane, reasons.would_rather(person.name, bid[1].name), bid[1])
        carry_out(self._activities)
        # Breaking off has effects of its own; if they spoil the new option, the lane chooses anew.
        option = renewed(state, Option(person.name, *bid[1:]))
        is_free = person.onstage and not (lane.activity or lane.order or self.agenda.ended)
        if is_free and option and is_possible(state, option):
            self._activities.pursue(lane, option, bid[0])
