"""Carries out what effects ask of the stage: interruptions, entrances, exits and `must`."""

from __future__ import annotations

from agents.engine.time import work_out_rates
from agents.model.action import BODY
from agents.scheduling import reasons
from agents.scheduling.activities import Activities
from agents.scheduling.agenda import Lane, first_chance, may_rethink
from agents.scheduling.endings import interrupt
from agents.state.activity import Order
from agents.state.amending import live_channels
from agents.state.data import Direction
from agents.state.option import Option


def carry_out(activities: Activities) -> None:
    """First come, first served: an interruption's own effects may add more."""
    directions = activities.journal.directions
    while directions:
        activities.polling.resume()
        _carry_out(activities, *directions.popleft())


def _carry_out(activities: Activities, direction: Direction, source: str) -> None:
    state, agenda, verb = activities.state, activities.agenda, direction.verb
    if direction.who is None:
        agenda.ended = True
        return
    person = state.people[direction.who]
    lanes = [agenda.lane(person, channel) for channel in live_channels(state)]
    if verb == "must":
        assert direction.argument
        action = state.world.actions[direction.argument]
        order = Order(action, source, direction.fillers)
        command(activities, agenda.lane(person, action.channel), order)
        return
    affected = [agenda.lane(person, BODY)] if verb == "move" else lanes
    for lane in affected:
        if verb == "rethinks":
            prompt(activities, lane)
        elif verb != "enters":
            interrupt(activities, lane, reasons.directed(verb, source))
        elif lane.activity is None:
            agenda.queue(lane)
    if not person.onstage:
        person.stays_unaware = False
        work_out_rates(state, person)
        for lane in lanes:
            lane.order = None


def prompt(activities: Activities, lane: Lane) -> None:
    """Have them think again, at their first chance."""
    state, agenda, activity = activities.state, activities.agenda, lane.activity
    if activity is None or activity.option is None:
        agenda.release(lane)
    elif activity.until > state.now and may_rethink(lane, activity):
        if (t := first_chance(state, activity, state.now)) == state.now:
            agenda.queue(lane)
        else:
            agenda.wake(lane, t)


def command(activities: Activities, lane: Lane, order: Order) -> None:
    forced = activities.agenda.forced
    key = lane.person.name, order.action.name
    if lane.order and (lane.order.action, lane.order.fillers) == (order.action, order.fillers):
        return  # asked for twice, and done once
    if key in forced or not lane.person.onstage:
        disobey(activities, lane, order)
        return
    forced.add(key)
    if lane.order:  # overruled before it could be obeyed
        disobey(activities, lane, lane.order)
    lane.order = order
    interrupt(activities, lane, reasons.directed("must", order.by))


def disobey(activities: Activities, lane: Lane, order: Order) -> None:
    """Log a `must` that cannot be carried out."""
    option = Option(lane.person.name, order.action, (), lane.person.place, 0)
    activities.journal.record("thwarted", option.who, option, None, None, {"forced_by": order.by})
