"""Shared actions: asking, being refused, and starting and finishing together."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from agents.choosing.chooser import deliberate
from agents.choosing.question import Question
from agents.engine.time import work_out_rates
from agents.model.action import Join
from agents.scheduling.agenda import Lane
from agents.scheduling.interruptions import suffer
from agents.state.activity import Activity
from agents.state.option import Option

if TYPE_CHECKING:
    from agents.scheduling.director import Director

#: The lane of each who takes part, and the score they accepted it with.
Guests = list[tuple[Lane, float | None]]


class Sharing:
    def __init__(self, director: Director) -> None:
        self.director, self.state = director, director.state

    def gather(
        self, lane: Lane, option: Option, score: float | None, note: dict[str, Any] | None
    ) -> Guests | None:
        """Ask each guest, and free them if all agree. None if the action cannot start."""
        director, state = self.director, self.state
        if self._all_present(option):
            answers = [self._ask(option, join) for join in option.triplet.goal.joins]
            if refusers := [guest.person.name for guest, agrees, _ in answers if not agrees]:
                told = suffer(state, option, option.triplet.goal.refused)
                state.remember(lane.person, option.action, option.fillers, refused=True)
                director.record(
                    "refused",
                    option.who,
                    option,
                    score,
                    told,
                    {**(note or {}), "refused_by": refusers},
                )
                return None
            for guest, _, _ in answers:
                director.interruptions.cut(guest, f"{guest.person.name} joins {option.who}")
            # Breaking off may have moved someone, or sent them away.
            if self._all_present(option) and lane.person.onstage:
                for guest, _, _ in answers:
                    guest.person.pursuit = option
                return [(guest, theirs) for guest, _, theirs in answers]
        director.record("thwarted", option.who, option, score, None, note)
        return None

    def start(self, guests: Guests, option: Option, activity: Activity) -> None:
        for guest, score in guests:
            note = {"asker": option.who}
            self.director.record("start", guest.person.name, option, score, None, note)
            self.director.occupy(guest, replace(activity, score=score, note=note))
            work_out_rates(self.state, guest.person)

    def finish(self, option: Option) -> None:
        """It counts in each guest's history too, as done with the asker."""
        for name in option.guests:
            guest = self.director.agenda.lane(self.state.people[name])
            assert guest.activity
            others = tuple(option.who if filler == name else filler for filler in option.fillers)
            self.state.remember(guest.person, option.action, others)
            guest.person.pursuit = None
            self.director.record(
                "finish", name, option, guest.activity.score, None, guest.activity.note
            )
            self.director.release(guest)

    def _all_present(self, option: Option) -> bool:
        return all(name in self.state.present[option.here] for name in option.guests)

    def _ask(self, option: Option, join: Join) -> tuple[Lane, bool, float | None]:
        guest = self.director.agenda.lane(self.state.people[option.fillers[join.slot]])
        activity = guest.activity
        busy = activity if activity and (activity.phase == "act" or activity.forced_by) else None
        question = Question(
            "invitation", guest.person.name, guest.channel, busy, guest.order, (option, join)
        )
        result = deliberate(self.state, question)
        self.director.decided(guest, question)
        return (
            guest,
            result.accepts,
            None if result.invited is None else result.bids[result.invited][0],
        )
