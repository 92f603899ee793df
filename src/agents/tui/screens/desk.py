"""The writer's desk: its layout, with every command on it."""

from __future__ import annotations

from typing import ClassVar

from textual.binding import BindingType

from agents.tui.screens.dialogs import Viewer
from agents.tui.screens.file_commands import FileCommands
from agents.tui.screens.form_commands import FormCommands
from agents.tui.screens.keys import bindings, help_rows
from agents.tui.screens.navigation_commands import NavigationCommands
from agents.tui.screens.part_commands import PartCommands
from agents.tui.screens.scene_commands import SceneCommands
from agents.tui.screens.steering_commands import SteeringCommands
from agents.tui.screens.take_commands import TakeCommands
from agents.tui.screens.tuning_commands import TuningCommands


class DeskScreen(
    NavigationCommands,
    TakeCommands,
    TuningCommands,
    SteeringCommands,
    SceneCommands,
    PartCommands,
    FileCommands,
    FormCommands,
):
    BINDINGS: ClassVar[list[BindingType]] = bindings()

    def action_play(self) -> None:
        if self.desk.is_asking:
            self.action_answer(with_row=False)
        else:
            super().action_play()

    def action_help(self) -> None:
        self.app.push_screen(Viewer("The writer’s desk", help_rows))
