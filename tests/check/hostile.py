"""Seeded worlds made to tempt a false proof: few values, tight means, and scores close together."""

import random

import yaml

ACTIONS = ["alpha", "beta", "gamma", "delta", "omega"]
PLACES = ["hall", "yard", "attic"]
AMOUNTS = [0, 0.1, 0.3, 0.5, 0.5, 0.9, 1, 1, 1.0000000005, 2]


class Maker:
    def __init__(self, seed):
        self.random, self.role = random.Random(seed), False

    def pick(self, *choices):
        return self.random.choice(choices)

    def maybe(self, odds):
        return self.random.random() < odds

    def several(self, make, most):
        return [make() for _ in range(self.random.randint(0, most))]

    def number(self, depth=1):
        if depth and self.maybe(0.45):
            a, b = self.number(depth - 1), self.number(depth - 1)
            return self.pick(
                *(f"({a} {operator} {b})" for operator in "+-*"),
                *(f"{name}({a}, {b})" for name in ("min", "max")),
                *(f"{name}({a})" for name in ("abs", "linear", "quadratic", "sigmoid", "round")),
                f"gaussian({a})",
                f"ramp({a}, 0.9, 0.2)",
                f"({a} / -2)",
                f"({a} % 0.3)",
                f"(if {self.condition(0)} then {a} else {b})",
            )
        return self.pick(
            *("hunger", "hunger", "pride", "pride", "gold", "Bo.hunger", "here.bread", "travel"),
            *("count(people here)", f"times({self.pick(*ACTIONS)})"),
            str(self.pick(*AMOUNTS)),
            "liking(other)" if self.role else "liking(Bo)",
        )

    def condition(self, depth=1):
        if depth and self.maybe(0.25):
            a, b = self.condition(depth - 1), self.condition(depth - 1)
            return self.pick(f"({a} and {b})", f"({a} or {b})", f"(not ({a}))")
        sign = self.pick("<", "<=", ">", ">=", "==", "!=")
        action, other = self.random.sample(ACTIONS, 2)
        if self.maybe(0.45):
            return f"{self.number(depth)} {sign} {self.pick(self.number(0), *AMOUNTS)}"
        return self.pick(
            *("lit", "not lit", "mood is vile", "mood is not calm", "knows(plot)", "yard is open"),
            *("lamp.holder is me", "lamp in things here", "Bo is offstage", "me is goblin"),
            f"hour {sign} {self.pick(6, 9, 22)}",
            f"time in {self.window()}",
            f"weekday {sign} Tuesday",
            f"{self.pick('place', 'here', 'Bo.place', 'lamp.place')} is {self.pick(*PLACES)}",
            f"Bo.doing is {action}",
            f"since({action}) {sign} {self.pick('60', f'since({other}) + 10')}",
            f"{self.pick('any', 'all')}(p in people here where p.hunger {sign} 0.5)",
            "other is goblin" if self.role else "0.1 < pride + hunger < 0.9",
        )

    def window(self):
        return "..".join(self.random.sample(["06:00", "09:00", "09:30", "17:00", "22:00"], 2))

    def effect(self):
        who, action = self.pick("Bo", "Al", "other" if self.role else "Al"), self.pick(*ACTIONS)
        value = self.pick(
            "gold", f"{who}.hunger", f"{who}.pride", "hall.bread", f"{who}.liking(Bo)"
        )
        if self.maybe(0.45):
            return f"{value} {self.pick('=', '+=', '-=', '*=')} {self.pick(-1, *AMOUNTS)}"
        return self.pick(
            *("lit = yes", "lit = not lit", f"{who}.mood = vile", f"{who} learns plot"),
            *(f"{who} gains {action}", f"{who} loses {action}", f"{who} loses {action} for 2 h"),
            *(f"{who} must {action}", f"move {who} to {self.pick(*PLACES)}", f"{who} rethinks"),
            *(f"interrupt {who}", "Bo enters", f"lamp.holder = {who}", "lamp.holder = nobody"),
            "gold = random(0, 2)",
        )

    def action(self):
        self.role = self.maybe(0.25)
        goal = {"takes": self.pick(20, 45, 90), "effects": self.several(self.effect, 2)}
        action = {"goal": goal, "base": self.pick(-0.5, 0, 0.04, 0.3, 0.5, 0.5, 0.6, 1)}
        action["means"] = self.several(self.condition, self.pick(0, 1, 3))
        weights = (-1, 0.2, 0.5, 1, self.number())
        action["motives"] = {m: self.pick(*weights) for m in ("hunger", "pride") if self.maybe(0.3)}
        for odds, section, key, make in (
            (0.15, action, "locked", lambda: True),
            (0.15, action, "rank", lambda: self.pick(1, -1)),
            (0.2, action, "hours", lambda: self.pick("", "Tuesday ") + self.window()),
            (0.2, action, "considerations", lambda: {"mind": self.number()}),
            (0.1, action, "who", lambda: "goblin"),
            (0.35, goal, "at", lambda: self.pick(*PLACES, "Bo.place")),
            (0.15, goal, "during", lambda: {"pride": self.pick(0.4, -0.4)}),
        ):
            if self.maybe(odds):
                section[key] = make()
        if self.role:
            action["roles"] = {"other": self.pick("people", "people here")}
            if self.maybe(0.4):
                goal["joins"] = {"other": self.pick("always", {"base": 0.7})}
        elif not {"at", "during"} & goal.keys() and self.maybe(0.1):
            action["channel"] = "voice"
            action["means"] = [means for means in action["means"] if "here." not in means]
        return action

    def world(self):
        actions = {name: self.action() for name in ACTIONS}
        self.role = False
        personality = (
            {self.pick(*ACTIONS): self.pick(0, 0.5, 2, "pride")} if self.maybe(0.3) else {}
        )
        return {
            "facts": {"gold": 0, "lit": False},
            "stats": {"mood": {"one of": ["calm", "vile"]}},
            "motives": {
                "hunger": {"start": 0.3, "range": "0..1", "drift": self.pick(0, 0.1, -0.1)},
                "pride": {"start": 0.5, "range": "-1..1", "drift": self.pick(0, "0.2 - hunger")},
            },
            "relations": {"liking": {"start": 0, "range": "0..1"}},
            "places": {
                "hall": {"facts": {"bread": 1}},
                "yard": {"open": self.window()},
                "attic": {"private": self.maybe(0.3)},
            },
            "paths": self.pick({}, {"hall": {"yard": 40}}, {"hall": {"yard": 40, "attic": 200}}),
            "things": {"lamp": {"place": "yard"}},
            "secrets": {"plot": {"known by": ["Cy"]}},
            "choice": self.pick(
                *({}, {}, {"pick": "weighted", "within": 0.5}, {"ties": "random"}),
                {"rethink": "15 min", "inertia": 0.2},
            ),
            "characters": {
                "Al": {"personality": personality},
                "Bo": {"tags": "goblin", "offstage": self.maybe(0.2), "place": "yard"},
                "Cy": {"tags": "goblin", "count": self.pick(None, None, None, 11)},
            },
            "actions": actions,
            "events": {"bell": {"when": "gold > 0.5", "effects": self.several(self.effect, 2)}},
        }


class AdvancedMaker(Maker):
    """The same, with a motive that mostly rises, and every key that can bend a run."""

    def number(self, depth=1):
        if self.maybe(0.2):
            shapes = ("%s", "%s", "(1 - %s)", "min(%s, 0.4)", "gaussian(%s)", "exponential(%s)")
            shapes += ("abs(%s - 0.3)", "clamp(%s, pride, 0.5)", "(%s * pride)", "(1 / (%s + 1))")
            return self.pick(*shapes) % self.pick("thirst", "thirst", "Bo.thirst")
        if self.maybe(0.1):
            group = self.pick("people", "people here", "people where p.pride > 0.4")
            each = self.pick("p.thirst", "p.pride", "1")
            return self.pick(
                f"sum({each} for p in {group})",
                f"min(1, min({each} for p in {group}))",
                f"max(0, max({each} for p in {group}))",
                "min(distance(me, Bo), 99)",
            )
        return super().number(depth)

    def effect(self):
        if self.maybe(0.7):
            return super().effect()
        if self.maybe(0.3):
            test = self.pick("lit", "gold > 0.5", "Bo.thirst < 0.3", "Al.mood is vile")
            return {"if": test, "then": [self.effect()], "else": [self.effect()]}
        if self.maybe(0.2):
            deed = self.pick("p.thirst += 0.1", "p.pride = 0", "move p to attic", "p.liking(p) = 1")
            return {"for each": "p in people where p.hunger > 0.4", "do": [deed]}
        return self.pick(
            *(f"Al.thirst {change}" for change in ("+= 0.2", "*= 2", "= Bo.thirst", "+= gold")),
            *("Bo.thirst = 1", "Bo.thirst = 0.2", "Bo leaves", "lamp.place = attic"),
            *("lit = chance(0.5)", "Al.mood = pick(calm, vile)", "gold = gold * gold - 1"),
            "gold = roll(0, 2)",
        )

    def action(self):
        action = super().action()
        goal = action["goal"]
        if self.maybe(0.4):
            action["motives"]["thirst"] = self.pick(1, 1, -1, {"curve": "sigmoid"}, self.number())
        if self.maybe(0.3):
            action["base"] = self.number(2)
        if "joins" in goal and self.maybe(0.7):
            goal["joins"]["other"] = {"base": self.pick(-1, 2), "means": self.condition(0)}
        if "at" in goal and self.maybe(0.4):
            at = goal["at"] = self.pick(goal["at"], "if place is hall then yard else hall")
            action["means"].append(self.pick(f"place is not ({at})", "travel > 0", "place is hall"))
        if self.role and self.maybe(0.3):
            action["roles"]["other"] += " where other.hunger > 0.4"
        for odds, key, make in (
            (0.2, "costs", lambda: [self.effect()]),
            (0.15, "interrupted", lambda: {"effects": [self.effect()]}),
            (0.1, "stop when", self.condition),
            (0.1, "takes", lambda: "until 09:00"),
            (0.3 * ("joins" in goal), "refused", lambda: {"effects": [self.effect()]}),
        ):
            if self.maybe(odds):
                goal[key] = make()
        return action

    def world(self):
        world = super().world()
        drift = self.pick(0, 0.05, 0.05, "0.1 * hunger", "0.1 * pride")
        world["motives"]["thirst"] = {"start": 0.1, "range": "0..1", "drift": drift}
        world["events"]["gong"] = {
            "when": self.pick(
                "Al.thirst < 0.1", "Bo.place is attic", "lit and gold < 0", "day > 1"
            ),
            "effects": self.several(self.effect, 1),
        }
        world["events"]["noon"] = {"at": "12:00", "effects": self.several(self.effect, 1)}
        if self.maybe(0.2):
            world["characters"]["Al"]["personality"] = {self.pick(*ACTIONS): "1 - thirst"}
        if self.maybe(0.2):
            world["turns"] = "best first"
        return world


def hostile_text(seed, maker=Maker):
    world = maker(seed).world()
    if world["characters"]["Cy"]["count"]:
        world["secrets"]["plot"]["known by"] = ["Al"]
    else:
        del world["characters"]["Cy"]["count"]
    return yaml.safe_dump(world, sort_keys=False)
