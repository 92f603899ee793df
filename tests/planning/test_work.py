"""What planning costs. Work is counted, never timed."""

from random import Random

import pytest

from agents import Simulation, loads, steps
from agents.budget import Budget
from agents.deciding.planning import planner, relevance, search
from agents.model.place import Routes
from tests.helpers import lived, story
from tests.planning.armoury import planned, wanting

SPOT = "roles: {spot: places}, "
DIG = SPOT + "goal: {at: spot, effects: holes += 1}"
DIG_ANEW = SPOT + "means: not spot.dug, goal: {at: spot, effects: [holes += 1, spot.dug = yes]}"


def field(size):
    """A minute from square to square. Ann is at the top left, and a rock at the bottom right."""
    rows = ["." * size] * (size - 1) + ["." * (size - 1) + "r"]
    return (
        f"map: {{key: {{'.': floor, r: rock}}, rows: {rows}}}\n"
        "places: {shed: {facts: {dug: no}}}\nfacts: {holes: 0}\ncharacters: {Ann: {place: A1}}"
    )


@pytest.fixture
def origins(monkeypatch):
    """Each place that routes are worked out from."""
    found, work_out = [], Routes.__missing__

    def counted(self, origin):
        found.append(origin)
        return work_out(self, origin)

    monkeypatch.setattr(Routes, "__missing__", counted)
    return found


@pytest.fixture
def searches(monkeypatch):
    """The hour of each, and its work."""
    found, run = [], search.Search.run

    def counted(self, work):
        moves = run(self, work)
        found.append((self.space.now / 3600, self.work))
        return moves

    monkeypatch.setattr(search.Search, "run", counted)
    return found


@pytest.mark.parametrize("size", [25, 45])
def test_two_digs_on_a_map_take_one_set_of_routes(size, origins, searches):
    assert planned(wanting("holes >= 2", {"dig": DIG}, field(size))) == (["dig A1"] * 2, 60)
    assert origins == ["A1"]
    assert searches[0][1] < 10 * size * size


@pytest.mark.parametrize(
    ("holes", "dig", "plan"),
    [
        (9, DIG, (["dig A1"] * 9, 270)),
        (2, DIG_ANEW, (["dig A1", "dig B1"], 61)),
        (2, f"means: spot is rock, {DIG}", (["dig Y25"] * 2, 108)),
        (2, f"means: 'distance(spot, A1) == 48', {DIG}", (["dig Y25"] * 2, 108)),
        (2, "means: here is rock, goal: {effects: holes += 1}", (["dig"] * 2, 108)),
        (2, f"effort: if spot is rock then 1 else 30, {DIG}", (["dig Y25"] * 2, 50)),
    ],
    ids=["many", "each anew", "a tag", "a distance", "no at", "worth the walk"],
)
def test_the_cheapest_plan_on_a_map(holes, dig, plan):
    assert planned(wanting(f"holes >= {holes}", {"dig": dig}, field(25))) == plan


def test_past_its_limits_a_search_on_a_map_keeps_to_the_nearest_places(monkeypatch):
    monkeypatch.setattr(planner, "MAX_WORK", 150_000)
    found, cost = planned(wanting("holes >= 4", {"dig": DIG_ANEW}, field(20)))
    assert (len(set(found)), cost) == (4, 4 * 30 + 3)


# One decision

STAGE, DECISION = 20_000, 40_000
#: Finding the steps, the kept plan, searches of two stages and a quarter, and a tenth of those.
ONE_OBJECTIVE = STAGE * (2 + 2.25 * 1.1)


@pytest.fixture
def small_limits(monkeypatch):
    monkeypatch.setattr(planner, "MAX_WORK", STAGE)
    monkeypatch.setattr(relevance, "MAX_WORK", STAGE)
    monkeypatch.setattr(planner, "MAX_DECISION", DECISION)


def laborious(rng):
    goal = rng.choice(["holes < 0", "holes >= 50", "aim.dug and holes > 9", "holes >= 3"])
    roles = "roles: {aim: places}, " * ("aim" in goal or rng.random() < 0.5)
    means = [
        *("distance(place, spot) != 3", "distance(spot, place) < 9", "not spot.dug", "hour < 20"),
        "distance(spot, shed) > holes",
        "count(p in places where distance(p, spot) < holes) < 99",
    ]
    all_steps = [
        DIG,
        DIG_ANEW,
        f"means: '{rng.choice(means)}', {DIG}",
        f"effort: travel + holes, {DIG}",
        "means: not here.dug, goal: {effects: [holes += 2, here.dug = yes]}",
        "goal: {at: nearest(rock), effects: holes += 3}",
    ]
    chosen = {f"step {n}": keys for n, keys in enumerate(rng.sample(all_steps, rng.randint(1, 3)))}
    text = wanting(f"'{goal}', within: 9 days", chosen, field(rng.choice([4, 7, 10, 12])))
    return loads(text.replace("who: Ann, ", f"who: Ann, {roles}"))


def test_one_decision_stays_within_its_limit_routes_included(small_limits, origins, monkeypatch):
    budgets, start = [], Budget.__init__

    def noted(self, *steps):
        start(self, *steps)
        budgets.append(self)

    monkeypatch.setattr(Budget, "__init__", noted)
    spent = []
    for seed in range(30):
        world = laborious(Random(seed))
        origins.clear()
        budgets.clear()
        Simulation(world).run(until=1)
        work = sum(min(budget.spent, STAGE) for budget in budgets)
        assert work <= DECISION + ONE_OBJECTIVE, seed
        # To work out routes is to visit each place. One more set is for the journey itself.
        assert (len(origins) - 1) * len(world.places) <= work, seed
        spent.append(work)
    assert sum(work > DECISION for work in spent) >= 10


def crowded(count):
    """Each of many aims is hopeless, and scores more than one that is not."""
    aims = ", ".join(f"aim {n}: " for n in range(count))
    return f"""
        facts: {{a: 0, b: 0, fed: no}}
        things: {{{aims}}}
        characters: [Ann]
        actions:
          dream: {{base: 2, roles: {{aim: things}}, goal: {{achieve: a + b < 0, within: 99 days}}}}
          dine: {{base: 1, goal: {{achieve: fed}}}}
          raise a: {{step: only, goal: {{takes: 1, effects: a += 1}}}}
          raise b: {{step: only, goal: {{takes: 1, effects: b += 1}}}}
          eat: {{step: only, goal: {{takes: 5, effects: fed = yes}}}}
        """


def test_objectives_that_use_up_a_decision_are_set_aside_for_the_next(small_limits):
    # Each dream uses up a decision, and she decides every quarter of an hour.
    world = loads(crowded(2))
    for _ in range(2):  # the second time, every search is remembered
        simulation = Simulation(world)
        simulation.run(until="day 1 07:00")
        assert story(simulation, kinds="achieved") == ["06:35 Ann achieved dine"]
    [row] = (row for row in simulation.why("Ann", "06:00").options if row.action == "dine")
    assert "no plan was looked for" in row.blockers[0].message
    first = simulation.why("Ann", "06:15").options[0]
    assert first.blocked_by.startswith("no plan is looked for until day 1 12:00")


def test_the_six_steps_have_the_same_limit(small_limits, searches):
    assert steps.preselect(steps.initialise(loads(crowded(9))), "Ann") == []
    assert len(searches) == 1


# Giving up

RESTLESS = (
    wanting(
        "a + b < luck, within: 99 days",
        {x: f"goal: {{takes: 1, effects: {x} += 1}}" for x in "ab"}
        | {"pray": "means: heard, goal: {effects: luck = 999}"},
        "facts: {a: 0, b: 0, luck: 0, heard: no}",
    ).replace("[Ann]", "[Ann, Ben]")
    + "  jinx: {who: Ben, base: 1, goal: {takes: 15, effects: luck -= 1}}\n"
)


def test_giving_up_again_costs_little_however_often_things_change(searches, monkeypatch):
    monkeypatch.setattr(search, "MAX_EXACT", 300)
    monkeypatch.setattr(search, "MAX_GUIDED", 300)
    allowed, run = [], search.Search.run
    monkeypatch.setattr(search.Search, "run", lambda s, work: allowed.append(work) or run(s, work))
    monkeypatch.setattr("agents.deciding.planning.backoff._SAVINGS", 2**17)
    lived(RESTLESS, "day 2 06:00")
    assert len(searches) == 96
    assert allowed[0] == 2_000_000
    # What she started with, a day's savings, and a glance of two stages at each change.
    assert sum(work for _, work in searches[1:]) <= 2**17 + 24 * 10_000 + 95 * 2 * 2**11


def test_one_who_has_given_up_sees_an_easy_way_as_soon_as_there_is_one(small_limits):
    text = RESTLESS + "events: {grace: {at: '15:00', effects: heard = yes}}"
    assert story(lived(text, "day 1 16:00"), kinds="achieved") == ["15:30 Ann achieved succeed"]


def test_a_save_keeps_how_much_they_have_tried(searches, monkeypatch):
    monkeypatch.setattr(search, "MAX_EXACT", 50)
    monkeypatch.setattr(search, "MAX_GUIDED", 50)
    simulation = lived(RESTLESS, "day 1 08:00")
    restored = Simulation.restore(simulation.world, simulation.save())
    [backoff] = restored.state.people["Ann"].backoffs.values()
    assert (backoff.due, backoff.times, backoff.repaid > 0) == (7 * 86_400, 1, True)
    assert restored.state.people["Ann"].backoffs == simulation.state.people["Ann"].backoffs


def test_run_says_who_gave_up(small_limits, tmp_path, storyday):
    (path := tmp_path / "restless.yaml").write_text(RESTLESS, encoding="utf-8")
    result = storyday("run", path, "--to", "07:00")
    assert result.err == (
        "Ann gave up looking for a plan to succeed, first at day 1 06:00: "
        "there were too many ways to try.\n"
    )
    assert "gave up" not in result.out
    assert storyday("run", path, "--to", "07:00", "--who", "Ben").err == ""
