"""`turns: best first`: whose turn it is, by bids that are kept until what they read has changed."""

from __future__ import annotations

from collections.abc import Callable
from math import inf

from agents.deciding.chooser import decide
from agents.deciding.compile.dependencies import EVERYTHING, Dependencies
from agents.language.intervals import EPSILON
from agents.scheduling.agenda import Agenda, Lane
from agents.scheduling.observers import Row
from agents.state.data import StateData
from agents.state.option import Bid, Bundle
from agents.state.person import Person


class KeptBids:
    """What each waiting lane would choose. A cache, which lasts no longer than an instant."""

    def __init__(self, state: StateData, agenda: Agenda) -> None:
        self.state, self.agenda = state, agenda
        self.kept: dict[int, Bid | None] = {}
        #: What each of those read, and all of them together.
        self._read: dict[int, int] = {}
        self._any_read = 0
        #: By character, what their events have changed since the last turn.
        self._changes: dict[Person, int] = {}
        #: Where the one whose turn it is stood before it.
        self._origin: str | None = None

    def next_lane(self, pause: Callable[[], bool] | None = None) -> Lane | None:
        """None on a pause, which is asked after each new bid: a crowd's can take seconds."""
        if lane := self._highest_bidder(pause):
            self._origin = lane.person.place
        return lane

    def _highest_bidder(self, pause: Callable[[], bool] | None) -> Lane | None:
        agenda, now, kept = self.agenda, self.state.now, self.kept
        agenda.turns.clear()
        agenda.urgent.clear()
        if kept:
            self._drop_stale()
        if len(agenda.waiting) == 1:
            return agenda.lanes[min(agenda.waiting)]
        lanes = [agenda.lanes[number] for number in sorted(agenda.waiting.difference(kept))]
        # Those with something in hand have no options to compare: they go first.
        bound = [
            lane
            for lane in lanes
            if lane.activity or lane.order or not lane.person.onstage or lane.is_spent(now)
        ]
        if bound:
            return min(bound, key=lambda lane: lane.order is None)
        for lane in lanes:
            read: list[int] = []
            kept[lane.number] = decide(self.state, lane.person, lane.channel, read)
            self._read[lane.number] = read[0]
            self._any_read |= read[0]
            lane.person.revised = 0
            if pause and pause():
                return None
        numbers = sorted(agenda.waiting)
        leader, to_beat = numbers[0], -inf
        for number in numbers:
            if (bid := kept[number]) and bid[0] > to_beat:
                leader, to_beat = number, bid[0] + EPSILON
        return agenda.lanes[leader]

    def take(self, lane: Lane) -> Bid | None:
        """What a free lane chooses, whose bid has been kept."""
        bid = self.kept.pop(lane.number)
        if isinstance(bid, Bundle):  # of which only the score was worked out
            return decide(self.state, lane.person, lane.channel)
        return bid

    def _drop_stale(self) -> None:
        state, lanes, read = self.state, self.agenda.lanes, self._read
        dependencies = state.world.rules.derived(Dependencies)
        changed = 0
        for person, own in self._changes.items():
            changed |= own | dependencies.affected_roles(state, person, own, self._any_read)
        self._changes.clear()
        if self._any_read & (changed | dependencies.mind):
            for number in [n for n in self.kept if read[n] & (changed | lanes[n].person.revised)]:
                del self.kept[number]

    def invalidate(self, row: Row) -> None:
        """Note what an event has changed, for the next turn."""
        _, who, kind, action, *_ = row
        world, kept = self.state.world, self.kept
        dependencies = world.rules.derived(Dependencies)
        changed = dependencies.changed[kind, action]
        if who is None or changed == EVERYTHING:
            self.clear()
            return
        person = self.state.people[who]
        for channel in world.channels:
            kept.pop(self.agenda.lane(person, channel).number, None)
        changed |= dependencies.at[self._origin] | dependencies.at[person.last_place]
        changed |= dependencies.named.get(who, 0)
        if person.place != self._origin:
            changed |= dependencies.moved
        self._changes[person] = self._changes.get(person, 0) | changed

    def clear(self) -> None:
        self.kept.clear()
        self._any_read = 0
        self._changes.clear()
