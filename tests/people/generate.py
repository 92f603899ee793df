"""Generated worlds in which people have traits and memories, and react to what they learn."""

from functools import cache

import yaml

from agents import Simulation, loads
from tests.generate import ACTIONS, PEOPLE, _Maker, _Minds

MEMORIES = ["slighted", "cheered up", "worn"]
TRAITS = ["shy", "bold", "hot-tempered"]


class _Remembering(_Maker):
    def number(self, depth=1):
        if not self.maybe(0.2):
            return super().number(depth)
        memory, who = self.pick(*MEMORIES), self.someone()
        return self.pick(f"memories({memory}) / 3", f"{who}.memories({memory}, me) / 3")

    def condition(self, depth=1):
        if not self.maybe(0.3):
            return super().condition(depth)
        memory, who = self.pick(*MEMORIES), self.someone()
        return self.pick(
            f"not remembers({memory}, {self.pick(who, 'crush')})",
            f"{who}.remembers({memory})",
            f"{self.pick(who, 'me', 'crush')} is {self.pick('', 'not ')}{self.pick(*TRAITS)}",
        )

    def effect(self, depth=1):
        if not self.maybe(0.4):
            return super().effect(depth)
        memory, who = self.pick(*MEMORIES), self.someone()
        return self.pick(
            f"{who} remembers {memory}",
            f"{who} remembers {memory}",
            f"remember {memory} ({self.pick(who, 'crush')})",
            f"remember {memory}",
            self.pick(f"forget {memory}", f"{who} forgets {memory} (me)"),
            f"{who} {self.pick('becomes', 'stops being')} {self.pick(*TRAITS)}",
        )

    def world(self):
        world = super().world()
        world["traits"] = {
            "shy": {"opposite": "bold", "personality": {self.pick(*ACTIONS): self.pick(0, 0.4)}},
            "bold": {"personality": {"work": "1 + ennui"}},
            "hot-tempered": {"personality": {self.pick(*ACTIONS): 2}},
        }
        for name in PEOPLE[:3]:
            world["characters"][name]["traits"] = self.pick(*TRAITS)
        world["memories"] = {
            "slighted": {
                "text": "$other slighted $them",
                "feelings": {"grudge": "0.2 + ennui / 2", "sore pride": "random(0, 0.3)"},
                "lasts": self.pick("0", "20 min"),
                "fades": self.pick("25 min", "3 h"),
                "stacks": self.pick(1, 2, 3),
            },
            "cheered up": {"feelings": {"ennui": -0.3, "grudge": -0.2}, "lasts": "100 min"},
            "worn": {"feelings": {"stamina": -0.2, "hunger": 0.2}, "fades": "5 h"},
        }
        if "beliefs" in world:
            world["beliefs"]["gold"]["on learning"] = ["remember slighted (teller)", "say Hm."]
            world["beliefs"]["lamp"]["on learning"] = ["ennui *= 0.5", "me becomes bold"]
        return world


class _RememberingMinds(_Remembering, _Minds):
    pass


def world_text(seed):
    """An odd seed gives beliefs too."""
    maker = (_RememberingMinds if seed % 2 else _Remembering)(seed, True)
    return yaml.safe_dump(maker.world(), sort_keys=False, allow_unicode=True)


@cache
def generated(seed):
    return with_its_end(world_text(seed))


def with_its_end(text):
    """A world, and the time by which it has had a day or 500 events."""
    simulation = Simulation(loads(text))
    while simulation.state.t < 86400 and len(simulation.events) < 500:
        simulation.step()
    return simulation.world, simulation.state.t + 1
