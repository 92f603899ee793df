"""An idle side channel is asked again every `idle`. This skips the polls that must find nothing.

No story can tell: such a poll logs no event, and on a whole minute it moves no trigger. A skipped
poll still counts as a decision, and is made for real whenever anyone is watching.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict

from agents.clock import DAY, MINUTE
from agents.engine.program import Program
from agents.language import access
from agents.language.access import Aspect
from agents.language.effects import Direct
from agents.model.action import BODY, Action
from agents.model.world import World
from agents.scheduling.agenda import Agenda, Lane
from agents.state.activity import Activity
from agents.state.data import StateData


class Polling:
    def __init__(
        self,
        state: StateData,
        agenda: Agenda,
        decisions: defaultdict[int, list[int]],
        meddled: bool,
    ) -> None:
        """``meddled`` is whether there are what-ifs."""
        world = state.world
        self._state, self._agenda, self._decisions = state, agenda, decisions
        self._granted, forces = world.derived(_gains_and_musts)
        # In cast order, any turn uses up what a `must` has left in `Agenda.urgent`.
        self._enabled = world.idle % MINUTE == 0 and (world.best_first or not (forces or meddled))
        if (sight := Program.of(world).sight) and sight.must_be_polled:  # all look at every instant
            self._enabled = False
        self.dormant = {lane.number: lane for lane in agenda.lanes if self._is_dormant(lane)}

    def doze(self, lane: Lane) -> int:
        """How long a side channel that has just found nothing can be left alone."""
        state, idle = self._state, self._state.world.idle
        clock = state.world.calendar.start + state.now
        if not self._enabled or clock % MINUTE:
            return idle
        quiet, repertoire = DAY, lane.person.repertoire
        for action in state.world.derived(_side_actions)[lane.channel]:
            index = action.index
            if (
                repertoire.for_good[index]
                or index in repertoire.whiles
                or action.name in self._granted
            ):
                quiet = min(quiet, action.hours.wait(clock) if action.hours else 0)
        if quiet <= idle:
            return idle
        skipped = range(state.now + idle, state.now + quiet, idle)
        self._decisions[lane.number] += skipped
        self.dormant[lane.number] = lane
        return skipped[-1] + idle - state.now

    def rouse(self) -> None:
        """Have every dormant lane take its next poll after all."""
        agenda, idle = self._agenda, self._state.world.idle
        for lane in self.dormant.values():
            if lane.activity and self._is_dormant(lane):
                began = lane.activity.began
                poll = max(began + idle, agenda.reached + (began - agenda.reached) % idle)
                times = self._decisions[lane.number]
                del times[bisect_left(times, poll) :]
                if agenda.in_instant and poll == agenda.reached:
                    agenda.release(lane)
                else:
                    lane.activity = Activity("idle", None, None, poll - idle, poll)
                    agenda.wake(lane, poll)
        self.dormant.clear()

    def _is_dormant(self, lane: Lane) -> bool:
        spell = lane.activity
        if spell is None or spell.phase != "idle" or lane.wake is None:
            return False
        return spell.until - spell.began > self._state.world.idle


def _side_actions(world: World) -> dict[str, list[Action]]:
    sides = (channel for channel in world.channels if channel != BODY)
    return {side: [a for a in world.actions.values() if a.channel == side] for side in sides}


def _gains_and_musts(world: World) -> tuple[set[object], bool]:
    """The actions that effects may give, and whether any effect forces one."""
    writes = [write for block in world.blocks() for write in access.writes(block)]
    granted: set[object] = {write.key for write in writes if write.aspect is Aspect.REPERTOIRE}
    if any(write.aspect is Aspect.ANYTHING for write in writes):
        return set(world.actions), True
    return granted, any(isinstance(w.node, Direct) and w.node.verb == "must" for w in writes)
