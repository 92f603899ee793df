"""Looking up from an unfinished action to see whether something now beats it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agents.choosing.candidates import is_possible, renewed
from agents.choosing.chooser import deliberate
from agents.choosing.question import Question
from agents.scheduling.agenda import Lane
from agents.scheduling.interruptions import stops_ahead
from agents.state.activity import Activity
from agents.state.option import Option

if TYPE_CHECKING:
    from agents.scheduling.director import Director


class Rethinking:
    def __init__(self, director: Director) -> None:
        self.director, self.state = director, director.state

    def next_wake(self, lane: Lane, activity: Activity) -> int:
        """When a lane is next due: to rethink, or failing that to end."""
        every = lane.person.character.choices[lane.channel].rethink
        if every is None or not _may_rethink(lane, activity):
            return activity.until
        return self._first_chance(activity, self.state.now + every)

    def prompt(self, lane: Lane) -> None:
        """`x rethinks`."""
        activity = lane.activity
        if activity is None or activity.option is None:
            self.director.release(lane)
        elif activity.until > self.state.now and _may_rethink(lane, activity):
            t = self._first_chance(activity, self.state.now)
            if t == self.state.now:
                self.director.queue(lane)
            else:
                self.director.agenda.wake(lane, t)

    def rethink(self, lane: Lane, activity: Activity) -> None:
        director, state, person = self.director, self.state, lane.person
        if activity.phase == "travel":
            state.put(person, stops_ahead(state, activity, state.now)[0][1])
        question = Question("rethink", person.name, lane.channel, activity)
        result = deliberate(state, question)
        director.decided(lane, question)
        if result.winner is None or result.winner == result.unfinished or director.is_spent(lane):
            if activity.phase == "travel":
                state.put(person, None)
            director.agenda.wake(lane, self.next_wake(lane, activity))
            return
        score, action, fillers, here, seconds = result.bids[result.winner]
        director.interruptions.cut(lane, f"{person.name} would rather {action.name}")
        director.directions.carry_out()
        # Breaking off has effects of its own; if they spoil the new plan, the lane chooses anew.
        option = renewed(state, Option(person.name, action, fillers, here, seconds))
        if director.is_free(lane) and option and is_possible(state, option):
            director.pursue(lane, option, score)

    def _first_chance(self, activity: Activity, earliest: int) -> int:
        """A traveller can change their mind only at a place on their route."""
        if activity.phase == "travel":
            ahead = stops_ahead(self.state, activity, earliest)
            return ahead[0][0] if ahead else activity.until
        return min(earliest, activity.until)


def _may_rethink(lane: Lane, activity: Activity) -> bool:
    option = activity.option
    if option is None or activity.forced_by or activity.halt:
        return False
    unasked = (option.fillers[join.slot] for join in option.triplet.goal.joins if not join.motives)
    return lane.person.name not in unasked
