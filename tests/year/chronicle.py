"""Lives a world built on the kit `society`, and notes its turns and anything absurd."""

from collections import Counter
from itertools import combinations
from pathlib import Path

from agents import Simulation

NEIGHBOURS = Path(__file__).with_name("neighbours.yaml")
DAY = 86_400
WRONGS = {"give offence", "quarrel"}
#: All that anyone may begin while at an occasion, besides the occasion itself.
FIT_FOR_COMPANY = WRONGS | {
    *("mingle", "be introduced", "talk", "gossip", "tease", "make up", "court"),
    *("keep out of the way", "hold forth", "wound", "pry"),
}


class Chronicle:
    def __init__(self, world, seed, days):
        self.story = Simulation(world, seed)
        self.value = self.story.state.value
        self.weddings, self.refusals, self.absurdities = [], [], []
        self._fell_out, self._last = {}, {}
        self._engaged = set()
        while not self.story.events or self.story.events[-1].t < days * DAY:
            for event in self.story.step():
                self._note(event)

    def ties(self):
        """How many pairs who are not kin or married are friends, enemies and strangers."""
        found = Counter()
        for a, b in combinations(self.story.world.characters, 2):
            if not self.value(f"kin({b}) or spouse is {b}", a):
                found["friends"] += self.value(f"friendly with({b}) and {b}.friendly with(me)", a)
                found["enemies"] += self.value(f"hostile to({b}) or {b}.hostile to(me)", a)
                found["strangers"] += self.value(f"not acquainted({b})", a)
        return found

    def _note(self, event):
        faults = []
        if event.event == "event":
            faults = self._of_event(event)
        elif event.event == "start":
            faults = [*self._of_needs(event), *self._of_action(event)]
        elif event.event == "refused" and event.action == "propose":
            self.refusals.append(event)
        self.absurdities += [f"{event.time}: {event.who}, {event.action}: {f}" for f in faults]

    def _of_event(self, event):
        pair = [*event.roles.values()][:2]
        together = len({self.value("place", who) for who in pair}) == 1
        if "writer" in event.roles and together:
            yield "a letter from someone in the room"
        if "bride" in event.roles:
            self.weddings.append(event)
            if not together:
                yield "a wedding without one of the pair"
            if self.value("house", pair[0]) != self.value("house", pair[1]):
                yield "married, and in two houses"

    def _of_needs(self, event):
        """A journey of days is taken to have its inns."""
        for need, longest in ("eat", DAY), ("sleep", 1.5 * DAY):
            if event.t - self._last.get((event.who, need), 0) > longest:
                went = self._last.get((event.who, "anything"), 0)
                if event.t - went < DAY:
                    yield f"too long with no chance to {need}"
                self._last[event.who, need] = event.t
        self._last[event.who, event.action] = self._last[event.who, "anything"] = event.t

    def _of_action(self, event):
        action, who = event.action, event.who
        if action == "be at home" or "asker" in event.details:
            return
        other = next(iter(event.roles.values()), None)
        pair = frozenset((who, other))
        is_fit = action in FIT_FOR_COMPANY or action in self.story.world.occasions
        if not is_fit and self.value("during an occasion", who):
            yield "at an occasion"
        if action in ("court", "propose"):
            yield from self._of_courtship(action, who, other)
        if action == "break it off":
            self._engaged -= pair
        if action == "pay a call" and event.place != self.value("house", other):
            yield "a call on someone who is not at home"
        if action == "pay a call" and event.place == self.value("house", who):
            yield "a call in one's own house"
        if action in ("write a letter", "send news") and self.value(f"{other}.place is place", who):
            yield "a letter to someone in the room"
        if action in WRONGS:
            self._fell_out[pair] = event.t
        is_friendly = action in ("make up", "confide", "court", "pay a call", "talk")
        if is_friendly and event.t - self._fell_out.get(pair, -99 * DAY) < 14 * DAY:
            yield "a quarrel too soon forgotten"

    def _of_courtship(self, action, who, other):
        if self.value(f"kin({other})", who):
            yield "kin"
        for each in who, other:
            if each in self._engaged or self.value("spouse is not nobody", each):
                yield f"{each} is taken"
            if self.value("not grown up", each):
                yield f"{each} is a child"
        if action == "propose":
            self._engaged |= {who, other}
