"""storyday: characters who choose by means, motives and goals, and can say why.

What is in ``__all__``, here and in `agents.steps`, is public and stays. Every other module is not.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from agents import steps
    from agents.diagnostics import (
        Position,
        Problem,
        RunError,
        StorydayError,
        UsageError,
        WorldError,
    )
    from agents.engine.outcome import Outcome
    from agents.engine.state import State
    from agents.explaining.counterfactual.answer import Adjustment, Clause, Counterfactual, Remedy
    from agents.explaining.decision import (
        Blocker,
        Decision,
        Factor,
        Mistake,
        ShownPlan,
        ShownStep,
        WeighedOption,
        WeighedTerm,
    )
    from agents.history.events import Event, Events
    from agents.history.fidelity import ReplayError
    from agents.hosting.playing import Prompt
    from agents.hosting.simulation import Simulation
    from agents.loading import from_dict, load, loads
    from agents.model.action import Action
    from agents.model.character import Character
    from agents.model.place import Place
    from agents.model.world import World
    from agents.state.option import Option
    from agents.storytests import load_tests, run_test
    from agents.storytests.model import StoryTest, StoryTestFailure, StoryTestResult
    from agents.telling.diary import DiaryEntry
    from agents.tools.check import check
    from agents.tools.misses.hindrances import Hindrance
    from agents.tools.sift.moments import Highlight
    from agents.tools.sift.stories import FoundStory, SiftedStories, StalledStory
    from agents.tools.sweep import sweep
    from agents.tools.sweep.findings import Frequency, MeanHours, Sweep, SweepCase, WhyNot
    from agents.tools.tuning import tune
    from agents.tools.tuning.findings import (
        NumeralChange,
        SideEffect,
        Tuning,
        WishResult,
        WishShare,
    )
else:
    # Each name is imported when first used, so the command can handle SIGINT before anything slow.
    _HOMES = {
        "tools.check": ("check",),
        "explaining.counterfactual.answer": ("Adjustment", "Clause", "Counterfactual", "Remedy"),
        "explaining.decision": (
            "Blocker",
            "Decision",
            "Factor",
            "Mistake",
            "ShownPlan",
            "ShownStep",
            "WeighedOption",
            "WeighedTerm",
        ),
        "tools.misses.hindrances": ("Hindrance",),
        "tools.sift.moments": ("Highlight",),
        "tools.sift.stories": ("FoundStory", "SiftedStories", "StalledStory"),
        "tools.sweep.findings": ("SweepCase", "Frequency", "MeanHours", "Sweep", "WhyNot"),
        "tools.tuning.findings": (
            "NumeralChange",
            "WishShare",
            "SideEffect",
            "Tuning",
            "WishResult",
        ),
        "engine.outcome": ("Outcome",),
        "model.action": ("Action",),
        "model.character": ("Character",),
        "model.place": ("Place",),
        "storytests.model": ("StoryTestFailure", "StoryTestResult", "StoryTest"),
        "telling.diary": ("DiaryEntry",),
        "tools.sweep": ("sweep",),
        "tools.tuning": ("tune",),
        "diagnostics": (
            "Position",
            "Problem",
            "RunError",
            "StorydayError",
            "UsageError",
            "WorldError",
        ),
        "engine.state": ("State",),
        "history.events": ("Event", "Events"),
        "history.fidelity": ("ReplayError",),
        "hosting.playing": ("Prompt",),
        "loading": ("from_dict", "load", "loads"),
        "model.world": ("World",),
        "hosting.simulation": ("Simulation",),
        "state.option": ("Option",),
        "storytests": ("load_tests", "run_test"),
    }

    def __getattr__(name: str) -> object:
        if name == "steps":
            return import_module("agents.steps")
        # A world is loaded to be run, and a game's first frame must not wait for an import.
        if name in _HOMES["loading"]:
            import_module("agents.hosting.simulation")
        for home, names in _HOMES.items():
            if name in names:
                return globals().setdefault(name, getattr(import_module(f"agents.{home}"), name))
        raise AttributeError(f"module 'agents' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "Action",
    "Adjustment",
    "Blocker",
    "Character",
    "Clause",
    "Counterfactual",
    "Decision",
    "DiaryEntry",
    "Event",
    "Events",
    "Factor",
    "FoundStory",
    "Frequency",
    "Highlight",
    "Hindrance",
    "MeanHours",
    "Mistake",
    "NumeralChange",
    "Option",
    "Outcome",
    "Place",
    "Position",
    "Problem",
    "Prompt",
    "Remedy",
    "ReplayError",
    "RunError",
    "ShownPlan",
    "ShownStep",
    "SideEffect",
    "SiftedStories",
    "Simulation",
    "StalledStory",
    "State",
    "StoryTest",
    "StoryTestFailure",
    "StoryTestResult",
    "StorydayError",
    "Sweep",
    "SweepCase",
    "Tuning",
    "UsageError",
    "WeighedOption",
    "WeighedTerm",
    "WhyNot",
    "WishResult",
    "WishShare",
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
