"""The scheduler for a world beyond the core, where what someone is doing can be cut short."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from heapq import heappop, heappush
from typing import Any

from agents.choosing.chooser import decide
from agents.clock import DAY
from agents.engine.program import Program
from agents.engine.state import State
from agents.language.functions import EPSILON
from agents.model.action import BODY
from agents.scheduling.agenda import Agenda, Lane
from agents.scheduling.directions import Directions
from agents.scheduling.interruptions import Interruptions
from agents.scheduling.interventions import Intervention, outside_effect
from agents.scheduling.invitations import Sharing
from agents.scheduling.observers import Observers
from agents.scheduling.rethinking import Rethinking
from agents.scheduling.scheduler import Scheduler
from agents.scheduling.triggers import Cues
from agents.state.activity import Activity
from agents.state.data import Told
from agents.state.option import Bid, Option

#: One who has set about this many things in one instant idles, so that time always moves on.
MAX_STARTS = 3
AUTHOR = "the author"


class Director(Scheduler):
    def __init__(
        self,
        state: State,
        agenda: Agenda,
        decisions: defaultdict[int, list[int]],
        observers: Observers,
        interventions: Iterable[Intervention],
    ) -> None:
        super().__init__(state, agenda, decisions, observers)
        self.cues, self.directions, self.sharing = Cues(self), Directions(self), Sharing(self)
        self.interruptions, self.rethinking = Interruptions(self), Rethinking(self)
        ahead = (each for each in interventions if each.t >= agenda.reached)
        self._interventions = sorted(ahead, key=lambda each: each.t)
        #: Lanes yet to have their turn in this instant; the forced go first.
        self._waiting: set[int] = set()
        self._turns: list[tuple[bool, int]] = []
        self._starts: Counter[int] = Counter()

    def next_instant(self) -> int | None:
        if self.agenda.ended:
            return None
        # Midnight is always an instant: an empty stage still has days, and cues look no further.
        latest = self.calendar.next_whole(DAY, self.agenda.reached)
        if (t := super().next_instant()) is not None and t < latest:
            latest = t
        if self._interventions:
            latest = min(latest, self._interventions[0].t)
        return self.cues.next_instant(latest)

    def step(self, now: int) -> None:
        self.state.now = now
        due = self.agenda.take(now)
        self._starts.clear()
        self.directions.forced.clear()
        if self.state.directions:  # from the set-up
            self.directions.collect(AUTHOR)
        self.cues.fire_timed()
        for lane in due:
            self.queue(lane)
        for lane in self.cues.with_stoppable(due):
            if lane.activity and (lane.activity.until == now or self.cues.should_stop(lane)):
                self.end(lane)
        self._follow_through()
        while self._interventions and self._interventions[0].t == now:
            self._intervene(self._interventions.pop(0))
        if Program.of(self.state.world).rates_vary:
            self.on_the_hour()
        for observe in self.observers.endings:
            observe()
        while self._waiting and not self.agenda.ended:
            self._next_turn()
            self.directions.carry_out()

    def _follow_through(self) -> None:
        self.directions.carry_out()
        while not self.agenda.ended and self.cues.look():
            self.directions.carry_out()

    def _intervene(self, intervention: Intervention) -> None:
        state = self.state
        if intervention.seed is not None:
            state.seed = intervention.seed
        if intervention.effect is not None:
            state.author = ""
            Program.of(state.world).interpret(
                outside_effect(state.world, intervention.effect), state
            )
        self.cues.announce(None, {"name": "what if", "intervention": str(intervention)})
        self.directions.collect(AUTHOR)
        self._follow_through()

    # Whose turn it is

    def queue(self, lane: Lane) -> None:
        if lane.person.onstage:
            self._waiting.add(lane.number)
            heappush(self._turns, (lane.order is None, lane.number))

    def free(self, lane: Lane) -> None:
        """Give a turn to a lane that has nothing on."""
        if lane.activity is None:
            self.queue(lane)

    def release(self, lane: Lane) -> None:
        lane.activity = lane.wake = None
        self.queue(lane)

    def is_free(self, lane: Lane) -> bool:
        return (
            lane.activity is None
            and lane.order is None
            and lane.person.onstage
            and not self.agenda.ended
        )

    def is_spent(self, lane: Lane) -> bool:
        return self._starts[lane.number] >= MAX_STARTS

    def _next_turn(self) -> None:
        if self.state.world.best_first:
            lanes = [self.agenda.lanes[number] for number in sorted(self._waiting)]
            # Those with something in hand have no options to compare: they go first.
            bound = [lane for lane in lanes if not self.is_free(lane) or self.is_spent(lane)]
            self._turns.clear()
            lane = (
                min(bound, key=lambda lane: lane.order is None) if bound else self._keenest(lanes)
            )
        else:
            while (number := heappop(self._turns)[1]) not in self._waiting:
                pass
            lane = self.agenda.lanes[number]
        self._waiting.remove(lane.number)
        if lane.person.onstage:
            self.turn(lane)

    def _keenest(self, lanes: list[Lane]) -> Lane:
        keenest, top = lanes[0], None
        for lane in lanes if len(lanes) > 1 else ():
            bid = decide(self.state, lane.person, lane.channel)
            if bid and (top is None or bid[0] > top + EPSILON):
                keenest, top = lane, bid[0]
        return keenest

    def turn(self, lane: Lane) -> None:
        activity = lane.activity
        if activity and activity.until > self.state.now:
            if activity.phase == "act" or not activity.halt:
                self.rethinking.rethink(lane, activity)
        elif activity:
            if not self.arrive(lane, activity):
                self.free(lane)
        elif lane.order:
            self.directions.obey(lane, lane.order)
        elif self.is_spent(lane):
            self.idle(lane)
        else:
            super().turn(lane)

    def act_on(self, lane: Lane, bid: Bid, note: dict[str, Any]) -> None:
        self.pursue(lane, Option(lane.person.name, *bid[1:]), bid[0], note)

    # The core's moves, with guests, channels and the stage in mind

    def end(self, lane: Lane) -> None:
        activity, person = lane.activity, lane.person
        if activity and activity.phase == "travel":
            if person.place is not None or not person.onstage:
                return  # moved or sent off this instant; the direction ends the journey
            if activity.halt:
                self.state.put(person, activity.halt[0])
                self.interruptions.end_journey(lane, activity, activity.halt[1])
                return
        elif activity and (option := activity.option):
            if option.who != person.name:
                return  # the asker finishes it for all
            guests = option.guests if option.triplet.goal.joins else ()
            if not (person.onstage and all(self.state.people[name].onstage for name in guests)):
                return  # sent off earlier in this instant; the direction interrupts it
        super().end(lane)

    def finish(self, lane: Lane, activity: Activity, option: Option) -> None:
        super().finish(lane, activity, option)
        self.release(lane)
        if option.triplet.goal.joins:
            self.sharing.finish(option)

    def start(
        self, lane: Lane, option: Option, score: float | None, note: dict[str, Any] | None
    ) -> None:
        guests = self.sharing.gather(lane, option, score, note) if option.triplet.goal.joins else []
        if guests is None:
            self.free(lane)
            return
        super().start(lane, option, score, note)
        if guests:
            assert lane.activity
            self.sharing.start(guests, option, lane.activity)
        if option.triplet.goal.stop_when:
            self.agenda.watched.add(lane.number)

    def idle(self, lane: Lane) -> None:
        if lane.channel == BODY:
            super().idle(lane)
        else:
            now = self.state.now
            self.occupy(lane, Activity("idle", None, None, now, now + self.state.world.idle))

    def occupy(self, lane: Lane, activity: Activity) -> None:
        lane.activity = activity
        self._waiting.discard(lane.number)
        self._starts[lane.number] += 1
        self.agenda.wake(lane, self.rethinking.next_wake(lane, activity))

    def record(
        self,
        kind: str,
        who: str,
        option: Option,
        score: float | None,
        told: Told | None,
        note: dict[str, Any] | None,
    ) -> None:
        super().record(kind, who, option, score, told, note)
        if self.state.directions:
            self.directions.collect(f"{option.who} ({option.action})")
