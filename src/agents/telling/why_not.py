"""Why something did not come true, as lines of plain text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from agents.language.symbols import line_of
from agents.model.world import World
from agents.telling.command_lines import opening
from agents.telling.figures import columns, counted
from agents.telling.table import Line
from agents.tools.sweep.findings import WhyNot


def why_not_lines(
    found: WhyNot, world: World, file: str, setup: Sequence[str], chance: bool
) -> Iterator[Line]:
    if found.parts:
        among = f", in {counted(found.of, 'seed')} without it" * chance
        yield Line(f"  Its parts{among}:", "option")
        rows = [[f"  {name}", _held(count, found.of)] for name, count in found.parts.items()]
        yield from columns(rows, "<<")
        if all(count == found.of for count in found.parts.values()):
            yield Line("  Each holds at some moment, but they never do together.", "option")
    where = [f"seed {found.seed}"] * chance
    where += [] if found.t is None else [world.calendar.show(found.t)]
    among = f" of {counted(found.of, 'seed')}" * (found.of > 1)
    yield Line(
        f"  The nearest miss{among}" + f" is {', '.join(where)}" * bool(where) + ":", "option"
    )
    who = None
    for depth, each in (pair for top in found.hindrances for pair in top.walk(2)):
        at = f" ({line_of(each.position, world.source)})" if each.position else ""
        yield Line(f"{'  ' * depth}{each.message}{at}", "option")
        who = who or (each.who if each.t == found.t else None)
    yield Line(f"  See it:   {opening(world, file, found.seed, setup, found.t, who)}", "working")


def _held(count: int, of: int) -> str:
    return "never holds" if not count else f"holds in {count:,}" if of > 1 else "holds"
