"""Finds the world's `stories` in a run."""

from agents.tools.sift.stories import FoundStory, SiftedStories, Sifter, StalledStory, find_stories

__all__ = ["FoundStory", "SiftedStories", "Sifter", "StalledStory", "find_stories"]
