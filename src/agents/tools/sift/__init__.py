"""Finds what is worth telling in a run: the world's `stories`, and each day's highlights."""

from agents.tools.sift.moments import Highlight, highlights, highlights_in
from agents.tools.sift.notable import opening
from agents.tools.sift.stories import FoundStory, SiftedStories, Sifter, StalledStory, find_stories
from agents.tools.sift.survey import Survey

__all__ = [
    "FoundStory",
    "Highlight",
    "SiftedStories",
    "Sifter",
    "StalledStory",
    "Survey",
    "find_stories",
    "highlights",
    "highlights_in",
    "opening",
]
