"""A story bible for Obsidian: a folder of linked notes."""

from __future__ import annotations

from pathlib import Path

from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.plot.plot import Plot
from agents.telling.exports.vault.folder import check_folder, update
from agents.telling.exports.vault.notes import all_notes


def write_vault(excerpt: Excerpt, folder: Path) -> dict[Path, str]:
    """Returns the notes that were left alone, and why. Raises UsageError or RunError."""
    check_folder(folder)
    plot = Plot(excerpt)
    if excerpt.fault:
        raise excerpt.fault
    return update(folder, all_notes(plot))
