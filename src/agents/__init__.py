"""storyday: characters who choose by means, motives and goals, and can say why.

What is in ``__all__``, here and in `agents.steps`, is public and stays. Every other module is not.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from agents import steps
from agents.analysis.decision import Decision
from agents.diagnostics import Problem, RunError, StorydayError, UsageError, WorldError
from agents.engine.state import State
from agents.history.events import Event
from agents.loading import from_dict, load, loads
from agents.model.world import World
from agents.simulation import Simulation
from agents.state.option import Option

if TYPE_CHECKING:
    from agents.analysis.check import check
    from agents.analysis.sweep import sweep
    from agents.storytests import load_tests, run_test
else:
    # These are imported when first used, to keep `import agents` quick.
    _TOOLS = {
        "check": "agents.analysis.check",
        "sweep": "agents.analysis.sweep",
        "load_tests": "agents.storytests",
        "run_test": "agents.storytests",
    }

    def __getattr__(name: str) -> object:
        if name not in _TOOLS:
            raise AttributeError(f"module 'agents' has no attribute {name!r}")
        return getattr(import_module(_TOOLS[name]), name)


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
    "check",
    "from_dict",
    "load",
    "load_tests",
    "loads",
    "run_test",
    "steps",
    "sweep",
]
