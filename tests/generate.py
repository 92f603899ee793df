"""Seeded worlds that mix the format's features at random, for property tests.

Every one loads, and none can fault: divisors are never zero and whatever may be nobody is guarded.
"""

import random
from functools import cache

import yaml

from agents import Simulation, loads

PLACES = ["hall", "old mill", "café", "cellar"]
PEOPLE = ["Ada", "Old Tom", "Zoë", "D'Arcy", "Pim"]
MOTIVES = ["hunger", "sore pride", "ennui"]
ACTIONS = ["eat", "sing and dance", "brood", "haggle", "doze", "quarrel", "pray", "snoop"]
THINGS = ["lamp", "brass key"]
SECRETS = ["the debt", "the will"]


def world_text(seed, extras=False, terse=False, minds=False, defined=False):
    """With `extras`, it also uses what lies beyond the core; with `terse`, the short forms too.

    With `minds`, it has beliefs, and all that goes with them. With `defined`, it has
    definitions, the narrowed collections and every sort of relation.
    """
    kind = _Minds if minds else _Terse if terse else _Maker
    if defined:
        kind = type("Defined", (_Defining, kind), {})
    maker = kind(seed, extras or terse or minds or defined)
    return yaml.safe_dump(maker.world(), sort_keys=False, allow_unicode=True)


class _Maker:
    def __init__(self, seed, extras):
        self.random, self.extras = random.Random(seed), extras
        self.roles = {}

    def pick(self, *choices):
        return self.random.choice(choices)

    def maybe(self, odds):
        return self.random.random() < odds

    def amount(self, low=0.0, high=1.0):
        return round(self.random.uniform(low, high), 2)

    def some(self, make, most):
        return [make() for _ in range(self.random.randint(0, most))]

    def window(self):
        days = self.pick("", "", "Monday..Wednesday ", "Sunday..Tuesday ")
        return f"{days}{self.random.randrange(24):02}:00..{self.random.randrange(24):02}:30"

    def someone(self):
        cast = [role for role, kind in self.roles.items() if kind.startswith("people")]
        return self.pick(*cast, *cast, self.pick(*PEOPLE))

    def number(self, depth=1):
        who, action = self.someone(), self.pick(*ACTIONS)
        if depth and self.maybe(0.4):
            a, b = self.number(depth - 1), self.number(depth - 1)
            return self.pick(
                f"({a} + {b})",
                f"({a} - {b} * 0.5)",
                f"min({a}, {b})",
                f"{a} / (1 + abs({b}))",
                f"({a} % 0.3)",
                f"(-clamp({a}, -1, 1) ^ 2)",
                f"round({a} * 4) / 4",
                f"(if {self.condition(0)} then {a} else {b})",
                f"{self.pick('sigmoid', 'gaussian', 'linear')}({a})",
            )
        return self.pick(
            str(self.amount(-0.5, 1.5)),
            self.pick(*MOTIVES),
            f"{who}.{self.pick(*MOTIVES, 'stamina')}",
            f"grudge({who})",
            f"{who}.grudge(me)",
            "clamp(gold, -5, 5) / 5",
            "travel / 1 h",
            "hour / 24",
            f"min(since({action}), 3 h) / 3 h",
            f"today({action}) / 4",
            f"count(p in people here where p.hunger > {self.amount()}) / 3",
        )

    def condition(self, depth=1):
        if depth and self.maybe(0.3):
            a, b = self.condition(depth - 1), self.condition(depth - 1)
            return self.pick(f"({a} and {b})", f"({a} or {b})", f"not ({a})")
        who = self.someone()
        beyond = [
            f"{who}.knows({self.pick(*SECRETS)})",
            f"{self.pick(*THINGS)}.holder is not me",
            f"since({self.pick(*ACTIONS)}, {who}) > 1 h",
            "any(things here)",
        ]
        return self.pick(
            f"{self.number(depth)} {self.pick('<', '<=', '>', '>=', '!=')} {self.amount()}",
            f"{self.pick(*MOTIVES)} > {self.amount(0, 0.6)}",
            f"0.1 < {self.number(depth)} <= 0.9",
            f"time in {self.window().split()[-1]}",
            "weekday not in (Tuesday, Friday)",
            f"{who} is {self.pick('goblin', 'not goblin')}",
            f"{who}.doing is not work",
            f"{self.pick(*PLACES)} is open",
            f"weather {self.pick('is', 'is not')} light rain",
            "(crush is nobody or crush.ennui > 0.2)",
            "all(q in places where q.bread >= 0)",
            self.pick("alarm", "not alarm"),
            *(beyond if self.extras else ()),
        )

    def effect(self, depth=1):
        who, action, place = self.someone(), self.pick(*ACTIONS), self.pick(*PLACES)
        if depth and self.maybe(0.2):
            test = self.pick(self.condition(0), "chance(0.5)")
            return {"if": test, "then": [self.effect(0)], "else": [self.effect(0)]}
        if self.extras and self.maybe(0.35):
            return self.pick(
                f"{who} must {action}",
                f"interrupt {who}",
                f"{who} rethinks",
                f"move {who} to {place}",
                self.pick(f"{who} leaves", f"{who} enters", f"{who} enters"),
                f"{who} learns {self.pick(*SECRETS)}",
                f"{self.pick(*THINGS)}.holder = {self.pick('me', who, 'nobody')}",
                f"{self.pick(*THINGS)}.place = {place}",
                {"for each": "w in people here", "do": ["w.grudge(me) += 0.1", "w.ennui *= 0.5"]},
            )
        return self.pick(
            f"{self.pick(*MOTIVES)} -= {self.amount()}",
            f"{who}.{self.pick(*MOTIVES, 'stamina')} = {self.number(0)}",
            f"{who}.grudge(me) += random(-0.2, 0.3)",
            f"gold += {self.amount(-1, 1)}",
            f"{place}.bread {self.pick('+=', '-=')} 1",
            "alarm = not alarm",
            "weather = pick(fair, light rain)",
            f"crush = {self.pick(who, 'nobody')}",
            f"{self.pick('gain', 'lose')} {action} for {self.pick('20 min', '2 h')}",
            f"{who} {self.pick('gains', 'gains', 'loses')} {action}",
            "say $name has ${hunger} on $their mind.",
        )

    def motives(self):
        def weight():
            plain = self.amount(-0.5, 2) if self.maybe(0.8) else self.number()
            curve = self.pick("quadratic", "sigmoid(5, 0.4)", "1 - x")
            return {"weight": plain, "curve": curve} if self.extras and self.maybe(0.2) else plain

        return {name: weight() for name in self.random.sample(MOTIVES, self.pick(1, 2))}

    def action(self):
        kinds = [("friend", "people here"), ("rival", "people"), ("haunt", "places")]
        kinds += [("prop", "things here")] * self.extras
        self.roles = dict(self.random.sample(kinds, self.pick(0, 0, 1, 1, 2)))
        side = self.extras and self.maybe(0.15)
        action = {
            "roles": dict(self.roles),
            "means": self.some(self.condition, 2),
            "base": self.number() if self.maybe(0.4) else 0,
            "motives": self.motives(),
            "tags": self.pick("work", "play"),
            "locked": self.maybe(0.1),
            "hours": [self.window()] * self.maybe(0.2),
            "goal": {
                "takes": self.pick("20 min", "450 s", "2 h", "until 18:00", "random(10, 90)"),
                "costs": self.some(self.effect, 1),
                "effects": [f"{self.pick(*MOTIVES)} -= 0.4", *self.some(self.effect, 3)],
                "text": ["$name starts.", "$They ${begins|begin}.", "At $time, $name is busy."],
            },
        }
        goal = action["goal"]
        if not side and self.maybe(0.6):
            by_role = {"haunt": "haunt", "rival": "rival.place"}
            places = [by_role[role] for role in self.roles if role in by_role]
            goal["at"] = self.pick(*places, *places, self.pick(*PLACES), "crush.place")
        if not side and self.maybe(0.3):
            goal["during"] = {self.pick(*MOTIVES): self.pick(-0.3, f"0.2 * {self.number(0)}")}
        if self.extras:
            self.shape(action, side)
        self.roles = {}
        return action

    def shape(self, action, side):
        goal = action["goal"]
        action["channel"] = "voice" if side else "body"
        action["rank"] = self.pick(0, 0, 0, 1)
        if self.maybe(0.3):
            action["considerations"] = {"fit": f"0.3 + {self.number()}"}
        if self.maybe(0.3):
            goal["stop when"] = self.pick(self.condition(), f"{self.pick(*MOTIVES)} > 0.8")
        goal["interrupted"] = {"effects": self.some(self.effect, 1)}
        goal["committed"] = self.maybe(0.2)
        guests = [role for role, kind in self.roles.items() if kind.startswith("people")]
        if guests and not side and self.maybe(0.7):
            terms = {"motives": self.motives(), "means": self.some(self.condition, 1), "base": 0.3}
            goal["joins"] = {role: self.pick("always", terms, terms) for role in guests}
            goal["refused"] = {"effects": self.some(self.effect, 1)}

    def character(self):
        character = {
            "place": self.pick(*PLACES[:2]),
            "tags": self.pick("goblin", "human"),
            "motives": {name: self.amount() for name in MOTIVES},
        }
        if self.extras:
            character["personality"] = {self.pick(*ACTIONS): self.pick(0, 0.5, 2, "1 + ennui")}
            character["choice"] = {
                "pick": self.pick("best", "weighted"),
                "ties": self.pick("first", "random"),
                "rethink": self.pick("never", "5 min", "30 min"),
                "inertia": self.pick(0, 0.2),
                "commitment": self.pick(0, 0.5),
            }
        return character

    def events(self):
        who, other = self.random.sample(PEOPLE, 2)
        return {
            "dawn": {"at": "06:00", "effects": [f"{name} enters" for name in PEOPLE]},
            "bell": {"at": "day 2 03:07", "effects": f"{who} must {self.pick(*ACTIONS)}"},
            "pang": {"when": f"{other}.hunger > 0.7", "effects": f"{other}.hunger -= 0.3"},
            "echo": {"when": "alarm", "effects": [f"interrupt {who}", "alarm = chance(0.3)"]},
        }

    def world(self):
        drifts = [0.1, 0.2, 0.05, "if place is hall then 0.2 else -0.05"]
        world = {
            "start": self.pick("Monday 06:00", "Sunday 22:15"),
            "facts": {"gold": 2, "alarm": False, "weather": {"one of": ["fair", "light rain"]}},
            "stats": {"stamina": {"start": 1, "range": "0..1", "drift": -0.04}, "crush": "nobody"},
            "motives": {name: {"range": "0..1", "drift": self.pick(*drifts)} for name in MOTIVES},
            "relations": {"grudge": {"range": "-1..1"}},
            "places": {
                name: {"facts": {"bread": 2}, "open": [self.window()] * self.maybe(0.3)}
                for name in PLACES
            },
            "characters": {name: self.character() for name in PEOPLE},
            "actions": {name: self.action() for name in ACTIONS},
        }
        world["characters"]["Ada"]["tags"] = "goblin"
        world["actions"]["haggle"]["tags"] = "work"
        if self.maybe(0.8):
            world["paths"] = {"hall": {"old mill": "10 min"}, "old mill": {"café": "25 min"}}
            world["paths"]["café"] = {"cellar": "7 min"} if self.maybe(0.7) else {}
        if self.extras:
            world["places"]["cellar"]["private"] = True
            world["turns"] = self.pick("cast", "best first")
            world["things"] = {"lamp": {"place": "hall"}, "brass key": {"holder": "Ada"}}
            world["secrets"] = {name: {"known by": self.pick(*PEOPLE)} for name in SECRETS}
            world["events"] = self.events()
        return world


class _Terse(_Maker):
    """Adds a map, distances, sums over groups, narrowed roles, guests by name and the like."""

    def number(self, depth=1):
        if not self.maybe(0.35):
            return super().number(depth)
        who, spot = self.someone(), self.pick(*PLACES, *THINGS, "B1", "nearest(food)")
        return self.pick(
            f"min(distance({who}, {spot}), 1 h) / 1 h",
            f"sum(1 / (1 + distance(s, {spot})) for s in people)",
            f"sum(s.hunger * s.grudge(me) for s in people here where s is not {who})",
            "min(1, min(s.ennui for s in people where s is goblin))",
            "max(-1, max(s.bread / 9 for s in places where distance(me, s) < 12 min))",
        )

    def effect(self, depth=1):
        if not self.maybe(0.2):
            return super().effect(depth)
        return self.pick(
            f"gold = roll({self.pick(-2, 'gold', 4)}, 3)",
            f"{self.someone()}.ennui += random(0, 0.3)",
            f"{self.someone()} must plead ({self.pick(self.someone(), 'crush')})",
        )

    def shape(self, action, side):
        super().shape(action, side)
        for role in self.roles:
            action["roles"][role] += f" where {self.condition(0)}" * self.maybe(0.6)
        if not side and self.maybe(0.25):
            terms = self.pick("always", {"motives": self.motives(), "base": 0.3})
            action["goal"].setdefault("joins", {})[self.pick(*PEOPLE)] = terms
        if not side and "at" not in action["goal"] and self.maybe(0.4):
            action["goal"]["at"] = self.pick("nearest(food)", "nearest(cover)")

    def world(self):
        world = super().world()
        world["map"] = {
            "step": self.pick("2 s", "5 min"),
            "key": {".": "cover", "f": "food", "H": "hall", "m": "old mill"},
            "rows": ["H.#f", self.pick("m..f", "m#.f")],
        }
        world["places"]["café"] |= {"tags": "food", "called": "Chez Nous"}
        world["characters"]["Pim"]["called"] = "Pim Hale"
        world["motives"]["ennui"]["who"] = ["goblin", "Pim"]
        for character in world["characters"].values():
            del character["motives"]["ennui"]
        world["actions"]["plead"] = {"locked": True, "roles": {"judge": "people", "plea": "things"}}
        return world


class _Minds(_Maker):
    """Adds beliefs, with every way of reading and changing them."""

    def matter(self):
        return self.pick(
            "gold", "alarm", *THINGS, "hall.bread", f"{self.someone()}.stamina", self.someone()
        )

    def number(self, depth=1):
        if not self.maybe(0.25):
            return super().number(depth)
        who = self.someone()
        return self.pick(
            f"min(saw({who}, {self.pick(*ACTIONS, 'work')}), 3) / 3",
            f"min(misled({who}), 2) / 2",
            f"{who}.thinks({super().number(0)})",
            f"truly({super().number(0)})",
            "count(news) / 20",
        )

    def condition(self, depth=1):
        if not self.maybe(0.3):
            return super().condition(depth)
        who = self.someone()
        return self.pick(
            f"not told({who}, {self.matter()})",
            f"{who}.source({self.matter()}) is not nobody",
            f"{who}.thinks({super().condition(0)})",
            f"truly({super().condition(0)})",
            f"{self.pick(*THINGS)}.place is not here",
            "all(q in people here where q.hunger < 0.9)",
        )

    def effect(self, depth=1):
        if not self.maybe(0.35):
            return super().effect(depth)
        tell = self.pick(
            f"tell {self.someone()}", f"{self.someone()} tells {self.pick('me', *PEOPLE)}"
        )
        revise = self.pick("find out", "forget", "Pim finds out")
        return self.pick(
            f"{tell} about {self.pick(self.matter(), *SECRETS)}",
            f"{tell} about {self.matter()}",
            f"{tell} that gold = {self.pick('gold', 'gold + 1', 7)}",
            f"{tell} that alarm = {self.pick('yes', 'no')}",
            f"{tell} that {self.pick(*THINGS, *PEOPLE)}.place = {self.pick(*PLACES)}",
            f"{revise} {self.pick(self.matter(), *SECRETS)}",
        )

    def shape(self, action, side):
        super().shape(action, side)
        action["goal"] |= {"unseen": self.maybe(0.2), "thought": "$name has ${gold} in mind."}
        if not side:
            action["goal"]["unaware"] = self.maybe(0.15)

    def world(self):
        world = super().world()

        def fades():
            return {"forgotten after": self.pick("never", "never", "90 min")}

        world["beliefs"] = {
            "gold": {"trusted when": self.pick("yes", "grudge(teller) < 0.1 and claim > 0")},
            "alarm": {"on sight": self.pick("no", "place is hall"), "text": "the alarm is $alarm"},
            "bread": fades() | {"assumed": self.pick(0, 2), "known by": "goblin"},
            "stamina": {"on sight": self.pick("no", "yes", "hour > 12")},
            "lamp": fades(),
            "brass key": {"on sight": self.pick("yes", "no", "not alarm"), "assumed": "nowhere"},
            "people": fades(),
            **({"hunger": None, "grudge": None} if self.maybe(0.3) else {}),
        }
        world["actions"]["gossip"] = {
            "roles": {"friend": "people here", "matter": "news"},
            "means": ["not told(friend, matter)", "since(gossip) > 30 min"],
            "base": self.amount(0.3, 1.2),
            "goal": {"takes": "5 min", "effects": "tell friend about matter", "text": "$matter"},
        }
        world["events"]["omen"] = {
            "at": ["09:00", "23:00"],
            "where": self.pick(*PLACES),
            "effects": ["here.bread += count(people here)", "gold += 1"],
        }
        return world


class _Defining(_Maker):
    """Adds definitions, `best`, `witnesses` and the like, over any other maker."""

    DEFINITIONS = (
        ("alone", "count(people here) == 0"),
        ("at odds(x)", "grudge(x) > 0.1 or x.grudge(me) > 0.1"),
        ("favourite", "best(kin(p) - grudge(p) for p in people where p is aware)"),
        ("haven", "best(likes(q) + q.bread / 9 for q in places)"),
        ("limit", "0.4"),
        ("over(n, m)", "n > m * limit"),
        ("foes", "p in people where at odds(p)"),
        ("near(x)", "p in people here where p is not x and p.hunger > limit"),
        ("wealth", "sum(stock(t) for t in things here) / 9 + count(witnesses) / 5"),
        ("strain(x)", "hunger * 0.5 + count(p in foes where p.over(ennui, x.ennui)) / 4"),
    )

    def number(self, depth=1):
        if not self.maybe(0.35):
            return super().number(depth)
        who = self.someone()
        return self.pick(
            f"{self.pick('', f'{who}.')}wealth",
            f"{who}.strain({self.pick('me', self.someone())})",
            f"count({self.pick('foes', f'{who}.foes', f'{who}.near(me)', 'witnesses')}) / 4",
            "count(people offstage) / 2",
            f"kin({who})",
            f"{who}.kin({self.someone()})",
            f"likes({self.pick(*PLACES, 'haven')})",
            f"{who}.stock({self.pick(*THINGS)}) / 9",
            "-limit",
        )

    def condition(self, depth=1):
        if not self.maybe(0.35):
            return super().condition(depth)
        who = self.someone()
        return self.pick(
            self.pick("alone", "not alone", f"{who}.alone"),
            f"not at odds({who})",
            f"over({self.number(0)}, hunger)",
            f"{who} is {self.pick('aware', 'aware', 'not aware')}",
            f"{who} not in {self.pick('foes', 'witnesses', 'people offstage', 'Pim.foes')}",
            f"{who}.favourite is not me",
            "(favourite is nobody or not favourite.alone)",
            "all(q in witnesses where q.hunger < 0.9)",
        )

    def effect(self, depth=1):
        if not self.maybe(0.3):
            return super().effect(depth)
        who, group = self.someone(), self.pick("witnesses", "foes", "Pim.near(Ada)")
        return self.pick(
            f"{self.pick('', f'{who}.')}kin({self.someone()}) += {self.amount(-0.3, 0.5)}",
            f"stock({self.pick(*THINGS)}) += 1",
            f"likes({self.pick(*PLACES, 'haven')}) = {self.number(0)}",
            "crush = favourite",
            "alarm = over(random(0, 1), 1)",
            {"for each": f"v in {group}", "do": ["v.kin(me) -= 0.1", "v.grudge(me) += 0.1"]},
            {"for each": "v in people offstage", "do": "v enters"},
        )

    def shape(self, action, side):
        super().shape(action, side)
        roles = action["roles"]
        if "rival" in roles and self.maybe(0.5):
            roles["rival"] = self.pick("foes", "Ada.foes where rival is aware", "Pim.near(me)")
        if "friend" in roles and self.maybe(0.5):
            roles["friend"] = self.pick("witnesses", "near(Ada)")
        if not side:
            action["goal"]["unaware"] = self.maybe(0.2)

    def world(self):
        world = super().world()
        world["definitions"] = dict(self.DEFINITIONS)
        world["relations"] |= {
            "kin": {"mutual": True, "range": "-1..1"},
            "stock": {"toward": "things", "range": "0..9"},
            "likes": {"toward": "places", "range": "0..1"},
        }
        world["characters"]["Zoë"]["relations"] = {"kin": {"Ada": 0.5}, "likes": {"café": 0.5}}
        if "beliefs" in world:
            world["beliefs"] |= {"kin": {"on sight": self.pick("yes", "no")}, "stock": None}
        return world


@cache
def generated(seed, extras=False, terse=False, minds=False, defined=False):
    """A world, and the time by which it has had a day or 500 events: some are very hectic."""
    simulation = Simulation(loads(world_text(seed, extras, terse, minds, defined)))
    while simulation.state.t < 86400 and len(simulation.events) < 500:
        simulation.step()
    return simulation.world, simulation.state.t + 1
