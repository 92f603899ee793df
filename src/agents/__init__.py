"""storyday: characters who choose by means, motives and goals, and can say why.

What is in ``__all__``, here and in `agents.steps`, is public and stays. Every other module is not.
"""

from agents import steps
from agents.analysis.decision import Decision
from agents.diagnostics import Problem, RunError, StorydayError, UsageError, WorldError
from agents.engine.option import Option
from agents.engine.state import State
from agents.loading import from_dict, load, loads
from agents.model.world import World
from agents.scheduling.log import Event
from agents.simulation import Simulation

__all__ = [
    "Decision",
    "Event",
    "Option",
    "Problem",
    "RunError",
    "Simulation",
    "State",
    "StorydayError",
    "UsageError",
    "World",
    "WorldError",
    "from_dict",
    "load",
    "loads",
    "steps",
]
