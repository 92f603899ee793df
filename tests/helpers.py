"""Short ways to write a world, and to read what happened in it."""

from textwrap import dedent

from agents import Simulation, loads, steps


def world(text):
    return loads(dedent(text))


def state_of(text, **keywords):
    return steps.initialise(world(text), **keywords)


def lived(text, until, **keywords):
    simulation = Simulation(world(text), **keywords)
    simulation.run(until=until)
    return simulation


def story(simulation, who=None, kinds=None):
    """Each event as `06:30 Ann start eat`."""
    return [
        " ".join(filter(None, (e.time.split()[-1], e.who, e.event, e.action)))
        for e in simulation.events
        if who in (None, e.who) and (kinds is None or e.event in kinds.split())
    ]


def names(options):
    return [option.action for option in options]


def take_turn(state, who):
    """Steps 1 to 5, once."""
    outcome = steps.inact(state, steps.select(state, steps.preselect(state, who)))
    steps.update_motives(state, outcome)
    steps.update_actions(state, outcome)
    return outcome.option
