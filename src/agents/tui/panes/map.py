"""A world's map: who stands where, and what the selected action scores on each square."""

from __future__ import annotations

from collections import defaultdict

from rich.cells import cell_len

from agents.clock import show_time
from agents.explaining.decision import WeighedOption
from agents.model.place import Grid, column_letters
from agents.tui.model.concealment import in_view
from agents.tui.panes.pane import PaneHost
from agents.tui.panes.why import SelectedOption, WhyPane
from agents.tui.text import Line, clip, fit, length, short, spread
from agents.tui.theme import fill
from agents.tui.widgets.canvas import Canvas

#: Columns to a square: a mark and a score, if all the map then fits; else a mark and a digit.
_WIDE, _NARROW = 5, 2
_HEAT = tuple(map(fill, (10, 1, 6, 2)))  # red, orange, yellow, green
_CHOSEN = "bold paper on-good"


class MapPane(Canvas):
    def __init__(self, host: PaneHost) -> None:
        super().__init__("map")
        self.host, self.desk = host, host.desk

    def draw(self, width: int, height: int) -> list[Line]:
        if (grid := self.desk.world.grid) is None:
            return [[(" This world has no `map`.", "muted")]]
        pick = self.host.pane(WhyPane).pick
        scores = _Scores(pick, grid) if pick else None
        standing = self._standing()
        rows, columns = len(grid.signs), len(grid.squares[0])
        gutter = len(str(rows)) + 2
        size = min(_WIDE + 1, (width - gutter) // columns)
        if size < _WIDE:
            size = _NARROW

        me = self.desk.lane.who
        mine = next((place for place, names in standing.items() if me in names), None)
        y, x = grid.locations.get(mine or "", (0, 0))
        xs = _window(x, columns, (width - gutter) // size)
        ys = _window(y, rows, height - 3)

        lines = [self._title(pick, scores, size, width)]
        lines.append([(" " * gutter + _ruler(xs, size), "muted")])
        for y in ys:
            line = [(f"{y + 1:>{gutter - 1}} ", "muted")]
            for x in xs:
                place = grid.squares[y][x]
                # A place may cover several squares, and its people are drawn on the first.
                names = standing.get(place, []) if place and grid.locations[place] == (y, x) else []
                line += self._square(grid.signs[y][x], place, names, scores, size)
            lines.append(line)
        is_whole = (len(xs), len(ys)) == (columns, rows)
        extent = "" if is_whole else f"part of {columns} × {rows} "
        return [
            *lines,
            spread(self._legend(standing, width - len(extent)), [(extent, "muted")], width),
        ]

    def _standing(self) -> dict[str, list[str]]:
        """Who is at each place. A traveller is at the last one that they passed."""
        desk, state = self.desk, self.desk.state_as_seen
        found = defaultdict(list)
        people = list(state.people.values()) if state else []
        if state and desk.take.player:
            people = [state.people[name] for name in in_view(state, desk.take.player)]
        for person in people:
            if person.onstage and (place := person.place or self._last_passed(person.name)):
                found[place].append(person.name)
        return dict(sorted(found.items(), key=lambda each: desk.lane.who not in each[1]))

    def _last_passed(self, who: str) -> str | None:
        t = self.desk.t
        for stint in reversed(self.desk.take.timeline.between(who, t - 1, t + 1)):
            if route := stint.event.route:
                seconds = self.desk.world.routes[route[0]]
                return [at for at in route if stint.start + seconds[at] <= t][-1]
        return None

    def _square(
        self, sign: str, place: str | None, names: list[str], scores: _Scores | None, size: int
    ) -> Line:
        if place is None:
            return [(" " * size if sign == " " else "▒" * size, "rule")]
        heat, figure = scores.shown(place, size) if scores else ("", "")
        if sign == ".":  # which would read as a decimal point
            sign = " " if figure else "·"
        mark = self._mark(names) if names else (_one_cell(sign, "·"), "muted")
        on_heat = heat if heat == _CHOSEN else f"{mark[1]} {heat}"
        is_me = self.desk.lane.who in names
        return [(mark[0], mark[1] if is_me else on_heat), (fit(figure, size - 1), heat)]

    def _mark(self, names: list[str]) -> tuple[str, str]:
        name = self.desk.narrator.name(names[0]).removeprefix("the ")
        initial = "&" if names[1:] else _one_cell(name[:1].upper(), "@")
        return initial, "bold paper on-accent" if self.desk.lane.who in names else "bold text"

    def _title(
        self, pick: SelectedOption | None, scores: _Scores | None, size: int, width: int
    ) -> Line:
        if pick is None or scores is None:
            return [(f" {self.desk.shown_name}", "bold")]
        clock = show_time(self.desk.world.calendar.time(pick.decision.t))
        if not scores.best:
            note = "not possible" if not pick.row.possible else "on no square"
        elif size == _NARROW and scores.low < scores.high:
            note = f"0 is {short(scores.low)}, 9 is {short(scores.high)}"
        else:
            note = f"best {short(scores.high)}"
        right = [(f" {note} ", "good" if scores.best else "muted")]
        if width >= 64:
            right += [(" j k", "accent"), (" action ", "muted")]
        who = self.desk.narrator.name(pick.decision.who)
        title = f"{who} chose: {pick.label}" if pick.row.chosen else f"{who}: {pick.label}"
        room = width - length(right) - len(clock) - 3
        return spread([(f" {clock} ", "muted"), (clip(title, max(room, 12)), "bold")], right, width)

    def _legend(self, standing: dict[str, list[str]], width: int) -> Line:
        name = self.desk.narrator.name
        cast = (f"{name(who)} {name(place)}" for place, names in standing.items() for who in names)
        return [(clip(" " + ", ".join(cast), width - 1), "muted")]


class _Scores:
    """The best that one action scores at each place on the map."""

    def __init__(self, pick: SelectedOption, grid: Grid) -> None:
        self.best: dict[str, float] = {}
        self.chosen: str | None = None
        for row in pick.decision.options:
            if row.action != pick.row.action or row.score is None or not row.possible:
                continue
            if place := _square_of(row, grid):
                self.best[place] = max(row.score, self.best.get(place, row.score))
                if row.chosen:
                    self.chosen = place
        self.low = min(self.best.values(), default=0.0)
        self.high = max(self.best.values(), default=0.0)

    def shown(self, place: str, size: int) -> tuple[str, str]:
        """Its style and its figure."""
        if (score := self.best.get(place)) is None:
            return "", ""
        share = (score - self.low) / (self.high - self.low) if self.low < self.high else 1.0
        style = _CHOSEN if place == self.chosen else _HEAT[round(share * (len(_HEAT) - 1))]
        return style, str(round(share * 9)) if size == _NARROW else short(round(score, 2))


def _square_of(row: WeighedOption, grid: Grid) -> str | None:
    """The first role that is a place on the map, or else where the action would happen."""
    return next((at for at in (*row.roles.values(), row.place) if at in grid.locations), None)


def _window(centre: int, total: int, room: int) -> range:
    count = max(1, min(total, room))
    first = max(0, min(centre - count // 2, total - count))
    return range(first, first + count)


def _ruler(xs: range, size: int) -> str:
    """Letters that would run together are given for every other column."""
    labels = map(column_letters, xs)
    return "".join(
        (label if len(label) < size or x % 2 == 0 else "").ljust(size)
        for x, label in zip(xs, labels, strict=True)
    )


def _one_cell(text: str, otherwise: str) -> str:
    return text if cell_len(text) == 1 else otherwise
