"""The `places` and `paths` sections."""

from __future__ import annotations

from itertools import chain

from agents.clock import show_duration
from agents.diagnostics import Problem, mistake, slip_warning
from agents.language.symbols import PLACE, Scope
from agents.loading import expressions
from agents.loading.host_data import read_data
from agents.loading.naming import Entity
from agents.loading.nodes import Mapping, Node, Scalar
from agents.loading.reader import NodeReader, is_empty, yes_or_no
from agents.model.place import Grid, Place


def read_place(reader: NodeReader, scope: Scope, entity: Entity) -> Place:
    name, fields, tags, facts = entity
    private = reader.optional(fields.get("private"), yes_or_no, False)
    hours = expressions.hours(reader, fields.get("open"), scope)
    elsewhere = expressions.elsewhere(fields.get("open"), name)
    data = read_data(reader, fields)
    return Place(name.text, name.position, tags, hours, facts, private, elsewhere, data)


def read_paths(reader: NodeReader, node: Node | None, scope: Scope) -> dict[tuple[str, str], int]:
    """Seconds for each way that is given. One that is given twice keeps its quicker time."""
    paths: dict[tuple[str, str], int] = {}
    for start, ends in reader.entries(node, "paths"):
        origin = reader.attempt(_place, start, scope)
        if not isinstance(ends, Mapping) and not is_empty(ends):
            hint = f"Write `{start.text}: {{PLACE: 10 min}}`."
            reader.error("a path needs a place and a time", ends.position, hint)
            continue
        for end, time in reader.entries(ends, "places"):
            with reader.guard():
                destination, seconds = _place(end, scope), expressions.seconds(time, scope, least=0)
                if origin is not None:
                    pair = origin, destination
                    if paths.get(pair, seconds) != seconds:
                        reader.report(_two_times(time, paths[pair], seconds))
                    paths[pair] = min(seconds, paths.get(pair, seconds))
    return paths


def with_map(paths: dict[tuple[str, str], int], grid: Grid | None) -> dict[tuple[str, str], int]:
    """Where a path joins two neighbours too, the quicker counts."""
    if grid is None:
        return paths
    for a, b in grid.neighbours():
        given = [way for way in ((a, b), (b, a)) if way in paths]
        for way in given or [(a, b)]:
            paths[way] = min(grid.step, paths.get(way, grid.step))
    # With no paths at all, moving would take no time, even through walls.
    squares = filter(None, chain.from_iterable(grid.squares))
    return paths or {(place, place): grid.step for place in squares}


def _two_times(node: Node, *times: int) -> Problem:
    quick, slow = map(show_duration, sorted(times))
    message = f"this path is given as both {quick} and {slow}"
    return slip_warning(message, node.position, f"It takes {quick}. Keep one.")


def _place(name: Scalar, scope: Scope) -> str:
    place: str | None = expressions.constant(name, scope, PLACE)
    if place is None:
        raise mistake("no path leads to or from nowhere", name.position)
    return place
