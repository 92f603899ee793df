"""The desk's commands for getting about: in time, in the cast, in the diary and among panes."""

from __future__ import annotations

from time import monotonic

from textual.timer import Timer

from agents.clock import DAY, HOUR, MINUTE
from agents.diagnostics import UsageError, did_you_mean, misuse
from agents.language.names import fold
from agents.telling.diary import DiaryEntry
from agents.tui.model import navigation
from agents.tui.model.diary_pages import sort_key
from agents.tui.model.work import Work
from agents.tui.panes.diary import DiaryFilter
from agents.tui.panes.pane import Pane
from agents.tui.panes.stories import StoriesPane
from agents.tui.screens.dialogs import Form
from agents.tui.screens.layout import DeskLayout, omniscient
from agents.tui.widgets.axis import TimeChart

#: Seconds of story to a second.
SPEEDS = (1, 5, 15, MINUTE, 5 * MINUTE, 10 * MINUTE, 30 * MINUTE, HOUR, 3 * HOUR, 12 * HOUR, DAY)
_FRAME = 0.1


def _bare(name: str) -> str:
    return fold(name).removeprefix("the ")


class NavigationCommands(DeskLayout):
    _playback: Timer
    _played = 0.0  # the wall clock's time that the cursor has caught up with

    def on_mount(self) -> None:
        self._playback = self.set_interval(_FRAME, self._play_on, pause=True)
        self.call_next(self._choose_speed)

    def _choose_speed(self) -> None:
        self.speed = next((s for s in SPEEDS if s >= 2 * self.desk.view.step), DAY)

    # Time

    def action_step(self, by: int) -> None:
        self.pause()
        self.jobs.start("move", "Living on", navigation.step(self.desk, by), self.changed)

    def action_column(self, by: int) -> None:
        self.jump(self.desk.t + by * self.desk.view.step)

    def action_day(self, by: int) -> None:
        self.jump(self.desk.t + by * DAY)

    def action_rewind(self) -> None:
        self.jump(0)

    def action_zoom(self, by: int) -> None:
        self.desk.view = self.desk.view.zoomed(by, self.desk.t)
        self.changed()

    @omniscient
    def action_choose(self, by: int) -> None:
        self.desk.choose_next(by)
        self.changed()

    def action_rooms(self) -> None:
        self.desk.shows_rooms = not self.desk.shows_rooms
        self.changed()

    def action_channel(self) -> None:
        with self.changing():
            self.desk.choose_channel()

    def on_time_chart_scrubbed(self, event: TimeChart.Scrubbed) -> None:
        if event.zoom:
            self.action_zoom(event.zoom)
        who, channel = event.lane or (None, None)
        self.jump(event.t, who, channel)

    def action_go_to(self) -> None:
        hint = "A time (15:30, day 3 9am, Friday noon), or a character’s name."
        if (calendar := self.desk.world.calendar).months:
            date = calendar.date(self.desk.t)
            hint = f"A date or time ({date}, {date.month_name}, day 3 9am), or a character’s name."
        if occasion := next(iter(self.desk.world.occasions), None):
            hint += f" Or an occasion’s, such as {occasion}."
        self.app.push_screen(Form("Go to", {"": ""}, self._go_to, hint))

    def _go_to(self, text: str) -> None:
        world = self.desk.world
        called = {fold(world.narrator.name(who)): who for who in world.characters}
        occasions = {_bare(name): name for name in world.occasions}
        if _bare(text) in occasions and fold(text) not in called:
            self.pause()
            going = navigation.go_to_occasion(self.desk, occasions[_bare(text)])
            self.jobs.start("move", "Living on", going, self.changed)
            return
        try:
            self.jump(None, called.get(fold(text)) or world.character(text).name)
        except UsageError:
            is_month = world.calendar.months and world.calendar.months.named(text)
            is_time = is_month or any(map(str.isdigit, text))
            if did_you_mean(text, world.characters) and not is_time:
                raise
            self.jump(navigation.resolve(self.desk, text))

    def action_play(self) -> None:
        if self.is_playing:
            self.pause()
        else:
            self.is_playing, self._played = True, monotonic()
            self._playback.resume()
        self.changed()

    def pause(self) -> None:
        self.is_playing = False
        self._playback.pause()

    def on_screen_suspend(self) -> None:
        self.pause()  # a dialog is about the moment at which it was opened

    def action_speed(self, by: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + by, 0), len(SPEEDS) - 1)]
        self.changed()

    def _play_on(self) -> None:
        desk, now = self.desk, monotonic()
        if desk.take.is_over and desk.t >= desk.take.last:
            self.pause()
            self.say(f"Here {desk.take.ending}.")
            self.changed()
        elif "move" in self.jobs.running:
            self._played = now
        elif seconds := int(min(now - self._played, 1.0) * self.speed):
            self._played = now
            self.jump(desk.t + seconds)

    # The diary

    def action_search(self) -> None:
        hint = "Words of the diary, or an action’s name. Then n and N find the next and previous."
        self.app.push_screen(Form("Search the diary", {"": self.diary.sought}, self._seek, hint))

    def _seek(self, words: str) -> None:
        self.diary.sought = words
        self.changed()
        if words:
            self.action_find(1)

    def action_find(self, by: int) -> None:
        if not self.diary.sought:
            self.action_search()
            return
        self.diary.filter = None
        self.jobs.start("move", "Searching", self._find(by), self.changed)

    def _find(self, by: int) -> Work:
        desk, diary = self.desk, self.diary
        after = sort_key(diary.chosen) if diary.chosen else (desk.t, -1, False)
        found: list[DiaryEntry] = []
        yield from diary.pages.search(diary.sought, after, by, found.append)
        if not found:
            until = desk.world.calendar.show(desk.take.last)
            raise misuse(f"“{diary.sought}” is not in the diary, up to {until}")
        diary.choose(found[0])
        self.say(f"{desk.world.calendar.show(found[0].t)}  {found[0].text}")

    def action_only(self) -> None:
        diary = self.diary
        group = self.focused.group if isinstance(self.focused, StoriesPane) else None
        if group and not (diary.filter and diary.filter.entries == group[1]):
            only = DiaryFilter(group[0], self.desk.take, group[1])
            self.jobs.start("move", "Living on", self._narrow(only), self.changed)
        elif diary.filter:
            diary.filter = None
        else:
            diary.is_only_theirs = not diary.is_only_theirs
        if not diary.is_shown:
            self.action_tab("why")
        self.changed()

    def _narrow(self, only: DiaryFilter) -> Work:
        """The search for scenes looks further ahead than the take has been lived."""
        take, last = only.take, max((entry.events[0] for entry in only.entries), default=0)
        while len(take.run.events) <= last and not take.is_over:
            share = len(take.run.events) / max(1, last)
            yield from (share for _ in take.live(take.last + HOUR))
        lived = [entry for entry in only.entries if entry.events[0] < len(take.run.events)]
        self.diary.filter = only._replace(entries=lived)

    # Panes

    def action_tab(self, name: str) -> None:
        """A list takes the keys. The table, the plots and the map leave them to the timeline."""
        pane = self.panes[name]
        if isinstance(pane, Pane) and pane.has_focus:
            pane.next_section()
        if isinstance(pane, StoriesPane) and not (pane.has_focus and self.desk.findings):
            self.scene_search.ask()
        self.tab = name
        if self.enlarged is self.diary:
            self.enlarged = None
        self._arrange()
        self.set_focus(pane if pane.can_focus and pane is not self.why else self.timeline)
        self.changed()

    def action_row(self, by: int) -> None:
        is_in_diary = self.diary.has_focus or self.enlarged is self.diary
        pane = self.diary if is_in_diary else self.panes[self.tab]
        if isinstance(pane, Pane):
            self.set_focus(pane)
            pane.action_move(by)
        elif self.tab == "map":  # it draws the motive table's selected action
            self.why.action_move(by)

    def action_enter(self) -> None:
        if isinstance(pane := self.panes[self.tab], Pane):
            pane.action_enter()

    def action_enlarge(self) -> None:
        is_reading = self.focused not in self.pages.children and self.tab not in ("plots", "map")
        if self.enlarged:
            self.enlarged = None
        else:
            self.enlarged = self.diary if is_reading else self.inspector
        self.changed()

    def action_back(self) -> None:
        """A long search is called off only from the timeline, so that leaving a pane is safe."""
        shown, running = self.jobs.shown, self.jobs.running
        if shown and not shown.call_off:
            self.pause()
            self.jobs.cancel(
                *[name for name, job in running.items() if job.label and not job.call_off]
            )
            self.desk.t = min(self.desk.t, self.desk.take.last)
            self.say("Stopped.")
        elif not self.timeline.has_focus:
            self.set_focus(self.timeline)
        elif shown and shown.call_off:
            shown.call_off()
        else:
            self.enlarged, self.diary.sought = None, ""
            self.action_tab("why")
        self.changed()
