"""How near a run came to a condition or a story, and what stood in the way.

`prerequisites` works back from the aim to the actions and events that it waits on. A `Probe` notes
the nearest miss of each in a run. That gives one number to search by, and a chain to explain.
"""
