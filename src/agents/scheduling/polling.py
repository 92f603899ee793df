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
        has_interventions: bool,
    ) -> None:
        self._state, self._agenda, self._decisions = state, agenda, decisions
        has_sides = len(state.world.channels) > 1
        self._is_enabled = has_sides and _may_skip(state.world, has_interventions)
        #: The lanes whose polls are being skipped, by number.
        self._skipping: dict[int, Lane] = {}
        if has_sides:
            self._skipping = {lane.number: lane for lane in agenda.lanes if self._is_skipping(lane)}

    def skip(self, lane: Lane) -> int:
        """For a side channel that has just found nothing. Returns the seconds to its next poll."""
        state, idle = self._state, self._state.world.idle
        clock = state.world.calendar.start + state.now
        if not self._is_enabled or clock % MINUTE:
            return idle
        granted, _ = state.world.rules.derived(_gains_and_musts)
        repertoire = lane.person.repertoire
        quiet = DAY
        for action in state.world.rules.derived(_side_actions)[lane.channel]:
            is_held = repertoire.may_hold(action.index)
            if is_held or action.name in granted:
                quiet = min(quiet, action.hours.wait(clock) if action.hours else 0)
        if quiet <= idle:
            return idle
        skipped = range(state.now + idle, state.now + quiet, idle)
        self._decisions[lane.number] += skipped
        self._skipping[lane.number] = lane
        return skipped[-1] + idle - state.now

    def resume(self) -> None:
        """Skip no more polls: something is about to change, or to be looked at."""
        agenda, idle = self._agenda, self._state.world.idle
        for lane in self._skipping.values():
            if lane.activity and self._is_skipping(lane):
                began = lane.activity.began
                poll = max(began + idle, agenda.reached + (began - agenda.reached) % idle)
                times = self._decisions[lane.number]
                del times[bisect_left(times, poll) :]
                if agenda.in_instant and poll == agenda.reached:
                    agenda.release(lane)
                else:
                    lane.activity = Activity("idle", None, None, poll - idle, poll)
                    agenda.wake(lane, poll)
        self._skipping.clear()

    def _is_skipping(self, lane: Lane) -> bool:
        spell = lane.activity
        if spell is None or spell.phase != "idle" or lane.wake is None:
            return False
        return spell.until - spell.began > self._state.world.idle


def _may_skip(world: World, has_interventions: bool) -> bool:
    sight = Program.of(world).sight
    if world.idle % MINUTE or (sight and sight.must_be_polled):  # then all look at every instant
        return False
    # In cast order, any turn uses up what a `must` has left in `Agenda.urgent`.
    _, has_musts = world.rules.derived(_gains_and_musts)
    return world.best_first or not (has_musts or has_interventions)


def _side_actions(world: World) -> dict[str, list[Action]]:
    sides = (channel for channel in world.channels if channel != BODY)
    return {side: [a for a in world.actions.values() if a.channel == side] for side in sides}


def _gains_and_musts(world: World) -> tuple[set[object], bool]:
    """The actions that effects may give, and whether any effect forces one."""
    writes = [write for block in world.blocks() for write in access.writes(block)]
    granted: set[object] = {write.key for write in writes if write.aspect is Aspect.REPERTOIRE}
    if any(write.aspect is Aspect.ANYTHING for write in writes):
        return set(world.actions), True
    has_musts = any(isinstance(w.node, Direct) and w.node.verb == "must" for w in writes)
    return granted, has_musts or any(event.roles for event in world.occasions.values())
