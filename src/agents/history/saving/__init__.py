"""Saves: the present moment of a run as JSON, from which it goes on with no replay."""
