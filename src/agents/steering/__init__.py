"""Finds one telling of a world in which a story happens, by luck and by nudges."""

from agents.steering.findings import MadeNudge, ReachedBeat, Steering
from agents.steering.steering import steer

__all__ = ["MadeNudge", "ReachedBeat", "Steering", "steer"]
