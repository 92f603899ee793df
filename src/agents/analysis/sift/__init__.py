"""Finds what is worth telling in a run: the world's `stories`, and each day's highlights."""

from agents.analysis.sift.moments import Highlight, highlights, highlights_in
from agents.analysis.sift.notable import opening
from agents.analysis.sift.stories import (
    FoundStory,
    SiftedStories,
    Sifter,
    StalledStory,
    find_stories,
)
from agents.analysis.sift.survey import Survey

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
