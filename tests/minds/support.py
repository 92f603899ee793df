"""Worlds in which each character does what a script says, and nothing else."""

import yaml

from agents import Simulation, from_dict

ROOMS = {
    "places": ["hall", "study", "garden"],
    "paths": {"hall": {"study": "1 min", "garden": "1 min"}},
}


def staged(world, *script, until="12:00", **keywords):
    """Each line of the script is `(time, who, goal)`. Between them, people wait where they are."""
    data = ROOMS | yaml.safe_load(world)
    data["actions"] = data.get("actions", {}) | {
        f"line {n}": {"locked": True, "goal": {"takes": "1 min"} | yaml.safe_load(goal)}
        for n, (_, _, goal) in enumerate(script)
    }
    data["events"] = data.get("events", {}) | {
        f"cue {n}": {"at": time, "effects": f"{who} must line {n}"}
        for n, (time, who, _) in enumerate(script)
    }
    simulation = Simulation(from_dict(data), **keywords)
    simulation.run(until=until)
    return simulation


def belief(simulation, who, matter, at=None):
    state = simulation.state_at(at) if at else simulation.state
    return state.to_json()["characters"][who]["beliefs"][matter]


def realised(simulation):
    """Each `belief` event as (who, matter, value, true, from, lie)."""
    keys = "matter", "value", "true", "from", "lie"
    return [
        (e.who, *(e.to_json()[key] for key in keys))
        for e in simulation.events
        if e.event == "belief"
    ]
