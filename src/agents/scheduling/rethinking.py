"""When someone may look up from an unfinished action, to see whether something now beats it."""

from __future__ import annotations

from agents.scheduling.agenda import Lane
from agents.state.activity import Activity
from agents.state.data import StateData


def next_wake(state: StateData, lane: Lane, activity: Activity) -> int:
    """When a lane is next due: to rethink, or failing that to end."""
    every = lane.person.character.choices[lane.channel].rethink
    if every is None or not may_rethink(lane, activity):
        return activity.until
    return first_chance(state, activity, state.now + every)


def may_rethink(lane: Lane, activity: Activity) -> bool:
    option = activity.option
    if option is None or activity.forced_by or activity.halt or lane.played:
        return False
    unasked = (option.fillers[join.slot] for join in option.triplet.goal.joins if not join.motives)
    return lane.person.name not in unasked


def first_chance(state: StateData, activity: Activity, earliest: int) -> int:
    """A traveller can change their mind only at a place on their route."""
    if activity.phase == "travel":
        ahead = stops_ahead(state, activity, earliest)
        return ahead[0][0] if ahead else activity.until
    return min(earliest, activity.until)


def stops_ahead(state: StateData, journey: Activity, earliest: int) -> list[tuple[int, str]]:
    """When a traveller reaches each place on their route, from ``earliest`` on."""
    assert journey.origin and journey.option and journey.option.here
    stops = state.world.routes.stops(journey.origin, journey.option.here)
    return [(t, place) for seconds, place in stops if (t := journey.began + seconds) >= earliest]
