"""Finds the plot in a run: the stretches in which something happens that lasts."""

from agents.tools.scenes.chronicle import Chronicle
from agents.tools.scenes.finding import MOST, Scene, find_scenes

__all__ = ["MOST", "Chronicle", "Scene", "find_scenes"]
