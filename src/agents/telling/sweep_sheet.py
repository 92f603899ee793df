"""A sweep as CSV: one table, with a row for each figure."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator
from typing import Any

from agents.clock import HOUR
from agents.language.symbols import show_number
from agents.telling.exports.csv import as_text
from agents.tools.sweep import Frequency, Sweep, SweepCase

COLUMNS = (
    *("value", "kind", "who", "name", "count", "of", "share", "low", "high"),
    *("hours", "per_run", "median_hours", "seed_with", "seed_without"),
)


def sheet(sweep: Sweep) -> bytes:
    """With the mark at its start by which Excel knows UTF-8."""
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS)
    writer.writeheader()
    for case in sweep.cases:
        for row in _rows(case):
            row["value"] = _number_or_text(case.value)
            writer.writerow({column: _cell(value) for column, value in row.items()})
    return text.getvalue().encode("utf-8-sig", "replace")


def _rows(case: SweepCase) -> Iterator[dict[str, Any]]:
    def counted(kind: str, name: str | None, count: int, **more: object) -> dict[str, Any]:
        share = {"count": count, "of": case.finished, "share": count / case.finished}
        return {"kind": kind, "name": name, **share, **more}

    for kind, group in ("ask", case.asks), ("story", case.stories):
        yield from (counted(kind, each.name, each.count, **_details(each)) for each in group)
    for row in case.hours:
        yield counted(
            row.kind, row.action, row.count, who=row.who, hours=row.hours, per_run=row.starts
        )
    yield from (counted("never done", name, 0) for name in case.never_done)
    for who, actions in case.never_done_by.items():
        yield from (counted("never done", name, 0, who=who) for name in actions)
    yield from (counted("never fired", name, 0) for name in case.never_fired)
    for seed, fault in case.faults.items():
        yield {"kind": "fault", "name": f"{fault.position}: {fault.message}", "seed_with": seed}


def _details(found: Frequency) -> dict[str, Any]:
    return {
        "low": found.interval[0],
        "high": found.interval[1],
        "per_run": found.per_run,
        "median_hours": found.when["median"] / HOUR if found.when else None,
        "seed_with": found.seed_with,
        "seed_without": found.seed_without,
    }


def _number_or_text(value: str | None) -> float | str | None:
    """-0.5 must stay a number, for a chart's axis."""
    try:
        return float(value) if value and value[-1].isdigit() else value
    except ValueError:
        return value


def _cell(value: object) -> object:
    if isinstance(value, float):
        return show_number(value, 9)
    return as_text(value) if isinstance(value, str) else value
