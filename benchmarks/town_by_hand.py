"""The town as one would write it without storyday: in plain Python, and on Mesa.

Each returns (t, who, action, other) for every action started.
"""

import heapq
from types import SimpleNamespace

from benchmarks.town import WARD


class Villager:
    def __init__(self, town, number):
        self.town, self.name = town, f"p{number}"
        self.values, self.as_of = dict(town.people[number]), 0
        self.neighbours, self.doing = [], None

    def catch_up(self, now):
        if now != self.as_of:
            for name, rate in self.town.rates.items():
                self.values[name] = min(1.0, self.values[name] + rate * (now - self.as_of) / 3600)
            self.as_of = now

    def finish(self, now):
        if self.doing:
            deed, other = self.doing
            changes = (self, deed.weights[0][0], deed.relief), (other or self, *deed.cost)
            for person, name, amount in changes:
                person.catch_up(now)
                person.values[name] = max(0.0, person.values[name] - amount)

    def choose(self, now, log):
        """Returns the seconds until the next choice."""
        for person in self, *self.neighbours:
            person.catch_up(now)
        mine, hour, top, self.doing = self.values, now % 86400 / 3600, float("-inf"), None
        for deed in self.town.deeds:
            (a, p), (b, q), (c, r) = deed.weights
            for other in self.neighbours if deed.aimed else [None]:
                if self.can(deed, other, hour):
                    score = mine[a] * p + mine[b] * q + (other or self).values[c] * r
                    if score > top + 1e-9:
                        top, self.doing = score, (deed, other)
        if not self.doing:
            return 900
        deed, other = self.doing
        log.append((now, self.name, deed.name, other and other.name))
        return deed.minutes * 60

    def can(self, deed, other, hour):
        return (
            self.values[deed.needs[0]] > deed.needs[1] + 1e-9
            and deed.hours[0] <= hour < deed.hours[1]
            and (other is None or other.values[deed.aimed[0]] > deed.aimed[1] + 1e-9)
        )


def _introduce(people):
    for number, person in enumerate(people):
        ward = people[number // WARD * WARD :][:WARD]
        person.neighbours = [other for other in ward if other is not person]


def plain(town, end):
    people, log = [Villager(town, number) for number in range(len(town.people))], []
    _introduce(people)
    queue = [(0, number) for number in range(len(people))]
    while (now := queue[0][0]) < end:
        free = []
        while queue and queue[0][0] == now:
            free.append(heapq.heappop(queue)[1])
        for number in free:
            people[number].finish(now)
        for number in free:
            heapq.heappush(queue, (now + people[number].choose(now, log), number))
    return log


def on_mesa(town, end):
    """With its discrete-event simulator. Priorities keep all endings before all choices."""
    import mesa
    from mesa.experimental.devs import DEVSimulator

    model, simulator, log, size = mesa.Model(), DEVSimulator(), [], len(town.people)
    simulator.setup(model)

    class Agent(Villager, mesa.Agent):
        def __init__(self, number):
            mesa.Agent.__init__(self, model)
            Villager.__init__(self, town, number)
            self.number = number

        def end(self):
            self.finish(simulator.time)

        def step(self):
            self.wake(self.choose(simulator.time, log))

        def wake(self, after):
            for turn, act in enumerate((self.end, self.step)):
                priority = SimpleNamespace(value=turn * size + self.number)
                simulator.schedule_event_relative(act, after, priority)

    people = [Agent(number) for number in range(size)]
    _introduce(people)
    for person in people:
        person.wake(0)
    simulator.run_until(end - 1)
    return log
