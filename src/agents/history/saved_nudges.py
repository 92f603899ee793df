"""The nudges of a take that were still to come when it was saved."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from agents.deciding.nudging import Nudge
from agents.history.run import Run
from agents.scheduling.players import Cue
from agents.state.saved_names import Gone, Names, exactly, number, whole, write_option_name


def write_nudges(run: Run) -> Iterator[Any]:
    """A restored instant counts its decisions afresh, so those already made are taken off."""
    agenda = run.agenda
    for cue, nudge in run.script.answers.items():
        if isinstance(nudge, Nudge) and cue.channel and cue.t >= agenda.reached:
            is_begun = agenda.in_instant and cue.t == agenda.reached
            made = agenda.decided.get((cue.who, cue.channel), 0) if is_begun else 0
            if cue.earlier >= made:
                roles = run.world.actions[nudge.action].roles
                fillers = tuple(nudge.roles.get(role.name, "") for role in roles)
                name = write_option_name((nudge.action, fillers))
                yield [
                    cue.t,
                    cue.who,
                    cue.earlier - made,
                    cue.channel,
                    name,
                    nudge.slack,
                    nudge.accept,
                ]


def read_nudges(data: Any, names: Names) -> Iterator[tuple[Cue, Nudge]]:
    for t, who, earlier, channel, name, slack, accept in exactly(list, data):
        with suppress(Gone):
            action, fillers = names.option_name(name)
            roles = names.world.actions[action].cast(fillers)
            who, channel = names.need("character", who), names.need("channel", channel)
            answer = None if accept is None else exactly(bool, accept)
            cue = Cue(whole(t), who, whole(earlier), channel)
            yield cue, Nudge(action, roles, number(slack), answer)
