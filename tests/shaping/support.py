"""Small worlds, and short ways to read what happened in them."""

from textwrap import dedent

from agents import Simulation, loads, steps


def world_of(text, **options):
    """Ann alone, unless the text has a cast of its own."""
    text = dedent(text)
    return loads(text if "characters:" in text else f"{text}\ncharacters: {{Ann: }}", **options)


def scores(text, *given, who="Ann", **options):
    """The score of everything possible, by action."""
    state = steps.initialise(world_of(text, **options))
    for effect in given:
        state.apply(effect)
    return {option.action: steps.score(state, option) for option in steps.preselect(state, who)}


def lived(text, until="07:00", seed=0, setup=(), **options):
    """A simulation of a text or a world, run from 06:00."""
    world = world_of(text, **options) if isinstance(text, str) else text
    simulation = Simulation(world, seed, setup=setup)
    simulation.run(until=until)
    return simulation


def first_choice(text, seed=0, setup=(), **options):
    return lived(text, 1, seed, setup, **options).events[0].action


def story(simulation, who="Ann", channel="body"):
    """(minutes from the start, event, action) for all that one lane did."""
    return [
        (event.t / 60, event.event, event.action)
        for event in simulation.events
        if (event.who, event.channel) == (who, channel) and event.event != "say"
    ]


def starts(simulation, who="Ann", channel="body"):
    return [(t, action) for t, event, action in story(simulation, who, channel) if event == "start"]
