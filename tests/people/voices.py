"""Short ways to read how a story is worded."""

from agents.clock import HOUR
from agents.history.run import Run
from agents.telling.exports import render
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.witness import diary_of
from tests.helpers import world


def texts(simulation, kind="start"):
    return [event.text for event in simulation.events if event.event == kind]


def excerpt(text, hours, who=None):
    return Excerpt(Run(world(text)), who, 0, round(hours * HOUR))


def diary(text, hours, who=None, detail="diary"):
    return [entry.text for entry in diary_of(excerpt(text, hours, who), detail)]


def exported(text, hours, format, who=None):
    return "".join(render(excerpt(text, hours, who), format))
