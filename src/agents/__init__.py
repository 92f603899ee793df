"""storyday: characters who choose by means, motives and goals, and can say why.

What is in ``__all__``, here and in `agents.steps`, is public and stays. Every other module is not.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from agents import steps
    from agents.analysis.check import check
    from agents.analysis.decision import Decision
    from agents.analysis.sweep import sweep
    from agents.analysis.tuning import tune
    from agents.diagnostics import Problem, RunError, StorydayError, UsageError, WorldError
    from agents.engine.state import State
    from agents.history.events import Event, Events
    from agents.history.fidelity import ReplayError
    from agents.loading import from_dict, load, loads
    from agents.model.world import World
    from agents.playing import Prompt
    from agents.simulation import Simulation
    from agents.state.option import Option
    from agents.storytests import load_tests, run_test
else:
    # Each name is imported when first used, so the command can handle SIGINT before anything slow.
    _HOMES = {
        "analysis.check": ("check",),
        "analysis.decision": ("Decision",),
        "analysis.sweep": ("sweep",),
        "analysis.tuning": ("tune",),
        "diagnostics": ("Problem", "RunError", "StorydayError", "UsageError", "WorldError"),
        "engine.state": ("State",),
        "history.events": ("Event", "Events"),
        "history.fidelity": ("ReplayError",),
        "playing": ("Prompt",),
        "loading": ("from_dict", "load", "loads"),
        "model.world": ("World",),
        "simulation": ("Simulation",),
        "state.option": ("Option",),
        "storytests": ("load_tests", "run_test"),
    }

    def __getattr__(name: str) -> object:
        if name == "steps":
            return import_module("agents.steps")
        for home, names in _HOMES.items():
            if name in names:
                return globals().setdefault(name, getattr(import_module(f"agents.{home}"), name))
        raise AttributeError(f"module 'agents' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "Decision",
    "Event",
    "Events",
    "Option",
    "Problem",
    "Prompt",
    "ReplayError",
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
    "tune",
]
