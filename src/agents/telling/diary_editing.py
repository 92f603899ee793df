"""The diary's second pass: one line for a round of habits, and one for those who act alike."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Hashable
from itertools import pairwise

from agents.language.narrator import Narrator
from agents.model.world import World
from agents.telling.diary_drafting import Draft, Lane

_LONGEST_ROUND = 4
#: A round is told in full once, and summed up if it then comes at least this many times more.
_FEWEST_ROUNDS = 2
_CROWD = 5


def edited(drafts: list[Draft], world: World) -> list[Draft]:
    lanes: dict[Lane, list[Draft]] = defaultdict(list)
    for draft in drafts:
        if draft.kind not in ("say", "speech", "event"):
            lanes[draft.lane].append(draft)
    for own in lanes.values():
        _sum_up_rounds(own, world.narrator)
    drafts = [draft for draft in drafts if not (draft.dropped or draft.quiet)]
    for group in _acting_alike(drafts):
        _share_lines(group)
    for first, second in pairwise(draft for draft in drafts if not draft.dropped):
        is_together = first.occasion and (first.occasion, first.t) == (second.occasion, second.t)
        if is_together and (first.kind, second.kind) == ("event", "action"):
            _tell_with_opening(second, first, world)
    return [draft for draft in drafts if not draft.dropped]


def _tell_with_opening(guests: Draft, opening: Draft, world: World) -> None:
    """`The ball opens. Ann and Bo are there.` Nobody and nothing is named twice."""
    assert opening.occasion
    narrator, words = opening.narrator, opening.words

    def is_named(name: str) -> bool:
        return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", words, re.IGNORECASE))

    occasion, cast = opening.occasion
    came = sorted(guests.doers, key=world.cast_order)
    rest = [who for who in came if not (who in cast and is_named(narrator.name(who)))]
    if rest:
        key = "is there" if is_named(occasion.removeprefix("the ")) else "attends"
        company = narrator.sentence(key, rest, occasion=narrator.place(occasion))
        opening.words = f"{words} {company}".rstrip(" ")
    opening.guests += came
    opening.events += guests.events
    guests.dropped = True


def _sum_up_rounds(own: list[Draft], narrator: Narrator) -> None:
    """Forage, eat, forage, eat, forage, eat: tell it once, then say that it goes on."""
    told: set[tuple[Hashable, str]] = set()
    stale = set()  # those with nothing new to say
    free_at = None
    for draft in own:
        # A gap is time spent as someone's guest, offstage or out of sight, and ends a round.
        follows_on = draft.since == free_at and not (draft.spoke or draft.quiet)
        if follows_on and (draft.gist, draft.words) in told:
            stale.add(draft)
        told.add((draft.gist, draft.words))
        free_at = draft.until
    at = 0
    while at < len(own):
        for period in range(1, _LONGEST_ROUND + 1):
            end = at + period
            while end < len(own) and own[end] in stale and own[end].gist == own[end - period].gist:
                end += 1
            if end - at >= period * (1 + _FEWEST_ROUNDS):
                _sum_up(own[at + period : end], narrator)
                at = end
                break
        else:
            at += 1


def _sum_up(rounds: list[Draft], narrator: Narrator) -> None:
    first, *rest = rounds
    labels = narrator.listed(dict.fromkeys(draft.label for draft in rounds if draft.label))
    # Where the writer has just told the round in their own words, names of actions would jar.
    key = "goes on" if all(draft.is_written for draft in rounds) else "continues"
    first.kind = "round"
    first.gist = "round", labels
    first.phrase = key, {"actions": labels}
    first.quiet = not narrator.template(key)
    first.until = rounds[-1].until
    first.times = 1
    first.varied = False
    if any(draft.place != first.place or draft.kind == "journey" for draft in rest):
        first.place = None
    for draft in rest:
        first.events += draft.events
        first.guests += draft.guests
        draft.dropped = True


def _acting_alike(drafts: list[Draft]) -> list[list[Draft]]:
    """Drafts that say the same thing of different people in one instant.

    A line has one time, so to merge those who begin even a minute apart would be a false alibi.
    """
    groups: dict[int, list[Draft]] = {}  # by the line of the first
    leads: dict[Hashable, int] = {}  # by gist, the line that others may still join
    last_line: dict[str, int] = {}
    for line, draft in enumerate(drafts):
        lead = leads.get(draft.gist, -1)
        # Joining a line above one's own last would tell one's day out of order.
        in_order = all(last_line.get(who, -1) < lead for who in draft.doers)
        if lead >= 0 and in_order and _may_join(draft, drafts[lead]):
            groups[lead].append(draft)
        elif draft.gist is not None:
            groups[line] = [draft]
            leads[draft.gist] = line
        elif draft.kind == "event":  # what comes after it may be an answer to it
            leads.clear()
        last_line.update(dict.fromkeys((*draft.doers, *draft.guests), line))
    return [group for group in groups.values() if len(group) > 1]


def _share_lines(group: list[Draft]) -> None:
    """A few people each keep the variant that they drew; a crowd has one line."""
    apart = group[0].varied and len(group) < _CROWD
    lines: dict[str, Draft] = {}
    for draft in group:
        lead = lines.setdefault(draft.wording if apart else "", draft)
        if lead is not draft:
            _join(draft, lead)


def _may_join(draft: Draft, lead: Draft) -> bool:
    return draft.t == lead.t and not (draft.guests or lead.guests or draft.spoke)


def _join(draft: Draft, lead: Draft) -> None:
    draft.dropped = True
    lead.doers += draft.doers
    lead.events += draft.events
    lead.uneven = lead.uneven or (draft.times, draft.until) != (lead.times, lead.until)
    lead.times = max(lead.times, draft.times)
    lead.until = None if lead.until is None or draft.until is None else max(lead.until, draft.until)
    if draft.place != lead.place:
        lead.place = None
    if draft.phrase != lead.phrase and lead.kind == "action":  # some were there already
        lead.phrase = "begins", {"action": lead.label}
