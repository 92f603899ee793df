"""Finds the steps by which a character can achieve an objective.

`relevance` grounds the actions and the cells that bear on a goal. `imagining` tries one step on a
copy of the state, by the engine's own rules, and `space` remembers each answer by the cells that
it depends on. `search` is Dijkstra's algorithm, and then weighted A* guided by `relaxation`;
on a map, `outward` stands in for the first. `work`, `routing` and `backoff` limit them all,
and `planner` is what the rest of storyday asks.
"""
