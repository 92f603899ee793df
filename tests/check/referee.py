"""Holds each proved warning against a run of its world."""

import re
from contextlib import suppress

from agents.budget import Budget
from agents.clock import DAY
from agents.deciding import scoring
from agents.deciding.candidates import candidates, is_possible
from agents.diagnostics import RunError
from agents.history.run import Run
from agents.language.access import Aspect
from agents.language.intervals import Interval
from agents.language.symbols import Owner
from agents.reasoning.reachability import Reachability
from agents.tools.check.static import Proofs

MOST_EVENTS = 1000  # some of these worlds have an event every second
DEAD = ("impossible-means", "never-gained", "never-enabled", "always-outscored")


class Referee:
    def __init__(self, world, seed):
        self.world, self.run, self.problems = world, Run(world, seed), Proofs(world).problems
        self.bounds = Reachability(world, Budget()).state
        self.found, self.levels, self.travelling, self.looks = {}, {}, {}, 0

    def contradictions(self, days):
        self.run.observers.events.append(self.see)
        with suppress(RunError):
            self.run.run_until(int(days * DAY), pause=lambda: self.looks > MOST_EVENTS)
        return list(self.found)

    def see(self, row):
        _, who, kind, action, *_, note = row
        note, state = note or {}, self.run.state
        self.looks += 1
        for problem in self.problems:
            code, (name, *others) = problem.code, re.findall("`(.*?)`", problem.message) or [""]
            if code in DEAD:
                is_false = action == name and not (kind == "thwarted" and "forced_by" in note)
            elif code == "unused-step":
                is_false = (kind, action) == ("start", name) and "for" in note
            elif code == "unachievable":
                is_false = (kind, action) == ("achieved", name)
            elif code == "always-refused":
                is_false = (kind, action) == ("start", name)
            elif code == "always-thwarted":
                arrives = self.travelling.get(who) == name and "asker" not in note
                is_false = arrives and (kind, action) == ("start", name) and "forced_by" not in note
            elif code == "never-fires":
                is_false = kind == "event" and name in note.values()
            elif code == "unreachable-place":
                is_false = any(person.place == name for person in state.people.values())
            elif code == "never-satisfied":
                is_false = self.falls(name) or (self.looks % 16 == 0 and self.deters(name, others))
            else:
                continue
            if is_false:
                self.found[problem.message] = None
        if self.looks % 16 == 0:
            self.found |= dict.fromkeys(self.strays())
        if kind != "say" and (action is None or self.world.actions[action].channel == "body"):
            self.travelling[who] = action if kind == "travel" else None

    def strays(self):
        """Values outside those that the proofs rest on, and that their messages quote."""
        state, bounds = self.run.state, self.bounds
        values = {(fact,): state.facts[fact.slot] for fact in self.world.variables[Owner.WORLD]}
        for cohort in bounds.cohorts:
            person = state.people[min(cohort)]
            values |= {(v, cohort): person.read(v, state.now) for v in self.world.personal}
            values[Aspect.PLACE, cohort, None] = person.last_place
            values[Aspect.DOING, cohort, None] = person.doing
        for cell, value in values.items():
            within = bounds[cell]
            if not (within.opened.has(value) if isinstance(within, Interval) else value in within):
                yield f"{cell[0]} is {value}, outside {within}"

    def motive(self, name):
        return next(each for each in self.world.personal if each.name == name)

    def falls(self, name):
        state, before = self.run.state, self.levels.get(name)
        now = [person.read(self.motive(name), state.now) for person in state.people.values()]
        self.levels[name] = now
        return any(new < old - 1e-12 for new, old in zip(now, before or now, strict=True))

    def deters(self, name, actions):
        """Whether, for everyone who has it, more of the motive can lower an action's score."""
        return any(
            all(verdicts := list(self.lowers(self.motive(name), self.world.actions[action])))
            and verdicts
            for action in actions
        )

    def lowers(self, motive, action):
        state = self.run.state.copy()
        for me in map(state.people.get, state.onstage):
            me.settle(self.world.personal, state.now)
            level, fell = me.motives[motive.slot], False
            with suppress(RunError):
                for option in candidates(state, me, action) if me.place else ():
                    me.motives[motive.slot] = level
                    if is_possible(state, option):
                        before = scoring.score(state, option)
                        me.motives[motive.slot] = motive.clamp(level + 0.2)
                        after = scoring.score(state, option)
                        fell |= is_possible(state, option) and after < before - 1e-9
            me.motives[motive.slot] = level
            yield fell
