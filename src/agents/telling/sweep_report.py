"""A sweep as lines of plain text, with bars and histograms."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from agents.clock import DAY, HOUR, MINUTE, Calendar, days_to_seconds, show_duration
from agents.diagnostics import Problem, counted, listed, some
from agents.explaining.naming import naming
from agents.language.symbols import line_of
from agents.model.world import World
from agents.telling.command_lines import opening
from agents.telling.figures import (
    BLANK,
    columns,
    hours,
    interval,
    pastime,
    percent,
    some_seeds,
    why_stopped,
)
from agents.telling.table import Line
from agents.tools.sweep import Frequency, Sweep, SweepCase
from agents.tools.sweep.findings import WhyNot

_BINS = 12  # at most
_BIN_WIDTHS = (
    *(n * MINUTE for n in (1, 5, 15, 30)),
    *(n * HOUR for n in (1, 2, 3, 6, 12)),
    *(n * DAY for n in (1, 2, 7, 14, 30, 100, 365, 3650)),
)
_MOST_FAULTS = 10
_MOST_COLUMNS = 9  # of hours, where several things are varied


def report(sweep: Sweep, file: str, width: int = 80) -> Iterator[Line]:
    """``file`` is what to open, in the commands that show a seed."""
    seeds = counted(sweep.seeds if sweep.chance else 1, "seed")
    each = f", for each of {len(sweep.cases)} values of {sweep.varied}" if sweep.varied else ""
    length = show_duration(days_to_seconds(sweep.days))
    yield Line(f"{sweep.world.title}: {seeds} of {length}{each}", "heading")
    yield from (Line(notice, "blocked") for notice in notices(sweep))
    if cases := [case for case in sweep.cases if case.finished]:
        yield from _Report(sweep, cases, file, width).lines()


def notices(sweep: Sweep) -> Iterator[str]:
    if not sweep.chance:
        yield "This world has no chance in it: every seed tells the same story, so one was run."
    cases = (story for case in sweep.cases for story in case.stories)
    missed = {story.name for story in cases if story.count < story.of}
    yield from too_few_days(sweep.world, missed, sweep.days)
    yield from shortfalls(sweep)


def too_few_days(world: World, stories: Collection[str], days: float) -> Iterator[str]:
    """For each of those stories whose dates go on after the run has stopped."""
    for name, story in world.stories.items():
        if name in stories and (latest := story.latest_date) >= days_to_seconds(days):
            dates = f"“{name}” has dates up to {world.calendar.show(latest)}"
            yield f"{dates}. To take them all in, give --days {latest // DAY + 1}."


def shortfalls(sweep: Sweep) -> Iterator[str]:
    if sweep.stopped:
        cause = why_stopped(sweep.stopped)
        finished = sum(case.finished for case in sweep.cases)
        yield f"{cause}: this is from the {counted(finished, 'seed')} that finished."
    if faults := sum(len(case.faults) for case in sweep.cases):
        yield f"Left out of these figures: {counted(faults, 'seed')} that stopped on a fault."


def faults(sweep: Sweep, file: str) -> Iterator[Problem]:
    """One error for each place at which stories stopped, naming the seeds."""
    groups: dict[tuple[int, str], list[int]] = {}
    for index, case in enumerate(sweep.cases):
        for seed, fault in case.faults.items():
            groups.setdefault((index, str(fault.position)), []).append(seed)
    for (index, _), seeds in list(groups.items())[:_MOST_FAULTS]:
        case = sweep.cases[index]
        fault, where = case.faults[seeds[0]], _with(case)
        hints = [fault.hint] if fault.hint else []
        if len(seeds) > 1:
            hints.append(f"So too in {some_seeds(seeds[1:], 20)}.")
        hints.append(f"To see it: {opening(sweep.world, file, seeds[0], case.setup)}")
        message = f"in seed {seeds[0]}{where}: {fault.message}"
        yield replace(fault, message=message, hint="\n".join(hints))
    if len(groups) > _MOST_FAULTS:
        yield Problem("there are more faults", hint="`--format json` lists them all.")


class _Report:
    def __init__(self, sweep: Sweep, cases: list[SweepCase], file: str, width: int) -> None:
        self.sweep, self.cases, self.file = sweep, cases, file
        self.names = naming(sweep.world)
        self.calendar = sweep.world.calendar
        self.bar_width = min(30, max(8, width // 4))

    def lines(self) -> Iterator[Line]:
        """What was asked comes last, so that it is still on the screen."""
        first, varied = self.cases[0], self.sweep.varied
        if not varied:
            yield from self._hours(first)
        elif len(first.values) == 1 or len(self.cases) <= _MOST_COLUMNS:
            yield from self._hours_by_value()
        yield from self._never()
        for label, kind in ("Story", "stories"), ("Comes true", "asks"):
            for found in zip(*(getattr(case, kind) for case in self.cases), strict=True):
                yield from (BLANK, Line(f"{label}: {found[0].name}", "heading"))
                if varied:
                    yield from self._by_value(found)
                else:
                    yield from self._frequency(found[0], histogram=kind == "asks")
                yield from self._why_not(found)

    def _why_not(self, found: Sequence[Frequency]) -> Iterator[Line]:
        world = self.sweep.world
        for case, each in zip(self.cases, found, strict=True):
            if reasons := each.why_not:
                yield from (BLANK, Line(f"Why not{_with(case)}?", "heading"))
                yield from why_not_lines(reasons, world, self.file, case.setup, self.sweep.chance)

    def _bar(self, share: float) -> str:
        return "█" * max(1, round(share * self.bar_width)) if share > 0 else ""

    def _hours(self, case: SweepCase) -> Iterator[Line]:
        which = "an average" if case.finished > 1 else "the"
        yield from (BLANK, Line(f"Hours in {which} run", "heading"))
        longest = max((row.hours for row in case.hours), default=0) or 1
        rows: list[Sequence[str]] = []
        for who, group in groupby(case.hours, lambda row: row.who):
            rows.append([self.names(who)])
            for row in group:
                name, bar = pastime(row.kind, row.action), self._bar(row.hours / longest)
                share = row.count / case.finished
                seeds = f"in {percent(share)} of seeds" if share < 1 else ""
                rows.append([f"  {name}", hours(row.hours), bar, seeds])
        yield from columns(rows, "<><<")

    def _hours_by_value(self) -> Iterator[Line]:
        yield from (BLANK, Line(f"Hours in an average run, by {self.sweep.varied}", "heading"))
        table: dict[str, dict[str, list[str]]] = {who: {} for who in self.sweep.world.characters}
        for index, case in enumerate(self.cases):
            for row in case.hours:
                cells = table[row.who].setdefault(
                    pastime(row.kind, row.action), ["-"] * len(self.cases)
                )
                cells[index] = hours(row.hours)
        rows = [["", *(str(case.value) for case in self.cases)]]
        for who, pastimes in table.items():
            if pastimes:
                rows.append([self.names(who)])
            rows += [[f"  {p}", *row] for p, row in pastimes.items()]
        yield from columns(rows, "<" + ">" * len(self.cases))

    def _never(self) -> Iterator[Line]:
        """With any of the values."""
        world, cases = self.sweep.world, self.cases
        undone = [a for a in world.actions if all(a in case.never_done for case in cases)]
        unfired = [e for e in world.events if all(e in case.never_fired for case in cases)]
        lines = [f"nobody did: {name}" for name in undone if name not in world.occasions]
        held = [name for name in world.occasions if name not in unfired]
        lines += [f"nobody came to: {name}" for name in undone if name in held]
        lines += [f"the event: {name}" for name in unfired]
        done = {(row.who, row.action) for case in cases for row in case.hours}
        by_whom: dict[str, dict[str, None]] = {}
        for who, actions in (pair for case in cases for pair in case.never_done_by.items()):
            for action in actions:
                if (who, action) not in done:
                    by_whom.setdefault(action, {})[self.names(who)] = None
        for action, people in by_whom.items():
            verb = "came to" if action in world.occasions else "did"
            lines.append(f"{some([*people])} never {verb}: {action}")
        yield from (BLANK, Line("What never happened", "heading"))
        yield from (Line(f"  {text}", "option") for text in lines or ["Everything happened."])

    def _frequency(self, found: Frequency, histogram: bool) -> Iterator[Line]:
        show, when = self.calendar.show, found.when
        if self.sweep.chance:
            share = f"{percent(found.share)} of seeds ({found.count:,} of {found.of:,})"
            yield Line(f"  {share}; with 95% confidence, {interval(found.interval)}.", "option")
        else:
            yield Line("  Yes." if found.count else "  No.", "option")
        if found.per_run:
            yield Line(f"  Times in a run: {found.per_run:.3g}.", "option")
        if when and when["earliest"] == when["latest"]:
            yield Line(f"  First at {show(when['median'])}.", "option")
        elif when:
            half = f"half are from {show(when['q1'])} to {show(when['q3'])}"
            yield Line(f"  Typically first at {show(when['median'])}; {half}.", "option")
            if histogram:
                bins = _bins(list(found.times.values()), self.calendar)
                most = max(bins.values())
                rows = [[f"  {show(t)}", f"{n:,}", self._bar(n / most)] for t, n in bins.items()]
                yield from columns(rows, "<><")
        yield from self._examples([(self.cases[0], found)])

    def _by_value(self, found: Sequence[Frequency]) -> Iterator[Line]:
        chance, pairs = self.sweep.chance, list(zip(self.cases, found, strict=True))
        names = list(self.cases[0].values)
        blanks = ["", "", ""]
        rows = [[*names, *(["seeds", "", "95% confidence"] if chance else blanks), "when"]]
        for case, each in pairs:
            when = self.calendar.show(each.when["median"]) if each.when else "never"
            share = [percent(each.share), self._bar(each.share), interval(each.interval)]
            rows.append([*case.values.values(), *(share if chance else blanks), when])
        yield from columns(rows, "<" * len(names) + "><<<")
        yield from self._examples(pairs)

    def _examples(self, pairs: list[tuple[SweepCase, Frequency]]) -> Iterator[Line]:
        world = self.sweep.world
        case, found = max(pairs, key=lambda pair: pair[1].share)
        if (seed := found.seed_with) is not None:
            command = opening(world, self.file, seed, case.setup, found.times[seed])
            yield Line(f"  With:     {command}", "working")
        case, found = min(pairs, key=lambda pair: pair[1].share)
        if (seed := found.seed_without) is not None:
            yield Line(f"  Without:  {opening(world, self.file, seed, case.setup)}", "working")


def _with(case: SweepCase) -> str:
    settings = listed(f"{name} = {value}" for name, value in case.values.items())
    return f" with {settings}" if settings else ""


def _bins(times: list[int], calendar: Calendar) -> dict[int, int]:
    """By when each starts: at a round time of the clock, but not before the story does."""
    offset, first, last = calendar.time(0), min(times), max(times)
    width = next(w for w in _BIN_WIDTHS if (last + offset) // w - (first + offset) // w < _BINS)
    counts = Counter((t + offset) // width for t in times)
    return {max(0, n * width - offset): counts[n] for n in range(min(counts), max(counts) + 1)}


def why_not_lines(
    found: WhyNot, world: World, file: str, setup: Sequence[str], chance: bool
) -> Iterator[Line]:
    if found.parts:
        among = f", in {counted(found.of, 'seed')} without it" if chance else ""
        yield Line(f"  Its parts{among}:", "option")
        rows = [[f"  {name}", _held(count, found.of)] for name, count in found.parts.items()]
        yield from columns(rows, "<<")
        if all(count == found.of for count in found.parts.values()):
            yield Line("  Each holds at some moment, but they never do together.", "option")
    lead = "  The nearest miss"
    if found.of > 1:
        lead += f" of {counted(found.of, 'seed')}"
    where = [f"seed {found.seed}"] if chance else []
    if found.t is not None:
        where.append(world.calendar.show(found.t))
    if where:
        lead += f" is {', '.join(where)}"
    yield Line(f"{lead}:", "option")
    who = None
    for depth, each in (pair for top in found.hindrances for pair in top.walk(2)):
        at = f" ({line_of(each.position, world.source)})" if each.position else ""
        yield Line(f"{'  ' * depth}{each.message}{at}", "option")
        if who is None and each.t == found.t:
            who = each.who
    yield Line(f"  See it:   {opening(world, file, found.seed, setup, found.t, who)}", "working")


def _held(count: int, of: int) -> str:
    if not count:
        return "never holds"
    return f"holds in {count:,}" if of > 1 else "holds"
