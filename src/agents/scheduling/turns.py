"""`turns: best first`: whose turn it is, by bids that are kept until what they read has changed."""

from __future__ import annotations

from collections.abc import Callable

from agents.choosing.chooser import decide
from agents.choosing.compile.dependencies import EVERYTHING, Dependencies
from agents.language.functions import EPSILON
from agents.scheduling.agenda import Agenda, Lane
from agents.scheduling.observers import Row
from agents.state.data import StateData
from agents.state.option import Bid


class Bids:
    """What each waiting lane would choose. A cache, which lasts no longer than an instant."""

    def __init__(self, state: StateData, agenda: Agenda) -> None:
        self.state, self.agenda = state, agenda
        self.kept: dict[int, Bid | None] = {}
        #: What each of those read, and all of them together.
        self._read: dict[int, int] = {}
        self._any_read = 0
        self._revisions: dict[int, int] = {}
        #: Where the one whose turn it is stood before it.
        self._origin: str | None = None

    def keenest(self, pause: Callable[[], bool] | None = None) -> Lane | None:
        """None on a pause, which is asked after each new bid: a crowd's can take seconds."""
        if lane := self._keenest(pause):
            self._origin = lane.person.place
        return lane

    def _keenest(self, pause: Callable[[], bool] | None) -> Lane | None:
        agenda, now = self.agenda, self.state.now
        lanes = [agenda.lanes[number] for number in sorted(agenda.waiting)]
        agenda.turns.clear()
        agenda.urgent.clear()
        if len(lanes) == 1:
            if self._revisions.get(lanes[0].number) != lanes[0].person.revision:
                self.kept.pop(lanes[0].number, None)
            return lanes[0]
        # Those with something in hand have no options to compare: they go first.
        bound = [
            lane
            for lane in lanes
            if lane.activity or lane.order or not lane.person.onstage or lane.is_spent(now)
        ]
        if bound:
            return min(bound, key=lambda lane: lane.order is None)
        keenest, top, kept = lanes[0], None, self.kept
        for lane in lanes:
            if lane.number not in kept or self._revisions[lane.number] != lane.person.revision:
                self._revisions[lane.number] = lane.person.revision
                read: list[int] = []
                kept[lane.number] = decide(self.state, lane.person, lane.channel, read)
                self._read[lane.number] = mask = read[0]
                self._any_read |= mask
                if pause and pause():
                    return None
            if (bid := kept[lane.number]) and (top is None or bid[0] > top + EPSILON):
                keenest, top = lane, bid[0]
        return keenest

    def invalidate(self, row: Row) -> None:
        """Drop the bids that an event may have changed."""
        _, who, kind, action, *_ = row
        world, kept = self.state.world, self.kept
        dependencies = world.derived(Dependencies)
        changed = dependencies.changed[kind, action]
        if who is None or changed == EVERYTHING:
            self.clear()
            return
        person = self.state.people[who]
        for channel in world.channels:
            kept.pop(self.agenda.lane(person, channel).number, None)
        changed |= dependencies.at[self._origin] | dependencies.at[person.last_place]
        if changed & self._any_read:
            for number in [number for number in kept if self._read[number] & changed]:
                del kept[number]

    def clear(self) -> None:
        self.kept.clear()
        self._any_read = 0
