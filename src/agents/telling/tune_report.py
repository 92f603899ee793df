"""A tuning as lines of plain text, with the edit as a diff."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from difflib import unified_diff

from agents.clock import days_to_seconds, show_duration
from agents.diagnostics import counted
from agents.language.symbols import show_number
from agents.telling.command_lines import opening, short_name
from agents.telling.figures import BLANK, columns, interval, percent, why_stopped
from agents.telling.sweep_report import too_few_days, why_not_lines
from agents.telling.table import Line
from agents.tools.tuning import SideEffect, Tuning, WishResult
from agents.tools.tuning.findings import WishShare
from agents.tools.tuning.patching import patched

_MOST_EFFECTS = 12
_ROLES = {"+": "chosen", "-": "blocked", "@": "working"}


def report(found: Tuning, file: str, setup: Sequence[str] = ()) -> Iterator[Line]:
    """``file`` and ``setup`` are what it was asked about, for the commands that show a seed."""
    yield Line(verdict(found), "heading")
    wished = [wish.name for wish in found.wishes]
    yield from (Line(each, "blocked") for each in too_few_days(found.world, wished, found.days))
    if found.changes:
        yield BLANK
        for change in found.changes:
            yield Line(
                f"  {change}" + "".join(f", and so {name}" for name in change.also), "option"
            )
        yield BLANK
        yield from _diff(found)
    yield from _shares(found)
    if found.changes and found.seed_with is not None:
        command = opening(found.world, file, found.seed_with, (*setup, *found.setup))
        yield Line(f"  See it:   {command}", "working")
    if found.side_effects:
        yield from (BLANK, Line("What else changes", "heading"))
        rows = [_side_effect(each, found.chance) for each in found.side_effects[:_MOST_EFFECTS]]
        yield from columns(rows, "<<")
        if more := len(found.side_effects[_MOST_EFFECTS:]):
            yield Line(f"  and {more:,} more, which `--format json` lists", "working")
    elif found.changes and not found.stopped:
        yield from (
            BLANK,
            Line("No other story or action becomes much rarer or commoner.", "option"),
        )
    for wish in found.wishes:
        yield from _why_not(found, wish, file, (*setup, *found.setup))


def verdict(found: Tuning) -> str:
    edit, runs = counted(len(found.changes), "numeral"), counted(found.runs, "run")
    if found.stopped:
        cause = why_stopped(found.stopped)
        best = "This is the best so far, and is not measured on new seeds."
        return f"{cause} after {runs}. " + (best if found.changes else "Nothing had helped yet.")
    if found.reached:
        done = f"Changing {edit} does it. It took {runs}."
        return done if found.changes else "It already holds, so nothing needs changing."
    if proofs := [wish.impossible for wish in found.wishes if wish.impossible]:
        return f"No change to these numerals can do it: {'; '.join(proofs)}."
    if not found.numerals:
        return "There is no weight, base, drift or start that it may change."
    failed = f"Found no edit that does it, in {runs} over {counted(found.numerals, 'numeral')}."
    return f"{failed} This came nearest." if found.changes else failed


def _diff(found: Tuning) -> Iterator[Line]:
    for source in found.world.sources:
        name, after = short_name(source.name), patched(source, found.patches)
        old, new = (text.removesuffix("\n").split("\n") for text in (source.text, after))
        for line in unified_diff(old, new, name, name, n=2, lineterm=""):
            yield Line(line, _ROLES.get(line[0], "option"))


def _shares(found: Tuning) -> Iterator[Line]:
    if not found.wishes:
        return
    is_edited = bool(found.changes) and not found.stopped
    lead = f"In {show_duration(days_to_seconds(found.days))}"
    if found.chance:
        seeds = counted(found.wishes[0].before.of, "seed")
        lead += f", on {seeds} that the search never saw" if is_edited else f", on {seeds}"
    yield from (BLANK, Line(lead, "heading"))

    def show(share: WishShare) -> str:
        if found.chance:
            return percent(share.share)
        return "yes" if share.met else "no"

    rows = []
    for wish in found.wishes:
        last = wish.after or wish.before
        shares = " → ".join(map(show, (wish.before, last) if is_edited else (last,)))
        sure = f"with 95% confidence, {interval(last.interval)}" if found.chance else ""
        rows.append([wish.name if wish.wanted else f"never {wish.name}", shares, sure])
    yield from columns(rows, "<<<")


def _side_effect(effect: SideEffect, chance: bool) -> list[str]:
    pair = effect.before, effect.after
    if effect.kind == "action":
        return [effect.name, " → ".join(show_number(n, 2) for n in pair) + " times a run"]
    shares = f"{' → '.join(map(percent, pair))} of seeds"
    happens = "now happens" if effect.after else "no longer happens"
    return [f"the story “{effect.name}”", shares if chance else happens]


def _why_not(found: Tuning, wish: WishResult, file: str, setup: Sequence[str]) -> Iterator[Line]:
    if not (reasons := wish.why_not):
        return
    if wish.wanted:
        yield from (BLANK, Line(f"Why not {wish.name}?", "heading"))
        yield from why_not_lines(reasons, found.world, file, setup, found.chance)
        return
    when = found.world.calendar.show(reasons.t or 0)
    latest = (
        f"It is put off longest in seed {reasons.seed}, until" if found.chance else "It does at"
    )
    yield from (BLANK, Line(f"Still comes true: {wish.name}", "heading"))
    yield Line(f"  {latest} {when}.", "option")
    yield Line(
        f"  See it:   {opening(found.world, file, reasons.seed, setup, reasons.t)}", "working"
    )
