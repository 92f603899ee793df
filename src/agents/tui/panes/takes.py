"""The takes on the desk, and where the two being compared part."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from agents.telling.divergence import sides
from agents.tui.model.open_take import OpenTake, describe
from agents.tui.panes.pane import Pane, heading
from agents.tui.panes.problems import in_brief
from agents.tui.text import clip
from agents.tui.widgets.marks import NUDGE
from agents.tui.widgets.row_list import ListRow


class TakesPane(Pane):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("delete,backspace", "screen.discard")]
    KEYS = (
        ("enter", "switch", "focused.enter"),
        ("v", "compare", "compare"),
        ("s", "save", "save"),
        ("del", "discard", "discard"),
    )
    _current: OpenTake | None = None

    @property
    def take(self) -> OpenTake | None:
        if self.has_focus and self.row and isinstance(self.row.key, OpenTake):
            return self.row.key
        return None

    def subject(self, width: int) -> object:
        desk, comparison = self.desk, self.desk.takes.comparison
        takes = [(take, take.saved_as) for take in desk.takes]
        return (
            takes,
            desk.take,
            desk.nudge_times,
            desk.takes.before_edit,
            desk.takes.draft,
            id(comparison),
            comparison and comparison.is_done,
        )

    def wanted_key(self) -> Hashable:
        """The cursor follows the take on the desk, which is the one a writer means to save."""
        before, self._current = self._current, self.desk.take
        return None if before is self._current or self.is_reloaded else self._current

    def build(self, width: int) -> Iterator[ListRow]:
        desk = self.desk
        for take in desk.takes:
            yield from self._take(take)
        others = {
            "as it was before the last edit": desk.takes.before_edit,
            "another draft": desk.takes.draft,
        }
        for what, other in others.items():
            if other:
                lead = [
                    ("B " if other is desk.rival else "  ", "bold link"),
                    (f"{other.name}  ", ""),
                ]
                yield ListRow(what, "muted", lead, other, partial(self._compare, other))
        yield ListRow()
        yield from self._divergence()

    def _take(self, take: OpenTake) -> Iterator[ListRow]:
        desk = self.desk
        if take is desk.take:
            mark = "A " if desk.rival else "▸ ", "bold accent"
        else:
            mark = "B " if take is desk.rival else "  ", "bold link"
        lead = [mark, (f"{clip(take.name, 24)}  ", "bold")]
        yield ListRow(describe(take.inputs), "", lead, take, partial(self._switch, take))
        if take.saved_as:
            yield ListRow(f"saved as {take.saved_as.name}", "muted italic", [("    ", "")])
        elif take in desk.takes.unsaved:
            yield ListRow("not saved", "muted italic", [("    ", "")])
        if take.stale:
            yield ListRow(in_brief(take.stale), "accent", [("  ! ", "accent")])
        if take is desk.take and not take.player:
            for cue, nudge in take.nudges.items():
                go = partial(self.host.jump, cue.t, cue.who, cue.channel)
                yield ListRow(str(nudge.move), "", [(f"  {NUDGE} ", "accent")], cue, go)

    def _divergence(self) -> Iterator[ListRow]:
        comparison = self.desk.takes.comparison
        if comparison is None:
            yield ListRow("w asks “what if?” and makes a new take. v compares two.", "muted")
        elif comparison.divergence and comparison.t is not None:
            yield heading(f"◆ They part at {self.desk.world.calendar.show(comparison.t)}")
            go = self.jump_to(comparison.t, comparison.who)
            for letter, side in zip("AB", sides(comparison), strict=True):
                yield ListRow(side, "", [(f"{letter} ", "bold")], letter, go)
        else:
            yield ListRow(comparison.summary(), "muted")

    def _switch(self, take: OpenTake) -> None:
        self.desk.takes.switch(take)
        self.host.changed()

    def _compare(self, take: OpenTake) -> None:
        self.desk.takes.compare(take)
        self.host.changed()
