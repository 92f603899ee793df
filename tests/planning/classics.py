"""Classical planning problems as worlds, in which every step takes a minute."""

from textwrap import dedent, indent

import yaml


def _world(declarations, wanted, actions):
    objective = {"get there": {"base": 1, "goal": {"achieve": wanted}}}
    head = yaml.safe_dump(
        {"characters": ["Ann"], **declarations, "actions": objective}, sort_keys=False
    )
    return head + indent(dedent(actions), "  ")


def blocks(start, goal):
    """Each is a list of towers, from the top down: ``["CEB", "AD"]``."""
    things = {
        f"block {top}": {
            "facts": {"support": f"block {under}" if under else "nothing", "clear": top == tower[0]}
        }
        for tower in start
        for top, under in zip(tower, [*tower[1:], None], strict=True)
    }
    wanted = [f"block {t[i]}.support is block {t[i + 1]}" for t in goal for i in range(len(t) - 1)]
    return _world(
        {"facts": {"lifted": "nothing"}, "things": things},
        wanted,
        """
        lift:
          step: only
          roles: {top: things}
          means: [lifted is nothing, top.clear, top.support is nothing]
          goal: {takes: 1 min, effects: [lifted = top, top.clear = no]}
        set down:
          step: only
          roles: {top: things}
          means: lifted is top
          goal: {takes: 1 min, effects: [lifted = nothing, top.clear = yes]}
        stack:
          step: only
          roles: {top: things, under: things}
          means: [lifted is top, under.clear]
          goal:
            takes: 1 min
            effects: [lifted = nothing, top.clear = yes, under.clear = no, top.support = under]
        unstack:
          step: only
          roles: {top: things, under: things}
          means: [lifted is nothing, top.clear, top.support is under]
          goal:
            takes: 1 min
            effects: [lifted = top, top.clear = no, under.clear = yes, top.support = nothing]
        """,
    )


def parcels(*journeys):
    """Two towns, each with a depot, an airport and a truck, and a plane at the second airport."""
    places = {
        f"{kind} {town}": {"tags": [f"{kind}s"], "facts": {"town": town}}
        for town in (1, 2)
        for kind in ("depot", "airport")
    }
    sites = {"truck 1": "depot 1", "truck 2": "depot 2", "plane 1": "airport 2"}
    sites |= {f"parcel {n}": origin for n, (origin, _) in enumerate(journeys)}
    things = {
        name: {"tags": [f"{name.split()[0]}s"], "facts": {"site": site, "carrier": "nothing"}}
        for name, site in sites.items()
    }
    return _world(
        {"places": places, "things": things},
        [f"parcel {n}.site is {destination}" for n, (_, destination) in enumerate(journeys)],
        """
        load:
          step: only
          roles: {item: things, van: things}
          means: [item is parcels, van is not parcels, item.site is van.site]
          goal: {takes: 1 min, effects: [item.site = nowhere, item.carrier = van]}
        unload:
          step: only
          roles: {item: things, van: things}
          means: [item is parcels, van is not parcels, item.carrier is van]
          goal: {takes: 1 min, effects: [item.site = van.site, item.carrier = nothing]}
        drive:
          step: only
          roles: {van: things, spot: places}
          means: [van is trucks, van.site is not spot, van.site.town == spot.town]
          goal: {takes: 1 min, effects: van.site = spot}
        fly:
          step: only
          roles: {van: things, spot: places}
          means: [van is planes, spot is airports, van.site is not spot]
          goal: {takes: 1 min, effects: van.site = spot}
        """,
    )
