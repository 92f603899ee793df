"""storyday: characters who choose by means, motives and goals, and can say why.

What is in ``__all__``, here and in `agents.steps`, is public and stays. Every other module is not.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # `as` tells a type checker that the name is public
    from agents import steps as steps
    from agents.diagnostics import Position as Position
    from agents.diagnostics import Problem as Problem
    from agents.diagnostics import RunError as RunError
    from agents.diagnostics import StorydayError as StorydayError
    from agents.diagnostics import UsageError as UsageError
    from agents.diagnostics import WorldError as WorldError
    from agents.engine.outcome import Outcome as Outcome
    from agents.engine.state import State as State
    from agents.explaining.counterfactual.answer import Adjustment as Adjustment
    from agents.explaining.counterfactual.answer import Clause as Clause
    from agents.explaining.counterfactual.answer import Counterfactual as Counterfactual
    from agents.explaining.counterfactual.answer import Remedy as Remedy
    from agents.explaining.decision import Blocker as Blocker
    from agents.explaining.decision import Decision as Decision
    from agents.explaining.decision import Factor as Factor
    from agents.explaining.decision import Mistake as Mistake
    from agents.explaining.decision import ShownPlan as ShownPlan
    from agents.explaining.decision import ShownStep as ShownStep
    from agents.explaining.decision import WeighedOption as WeighedOption
    from agents.explaining.decision import WeighedTerm as WeighedTerm
    from agents.history.events import Event as Event
    from agents.history.events import Events as Events
    from agents.history.fidelity import ReplayError as ReplayError
    from agents.hosting.offers import Attempted as Attempted
    from agents.hosting.offers import Offer as Offer
    from agents.hosting.playing import Prompt as Prompt
    from agents.hosting.simulation import Simulation as Simulation
    from agents.loading import from_dict as from_dict
    from agents.loading import load as load
    from agents.loading import loads as loads
    from agents.model.action import Action as Action
    from agents.model.character import Character as Character
    from agents.model.place import Place as Place
    from agents.model.world import World as World
    from agents.state.option import Option as Option
    from agents.steering import steer as steer
    from agents.steering.failure import SteeringFailure as SteeringFailure
    from agents.steering.findings import MadeNudge as MadeNudge
    from agents.steering.findings import ReachedBeat as ReachedBeat
    from agents.steering.findings import Steering as Steering
    from agents.storytests import load_tests as load_tests
    from agents.storytests import run_test as run_test
    from agents.storytests.model import StoryTest as StoryTest
    from agents.storytests.model import StoryTestFailure as StoryTestFailure
    from agents.storytests.model import StoryTestResult as StoryTestResult
    from agents.telling.diary import DiaryEntry as DiaryEntry
    from agents.telling.highlights import Highlight as Highlight
    from agents.tools.check import check as check
    from agents.tools.misses.hindrances import Hindrance as Hindrance
    from agents.tools.sift.stories import FoundStory as FoundStory
    from agents.tools.sift.stories import SiftedStories as SiftedStories
    from agents.tools.sift.stories import StalledStory as StalledStory
    from agents.tools.sweep import sweep as sweep
    from agents.tools.sweep.findings import Frequency as Frequency
    from agents.tools.sweep.findings import MeanHours as MeanHours
    from agents.tools.sweep.findings import Sweep as Sweep
    from agents.tools.sweep.findings import SweepCase as SweepCase
    from agents.tools.sweep.findings import WhyNot as WhyNot
    from agents.tools.tuning import tune as tune
    from agents.tools.tuning.findings import NumeralChange as NumeralChange
    from agents.tools.tuning.findings import SideEffect as SideEffect
    from agents.tools.tuning.findings import Tuning as Tuning
    from agents.tools.tuning.findings import WishResult as WishResult
    from agents.tools.tuning.findings import WishShare as WishShare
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
        "telling.highlights": ("Highlight",),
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
        "hosting.offers": ("Attempted", "Offer"),
        "model.action": ("Action",),
        "model.character": ("Character",),
        "model.place": ("Place",),
        "storytests.model": ("StoryTestFailure", "StoryTestResult", "StoryTest"),
        "telling.diary": ("DiaryEntry",),
        "tools.sweep": ("sweep",),
        "tools.tuning": ("tune",),
        "steering": ("steer",),
        "steering.failure": ("SteeringFailure",),
        "steering.findings": ("MadeNudge", "ReachedBeat", "Steering"),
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
    __all__ = sorted(["steps", *(name for names in _HOMES.values() for name in names)])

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
