"""Traces a decision back to the events that made it possible and attractive.

It is all worked out by replay, so a plain run pays nothing for it.
"""

from agents.explaining.causes.graph import ROOT, causes, to_json

__all__ = ["ROOT", "causes", "to_json"]
