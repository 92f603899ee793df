"""Each static code: a world that earns it, and its nearest neighbour that does not."""

import pytest
import yaml

from agents import loads
from agents.tools.check import check
from agents.tools.check.static import Proofs

SETTING = """
facts: {gold: 0, lit: no}
stats: {mood: {one of: [calm, vile]}}
motives:
  hunger: {start: 0.5, range: 0..1, drift: 0.2 - pride}
  pride: {start: 0.5, range: 0..1, drift: hunger - 0.5}
places:
  hall:
  shop: {open: Monday..Friday 09:00..17:00}
  cell: {private: yes}
paths: {hall: {shop: 20 min, cell: 5 min}}
characters: {Al: , Bo: {tags: goblin}}
"""


def world(actions, more="", **keywords):
    data = yaml.load(SETTING, yaml.BaseLoader) | (yaml.load(more, yaml.BaseLoader) or {})
    data["actions"] = yaml.load(actions, yaml.BaseLoader)
    return loads(yaml.safe_dump(data, sort_keys=False).replace("''", ""), **keywords)


def found(actions, more="", **keywords):
    """The problems, but for `unused`, which so small a world has plenty of."""
    return [p for p in check(world(actions, more), **keywords) if p.code != "unused"]


def codes(actions, more="", **keywords):
    return [problem.code for problem in found(actions, more, **keywords)]


@pytest.mark.parametrize(
    "action",
    [
        "means: hour >= 22 and hour < 6",
        "means: hunger > 1",
        "means: hunger >= 1.000000002",
        "means: [hunger > 0.5, hunger <= 0.5]",
        "means: [hunger > pride, pride > hunger]",
        "means: [hunger > pride, hunger <= pride]",
        "means: [hunger + pride > 1.5, hunger - pride > 0.6]",
        "means: [hunger * pride > 0.5, pride < 0.4]",
        "means: 'min(hunger, pride) > hunger'",
        "means: sigmoid(hunger) > 0.995",  # 1 / (1 + e^−5) is 0.9933
        "means: [lit, not lit]",
        "means: [mood is calm, mood is vile]",
        "means: [mood is not calm, mood is not vile]",
        "means: count(people) > 1",
        "means: 0 < times(a) < 1",
        "means: any(p in people where p.hunger > 0.5 and p.hunger < 0.2)",
        "means: [time in 22:00..06:00, hour == 12]",
        "means: [place is shop, place is hall]",
        "means: [shop is open, weekday is Sunday]",
        "hours: 09:00..17:00, means: hour < 6",
        "hours: 18:00..20:00, goal: {at: shop}",
        "hours: Saturday, goal: {at: shop}",
        "means: hour < 8, goal: {at: shop}",  # no journey takes more than 25 min
        "roles: {x: people, y: people}",
        "roles: {x: people here}, goal: {at: cell}",
        "who: Bo, roles: {x: people}, means: x is goblin",
        "considerations: {never: hunger - 1}",
    ],
)
def test_impossible_means(action):
    assert codes(f"a: {{{action}}}") == ["impossible-means"]


@pytest.mark.parametrize(
    "action",
    [
        "means: hour >= 22 or hour < 6",
        "means: hunger >= 1",
        "means: hunger >= 1.0000000005",
        "means: hunger == 1.0000000005",
        "means: [hunger >= 0.5, hunger <= 0.4999999995]",
        "means: [hunger + pride > 1.5, hunger - pride > 0.4]",
        "means: sigmoid(hunger) > 0.993",
        "means: since(a) >= since(a) + 10",  # endless, until it has been done
        "means: not (since(a) - since(a) <= 0)",
        "means: [hunger > 0.9, Bo.hunger < 0.1]",
        "means: hour < 9, goal: {at: shop}",  # one sets out ahead of time
        "hours: Saturday 00:00..01:00, means: weekday is Friday, goal: {at: hall}",
        "hours: Friday 22:00..02:00, means: weekday is Saturday",
        "means: [place is hall, here is shop], goal: {at: shop}",
        "means: 'all(p in people here where p.hunger > 2)'",
        "means: [gold >= 0, gold * 0.3 >= 300000000, gold <= 1000000000], goal: {}",
    ],
)
def test_possible_means(action):
    growth = "b: {means: hour < 7, goal: {at: cell, effects: gold += 1}}"
    assert set(codes(f"a: {{{action}, base: pride}}\n{growth}")) <= {"always-thwarted"}


def test_the_message_names_only_the_clauses_at_fault():
    means = "\n      - day > 1\n      - hour >= 22 and hour < 6"
    (problem,) = check(loads(f"characters: {{Al: }}\nactions:\n  a:\n    means:{means}"))
    assert (problem.severity, problem.position.line, problem.position.column) == ("warning", 6, 9)
    assert "`hour >= 22` and `hour < 6`" in problem.message
    assert "day" not in problem.message


def test_a_host_function_may_say_anything():
    actions = "a: {means: [seen(me), not seen(Bo)], base: luck(me)}\nb: {base: 1}"
    functions = {"seen": lambda who: True, "luck": lambda who: 2}
    assert Proofs(world(actions, functions=functions)).dead == set()


class TestNeverGained:
    def test_locked_with_no_key(self):
        assert codes("a: {locked: yes}") == ["never-gained"]

    def test_on_nobodys_list(self):
        assert codes("a:\nb:", "characters: {Al: {actions: b}}") == ["never-gained"]

    @pytest.mark.parametrize("effect", ["gain a", "Bo gains a for 1 h", "Bo must a"])
    def test_granted_or_forced(self, effect):
        assert codes(f"a: {{locked: yes}}\nb: {{base: -1, goal: {{effects: {effect}}}}}") == []

    def test_must_overrides_means(self):
        events = "events: {bell: {at: '09:00', effects: Al must a}}"
        assert codes("a: {means: hunger > 1}", events) == []

    def test_the_set_up_counts(self):
        assert codes("a: {locked: yes}", setup=["Al gains a"]) == []


class TestNeverEnabled:
    @pytest.mark.parametrize(
        ("means", "effect", "said"),
        [
            ("lit", "lit = no", "`lit` is always no"),
            ("gold > 0", "gold -= 1", "`gold` is never above 0"),
            ("gold > 5", "gold = 3", "`gold` stays within 0..3"),
            ("mood is vile", "mood = calm", "`mood` is always calm"),
            ("times(a) > 0", "gold += 1", "`a` is never done"),
            ("place is shop", "gold += 1", "`place`"),
        ],
    )
    def test_nothing_moves_it_that_way(self, means, effect, said):
        (problem,) = found(f"a: {{means: {means}, base: 1}}\nb: {{goal: {{effects: {effect}}}}}")
        assert problem.code == "never-enabled"
        assert said in problem.message

    @pytest.mark.parametrize(
        "goal",
        ["costs: gold += 1", "interrupted: {effects: gold = 9}", "effects: 'gold = random(0, 6)'"],
    )
    def test_something_does(self, goal):
        assert codes(f"a: {{means: gold > 5, base: 1}}\nb: {{goal: {{{goal}}}}}") == []

    def test_during_moves_a_stat(self):
        actions = "a: {means: skill > 5, base: 1}\nb: {goal: {during: {skill: %s}}}"
        assert codes(actions % 1, "stats: {skill: 0}") == []
        assert codes(actions % -1, "stats: {skill: 0}") == ["never-enabled"]

    def test_a_guest_drifts_too(self):
        actions = """
        a: {who: Bo, means: skill > 5, base: 1}
        b: {who: Al, roles: {x: people}, goal: {joins: {x: always}, during: {skill: 1}}}"""
        assert codes(actions, "stats: {skill: 0}") == []

    def test_another_characters_value_does_not_help(self):
        actions = "a: {who: Al, means: mood is vile}\nb: {who: Bo, goal: {effects: %s = vile}}"
        assert codes(actions % "mood") == ["never-enabled"]
        assert codes(actions % "Al.mood") == []

    def test_a_write_is_clamped(self):
        actions = "a: {means: gold > 7, base: 1}\nb: {goal: {effects: [cap = 9, gold = cap]}}"
        assert codes(actions, "facts: {gold: 0, cap: {range: 0..5}}") == ["never-enabled"]

    def test_only_a_dead_action_grants_it(self):
        dead, waiting = found("b: {means: hunger > 1, goal: {effects: gain a}}\na: {locked: yes}")
        assert (dead.code, waiting.code) == ("impossible-means", "never-enabled")
        assert "`b`, which never happens either" in waiting.hint

    def test_two_that_wait_for_each_other(self):
        problems = found("""
        a: {means: lit, goal: {effects: gold = 1}}
        b: {means: gold > 0, goal: {effects: lit = yes}}""")
        assert [problem.code for problem in problems] == ["never-enabled"] * 2
        assert "waiting for each other" in problems[0].hint

    def test_what_always_loses_enables_nothing(self):
        actions = "a: {goal: {effects: lit = yes}}\nb: {base: 1}\nc: {means: lit, base: 2}"
        assert codes(actions) == ["always-outscored", "never-enabled"]

    def test_one_who_never_enters(self):
        cast = "characters: {Al: , Bo: {offstage: yes}}"
        assert codes("a: {who: Bo}", cast) == ["never-enabled"]
        assert codes("a: {who: Bo}\nb: {who: Al, goal: {effects: Bo enters}}", cast) == []

    def test_an_event_that_never_fires(self):
        events = "events: {bell: {when: gold > 3, effects: lit = yes}}"
        assert sorted(codes("a: {means: lit}", events)) == ["never-enabled", "never-fires"]


@pytest.mark.parametrize(
    ("means", "expected"),
    [("hunger > 1", ["always-refused"]), ("lit", ["always-refused"]), ("asker.pride > pride", [])],
)
def test_always_refused(means, expected):
    action = f"a: {{roles: {{x: people}}, goal: {{joins: {{x: {{means: {means}, base: 1}}}}}}}}"
    assert codes(action) == expected


class TestAlwaysOutscored:
    @pytest.mark.parametrize(
        ("loser", "winner", "more"),
        [
            ("base: 0.2", "base: 0.3", ""),
            ("motives: {hunger: 0.5}", "base: 0.1, motives: {hunger: 1}", ""),
            ("means: hunger < 0.3, motives: {hunger: 1}", "base: 0.4", ""),
            ("means: hunger > 0.6", "means: hunger > 0.5, base: 1", ""),
            ("means: hunger > pride, motives: {pride: 1}", "motives: {hunger: 1}, base: 0.01", ""),
            ("hours: 10:00..11:00", "hours: 09:00..12:00, base: 1", ""),
            ("goal: {at: shop}", "base: 1, goal: {at: shop}", ""),
            ("base: sigmoid(hunger)", "base: sigmoid(hunger) + 0.1", ""),
            ("motives: {hunger: 1}, considerations: {c: pride}", "base: hunger + 0.1", ""),
            ("base: -1, considerations: {c: pride}", "base: -0.5", ""),
            ("roles: {x: people here}, base: x.pride", "roles: {y: people}, base: y.pride + 1", ""),
            ("base: 9", "base: 0.1, rank: 1", ""),
            ("base: 0.7", "base: 1", "choice: {pick: weighted}"),
            ("base: 1", "base: 0.6", "characters: {Al: {personality: {b: 2}}}"),
            (
                "motives: {greed: 1.5}",
                "motives: {greed: 2}",
                "motives: {greed: {start: 1, drift: 1}}",
            ),
        ],
    )
    def test_proved(self, loser, winner, more):
        problems = found(f"a: {{{loser}}}\nb: {{{winner}}}", more)
        (problem,) = (each for each in problems if each.code != "never-satisfied")
        assert problem.code == "always-outscored"
        assert problem.message.startswith("`a` can never win: whenever it is possible `b` is too")

    @pytest.mark.parametrize(
        ("first", "second", "more"),
        [
            ("base: 0.3", "base: 0.3000000005", ""),
            ("motives: {hunger: 1}", "base: 0.99", ""),
            ("base: 0.2", "base: 0.3, means: hunger > 0.1", ""),
            ("base: 0.2", "base: 0.3, who: Al", ""),
            ("base: 0.2", "base: 0.3, goal: {at: shop}", ""),
            ("base: 0.2", "base: 0.3, goal: {effects: lose b for 1 h}", ""),
            ("base: 0.2", "base: 0.3, goal: {effects: Bo must a}", ""),
            ("base: 0.2", "base: 0.3, channel: voice", ""),
            ("base: 0.2", "base: 0.3, considerations: {c: pride}", ""),
            ("base: 0.2", "base: 0.3, roles: {x: people here}", ""),
            ("base: 0.2", "base: 0.3, roles: {x: people}, goal: {joins: {x: {base: 0}}}", ""),
            ("base: 0.2, rank: 1", "base: 0.3", ""),
            ("base: 0.2", "base: 0.05, rank: 1", ""),
            ("base: 0.8", "base: 1", "choice: {pick: weighted}"),
            ("base: 0.2", "base: 0.3", "characters: {Al: , Bo: {personality: {a: 2}}}"),
            ("goal: {at: shop}, hours: 09:00..10:00", "base: 1, hours: 09:00..10:00", ""),
        ],
    )
    def test_not_so(self, first, second, more):
        assert "a" not in Proofs(world(f"a: {{{first}}}\nb: {{{second}}}", more)).dead

    def test_two_rivals_share_the_day(self):
        actions = "a:\nb: {base: 1, hours: 06:00..18:00}\nc: {base: 1, hours: 18:00..%s}"
        (problem,) = found(actions % "06:00")
        assert "`b` or `c`" in problem.message
        assert codes(actions % "05:59") == []

    def test_two_rivals_share_a_motive(self):
        actions = "a: {base: %s}\nb: {base: hunger}\nc: {base: 1 - hunger}"
        assert (codes(actions % 0.49), codes(actions % 0.5)) == (["always-outscored"], [])

    def test_the_later_of_equals_never_wins(self):
        actions = "a: {motives: {hunger: 1}}\nb: {motives: {hunger: 1}}"
        (problem,) = found(actions)
        assert problem.message.startswith("`b` can never win")
        assert "tie" in problem.message
        assert codes(actions, "choice: {ties: random}") == []


class TestUnreachablePlace:
    ISLAND = "paths: {hall: {shop: 5 min}}"

    def test_no_path(self):
        assert codes("a: {goal: {at: cell}}", self.ISLAND) == ["unreachable-place", "never-enabled"]

    def test_someone_starts_there_or_is_moved_there(self):
        assert codes("a:", self.ISLAND + "\ncharacters: {Al: , Bo: {place: cell}}") == []
        assert codes("a: {goal: {effects: move Bo to cell}}", self.ISLAND) == []

    def test_with_no_paths_all_is_near(self):
        assert codes("a:", "paths: {}") == []


class TestNeverSatisfied:
    RISING = "motives: {thirst: {range: 0..1, drift: 0.1}}"

    @pytest.mark.parametrize("goal", ["", "effects: thirst += 0.5", "effects: thirst = 1"])
    def test_nothing_lowers_it(self, goal):
        actions = f"a: {{motives: {{thirst: 1}}, goal: {{{goal}}}}}"
        assert codes(actions, self.RISING) == ["never-satisfied"]

    @pytest.mark.parametrize(
        "goal",
        [
            "effects: thirst = 0",
            "costs: thirst *= 0.5",
            "during: {thirst: -1}",
            "effects: thirst += -1",
        ],
    )
    def test_something_does(self, goal):
        assert codes(f"a: {{motives: {{thirst: 1}}, goal: {{{goal}}}}}", self.RISING) == []

    @pytest.mark.parametrize(
        ("action", "drives"),
        [
            ("considerations: {dry: thirst}", True),
            ("base: 2 * thirst", True),
            ("motives: {thirst: -1}", False),
            ("motives: {thirst: {curve: 1 - x}}", False),
        ],
    )
    def test_it_must_drive(self, action, drives):
        assert codes(f"a: {{{action}}}", self.RISING) == ["never-satisfied"] * drives

    def test_it_must_rise(self):
        assert codes("a: {motives: {duty: 1}}", "motives: {duty: 0.5}") == []


def test_unused():
    problems = check(
        loads("""
        facts: {idle: 0, tally: 0, told: 0, waited: 0}
        stats: {pace: 1, feedback: {drift: 1 - feedback}}
        motives: {itch: {drift: pace - 2}}
        things: {lamp: {place: hall}, key: {place: hall}}
        places: {hall: }
        characters: {Al: }
        actions:
          a:
            once: yes
            motives: {itch: 1}
            goal: {text: $told, effects: [tally += 1, key.holder = me]}
        events: {bell: {when: waited == 0}}""")
    )
    assert {problem.code for problem in problems} == {"unused"}
    assert [p.message.split("`")[1] for p in problems] == ["idle", "tally", "feedback", "lamp"]
