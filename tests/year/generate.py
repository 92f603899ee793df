"""Generated worlds with scheduled events and occasions."""

from functools import cache

import yaml

from tests.generate import PEOPLE, PLACES, _Maker, _Minds
from tests.people.generate import with_its_end


class _Social(_Maker):
    def condition(self, depth=1):
        if not self.maybe(0.2):
            return super().condition(depth)
        return self.pick(
            f"{self.someone()} is {self.pick('', 'not ')}at {self.pick('tea', 'an occasion')}",
            "not during duel",
            f"not {self.pick('tea', 'duel')} is on",
            f"not scheduled({self.pick('duel', 'parcel')}, {self.someone()})",
        )

    def effect(self, depth=1):
        if not self.maybe(0.3):
            return super().effect(depth)
        first, second = self.random.sample(PEOPLE, 2)
        delay = self.pick("", " in 5 min", " in hunger * 2 h")
        duel = f"schedule duel ({first}, {second}){delay}"
        return self.pick(
            duel,
            duel,
            f"schedule parcel ({self.someone()}, {self.pick(*PLACES)}){delay}",
            f"schedule omen{delay}",
            self.pick(f"cancel duel ({first})", "cancel parcel", "cancel omen"),
        )

    def times(self):
        hours = self.random.sample(range(24), 12)
        return [f"{hour:02}:{self.pick('00', '20')}" for hour in hours]

    def occasion(self):
        return {
            "at": self.times(),
            "lasts": self.pick("25 min", "50 min", "3 h"),
            "attend": {"motives": {"ennui": self.amount(-1, 2)}, "rank": self.pick(0, 0, 1)},
        }

    def world(self):
        world = super().world()
        tea = {"where": self.pick(*PLACES), "guests": ["goblin", "people where hunger > 0.3"]}
        duel = {
            "roles": {"rival": "people", "second": "people"},
            "where": self.pick("hall", "café", "if alarm then hall else old mill"),
            "effects": ["rival.grudge(second) = random(0, 1)", "alarm = not alarm"],
        }
        world["events"] |= {
            "tea": self.occasion() | tea,
            "duel": self.occasion() | duel,
            "parcel": {
                "roles": {"owner": "people", "shop": "places"},
                "at": self.times(),
                "when": "owner is aware and chance(0.8)",
                "effects": ["shop.bread += 1", "owner rethinks"],
            },
            "omen": {"locked": True, "when": "Ada.hunger > 0.4", "effects": "gold += 1"},
        }
        return world


class _SocialMinds(_Social, _Minds):
    def effect(self, depth=1):
        if self.maybe(0.1):
            return f"schedule post (me, {self.someone()}, {self.matter()}) in 20 min"
        return super().effect(depth)

    def world(self):
        world = super().world()
        world["events"]["post"] = {
            "roles": {"writer": "people", "reader": "people", "item": "news"},
            "effects": "writer tells reader about item",
            "text": "$reader reads that $item.",
        }
        return world


def world_text(seed):
    """An odd seed gives beliefs too."""
    maker = (_SocialMinds if seed % 2 else _Social)(seed, True)
    return yaml.safe_dump(maker.world(), sort_keys=False, allow_unicode=True)


@cache
def generated(seed):
    return with_its_end(world_text(seed))
