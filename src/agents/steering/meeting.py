"""One try's way of bringing the people of a beat together: one sets out, and the other follows."""

from __future__ import annotations

from agents.engine.state import State
from agents.state.option import Option
from agents.steering.aims import Aim, casting_of
from agents.steering.readiness import Readiness


class Meeting:
    def __init__(self, state: State, aim: Aim, opens: int, wait: float) -> None:
        """For an aim that has outings. Once its dates open, neither is led out for a ``wait``."""
        self._aim, readiness = aim, Readiness(state)
        self._opens, self._sets_out = opens, max(state.now, opens) + wait
        self._outings = {each.casting for own in aim.outings.values() for each in own}
        #: By name, where their outings would take them.
        self._haunts = {
            who: {option.here for option in map(readiness.option, own) if option}
            for who, own in aim.outings.items()
        }
        self._has_led = False

    def choose(self, state: State, would: Option, options: list[Option]) -> Option | None:
        """Of the options that a nudge could give, one that serves better than what they would."""
        if would.who not in self._aim.outings or state.now < self._opens:
            return None
        (other,) = (state.people[name] for name in self._aim.outings if name != would.who)
        is_busy = other.pursuit and casting_of(other.pursuit) not in self._outings
        can_be_found = not is_busy or other.name != self._aim.occupied
        if self._is_a_rival(state, would):
            free = [each for each in options if not self._is_a_rival(state, each)]
            return min(free, key=lambda each: each.here != other.last_place, default=None)
        outings = [each for each in (would, *options) if casting_of(each) in self._outings]
        chosen = [each for each in outings if each.here == other.last_place and can_be_found]
        if not chosen and not self._has_led and state.now >= self._sets_out:
            chosen = [each for each in outings if each.here in self._haunts[other.name]]
            self._has_led = bool(chosen)
        return chosen[0] if chosen and chosen[0] is not would else None

    def would_part_them(self, state: State, asked: Option) -> bool:
        """Whether to accept it would take one of the two from the other."""
        places = {state.people[name].last_place for name in self._aim.outings}
        is_an_outsider = asked.who not in self._aim.outings
        return is_an_outsider and places == {asked.here} and state.now >= self._opens

    def _is_a_rival(self, state: State, option: Option) -> bool:
        """The same thing, with somebody else."""
        is_alike = option.triplet.name == self._aim.casting[1]
        return is_alike and state.now >= self._sets_out
