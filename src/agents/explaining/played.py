"""A decision that is a player's: the table is the character's, and the choice is not."""

from __future__ import annotations

from dataclasses import replace

from agents.deciding.question import Played
from agents.explaining.decision import Decision, WeighedOption
from agents.state.option import Option


def as_played(decision: Decision) -> Decision:
    """While the question is pending, the chosen row stays the one that the character would take."""
    player = decision.question.player
    decision = replace(decision, would=decision.chosen)
    if not isinstance(player, Played):
        return decision

    taken = player.bid and Option(decision.who, *player.bid[1:]).name

    def marked(row: WeighedOption) -> WeighedOption:
        if decision.kind == "invitation":
            chosen = row.standing == ("invitation" if player.bid else "unfinished")
        else:
            chosen = row.option is not None and row.option.name == taken
        row = replace(row, chosen=chosen, odds=float(chosen))
        return replace(row, blockers=(), score=row.score or 0.0) if chosen else row

    return replace(decision, options=tuple(map(marked, decision.options)))
