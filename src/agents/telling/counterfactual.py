"""What it would take, and how an action fared over a run, as lines of plain text."""

from __future__ import annotations

from collections.abc import Iterator

from agents.clock import show_duration
from agents.diagnostics import counted, some, times
from agents.explaining.counterfactual import Adjustment, Clause, Counterfactual, Remedy
from agents.explaining.naming import Naming, naming
from agents.explaining.record import Record
from agents.language.intervals import EPSILON
from agents.model.world import World
from agents.telling.figures import BLANK
from agents.telling.table import Line, headline, number

_MOST_REMEDIES = 6
#: The kinds of blocker for which remedies are sought, so that to find none is worth saying.
_REMEDIABLE = {
    "means",
    "consideration",
    "personality",
    "not held",
    "unfilled",
    "hours",
    "closed",
    "no plan",
}


def lines(result: Counterfactual) -> Iterator[Line]:
    decision = result.decision
    own, names = decision.state.world.source.name, naming(decision.state.world)
    label = result.row.words(names)
    yield Line(f"{decision.when}  {headline(decision)}.", "heading")
    if result.outcome == "chosen":
        planned = (
            f", and its plan has {result.action}" if result.row.action != result.action else ""
        )
        how = " by a nudge" if decision.nudged else ""
        yield Line(f"It took nothing more: {label} won{how}{planned}.", "chosen")
        return
    if result.row.action != result.action:
        yield Line(f"{result.action} is a step of the plan for {label}.", "option")
    yield Line(f"Why not {label}? {_verdict(result, names)}", "option")
    for clause in result.clauses:
        yield BLANK
        yield from _clause(clause, own, names)
    yield BLANK
    if winning := [change for change in result.changes if change.wins]:
        ways = " in any one of these ways" if len(winning) > 1 else ""
        yield Line(f"It would have won{ways}:", "heading")
        yield from (Line(f"  {_change(change, own)}", "chosen") for change in winning)
    elif result.outcome == "lost":
        yield Line("No change to a single value or weight was found that makes it win.", "option")
    else:
        yield Line("No single change to what blocks it was found that also makes it win.", "option")
    cleared = {change for clause in result.clauses for change in clause.changes}
    if upset := [each for each in result.changes if not each.wins and each not in cleared]:
        yield from (BLANK, Line("Enough for this one decision, but not for the story:", "heading"))
        yield from (Line(f"  {_change(change, own)}", "option") for change in upset)


def record_lines(record: Record, world: World) -> Iterator[Line]:
    names = naming(world)
    label = names.doing(record.target.action.name, record.target.roles)
    who = some(names.each(sorted(record.who)))
    decisions = counted(record.decisions, "decision")
    yield Line(f"{who} and {label}, over {show_duration(record.end)} and {decisions}:", "heading")
    if record.first_chosen is None:
        yield Line("  never chosen", "option")
    else:
        first = world.calendar.show(record.first_chosen)
        yield Line(f"  chosen {times(record.chosen)}, first on {first}", "chosen")
    refusers = [(f"by {names(name)}", n) for name, n in record.refused_by.most_common()]
    winners = [(f"to {name}", n) for name, n in record.lost.most_common()]
    blockers = [(f"by {label}", n) for label, n in record.blockers.most_common()]
    yield from _tally("then refused", len(record.refusals), refusers)
    yield from _tally("lost", record.lost.total(), winners)
    yield from _tally("blocked", record.blocked, blockers)


def _tally(lead: str, total: int, counts: list[tuple[str, int]]) -> Iterator[Line]:
    if total:
        yield Line(f"  {lead} {times(total)}", "option")
        width = len(f"{total:,}")
        yield from (Line(f"    {n:>{width},}  {what}", "working") for what, n in counts)


def _verdict(result: Counterfactual, names: Naming) -> str:
    row, winner, gap = result.row, result.decision.chosen, result.gap
    if gap is None or winner is None:
        return "It was not possible."
    scored = f"It scored {number(row.score or 0)}"
    if row.outranked:
        ranks = f"its rank is {number(row.rank)}, not {number(winner.rank)}"
        return f"{scored}, but was outranked: {ranks}."
    if result.decision.nudged:
        taken = f"{winner.words(names)}, at {number(winner.score or 0)}"
        return f"{scored}, {'and' if gap > EPSILON else 'but'} a nudge gave it to {taken}."
    if row.odds:
        return f"{scored} and was in the draw, at odds of {row.odds:.0%}."
    if gap <= EPSILON:
        return f"{scored}, and {winner.words(names)} had the advantage of coming first."
    return f"{scored}, which is {number(gap)} behind."


def _clause(clause: Clause, own: str, names: Naming) -> Iterator[Line]:
    yield Line(f"✗ {clause.message}{_where(clause, own)}", "blocked")
    yield from (Line(f"    cleared {change.message}", "option") for change in clause.changes)
    for remedy in clause.remedies[:_MOST_REMEDIES]:
        yield Line(f"    could come of {_remedy(remedy, own, names)}", "working")
    if (more := len(clause.remedies) - _MOST_REMEDIES) > 0:
        yield Line(f"    or of {more} more", "working")
    waits = any(change.kind == "time" for change in clause.changes)
    if clause.kind in _REMEDIABLE and not (clause.remedies or waits):
        yield Line("    no action or event of this world brings that about", "working")


def _remedy(remedy: Remedy, own: str, names: Naming) -> str:
    if remedy.kind == "drift":
        return f"the drift of {remedy.name}, {remedy.how}"
    if remedy.kind == "fading":
        return f"the memory {remedy.name}, as it fades"
    if remedy.kind == "learning":
        return f"learning of {remedy.name}: {remedy.how}{_where(remedy, own)}"
    who = f"by {some(names.each(remedy.who), 'or')}" if remedy.who else "which nobody has"
    source = f"{remedy.name}, {who}" if remedy.kind == "action" else f"the event {remedy.name}"
    return f"{source}: {remedy.how}{_where(remedy, own)}"


def _change(change: Adjustment, own: str) -> str:
    return change.message + _where(change, own)


def _where(part: Adjustment | Clause | Remedy, own: str) -> str:
    """``own`` is the world's own file, which goes without saying."""
    if not part.line:
        return ""
    return f" (line {part.line})" if part.file in (own, None) else f" ({part.file}:{part.line})"
