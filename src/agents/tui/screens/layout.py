"""The desk's widgets, where they go at each size, and drawing them again when anything changes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, wraps
from itertools import chain, starmap
from typing import Concatenate, ParamSpec, TypeVar

from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.screen import Screen
from textual.widget import Widget

from agents.diagnostics import Position, StorydayError
from agents.tools.comparing.alignment import shift
from agents.tui.jobs import Jobs
from agents.tui.model import navigation
from agents.tui.model.desk import Desk
from agents.tui.model.findings import SceneMark
from agents.tui.model.open_take import OpenTake
from agents.tui.model.rooms import Rooms
from agents.tui.model.samples import Samples, changeable
from agents.tui.panes.diary import DiaryPane
from agents.tui.panes.problems import in_brief, where
from agents.tui.panes.triplet import TripletPane
from agents.tui.panes.why import WhyPane
from agents.tui.process import GarbageFreezer
from agents.tui.recovery import Autosave
from agents.tui.scene_search import SceneSearch
from agents.tui.screens import bars
from agents.tui.screens.bars import TABS
from agents.tui.screens.dialogs import Confirm
from agents.tui.widgets.axis import gutter
from agents.tui.widgets.canvas import Canvas
from agents.tui.widgets.plots import Gauges, MotivePlot
from agents.tui.widgets.row_list import ListRow
from agents.tui.widgets.scores import ScorePlot
from agents.tui.widgets.timeline import TimelineView
from agents.tui.widgets.toolbar import NoticeBar, Toolbar

_TICK = 0.2  # seconds
W = TypeVar("W", bound=Canvas)
S = TypeVar("S", bound="DeskLayout")
P = ParamSpec("P")

#: The terminal sizes at which the layout changes: two in columns, then two in lines.
WIDE, VAST, TALL, LOW = 110, 170, 34, 18
NO_DECISION = "There is no decision here yet. Step to one with →."


class DeskLayout(Screen[None]):
    AUTO_FOCUS = "#timeline"

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk, self.jobs = desk, Jobs(self, self.fail)
        self.scene_search = SceneSearch(desk, self.jobs, self.scenes_changed)
        self.tab = "why"
        self.enlarged: Widget | None = None
        #: Seconds of story to a second, and whether they are passing.
        self.speed, self.is_playing = 0, False
        self.panes = {name: tab.make(self) for name, tab in TABS.items()}
        self.why, self.scores = self.pane(WhyPane), self.pane(ScorePlot)
        self.timeline, self.diary = TimelineView(desk), DiaryPane(self)
        self.gauges, self.motives = Gauges(desk), MotivePlot(desk)
        self.triplet = TripletPane(self, self.why)
        self.heading = Toolbar(
            lambda width: bars.heading(desk, self.jobs.shown, self.speed, self.is_playing, width)
        )
        self.tabs = Toolbar(
            lambda width: bars.tabs(desk, self.tab, self.panes[self.tab].has_focus, width),
            "tabs",
            "",
        )
        self.footer = Toolbar(lambda _: bars.footer(desk, self.focused, self.is_playing))
        self.alarm, self.notice = NoticeBar("alarm"), NoticeBar("notice")
        self.pages = Container(*self.panes.values(), self.triplet, id="pages")
        self.inspector = Vertical(self.tabs, self.pages, id="inspector")
        self.lower = Container(self.diary, self.inspector, id="lower")
        self.is_drawn, self._ticks = True, 0
        self._freezer = GarbageFreezer()
        self._warned: OpenTake | None = None
        self.autosave, self._autosave_has_failed = Autosave(), False

    def compose(self) -> ComposeResult:
        yield from (self.heading, self.alarm, self.timeline, self.motives, self.gauges)
        yield from (self.lower, self.notice, self.footer)

    def on_mount(self) -> None:
        self._canvases = list(self.query(Canvas))
        self.set_interval(_TICK, self._tick)
        self._arrange()
        self.changed()

    def on_unmount(self) -> None:
        self.autosave.release()

    def on_resize(self) -> None:
        self.changed()

    def on_descendant_focus(self) -> None:
        self.changed()

    # What panes and commands ask for

    def pane(self, kind: type[W]) -> W:
        return next(pane for pane in self.panes.values() if isinstance(pane, kind))

    def changed(self) -> None:
        """However often this is called in answer to one key, the desk is drawn once."""
        self._keep_unsaved()
        if self.is_drawn:
            self.is_drawn = False
            self.call_next(self._draw)

    def jump(self, t: int | None, who: str | None = None, channel: str | None = None) -> None:
        self.desk.choose(who, channel)
        if t is not None:
            self.jobs.start("move", "Living on", navigation.go_to(self.desk, t), self.changed)
        self.changed()

    def edit(self, position: Position) -> None:
        raise NotImplementedError

    def go_to_scene(self, scene: SceneMark) -> None:
        raise NotImplementedError

    def scenes_changed(self) -> None:
        raise NotImplementedError

    def say(self, message: str, tone: str = "accent") -> None:
        self.notice.say(message, tone)

    def fail(self, error: StorydayError) -> None:
        problem, file = error.problems[0], self.desk.world.source.name
        self.say(f"{where(problem, file)}{problem.message}. {problem.hint or ''}", "bad")
        self.changed()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Round a command's work: what it raises is said, and the desk is drawn again."""
        try:
            yield
        except StorydayError as error:
            self.fail(error)
        self.changed()

    def confirm(
        self, title: str, text: str | list[ListRow], **answers: tuple[str, Callable[[], object]]
    ) -> None:
        """Each answer is a key, with its label and what it does."""

        def answered(key: str | None) -> None:
            with self.changing():
                if key:
                    answers[key][1]()

        labels = {key: label for key, (label, _) in answers.items()}
        self.call_later(self.app.push_screen, Confirm(title, text, labels), answered)

    # Drawing

    def _tick(self) -> None:
        """Shows the progress of long work, and about once a second, the story so far."""
        self._ticks += 1
        self._finish_lookups()
        if "live" in self.jobs.running and self._ticks % 5 == 0:
            self.changed()
        self.heading.redraw()

    def _finish_lookups(self) -> None:
        lookup = next((each for each in self.desk.late if each.is_late), None)
        if lookup:
            self.jobs.ask("replay", lookup, "Replaying", lookup.work, self.changed, wait=0.005)
        else:
            self.jobs.withdraw("replay")

    def _draw(self) -> None:
        desk = self.desk
        if not self.footer.is_attached:
            return  # it is closing
        desk.late.clear()
        self._arrange()
        if not all(take.has(desk.view.end) for take in filter(None, (desk.take, desk.rival))):
            view = desk.take, desk.rival, desk.view
            work = partial(navigation.keep_up, desk)
            wait = _TICK if desk.is_crowded else 0
            self.jobs.ask("live", view, "Living on", work, self.changed, wait=wait)
        desk.settle()
        if "move" not in self.jobs.running and desk.is_lived:
            self._freezer.consider(desk.take, len(desk.take.run.events))
        if (comparison := desk.takes.comparison) and not comparison.is_done:
            self.jobs.ask("compare", comparison, "Comparing", comparison.work, self.compared)
        self._sample()
        self._find_rooms()
        self._find_beats()
        self.scene_search.keep_up(is_wanted=self.tab == "stories" or desk.view.is_zoomed_out)
        if desk.is_lived and not self.is_playing:
            moment = desk.take, desk.lane, desk.t
            self.jobs.ask(
                "prefetch", moment, "", partial(navigation.prefetch, desk), lambda: None, wait=0.005
            )
        self._raise_alarm()
        if desk.take.stale and self._warned is not desk.take:
            self._warned = desk.take
            self.say(in_brief(desk.take.stale))
        self.is_drawn = True
        for canvas in self._canvases:
            canvas.redraw()
        self._finish_lookups()

    def _keep_unsaved(self) -> None:
        """Before a take is shown, since the desk may be ended with no warning at all."""
        try:
            self.autosave.keep(take.inputs for take in self.desk.takes.unsaved)
        except StorydayError as error:
            if not self._autosave_has_failed:
                self._autosave_has_failed = True
                cause = error.problems[0].message
                self.app.notify(f"A crash would lose unsaved takes: {cause}", markup=False)

    def compared(self) -> None:
        if comparison := self.desk.takes.comparison:
            hint = "" if comparison.t in (None, self.desk.t) else " p goes there."
            self.say(comparison.summary() + hint)
        self.changed()

    def _sample(self) -> None:
        desk, wants_scores = self.desk, self.scores.is_shown
        if not (wants_scores or self.motives.display):
            return
        if desk.take.player and "move" in self.jobs.running:
            return  # the story goes only as far as the next question
        old = self.motives.current
        if old and (old.with_scores or not wants_scores):
            return
        samples = Samples(desk.take, desk.lane, desk.view, wants_scores)

        def plot() -> None:
            self.motives.samples = self.scores.samples = samples
            self.changed()

        self.jobs.ask("plot", samples, "Plotting", samples.work, plot, wait=0.1)

    def _find_rooms(self) -> None:
        """A player needs them from the start, to know when they last saw someone."""
        desk, player = self.desk, self.desk.take.player
        if not (desk.shows_rooms or player) or self.jobs.running.keys() & {"live", "move"}:
            return
        wanted = []
        for take in filter(None, (desk.take, desk.rival)):
            late = shift(take.world.calendar, desk.world.calendar)
            start = 0 if player else max(0, desk.view.start - late)
            end = min(desk.view.end - late, take.run.reached)
            if not take.rooms.covers(start, end):
                wanted.append((take.rooms, start, end))
        if wanted:
            work = chain.from_iterable(starmap(Rooms.work, wanted))
            self.jobs.ask("rooms", wanted, "Finding rooms", lambda: work, self.changed, wait=0.005)
        else:
            self.jobs.withdraw("rooms")

    def _find_beats(self) -> None:
        beats = self.desk.beats
        if beats and beats.is_behind and "live" not in self.jobs.running:
            lived = beats, beats.take.run.reached
            self.jobs.ask("beats", lived, "", beats.work, self.changed, wait=0.005)

    def _raise_alarm(self) -> None:
        desk, message = self.desk, ""
        if errors := [problem for problem in desk.problems if problem.severity == "error"]:
            more = f" (and {len(errors) - 1} more)" if len(errors) > 1 else ""
            shown = "the last good story" if desk.errors else "the story up to it"
            message = f"{where(errors[0], desk.world.source.name)}{errors[0].message}{more}."
            message += f" This is {shown}: e edits, 7 explains."
        if message != self.alarm.message:
            self.alarm.say(message, "bad")

    def _arrange(self) -> None:
        desk = self.desk
        width, height = self.app.size
        navigation.fit(desk, max(8, width - gutter(desk.world, width)))
        is_wide, is_tall = width >= WIDE, height >= TALL
        big = self.enlarged
        values = len(changeable(desk.world))
        plotting = self.tab == "plots" and big is not self.diary
        strips = 0
        if big is None and (is_tall or plotting):
            strips = min(values, height // (6 if is_tall else 5))
        lanes = len(desk.lanes) * (2 if desk.rival else 1)
        # A player must read what has happened before choosing, so on a small screen it comes first.
        is_reading = bool(desk.take.player) and self.tab == "why" and not (is_wide or is_tall)
        if big or (plotting and not is_tall) or (is_reading and not desk.shows_rooms):
            most = 1
        elif desk.rival and height >= LOW:
            most = height * 5 // 12
        else:
            most = max(2, height // (3 if is_tall else 4))
        if desk.rival:  # the lanes come in pairs
            most = max(most, 2) // 2 * 2
        plan_lines = 1 if desk.world.objectives else 0
        occasion_lines = 1 if desk.world.occasions and height >= LOW else 0
        self.timeline.shows_beats = bool(desk.beat_marks or desk.nudge_times) and height >= LOW
        self.timeline.shows_scenes = bool(desk.findings and desk.findings.scenes) and height >= LOW
        mark_lines = self.timeline.shows_beats + self.timeline.shows_scenes
        _set_height(self.timeline, 1 + mark_lines + occasion_lines + min(lanes, most) + plan_lines)
        _set_height(self.motives, strips)
        self.gauges.display = bool(values) and not strips and height >= LOW and not big
        for name, pane in self.panes.items():
            pane.display = name == self.tab
        has_keys = self.why.has_focus or self.triplet.has_focus
        studying = self.tab == "why" and has_keys and not is_reading
        self.triplet.display = self.tab == "why" and (
            is_tall or width >= VAST or (studying and height >= LOW)
        )
        crowded = not is_wide and not is_tall and (studying or self.tab != "why" or height < LOW)
        self.diary.display = big is self.diary or not (big or plotting or crowded)
        self.inspector.display = big is not self.diary
        self.diary.set_class(big is self.diary, "alone")
        self.diary.set_class(is_reading, "played")
        self.lower.set_class(is_wide, "across")
        self.pages.set_class(width >= VAST, "across")


def omniscient(command: Callable[Concatenate[S, P], None]) -> Callable[Concatenate[S, P], None]:
    """Marks a command that is refused while a part is taken, since it would spoil the game."""

    @wraps(command)
    def guarded(screen: S, /, *args: P.args, **kwargs: P.kwargs) -> None:
        if screen.desk.spoiler_notice:
            screen.say(screen.desk.spoiler_notice)
        else:
            command(screen, *args, **kwargs)

    return guarded


def _set_height(widget: Widget, lines: int) -> None:
    widget.display = lines > 0
    if widget.styles.height is None or widget.styles.height.cells != lines:
        widget.styles.height = lines
