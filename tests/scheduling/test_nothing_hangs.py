"""What must hold however tangled the directions, tried on generated worlds."""

import pytest

from agents import Simulation, loads
from tests.generate import world_text


@pytest.mark.parametrize("seed", range(30))
def test_the_stage_stays_in_order(seed):
    simulation = Simulation(loads(world_text(seed, extras=True)), seed)
    busy, latest = {}, -1
    while simulation.state.t < 86400 and len(simulation.events) < 1500:
        events, state = simulation.step(), simulation.state
        assert state.t > latest, "time always advances"
        latest = state.t
        for event in events:
            follow(busy, event)
        for (who, channel), start in busy.items():
            assert channel != "body" or state.people[who].doing == start.action
            if asker := start.details.get("asker"):
                other_half = busy[asker, channel]
                assert (other_half.t, other_half.roles) == (start.t, start.roles)
            elif state.world.actions[start.action].goal.joins:
                assert all((guest, channel) in busy for guest in state.people[who].pursuit.guests)
        assert all(None in where for where in state.whereabouts.values()), "a thing is in one place"
        for lane in simulation._run.agenda.lanes:
            assert (lane.wake is not None) == lane.person.onstage, "nobody is forgotten"
        seen = [name for names in state.present.values() for name in names]
        assert sorted(seen) == sorted(
            n for n, p in state.people.items() if p.place not in (None, "cellar")
        )


def follow(busy, event):
    """No one does two things on one channel."""
    lane = event.who, event.channel
    if event.event in ("start", "travel", "idle"):
        assert lane not in busy
    if event.event == "start":
        busy[lane] = event
    elif event.event == "finish":
        assert busy.pop(lane).action == event.action
    elif event.event == "interrupted":
        busy.pop(lane, None)
