"""The desk's tabs. Each gets its number key, its line of help and its command from here."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from agents.tui.panes.cast import CastPane
from agents.tui.panes.causes import CausesPane
from agents.tui.panes.map import MapPane
from agents.tui.panes.pane import PaneHost
from agents.tui.panes.problems import ProblemsPane
from agents.tui.panes.stories import StoriesPane
from agents.tui.panes.takes import TakesPane
from agents.tui.panes.why import WhyPane
from agents.tui.widgets.canvas import Canvas
from agents.tui.widgets.scores import ScorePlot


class TabSpec(NamedTuple):
    summary: str
    make: Callable[[PaneHost], Canvas]


TABS = {
    "why": TabSpec("Why: the motive table", WhyPane),
    "plots": TabSpec("Plots: motives and scores over time", lambda host: ScorePlot(host.desk)),
    "cast": TabSpec("Cast: places, feelings, secrets and beliefs", CastPane),
    "causes": TabSpec("Causes: what led to this decision", CausesPane),
    "stories": TabSpec("Stories and highlights", StoriesPane),
    "takes": TabSpec("Takes", TakesPane),
    "problems": TabSpec("Problems: errors and warnings", ProblemsPane),
    "map": TabSpec("Map: who stands where, and the scores of squares", MapPane),
}
