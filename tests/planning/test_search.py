from pathlib import Path

import pytest

from agents import Simulation, from_dict, loads, steps
from agents.deciding.planning import planner, relevance, search
from agents.deciding.planning.planner import Planner, plan_for
from tests.helpers import lived, state_of, story
from tests.planning.armoury import ARMOURY, outlook, planned, wanting
from tests.planning.classics import blocks, parcels

CASES = Path(__file__).parent / "cases"
COINS = "facts: {coins: 0}"
ROAD = "places: [home, shop]\npaths: {home: {shop: 10 min}}\n"


@pytest.mark.parametrize(
    ("name", "cost"), [("errand-1", 174), ("gripper-4", 11), ("soldier-alive", 4)]
)
def test_known_best_costs(name, cost):
    assert planned((CASES / f"{name}.yaml").read_text(encoding="utf-8"))[1] == cost


def test_a_known_dead_end():
    assert planned((CASES / "errand-7.yaml").read_text(encoding="utf-8")) == "no plan"


def test_effort_stands_for_scruples():
    assert planned(ARMOURY) == (["pick up key", "unlock", "pick up sword"], 52)
    assert planned(ARMOURY, "Ann.honesty = 0") == (["force the lock", "pick up sword"], 41)
    assert planned(ARMOURY, "Ann.honesty = -1") == (["force the lock", "pick up sword"], 11)


def test_what_serves_only_an_action_that_is_shut_is_out_of_play_until_it_opens():
    text = ARMOURY.replace("facts: {", "facts: {oiled: no, ").replace(
        "means: key.holder is me", "means: [oiled, key.holder is me]"
    )
    state = state_of(text)
    tasks, [objective] = state.world.derived(Planner), steps.preselect(state, "Ann")
    for oiled in False, True, False:
        state.apply(f"oiled = {oiled}")
        assert (("pick up", ("key",)) in tasks.task(state, objective).named) == oiled
        assert plan_for(state, objective).names[0][0] == ("pick up" if oiled else "force the lock")


@pytest.mark.parametrize(("who", "unlocks"), [("who: Ann", True), ("locked: yes", False)])
def test_an_action_is_not_shut_to_one_who_has_a_step_that_opens_it(who, unlocks):
    text = ARMOURY.replace("facts: {", "facts: {oiled: no, ").replace(
        "means: key.holder is me", "means: [oiled, key.holder is me]"
    )
    oil = f"  oil: {{step: only, {who}, goal: {{takes: 1 min, effects: oiled = yes}}}}\n  unlock:"
    assert ("unlock" in planned(text.replace("  unlock:", oil))[0]) == unlocks


def test_a_filling_counts_once_however_many_cells_it_may_write(monkeypatch):
    # There are 30 fillings, each writing 30 cells. To look at each for each would cost 9,000 more.
    monkeypatch.setattr(relevance, "MAX_WORK", 12_000)
    lamps = ", ".join(f"lamp {n}: {{facts: {{lit: no}}}}" for n in range(30))
    text = f"""
        characters: [Ann]
        things: {{{lamps}}}
        actions:
          see: {{base: 1, goal: {{achieve: "all(t in things where t.lit)"}}}}
          light:
            step: only
            roles: {{spill: things}}
            goal: {{takes: 1 min, effects: {{for each: t in things, do: t.lit = yes}}}}
        """
    assert planned(text) == (["light lamp 0"], 1)


def test_only_what_bears_on_the_goal_unlocks():
    state = state_of(ARMOURY)
    [objective] = steps.preselect(state, "Ann")
    task = state.world.derived(Planner).task(state, objective)
    assert ("pick up", ("broom",)) not in task.named
    assert len(task.named) == 4


@pytest.mark.parametrize(
    "bar",
    ["step: never", "step: only\n    locked: yes", "step: only\n    considerations: {qualm: 0}"],
)
def test_what_is_no_option_is_no_step(bar):
    text = ARMOURY.replace("unlock:\n    step: only", f"unlock:\n    {bar}")
    assert planned(text)[0] == ["force the lock", "pick up sword"]


def test_a_personality_rules_a_step_out():
    text = ARMOURY.replace("[Ann]", "{Ann: {personality: {unlock: 0}}}")
    assert planned(text)[0] == ["force the lock", "pick up sword"]


# Each: the goal, the steps, what is declared, and the plan with its cost.
RULES = {
    "costs and during count": (
        "coins >= 5",
        {"work": "goal: {takes: 2 h, costs: coins -= 1, during: {coins: 2}}"},
        "stats: {coins: 0}",
        (["work", "work"], 240),
    ),
    "nothing drifts": (
        "coins >= 5",
        {"idle": "goal: {takes: 1 h, effects: coins += 0}"},
        "stats: {coins: {drift: 9}}",
        "no plan",
    ),
    "no event fires": (
        "rich",
        {"nap": "base: 0"},
        "facts: {rich: no}\nevents: {luck: {at: 07:00, effects: rich = yes}}",
        "no plan",
    ),
    "a gain opens a step": (
        "rich",
        {
            "study": "goal: {effects: gain trade}",
            "trade": "locked: yes, goal: {effects: rich = yes}",
        },
        "facts: {rich: no}",
        (["study", "trade"], 60),
    ),
    "a gain can run out on the way": (
        "rich",
        {
            "study": "goal: {effects: gain trade for 5 min}",
            "trade": "locked: yes, goal: {at: shop, effects: rich = yes}",
        },
        f"facts: {{rich: no}}\n{ROAD}".replace(
            "[home, shop]", "{home: , shop: {open: 12:00..13:00}}"
        ),
        "no plan",
    ),
    "an even chance comes off": (
        "rich",
        {
            "bet": "goal: {takes: 1, effects: rich = chance(0.49)}",
            "toss": "goal: {effects: rich = chance(0.5)}",
        },
        "facts: {rich: no}",
        (["toss"], 30),
    ),
    "random is its midpoint": (
        "coins >= 9",
        {"beg": "goal: {takes: 'random(10, 20)', effects: 'coins += random(2, 4)'}"},
        "stats: {coins: 0}",
        (["beg"] * 3, 45),
    ),
    "pick is its commonest": (
        "coins == 2",
        {"dip": "goal: {effects: 'coins = pick(1, 2, 2, 7, 8, 9, 10)'}"},
        "stats: {coins: 0}",
        (["dip"], 30),
    ),
    "a step that faults is left out": (
        "rich",
        {
            "share": "goal: {takes: 1, effects: [rich = yes, each = 1 / heirs]}",
            "adopt": "goal: {effects: heirs = 1}",
        },
        "facts: {rich: no, heirs: 0, each: 0}",
        (["adopt", "share"], 31),
    ),
    "so is one whose text would": (
        "rich",
        {"boast": "goal: {takes: 1, text: '${1 / heirs}', effects: rich = yes}"},
        "facts: {rich: no, heirs: 0}",
        "no plan",
    ),
    "a guest accepts if their means hold": (
        "wed",
        {
            "marry": "roles: {love: people}, goal: {at: love.place, effects: wed = yes, "
            "joins: {love: {base: -9, means: fond(asker) > 0}}}",
            "woo": "roles: {love: people}, goal: {takes: 5, effects: love.fond(me) += 1}",
        },
        "facts: {wed: no}\nrelations: {fond: 0}\n"
        f"characters: {{Ann: , Ben: {{place: shop}}}}\n{ROAD}",
        (["woo Ben", "marry Ben"], 45),
    ),
    "a step is taken for its place alone": (
        "told",
        {
            "tell": "roles: {friend: people here}, goal: {takes: 1, effects: told = yes}",
            "browse": "goal: {at: shop, takes: 2}",
        },
        f"facts: {{told: no}}\ncharacters: {{Ann: , Ben: {{place: shop}}}}\n{ROAD}",
        (["browse", "tell Ben"], 13),
    ),
    "a move is a short cut": (
        "fed",
        {
            "buy": "goal: {at: shop, takes: 1, effects: fed = yes}",
            "vanish": "goal: {takes: 2, effects: move me to shop}",
        },
        f"facts: {{fed: no}}\n{ROAD}",
        (["vanish", "buy"], 3),
    ),
    "one who leaves can do no more": (
        "[rich, fed]",
        {
            "flee": "goal: {takes: 1, effects: [rich = yes, me leaves]}",
            "eat": "means: rich, goal: {effects: fed = yes}",
        },
        "facts: {rich: no, fed: no}",
        "no plan",
    ),
    "means must hold on arrival too": (
        "fed",
        {"send": "means: place is home, goal: {at: shop, effects: fed = yes}"},
        f"facts: {{fed: no}}\n{ROAD}",
        "no plan",
    ),
    "history and secrets count": (
        "knows(the spell)",
        {
            "read": "goal: {takes: 10}",
            "grasp": "means: times(read) >= 2, goal: {effects: learn the spell}",
        },
        "secrets: {the spell: }",
        (["read", "read", "grasp"], 50),
    ),
    "a stop when ends it early": (
        "[coins >= 2, coins <= 2]",
        {"work": "goal: {takes: 8 h, during: {coins: 1}, stop when: coins >= 2}"},
        "stats: {coins: 0}",
        (["work"], 480),
    ),
    "a while that would fail leaves it out": (
        "rich",
        {
            "dive": "goal: {takes: 2 h, during: {air: -1}, while: air > 0, effects: rich = yes}",
            "gasp": "goal: {takes: 1, effects: air = 3}",
        },
        "facts: {rich: no}\nstats: {air: 1}",
        (["gasp", "dive"], 121),
    ),
    "a step that only saves effort is kept": (
        "wood",
        {
            "chop": "effort: if sharp then 5 else 60, goal: {effects: wood = yes}",
            "whet": "goal: {takes: 5, effects: sharp = yes}",
        },
        "facts: {wood: no, sharp: no}",
        (["whet", "chop"], 10),
    ),
    "a free step is not taken for nothing": (
        "coins >= 1",
        {
            "pose": "effort: 0, goal: {takes: 1, effects: coins += 0.25}",
            "find": "effort: 0, goal: {takes: 2 h, effects: coins += 0.75}",
        },
        "stats: {coins: {start: 0.75, range: 0..1}}",
        (["pose"], 0),
    ),
    "waiting is free, but counts toward within": (
        "fed, within: 4 h",
        {
            "buy": "hours: 09:00..17:00, goal: {at: shop, takes: 5, effects: fed = yes}",
            "dine": "hours: 10:00..11:00, goal: {takes: 1, effects: fed = yes}",
        },
        f"facts: {{fed: no}}\n{ROAD}",
        (["buy"], 15),
    ),
    "a dearer way that is soon enough": (
        "fed, within: 1 h",
        {
            "stroll": "effort: 1, goal: {takes: 50, effects: there = yes}",
            "run": "effort: 20, goal: {takes: 10, effects: there = yes}",
            "eat": "means: there, goal: {effects: fed = yes}",
        },
        "facts: {fed: no, there: no}",
        (["run", "eat"], 50),
    ),
    "a means on the clock is waited for": (
        "fed",
        {
            "sow": "goal: {takes: 1}",
            "reap": "means: [times(sow) > 0, since(sow) >= 2 h], "
            "goal: {takes: 1, effects: fed = yes}",
        },
        "facts: {fed: no}",
        (["sow", "reap"], 2),
    ),
    "but not once it is past": (
        "fed, within: 12 h",
        {
            "cook": "goal: {takes: 3 h, effects: hot = yes}",
            "eat": "means: [hot, hour < 8], goal: {effects: fed = yes}",
        },
        "facts: {fed: no, hot: no}",
        "no plan",
    ),
}


@pytest.mark.parametrize("rule", RULES)
def test_the_minds_eye(rule):
    *parts, expected = RULES[rule]
    assert planned(wanting(*parts)) == expected


def test_a_hosts_function_is_asked_afresh():
    open_now = []
    text = wanting(
        "rich",
        {"dig": "means: allowed(depth), goal: {effects: [rich = yes, depth += 1]}"},
        "facts: {rich: no, depth: 0}",
    )
    state = steps.initialise(loads(text, functions={"allowed": lambda _: bool(open_now)}))
    assert outlook(state).kind == "no plan"
    open_now.append(True)
    assert outlook(state).cost == 30


def test_a_function_of_the_state_may_need_any_step():
    def is_lit(state, _):
        return state.value("lit")

    actions = {
        "learn": {"base": 1, "goal": {"achieve": "wise", "within": "2 h"}},
        "read": {"step": "only", "means": is_lit, "goal": {"effects": "wise = yes"}},
        "light": {"step": "only", "goal": {"effects": "lit = yes"}},
    }
    facts = {"lit": False, "wise": False}
    world = from_dict({"facts": facts, "characters": ["Ann"], "actions": actions})
    assert outlook(steps.initialise(world)).names == (("light", ()), ("read", ()))


def test_a_thing_is_in_no_plan_from_before_it_was_added():
    take = "roles: {item: things}, means: item is not rock, goal: {effects: armed = yes}"
    simulation = lived(
        wanting("armed", {"take": take}, "facts: {armed: no}\nthings: [rock]"), "07:00"
    )
    simulation.add_thing("sword")
    simulation.run(until="08:00")
    assert story(simulation, kinds="achieved") == ["07:30 Ann achieved succeed"]
    assert simulation.why("Ann", at="06:00").chosen is None


# The best costs are those of an exhaustive search with no limit.
@pytest.mark.parametrize(
    ("text", "best"),
    [
        (blocks(["EGBAFCD"], ["AGDBCFE"]), 20),
        (
            parcels(
                *[("depot 1", "airport 1")] * 2,
                *[("depot 2", "depot 1")] * 2,
                *[("depot 1",) * 2] * 2,
            ),
            20,
        ),
    ],
    ids=["seven blocks", "six parcels"],
)
def test_beyond_the_exact_search_a_plan_is_within_a_quarter(text, best, monkeypatch):
    monkeypatch.setattr(search, "MAX_EXACT", 100)
    assert best <= planned(text)[1] <= 1.25 * best


HOPELESS = wanting(
    "a + b + c < 0, within: 30 days",
    {f"raise {x}": f"hours: 00:00..23:00, goal: {{takes: 1, effects: {x} += 1}}" for x in "abc"},
    "facts: {a: 0, b: 0, c: 0}",
)


@pytest.fixture
def searches(monkeypatch):
    """The hour of each, from the start."""
    hours, run = [], search.Search.run

    def counted(self, work):
        hours.append(self.space.now / 3600)
        return run(self, work)

    monkeypatch.setattr(search.Search, "run", counted)
    return hours


def test_a_hopeless_search_ends_and_is_seldom_made_again(monkeypatch, searches):
    monkeypatch.setattr(search, "MAX_EXACT", 50)
    monkeypatch.setattr(search, "MAX_GUIDED", 50)
    assert planned(HOPELESS) == "gave up"
    searches.clear()
    simulation = lived(HOPELESS, "day 1 19:00")
    assert {event.event for event in simulation.events} == {"idle"}
    assert searches == [0, 6, 12]


def things(count):
    lamps = ", ".join(f"lamp {n}: {{facts: {{lit: 0}}}}" for n in range(count))
    return f"things: {{{lamps}}}"


# Each has a plan of five steps, found among six states, and is dear in one way.
DEAR = {
    "beliefs": (
        "'coins >= 5 and all(p in people where p.thinks(coins) > 4)'",
        "goal: {takes: 1, effects: [coins += 1, {for each: p in people, do: tell p about coins}]}",
        f"beliefs: {{coins: }}\ncharacters: [Ann, {', '.join(f'P{n}' for n in range(40))}]",
    ),
    "loops": (
        "coins >= 5",
        "goal: {effects: 'coins += 1 + sum(sum(a.lit * b.lit for b in things) for a in things)'}",
        things(60),
    ),
    "looking ahead": (
        "coins >= 5",
        "goal: {takes: 4 h, while: hour * hour + hour * hour >= 0, effects: coins += 1}",
        "",
    ),
}


@pytest.mark.parametrize("way", DEAR)
def test_a_search_of_few_states_gives_up_if_each_is_dear(way, monkeypatch):
    goal, step, declared = DEAR[way]
    text = wanting(goal, {"earn": step}, f"{COINS}\n{declared}")
    assert planned(text)[0] == ["earn"] * 5
    monkeypatch.setattr(planner, "MAX_WORK", 1_000)
    assert planned(text) == "gave up"
    assert planned(wanting("coins >= 5", {"earn": "goal: {effects: coins += 1}"}, COINS))[1] == 150


def test_where_a_search_gives_up_does_not_depend_on_earlier_ones(monkeypatch):
    goal, step, declared = DEAR["loops"]
    state = state_of(wanting(goal, {"earn": step}, f"{COINS}\n{declared}"))
    state.apply("coins = -1")
    assert outlook(state).cost == 6 * 30  # which leaves every answer that the next one needs
    monkeypatch.setattr(planner, "MAX_WORK", 1_000)
    state.apply("coins = 0")
    assert outlook(state).kind == "gave up"


def test_too_many_steps_to_find_is_giving_up(monkeypatch):
    monkeypatch.setattr(relevance, "MAX_WORK", 300)
    assert planned(ARMOURY) == "gave up"


def test_a_step_may_change_more_cells_than_python_can_recurse_over(monkeypatch):
    monkeypatch.setattr(search, "MAX_EXACT", 1)
    monkeypatch.setattr(planner, "MAX_WORK", 150_000)
    light = "goal: {effects: {for each: t in things, do: t.lit += 1}}"
    text = wanting("'sum(t.lit for t in things) < 0'", {"light": light}, things(1100))
    assert planned(text) == "gave up"


@pytest.mark.parametrize(
    ("goal", "actions", "first", "then"),
    [
        (
            "[fed, hour < 8]",
            {
                "stew": "effort: 1, goal: {takes: 90, effects: fed = yes}",
                "fry": "effort: 9, goal: {takes: 10, effects: fed = yes}",
            },
            "stew",
            "fry",
        ),
        (
            "fed",
            {
                "buy": "hours: 00:00..23:00, effort: 1, "
                "goal: {at: if hour >= 7 then shop else nowhere, effects: fed = yes}"
            },
            None,
            "buy",
        ),
    ],
    ids=["a deadline", "a place"],
)
def test_a_search_that_read_the_clock_is_made_again_later(goal, actions, first, then):
    state, found = state_of(wanting(goal, actions, f"facts: {{fed: no}}\n{ROAD}")), []
    for state.now in 0, 3600:  # 06:00 and 07:00
        plan = outlook(state)
        found.append(plan.names[0][0] if isinstance(plan, planner.Plan) else None)
    assert found == [first, then]


def test_a_failure_is_not_searched_again_until_something_that_it_read_changes(searches):
    text = wanting(
        "rich",
        {"trade": "means: [licensed, fatigue < 0.9], goal: {effects: rich = yes}"},
        "facts: {rich: no, licensed: no, rain: 0}\nmotives: {fatigue: {drift: 0.01}}\n"
        "events: {wet: {at: 07:00, effects: rain = 1}, law: {at: 09:00, effects: licensed = yes}}",
    )
    simulation = lived(text, "day 1 12:00")
    assert story(simulation, kinds="achieved") == ["09:30 Ann achieved succeed"]
    assert searches == [0, 3]


def test_an_objective_that_cannot_win_is_not_planned_for(searches):
    simulation = Simulation(loads(ARMOURY + "  loaf: {base: 2}"))
    simulation.run(days=1)
    assert searches == []
