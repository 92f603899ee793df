"""The takes on the desk, and where the two being compared part."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from agents.tui.lettering import clip
from agents.tui.model.reel import Reel
from agents.tui.panes.pane import Pane, heading
from agents.tui.widgets.rows import Row


class Takes(Pane):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("delete,backspace", "screen.discard")]
    KEYS = (
        ("enter", "switch", "focused.enter"),
        ("v", "compare", "compare"),
        ("s", "save", "save"),
        ("del", "discard", "discard"),
    )
    _current: Reel | None = None

    @property
    def reel(self) -> Reel | None:
        return (
            self.row.key if self.has_focus and self.row and isinstance(self.row.key, Reel) else None
        )

    def subject(self, width: int) -> object:
        desk, comparison = self.desk, self.desk.comparison
        reels = [(reel, reel.saved_as) for reel in desk.reels]
        return reels, desk.reel, desk.before_edit, id(comparison), comparison and comparison.is_done

    def wanted_key(self) -> Hashable:
        """The cursor follows the take on the desk, which is the one a writer means to save."""
        before, self._current = self._current, self.desk.reel
        return None if before is self._current else self._current

    def build(self, width: int) -> Iterator[Row]:
        desk = self.desk
        for reel in desk.reels:
            yield from self._take(reel)
        if old := desk.before_edit:
            mark = "B " if old is desk.rival else "  "
            lead = [(mark, "bold link"), (f"{old.name}  ", "")]
            yield Row(
                "as it was before the last edit", "muted", lead, old, partial(self._compare, old)
            )
        yield Row()
        yield from self._parting()

    def _take(self, reel: Reel) -> Iterator[Row]:
        desk = self.desk
        mark = (
            ("A " if desk.rival else "▸ ")
            if reel is desk.reel
            else "B "
            if reel is desk.rival
            else "  "
        )
        lead = [
            (mark, "bold accent" if reel is desk.reel else "bold link"),
            (f"{clip(reel.name, 24)}  ", "bold"),
        ]
        kept = (
            f"saved as {reel.saved_as.name}"
            if reel.saved_as
            else "not saved" * (reel in desk.unsaved)
        )
        yield Row(reel.describe(), "", lead, reel, partial(self._switch, reel))
        if kept:
            yield Row(kept, "muted italic", [("    ", "")])
        for problem in reel.stale:
            yield Row(problem.message, "accent", [("  ! ", "accent")])

    def _parting(self) -> Iterator[Row]:
        comparison = self.desk.comparison
        if comparison is None:
            yield Row("w asks “what if?” and makes a new take. v compares two.", "muted")
        elif comparison.parting and comparison.t is not None:
            yield heading(f"◆ They part at {self.desk.world.calendar.show(comparison.t)}")
            go = self.jump_to(comparison.t, comparison.who)
            for letter, side in zip("AB", comparison.sides, strict=True):
                yield Row(side, "", [(f"{letter} ", "bold")], letter, go)
        else:
            yield Row(comparison.summary(), "muted")

    def _switch(self, reel: Reel) -> None:
        self.desk.switch(reel)
        self.host.changed()

    def _compare(self, reel: Reel) -> None:
        self.desk.compare(reel)
        self.host.changed()
