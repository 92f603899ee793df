"""A lane for each character, coloured and labelled by action or by room."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache, partial
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from textual import events
from textual.message import Message

from agents.clock import DAY
from agents.history.sentences import the
from agents.history.stints import Stint
from agents.model.action import BODY
from agents.telling.redaction import Cover, cover_of
from agents.tools.comparing.alignment import shift
from agents.tui.model.beats import BeatMark
from agents.tui.model.concealment import seen_doing
from agents.tui.model.desk import Desk
from agents.tui.model.findings import SceneMark
from agents.tui.model.open_take import LaneId, OpenTake, is_steered
from agents.tui.model.viewport import Viewport
from agents.tui.text import Line, clip, fit
from agents.tui.theme import fill
from agents.tui.widgets.axis import Cells, TimeChart, ticks
from agents.tui.widgets.marks import MarkLine, beat_line, scene_line
from agents.tui.widgets.occasions import occasion_line
from agents.tui.widgets.plans import plan_line

#: Over months, most blocks are a column or two, and their initials would run together.
_LEGIBLE = 7


class TimelineView(TimeChart, can_focus=True):
    class ScenePicked(Message):
        def __init__(self, scene: SceneMark) -> None:
            super().__init__()
            self.scene = scene

    class BeatPicked(Message):
        def __init__(self, beat: BeatMark) -> None:
            super().__init__()
            self.beat = beat

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "timeline")
        self.shows_beats = self.shows_scenes = False
        #: Those under the axis, in order.
        self._mark_lines: list[MarkLine[BeatMark] | MarkLine[SceneMark]] = []
        self._top = 0
        self._shown: list[LaneId | None] = []
        self._painted = lru_cache(128)(_paint)

    def watch_has_focus(self, _has_focus: bool) -> None:
        self.redraw()

    def lane_at(self, y: int) -> LaneId | None:
        return self._shown[y - 1] if 0 < y <= len(self._shown) else None

    def press(self, event: events.MouseDown) -> None:
        """Where marks share a column, each click goes to the next of them."""
        marks: Sequence[BeatMark | SceneMark] = ()
        if 0 < event.y <= len(self._mark_lines):
            marks = self._mark_lines[event.y - 1].targets.get(event.x - self.gutter_width, ())
        if not marks:
            super().press(event)
            return
        desk = self.desk
        here = (n for n, each in enumerate(marks) if each.t == desk.t)
        index = marks.index(desk.scene) if desk.scene in marks else max(here, default=-1)
        mark = marks[(index + 1) % len(marks)]
        if isinstance(mark, SceneMark):
            self.post_message(self.ScenePicked(mark))
        else:
            self.post_message(self.BeatPicked(mark))

    def draw(self, width: int, height: int) -> list[Line]:
        desk, every = self.desk, self.desk.lanes
        takes = [("A", desk.take), ("B", desk.rival)] if desk.rival else [("", desk.take)]
        has_plans = bool(desk.world.objectives) and desk.lane.channel == BODY
        shows_plan = has_plans and height > 1 + len(takes)
        shows_occasions = bool(desk.world.occasions) and height > 1 + shows_plan + len(takes)
        self._mark_lines = [beat_line(desk)] if self.shows_beats else []
        if self.shows_scenes and desk.findings:
            self._mark_lines.append(scene_line(desk, desk.findings))
        others = 1 + shows_plan + shows_occasions + len(self._mark_lines)
        room = max(1, (height - others) // len(takes))
        chosen = every.index(desk.lane)
        last = every.index(LaneId(desk.lane.who, desk.world.channels[-1]))
        self._top = max(0, min(max(self._top, last - room + 1), chosen, len(every) - room))
        lanes = every[self._top : self._top + room]
        self._shown = [lane for lane in lanes for _ in takes]
        corner = "  rooms" if desk.shows_rooms else ""
        if len(every) > room:
            cast = desk.world.characters
            corner = f"  {cast[desk.lane.who].index + 1}/{len(cast)} ↕"
        lines = [[(fit(corner, self.gutter_width), "muted"), *self._axis()]]
        for lane in lanes:
            lines += [self._label(lane, letter) + self._lane(take, lane) for letter, take in takes]
        if shows_plan:
            below = (lanes.index(desk.lane) + 1) * len(takes)
            self._shown.insert(below, desk.lane)
            lines.insert(1 + below, plan_line(desk, self.gutter_width))
        if shows_occasions:
            self._shown.insert(0, None)
            lines.insert(1, occasion_line(desk, self.gutter_width))
        self._shown[:0] = [None] * len(self._mark_lines)
        lines[1:1] = [each.line(self.gutter_width) for each in self._mark_lines]
        return lines

    def _lane(self, take: OpenTake, lane: LaneId) -> Line:
        desk = self.desk
        late = shift(take.world.calendar, desk.world.calendar)
        last = min(take.last, desk.view.end - late)
        is_over = last == take.last and take.is_over
        found = take.rooms.start, take.rooms.end
        cells = self._painted(take, lane, desk.view, last, late, is_over, desk.shows_rooms, found)
        chosen = lane == desk.lane
        return cells.with_cursor(desk.view.column(desk.t), "┃" if chosen else "│", lit=chosen)

    def _label(self, lane: LaneId, letter: str) -> Line:
        if letter == "B":
            return [(fit("B ", self.gutter_width, right=True), "link")]
        if lane.channel == BODY:
            name, style = self.desk.narrator.name(lane.who), ""
        else:
            name, style = f"└ {lane.channel}", "muted"
        chosen = lane == self.desk.lane
        if chosen:
            style = "bold accent" if self.has_focus else "bold"
        mark = "▸ " if chosen else "  "
        tag = f" {letter} " if letter else " "
        return [(fit(mark + name, self.gutter_width - len(tag)), style), (tag, "accent")]

    def _axis(self) -> Line:
        desk, view = self.desk, self.desk.view
        cells = ticks(desk.world.calendar, view)
        changes = desk.take.run.interventions
        if is_steered(desk.take.inputs):
            changes = [each for each in changes if each.seed is None]
        marks = [(each.t, "✎", "good") for each in changes]
        if desk.takes.comparison and (parts := desk.takes.comparison.t) is not None:
            marks.append((parts, "◆", "link"))
        for t, mark, style in (*marks, (desk.t, "▼", "accent")):
            x = view.column(t)
            if 0 <= x < view.columns:
                _clear_label(cells, x)
                cells[x] = mark, f"bold {style}"
        return cells.line()


def _clear_label(cells: Cells, x: int) -> None:
    """A time with a mark on one of its digits would be misread."""
    if cells[x][1] in ("bold", "muted"):
        for way in range(x - 1, -1, -1), range(x + 1, len(cells)):
            for other in way:
                if cells[other][1] not in ("bold", "muted"):
                    break
                cells[other] = " ", ""


def _paint(
    take: OpenTake,
    lane: LaneId,
    view: Viewport,
    last: int,
    late: int,
    is_over: bool,
    shows_rooms: bool,
    _rooms_found: tuple[int, int],
) -> Cells:
    """The last argument is for the cache. Each column shows what was so in the middle of it."""
    cells = Cells.blank(view.columns)
    lived = range(min(view.columns, view.column(last + late) + 1))
    times = [view.time(x) + view.step // 2 - late for x in lived]
    is_by_day = bool(view.year) and view.step >= DAY
    if is_by_day:  # at noon, or days that are alike would look unlike
        times = [max(0, t - take.world.calendar.time(t) + DAY // 2) for t in times]
    times = [min(t, last) for t in times]
    if shows_rooms and lane.channel == BODY:
        _paint_rooms(cells, take, lane, times)
    else:
        _paint_actions(cells, take, lane, times, _LEGIBLE if is_by_day else 0)
    x = len(times)
    if is_over and x < view.columns:
        text, style = ("✗ fault", "bold bad") if take.run.fault else ("■ end", "muted")
        if take.run.agenda.question:
            text = "?" if lane.who == take.player else ""
            style = "bold accent"
        cells.write(x, f" {text}" if x + len(text) < view.columns else text[:1], style)
    return cells


def _paint_rooms(cells: Cells, take: OpenTake, lane: LaneId, times: list[int]) -> None:
    def look(t: int) -> tuple[str | None, bool]:
        """Their place, and whether there is anything to show."""
        t = min(t, take.run.reached - 1)  # an instant that waits for the player has no rooms yet
        seen = take.rooms.view(lane.who, t)
        if seen and seen.is_onstage and _is_in_view(take, lane.who, t):
            return seen.place, True
        return None, False

    x, places = 0, list(take.world.places)
    for (place, is_shown), group in groupby(times, look):
        width = len(list(group))
        if place is not None:
            name = take.world.narrator.name(place).removeprefix("the ") or "together"
            _block(cells, x, _lettered(name, width), fill(places.index(place)))
        elif is_shown:
            cells.write(x, "→" * width, "muted")
        x += width


class _Shown(NamedTuple):
    """As much of a stint as the timeline may show."""

    kind: str
    cover: Cover | None = None
    place: str | None = None
    is_cut_short: bool = False


def _paint_actions(
    cells: Cells, take: OpenTake, lane: LaneId, times: list[int], least: int
) -> None:
    """A block that is narrower than ``least`` has only its colour."""
    show = cache(partial(_show, take))
    stints = (_stint_in_view(take, lane, t) for t in times)
    x, rest = 0, ""
    for _, group in groupby((show(stint) if stint else None for stint in stints), _likeness):
        columns = list(group)
        if last := columns[-1]:
            text, style = _look(take, last, len(columns))
            if len(columns) < least and last.kind == "start":
                text = fit("▏", len(columns))
            _block(cells, x, text, style)
            name = last.cover.name(take.world.narrator) if last.cover else ""
            written = text.lstrip("▏")
            rest = name.removeprefix(written) if name.startswith(written) else ""
        elif take.player in (None, lane.who):  # a name too long for its block may run on after it
            cells.write(x, clip(rest, len(columns) - 1), "muted")
        x += len(columns)


def _block(cells: Cells, x: int, text: str, style: str) -> None:
    cells.write(x, text, style)
    if text.startswith("▏"):
        cells[x] = "▏", f"paper {style}"


def _is_in_view(take: OpenTake, who: str, t: int) -> bool:
    return take.player is None or take.rooms.sees(take.player, who, min(t, take.run.reached - 1))


def _stint_in_view(take: OpenTake, lane: LaneId, t: int) -> Stint | None:
    return take.stint_at(lane, t) if _is_in_view(take, lane.who, t) else None


def _show(take: OpenTake, stint: Stint) -> _Shown:
    """To a player, another looks idle when up to something unseen."""
    event, player = stint.event, take.player
    who = event.who or ""
    if stint.kind == "idle" or event.action is None:
        return _Shown("idle")
    if stint.kind == "travel":
        is_known = player in (None, who)
        return _Shown("travel", cover_of(event), event.place) if is_known else _Shown("idle")
    cover: Cover | None = cover_of(event)
    if player:
        actor = event.details.get("asker", who)
        action = take.world.actions[event.action]
        # A guest's own event has no text.
        begun = stint if actor == who else take.stint_at(LaneId(actor, action.channel), stint.start)
        told = begun.event.row[7] if begun else None
        cover = seen_doing(take.run.state, player, actor, action, event.row[4], told)
    if cover is None:
        return _Shown("idle")
    is_end_seen = stint.end is not None and _is_in_view(take, who, stint.end - 1)
    is_cut_short = stint.outcome == "interrupted" and is_end_seen and not stint.is_mingling
    return _Shown("start", cover, is_cut_short=is_cut_short)


def _likeness(shown: _Shown | None) -> object:
    """The same thing done again at once is one block, which leaves room for its name."""
    return shown and (shown.kind, shown.cover)


def _look(take: OpenTake, shown: _Shown, width: int) -> tuple[str, str]:
    narrator, cover = take.world.narrator, shown.cover
    if cover is None:
        return "·" * width, "rule"
    if shown.kind == "travel":
        way = f"→ {narrator.name(shown.place or '')}"
        return fit(way, width) if cell_len(way) < width else "→" * width, "muted"
    label = cover.label(narrator)
    name = cover.name(narrator)
    if cover.action in take.world.occasions:
        label, name = f"at {the(name)}", name.removeprefix("the ")
    if cell_len(label) >= width:
        label = name
    cut = "╳" if shown.is_cut_short and width > 2 else ""
    # A talk's own colour would tell a lie from the truth.
    style = fill(take.world.actions[cover.action].index) if cover.action else "on-picked"
    return _lettered(label, width - len(cut)) + cut, style


def _lettered(label: str, room: int) -> str:
    # An edge, so that two names never run together.
    if room > 4 or (room > 1 and cell_len(label) != room):
        label = f"▏{label}"
    return fit(label, room) if room > 6 else set_cell_size(clip(label, 20), room)
