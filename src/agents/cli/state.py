"""`storyday state`."""

from __future__ import annotations

from agents.cli import options, output
from agents.telling.situation import situation


def command(
    world: options.WorldArgument,
    at: options.At = None,
    seed: options.Seed = None,
    setup: options.Set = None,
    format: options.Format = options.TextOrJson.TEXT,
) -> None:
    """Show where everyone is, what they are doing, feel, hold and know."""
    run, take = options.open_run(world, seed, setup)
    t = run.world.calendar.resolve(at or 0)
    state = run.state_at(t)
    options.report_unheeded(take, run, t + 1)
    if state.now < t:
        output.note(f"The story ended at {state.when}.")
    if format is options.TextOrJson.JSON:
        output.as_json(state.to_json())
        return
    output.lines(situation(state))
