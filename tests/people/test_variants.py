"""Variants with `when`, `retell` and `once`."""

import json
import random
from pathlib import Path

import pytest
import yaml

from agents import Simulation, WorldError, loads
from tests.generate import generated, world_text
from tests.helpers import lived, story, world
from tests.people.voices import diary, exported, texts


def hourly(text, more="", cast="[Ann]"):
    """An action that starts on each hour, from 06:00."""
    return f"""
    characters: {cast}
    facts: {{zero: 0, chief: nobody}}
    actions:
      sit:
        goal:
          takes: 1 h
          text: {text}
          {more}
    """


def test_a_variant_whose_when_holds_shuts_out_those_without():
    text = hourly("[Plain., {when: hour in 7..8, text: Early.}]")
    assert texts(lived(text, "10:00")) == ["Plain.", "Early.", "Early.", "Plain."]


def test_a_resting_variant_makes_way_until_its_time_is_up():
    text = hourly("[Plain., {when: yes, retell: 3 h, text: Rare.}]")
    assert texts(lived(text, "11:00")) == ["Rare.", "Plain.", "Plain.", "Rare.", "Plain."]


@pytest.mark.parametrize("rule", ["once: yes", "retell: never"])
def test_once_is_once_for_everyone(rule):
    text = hourly(f"[Plain., {{when: yes, {rule}, text: First.}}]", cast="[Ann, Bo]")
    assert texts(lived(text, "08:00")) == ["First.", "Plain.", "Plain.", "Plain."]


def test_each_is_told_by_luck_and_then_the_one_told_longest_ago():
    text = hourly("{when: yes, text: [A., B., C., D.]}", cast="[Ann, Bo]")
    orders = set()
    for seed in range(6):
        told = texts(lived(text, "12:00", seed=seed))
        assert sorted(told[:4]) == ["A.", "B.", "C.", "D."]
        assert told == told[:4] * 3
        orders.add(tuple(told))
    assert len(orders) > 1


def test_a_goals_retell_is_for_each_variant_that_has_none():
    text = hourly("[{when: yes, text: Rare.}, {retell: 2 h, text: Often.}]", "retell: 5 h")
    assert texts(lived(text, "13:00")) == ["Rare.", "Often.", "", "Often.", "", "Rare.", "Often."]


def test_keys_that_set_no_rule_leave_the_order_as_it_was():
    plain, keyed = hourly("[A., B., C.]"), hourly("[{text: A., once: no}, B., {text: C.}]")
    assert texts(lived(keyed, "20:00")) == texts(lived(plain, "20:00"))


def test_only_the_chosen_variant_is_worked_out():
    asked = []
    text = hourly("""["${count_up()}", {when: hour < 8, text: Early.}]""")
    made = loads(text, functions={"count_up": lambda: asked.append(1) or len(asked)})
    simulation = Simulation(made)
    simulation.run(until="09:00")
    assert texts(simulation) == ["Early.", "Early.", "1"]


@pytest.mark.parametrize(
    "variant",
    [
        "{when: 1 / zero > 0, text: Never.}",
        "{when: chief.place is here, text: Never.}",
        '{when: yes, text: "${1 / zero}"}',
    ],
)
def test_what_cannot_be_worked_out_does_not_fit(variant):
    assert texts(lived(hourly(f"[Plain., {variant}]"), "08:00")) == ["Plain.", "Plain."]


def test_events_setbacks_thoughts_and_reasons_have_variants_too():
    text = """
    motives: {zeal: {start: 1, because: {once: yes, text: she must}}}
    characters: [Ann]
    actions:
      sit:
        motives: {zeal: 1}
        goal:
          takes: 9 h
          text: Sits at $time.
          thought: [Dull., {when: hour > 7, text: Late.}]
          interrupted: {text: [Up., {when: hour > 8, text: Up at last.}]}
    events:
      bell: {at: [07:30, 13:00], effects: interrupt Ann, text: {once: yes, text: A bell.}}
    """
    assert diary(text, 8, "Ann") == [
        *("Sits at 06:00.", "She must.", "Dull.", "A bell.", "Up."),
        *("Sits at 07:30.", "Late.", "Up at last.", "Sits at 13:00."),
    ]


# Quiet

ROOM = """
characters: [Ann, Bo]
actions:
  polish: {who: Ann, goal: {takes: 2 h, text: TEXT}}
  read: {who: Bo, goal: {takes: 9 h, text: Bo reads.}}
events:
  bell: {at: 07:00, effects: interrupt Ann}
"""


@pytest.mark.parametrize("who", [None, "Ann", "Bo"])
@pytest.mark.parametrize("format", ["markdown", "html", "csv", "fountain", "chapter"])
def test_if_none_fits_it_is_as_quiet_as_an_empty_text(format, who):
    who = who or ("Bo" if format == "chapter" else None)
    empty, unfit = (ROOM.replace("TEXT", each) for each in ('""', "{when: day > 1, text: No.}"))
    assert exported(unfit, 4, format, who) == exported(empty, 4, format, who)
    assert lived(unfit, "10:00").events == lived(empty, "10:00").events


def test_a_line_for_an_occasion_is_not_merged_into_the_repeats_around_it():
    text = hourly("[Sits., {when: hour == 8, text: Sighs.}]")
    assert diary(text, 4) == ["Sits. (Twice, until 08:00.)", "Sighs.", "Sits."]


# What has been told

RESTING = hourly("[A., B., C., {when: yes, once: yes, text: First.}]", "retell: 5 h")


def test_forks_and_saves_go_on_as_the_story_would():
    whole = texts(lived(RESTING, "23:00"))
    simulation = lived(RESTING, "08:30")
    restored = Simulation.restore(world(RESTING), simulation.save())
    for each in simulation.fork(), simulation.fork("07:30"), simulation:
        each.run(until="23:00")
        assert texts(each) == whole
    restored.run(until="23:00")
    assert texts(restored)[-14:] == whole[3:]


def test_a_save_remembers_a_line_though_its_list_is_edited():
    saved = lived(RESTING, "06:30").save()
    edited = hourly("[{when: day == 1, once: yes, text: First.}, New.]")
    restored = Simulation.restore(world(edited), saved)
    restored.run(until="07:30")
    assert texts(restored)[-1] == "New."


def test_a_world_without_rules_saves_nothing_of_them():
    assert '"told"' not in json.dumps(json.loads(lived(hourly("[A., B.]"), "08:00").save()))


# Points of view

TEA = """
facts: {killer: Ann, rain: yes}
beliefs: {killer: {assumed: nobody, known by: [Ann, Cy]}}
secrets: {the will: {known by: [Ann, Cy]}}
characters: [Ann, Bo, Cy]
actions:
  pour:
    who: Ann
    goal: {takes: 9 h, text: [{when: WHEN, text: Her hand shakes.}]}
"""


@pytest.mark.parametrize(
    ("when", "readers"),
    [
        ("rain", "Ann Bo Cy"),
        ("killer is me", "Ann Cy"),
        ("[rain, killer is me]", "Ann Cy"),
        ("knows(the will)", "Ann"),
        ("Cy.knows(the will)", "Cy"),
        ("rain or knows(the will)", "Ann Bo Cy"),
        ('"saw(Bo, pour) == 0"', "Ann"),
    ],
)
def test_a_when_is_part_of_what_a_text_gives_away(when, readers):
    text = TEA.replace("WHEN", when)
    found = [who for who in ("Ann", "Bo", "Cy") if "shakes" in exported(text, 1, "chapter", who)]
    assert found == readers.split()


# Mistakes


@pytest.mark.parametrize(
    ("text", "more", "message"),
    [
        ("[{when: yes}]", "", "this variant has no `text`"),
        ("[{whn: yes, text: A.}]", "", "a variant has no key `whn`"),
        ("[{when: chance(0.5), text: A.}]", "", "chance"),
        ("[{when: zero, text: A.}]", "", "is a number"),
        ("[{once: often, text: A.}]", "", "expected yes or no"),
        ("[{retell: zero, text: A.}]", "", "must be a plain value"),
        ("[{once: yes, text: Well, she sits.}]", "", "the comma ended the text"),
        ("[Ann thinks: no.]", "", "text with a colon in it needs quotes"),
        ("", "retell: 1 day", "this goal has no `text`"),
    ],
)
def test_a_mistake_is_located(text, more, message):
    with pytest.raises(WorldError) as caught:
        world(hourly(text, more))
    (problem,) = caught.value.problems
    assert message in problem.message
    assert problem.position.line == (9 if more else 8)


# Wording never adds, drops or moves an event

WHENS = ["hunger > 0.4", "1 / (hour - hour) > 1", "crush.hunger < 0.5", "saw(me, eat) < 9", "yes"]


def reworded(text, seed):
    chance = random.Random(seed)
    data = yaml.safe_load(text)

    def variant(number):
        rules = {"when": chance.choice(whens), "retell": "3 h", "once": True}
        kept = chance.sample(sorted(rules), chance.randint(0, 3))
        words = chance.choice(["$name ${hunger}", "$here", "${crush.hunger}", "$time"])
        return {**{key: rules[key] for key in kept}, "text": f"{words} {number}"}

    whens = [each.replace("eat", next(iter(data["actions"]))) for each in WHENS]
    for action in data["actions"].values():
        lines = [variant(number) for number in range(chance.randint(1, 5))]
        goal = action["goal"]
        goal.update(text=lines, retell="1 h")
        if "achieve" not in goal:
            goal["seen as"] = variant(0)
        if isinstance(goal.get("effects"), list):
            goal["effects"] = [
                {"say": [variant(1), variant(2)]} if str(each).startswith("say ") else each
                for each in goal["effects"]
            ]
    return loads(yaml.safe_dump(data, sort_keys=False, allow_unicode=True))


def events_of(made, until):
    simulation = Simulation(made)
    simulation.run(until=until)
    return [event.to_json() | {"text": None} for event in simulation.events]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("kind", ["extras", "minds"])
def test_rewording_changes_no_event(kind, seed):
    made, end = generated(seed, **{kind: True})
    other = reworded(world_text(seed, **{kind: True}), seed)
    assert events_of(other, end) == events_of(made, end)


def test_rewording_changes_no_plan():
    text = (Path(__file__).parents[2] / "worlds" / "heist.yaml").read_text(encoding="utf-8")
    data = yaml.load(text, yaml.BaseLoader)  # which leaves `22:00` as it is typed
    for action in data["actions"].values():
        lines = [{"when": f"1 / (hour - {n}) > 0", "text": f"$here {n}"} for n in range(12)]
        action["goal"]["text"] = lines
    plain, varied = loads(text), loads(yaml.safe_dump(data, sort_keys=False))
    assert events_of(varied, "day 2 06:00") == events_of(plain, "day 2 06:00")


def test_a_line_that_cannot_be_worked_out_does_not_put_a_planner_off():
    text = """
    stats: {keys: 0, out: no}
    characters: [Ann]
    actions:
      fetch: {step: only, goal: {effects: keys += 1, text: TEXT}}
      leave: {step: only, means: keys > 0, goal: {effects: out = yes}}
      escape: {base: 1, goal: {achieve: out}}
    """
    risky = '[{when: 1 / keys > 0, text: A.}, "${1 / keys}"]'
    plain, varied = (story(lived(text.replace("TEXT", it), "08:00")) for it in ("A.", risky))
    assert "07:00 Ann achieved escape" in plain
    assert varied == plain
