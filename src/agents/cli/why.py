"""`storyday why`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Annotated, Any

import typer

from agents.cli import options, output
from agents.clock import days_to_seconds
from agents.diagnostics import misuse
from agents.explaining.decision import Decision
from agents.explaining.target import Target
from agents.explaining.why import decides_once, refusal, why_then
from agents.history.run import Run
from agents.model.action import BODY
from agents.model.world import World
from agents.telling.figures import BLANK
from agents.telling.table import Line, table

_STYLES = {"heading": "bold", "chosen": "bold green", "working": "dim", "blocked": "red"}

#: A part of the answer: its fields in JSON, and its lines in text.
Section = tuple[dict[str, Any], Iterable[Line]]


def command(
    world: options.WorldArgument,
    who: Annotated[str, typer.Argument(metavar="WHO", help="A character.")],
    at: options.At = None,
    instead: Annotated[
        str | None,
        typer.Option(
            "--not",
            metavar="ACTION",
            help="Why not that, and what it would take. With no --at, over the whole run.",
        ),
    ] = None,
    roles: Annotated[
        list[str] | None,
        typer.Option("--role", metavar="ROLE=NAME", help="With --not: who fills a role."),
    ] = None,
    days: Annotated[
        float | None,
        typer.Option(metavar="N", help="With --not and no --at: the run's length.  [default: 1]"),
    ] = None,
    causes: Annotated[
        bool, typer.Option("--causes", help="Also trace what led to the decision.")
    ] = False,
    channel: Annotated[
        str | None, typer.Option(metavar="NAME", help="Which of their channels.")
    ] = None,
    seed: options.Seed = None,
    setup: options.Set = None,
    format: options.Format = options.TextOrJson.TEXT,
) -> None:
    """Show the motive table of a character's last decision at or before a time."""
    if roles and instead is None:
        raise misuse("`--role` goes with `--not ACTION`")
    if days is not None and (instead is None or at is not None):
        raise misuse("`--days` goes with `--not ACTION`, in place of `--at`")
    run, take = options.open_run(world, seed, setup)
    cast = dict(map(_role, roles or ()))
    target = None if instead is None else _target(run.world, instead, cast)
    usual = target.action.channel if target else BODY
    sections: list[Section] = []
    if target and at is None:
        end = days_to_seconds(1 if days is None else days)
        decision, section = _whole_run(run, who, target, end)
        sections.append(section)
    else:
        t = run.world.calendar.resolve(at or 0)
        run.rewindable = True  # or looking back would live it all again
        run.run_until(t if decides_once(run) and not causes else t + 1)
        if run.ended and run.state.now < t:
            output.note(f"The story ended at {run.state.when}.")
        decision = why_then(run, who, t, channel or usual)
        end = t + 1
    options.report_unheeded(take, run, end)
    if decision:
        if target:
            sections.append(_why_not(decision, target))
        else:
            sections.append((decision.to_json(), table(decision)))
        if causes:
            sections.append(_causes(run, decision))
    _print(sections, format)


def _print(sections: list[Section], format: options.TextOrJson) -> None:
    if format is options.TextOrJson.JSON:
        output.as_json({name: value for fields, _ in sections for name, value in fields.items()})
        return
    for number, (_, lines) in enumerate(sections):
        if number:
            output.line()
        output.lines(lines, _STYLES)


def _role(argument: str) -> tuple[str, str]:
    role, equals, name = argument.partition("=")
    if not equals:
        raise misuse(f"`{argument}` does not say who fills which role", "Write `victim=Snik`.")
    return role.strip(), name.strip()


def _target(world: World, typed: str, cast: dict[str, str]) -> Target:
    action, roles = Target.read(world, typed)
    return Target.of(world, action.name, roles | cast)


def _whole_run(run: Run, who: str, target: Target, end: int) -> tuple[Decision | None, Section]:
    from agents.explaining.record import records
    from agents.telling.counterfactual import record_lines

    who = run.world.character(who).name
    (record,) = records(run, [(target, frozenset({who}))], end)
    if record.fault:
        raise record.fault
    closest, lines = record.closest(), list(record_lines(record, run.world))
    if record.refusals:
        lines += [BLANK, Line("The first refusal:", "heading"), BLANK]
        lines += table(refusal(run, record.refusals[0]))
        if len(record.refusals) >= record.chosen:
            closest = None  # being chosen more often would not help
    if closest:
        lead = "Its nearest miss:" if record.chosen else "It came closest here:"
        lines += [BLANK, Line(lead, "heading")]
    return closest, ({"who": who, "run": record.to_json(), "not": None}, lines)


def _why_not(decision: Decision, target: Target) -> Section:
    from agents.explaining.counterfactual import what_would_it_take
    from agents.telling.counterfactual import lines

    result = what_would_it_take(decision, target.action.name, target.roles)
    return decision.to_json() | {"not": result.to_json()}, lines(result)


def _causes(run: Run, decision: Decision) -> Section:
    from agents.explaining.causes import causes, to_json
    from agents.telling.causes import lines

    graph = causes(run, decision)
    return {"causes": to_json(graph)}, (line for line, _, _ in lines(graph))
