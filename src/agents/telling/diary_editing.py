"""The diary's second pass: one line for a round of habits, and one for those who act alike."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable

from agents.telling.diary_drafting import Draft, Lane

_LONGEST_ROUND = 4
#: A round is told in full once, and summed up if it then comes at least this many times more.
_FEWEST_ROUNDS = 2


def edited(drafts: list[Draft], together: int) -> list[Draft]:
    """``together`` is how many seconds apart two people may start a thing and share its line."""
    lanes: dict[Lane, list[Draft]] = defaultdict(list)
    for draft in drafts:
        if draft.kind not in ("say", "event"):
            lanes[draft.lane].append(draft)
    for own in lanes.values():
        _sum_up_rounds(own)
    return _gathered([draft for draft in drafts if not draft.dropped], together)


def _sum_up_rounds(own: list[Draft]) -> None:
    """Forage, eat, forage, eat, forage, eat: tell it once, then say that it goes on."""
    at = 0
    while at < len(own):
        for period in range(1, _LONGEST_ROUND + 1):
            end = at + period
            while end < len(own) and _echoes(own[end], own[end - period]):
                end += 1
            if end - at >= period * (1 + _FEWEST_ROUNDS):
                _sum_up(own[at + period : end])
                at = end
                break
        else:
            at += 1


def _echoes(later: Draft, earlier: Draft) -> bool:
    return bool(later.label) and not later.spoke and later.gist == earlier.gist


def _sum_up(rounds: list[Draft]) -> None:
    first, *rest = rounds
    labels = "; ".join(dict.fromkeys(draft.label for draft in rounds))
    first.kind, first.until, first.times = "round", rounds[-1].until, 1
    first.phrase = f" goes on as before: {labels}.", f" go on as before: {labels}."
    first.gist = "round", labels
    for draft in rest:
        first.events += draft.events
        first.guests += draft.guests
        draft.dropped = True


def _gathered(drafts: list[Draft], together: int) -> list[Draft]:
    kept: list[Draft] = []
    leads: dict[Hashable, int] = {}  # by gist, the line in `kept` that others may join
    last_line: dict[str, int] = {}
    for draft in drafts:
        line = leads.get(draft.gist, -1)
        # Joining a line above one's own last would tell one's day out of order.
        in_order = all(last_line.get(who, -1) < line for who in draft.doers)
        if line >= 0 and in_order and _may_join(draft, kept[line], together):
            _join(draft, kept[line])
        else:
            line = len(kept)
            kept.append(draft)
            if draft.gist is not None:
                leads[draft.gist] = line
            elif draft.kind == "event":  # what comes after it may be an answer to it
                leads.clear()
        last_line.update(dict.fromkeys((*draft.doers, *draft.guests), line))
    return kept


def _may_join(draft: Draft, lead: Draft, together: int) -> bool:
    if draft.guests or lead.guests or draft.spoke:
        return False
    still_at_it = lead.until is None or draft.t < lead.until
    return draft.t == lead.t or (draft.t - lead.t <= together and still_at_it)


def _join(draft: Draft, lead: Draft) -> None:
    lead.doers += draft.doers
    lead.events += draft.events
    lead.uneven = lead.uneven or (draft.times, draft.until) != (lead.times, lead.until)
    lead.times = max(lead.times, draft.times)
    lead.until = None if lead.until is None or draft.until is None else max(lead.until, draft.until)
    if draft.place != lead.place:
        lead.place = None
    if draft.phrase != lead.phrase and lead.kind == "action":  # some were there already
        lead.phrase = f": {lead.label}.", f": {lead.label}."
