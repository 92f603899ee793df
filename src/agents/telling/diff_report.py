"""Two drafts compared, as lines of plain text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from agents.clock import days_to_seconds
from agents.diagnostics import counted, listed
from agents.explaining.decision import WeighedOption
from agents.explaining.naming import Naming
from agents.telling.divergence import likeness, sides
from agents.telling.figures import BLANK, columns, hours, interval, pastime, percent
from agents.telling.table import Line, headline, number, remarks, working
from agents.tools.comparing.beliefs import EntryChange
from agents.tools.comparing.drafts import DecisionPair, Diff, OddsChange
from agents.tools.sweep import Frequency

_MOST_OPTIONS = 8
_MOST_MISTAKES = 5


def report(diff: Diff, names: tuple[str, str]) -> Iterator[Line]:
    """``names`` head the two drafts' columns."""
    alignment, old = diff.alignment, diff.sweeps[0]
    several = old.seeds > 1 and any(each.chance for each in diff.sweeps)
    seeds = " and ".join(dict.fromkeys(str(each.seed) for each in diff.sweeps))
    called = Naming(old.world.called | diff.sweeps[1].world.called)
    lead = f"With seed {seeds}: " if several else ""
    if alignment.t is None:
        yield Line(lead + likeness(alignment, days_to_seconds(old.days)), "heading")
    else:
        yield Line(f"{lead}They part at {alignment.calendar.show(alignment.t)}.", "heading")
        yield from columns(list(zip(names, sides(alignment), strict=True)), "<<")
        yield from _decision(diff.decisions, names, called)
        yield from _mistakes(diff, names, called)
    yield from _entries(diff.entries, names)
    if diff.hours:
        over = f"an average run, over {counted(old.seeds, 'seed')}" if several else "the run"
        yield from (BLANK, Line(f"Hours in {over}, where they differ", "heading"))
        yield from _hours(diff, names, called)
    stories = [row for row in diff.stories if _share(row.old) != _share(row.new)]
    for label, rows in ("Story", stories), ("Comes true", diff.asks):
        for row in rows:
            yield from (BLANK, Line(f"{label}: {row.name}", "heading"))
            yield from _odds(diff, row, names)


def _decision(decisions: DecisionPair, names: tuple[str, str], called: Naming) -> Iterator[Line]:
    if not any(decisions):
        return
    yield from (BLANK, Line("The decision", "heading"))
    outcomes = (f"{headline(each)}." if each else "There is none to make." for each in decisions)
    yield from columns(list(zip(names, outcomes, strict=True)), "<<")
    old, new = ({row.label: row for row in each.ranked} if each else {} for each in decisions)
    rows: list[Sequence[str]] = [["", *names]]
    interleaved = (label for pair in zip_longest(old, new) for label in pair if label)
    for label in list(dict.fromkeys(interleaved))[:_MOST_OPTIONS]:
        pair = old.get(label), new.get(label)
        if any(row and row.possible for row in pair):
            rows.append([(old | new)[label].words(called), *map(_score, pair)])
            rows += _differences(decisions, pair, called)
    yield BLANK
    yield from columns(rows, "<<<")


def _differences(
    decisions: DecisionPair, pair: tuple[WeighedOption | None, ...], called: Naming
) -> list[list[str]]:
    """The steps of an option's working that only one draft has, side by side."""
    workings = []
    for decision, row in zip(decisions, pair, strict=True):
        if not (decision and row):
            return []
        if row.blocked_by:
            workings.append([row.blocked_by])
        else:
            workings.append([*working(row, called), *remarks(row, decision)])
    old, new = workings
    only_old = [step for step in old if step not in new]
    only_new = [step for step in new if step not in old]
    return [["", f"  {a}", f"  {b}"] for a, b in zip_longest(only_old, only_new, fillvalue="")]


def _mistakes(diff: Diff, names: tuple[str, str], called: Naming) -> Iterator[Line]:
    old, new = diff.alignment.worlds
    matters, changes = old.matters | new.matters, diff.mistakes
    for change in changes[:_MOST_MISTAKES]:
        who, matter = called(change.who), called.matter(matters[change.matter])
        pair = change.old, change.new
        yield from (BLANK, Line(f"What {who} believes about {matter}", "heading"))
        views = (f"{each.message}." if each else f"{who} has it right." for each in pair)
        yield from columns(list(zip(names, views, strict=True)), "<<")
    if more := changes[_MOST_MISTAKES:]:
        yield from (BLANK, Line(f"And about {counted(len(more), 'other matter')}.", "option"))


def _entries(changes: Sequence[EntryChange], names: tuple[str, str]) -> Iterator[Line]:
    """One line of the file may be the entry of many things, so like changes are told once."""
    alike: dict[tuple[str, str, str], list[str]] = {}
    for entry, key, old, new in changes:
        alike.setdefault((key, old, new), []).append(entry)
    for (key, *texts), entries in alike.items():
        yield from (BLANK, Line(f"Under `beliefs`, {listed(entries)}: {key}", "heading"))
        yield from columns(list(zip(names, texts, strict=True)), "<<")


def _score(row: WeighedOption | None) -> str:
    if row is None or row.score is None:
        return "✗" if row else "-"
    return f"{'▸' if row.chosen else ' '} {number(row.score)}"


def _hours(diff: Diff, names: tuple[str, str], called: Naming) -> Iterator[Line]:
    rows: list[Sequence[str]] = [["", *names, ""]]
    for who, group in groupby(diff.hours, lambda row: row.who):
        rows.append([called(who)])
        for _, kind, action, old, new in group:
            change = ("+" if new > old else "−") + hours(abs(new - old))
            rows.append([f"  {pastime(kind, action)}", hours(old), hours(new), change])
    yield from columns(rows, "<>>>")


def _odds(diff: Diff, row: OddsChange, names: tuple[str, str]) -> Iterator[Line]:
    rows = []
    for name, swept, found in zip(names, diff.sweeps, (row.old, row.new), strict=True):
        if found is None:
            rows.append([name, "-", "", ""])
            continue
        when = f"first at {swept.world.calendar.show(found.when['median'])}" if found.when else ""
        if found.of == 1:
            rows.append([name, "yes" if found.count else "no", "", when])
        else:
            sure = f"with 95% confidence, {interval(found.interval)}"
            rows.append([name, percent(found.share), sure, when and f"typically {when}"])
    yield from columns(rows, "<><<")


def _share(found: Frequency | None) -> float:
    return found.share if found else 0.0
