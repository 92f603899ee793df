"""The writer's desk: its layout, with every command on it."""

from __future__ import annotations

from typing import ClassVar

from textual.binding import BindingType

from agents.tui.screens.dialogs import Reading
from agents.tui.screens.editing import Editing
from agents.tui.screens.filing import Filing
from agents.tui.screens.keys import bindings, help_rows
from agents.tui.screens.moving import Moving
from agents.tui.screens.trying import Trying


class DeskScreen(Moving, Trying, Filing, Editing):
    BINDINGS: ClassVar[list[BindingType]] = bindings()

    def action_help(self) -> None:
        self.app.push_screen(Reading("The writer’s desk", help_rows))
