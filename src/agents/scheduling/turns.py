"""`turns: best first`: whose turn it is, by bids that are kept until what they read has changed."""

from __future__ import annotations

from collections.abc import Callable

from agents.choosing.chooser import decide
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

    def keenest(self, pause: Callable[[], bool] | None = None) -> Lane | None:
        """None on a pause, which is asked after each new bid: a crowd's can take seconds."""
        agenda, now = self.agenda, self.state.now
        lanes = [agenda.lanes[number] for number in sorted(agenda.waiting)]
        agenda.turns.clear()
        agenda.urgent.clear()
        if len(lanes) == 1:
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
            if lane.number not in kept:
                kept[lane.number] = decide(self.state, lane.person, lane.channel)
                if pause and pause():
                    return None
            if (bid := kept[lane.number]) and (top is None or bid[0] > top + EPSILON):
                keenest, top = lane, bid[0]
        return keenest

    def invalidate(self, row: Row) -> None:
        self.kept.clear()

    def clear(self) -> None:
        self.kept.clear()
