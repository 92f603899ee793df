"""What a writer naturally tries with definitions, traits and memories, and what they are told."""

import pytest

from agents import Simulation, WorldError, loads

WORLD = """
stats: {{gold: 1}}
relations: {{esteem: 0}}
traits: [shy, bold]
memories: {{slighted: {memory}}}
definitions:
  alone: count(people here) == 0
  at odds(x): esteem(x) < 0
  foes: p in people where at odds(p)
  {definition}
characters: {{Ann: {ann}, Ben: {{stats: {{gold: 5}}}}}}
events: {events}
actions:
  go:
    who: Ann
    base: 1
    roles: {{pal: {role}}}
    means: {means}
    goal:
      effects:
        - {effect}
"""
DEFAULTS = {
    **dict.fromkeys(["memory", "definition", "ann", "events"], ""),
    "role": "people",
    "means": "yes",
    "effect": "gold += 1",
}


def house(**parts):
    return WORLD.format(**DEFAULTS | parts)


def problem(**parts):
    with pytest.raises(WorldError) as raised:
        loads(house(**parts))
    (only,) = raised.value.problems
    return only


def said(world):
    simulation = Simulation(world)
    simulation.run(until="06:31")
    return [event.text for event in simulation.events if event.event == "say"]


@pytest.mark.parametrize(
    ("definition", "text", "expected"),
    [
        ("max: 10", "${max(gold, 2)} $max ${max()}", "2 10 10"),
        ("count: 3", "${count(people)} $count", "1 3"),
        ("best: best(p.gold for p in people)", "$best ${Ben.best}", "Ben Ann"),
        ("remembers: 3", "${remembers(slighted)} ${pal.remembers(slighted)} $remembers", "no no 3"),
        ("list: 3", "${list(people)} $list", "Ben 3"),
        ("random: 3", "${random()}", "3"),
        ("max(x, y): x + y", "${max(gold, 2)}", "3"),
    ],
)
def test_a_definition_with_no_parameters_hides_no_function(definition, text, expected):
    assert said(loads(house(definition=definition, effect=f"say {text}"))) == [expected]


def test_nor_does_it_hide_a_hosts():
    text = house(definition="luck: 3", effect="say ${luck(2)} $luck")
    assert said(loads(text, functions={"luck": lambda n: n * 10})) == ["20 3"]


def test_nor_does_it_let_chance_into_a_definition():
    found = problem(definition="random: 3\n  lucky: random(0, 1)")
    assert found.message == "`random` has no place in a definition"


@pytest.mark.parametrize(
    "definition",
    [
        "richer(p): count(p in people where p.gold > gold) > p.gold",
        "richest(p): best(p.gold for p in people)",
        "richer(p): p in people where p.gold > gold",
    ],
)
def test_a_member_cannot_have_the_name_of_a_parameter(definition):
    assert problem(definition=definition).message == "`p` is already in use here"


@pytest.mark.parametrize(
    ("typed", "form"),
    [
        ("alone(pal)", "pal.alone"),
        ("alone(3)", "alone"),
        ("at odds(pal, me)", "pal.at odds(me)"),
        ("pal remembers slighted", "pal.remembers(slighted)"),
        ("pal remembers slighted by me", "pal.remembers(slighted, me)"),
        ("pal remembers slighted (me)", "pal.remembers(slighted, me)"),
        ("remembers slighted", "remembers(slighted)"),
        ("remembers(pal, slighted)", "pal.remembers(slighted)"),
        ("remembers(slighted by pal)", "remembers(slighted, pal)"),
    ],
)
def test_a_condition_is_led_to_its_form(typed, form):
    assert problem(means=typed).hint == f"Write `{form}`."
    loads(house(means=form))


@pytest.mark.parametrize("parts", [{"means": "any(foes(Ben))"}, {"role": "foes(Ben)"}])
def test_so_is_a_collection_of_anothers(parts):
    assert problem(**parts).hint == "Write `Ben.foes`."


@pytest.mark.parametrize(
    ("typed", "form"),
    [
        ("pal remembers slighted by me", "pal remembers slighted (me)"),
        ("pal remembers slighted about me", "pal remembers slighted (me)"),
        ("forget slighted by pal", "forget slighted (pal)"),
        ("pal.remembers(slighted)", "pal remembers slighted"),
        ("pal.forgets(slighted, me)", "pal forgets slighted (me)"),
        ("remembers slighted", "remember slighted"),
        ("pal remember slighted", "pal remembers slighted"),
        ("pal remember slighted (me)", "pal remembers slighted (me)"),
        ("remember(slighted, pal)", "remember slighted (pal)"),
        ("I remember slighted", "remember slighted"),
        ("pal is no longer shy", "pal stops being shy"),
        ("pal becomes not shy", "pal stops being shy"),
        ("pal loses shy", "pal stops being shy"),
        ("stop being shy", "me stops being shy"),
        ("pal is bold", "pal becomes bold"),
        ("pal gains bold", "pal becomes bold"),
    ],
)
def test_an_effect_is_led_to_its_form(typed, form):
    assert problem(effect=typed).hint == f"Write `{form}`."
    loads(house(effect=form))


@pytest.mark.parametrize(
    ("typed", "group"),
    [
        ("everyone remembers slighted", "people"),
        ("everyone remember slighted", "people"),
        ("witnesses remembers slighted", "witnesses"),
        ("witnesses remember slighted", "witnesses"),
        ("people here becomes bold", "people here"),
        ("foes.gold += 1", "foes"),
    ],
)
def test_an_effect_on_many_is_led_to_for_each(typed, group):
    assert problem(effect=typed).hint.startswith(f"Write `{{for each: p in {group}, do: p")


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("pall remembers slighted(me)", "Did you mean `pal`?"),
        ("pall becomes bold", "Did you mean `pal`?"),
        ("pal remembers slihgted", "Did you mean `slighted`?"),
        ("remember slighted (gold)", "Name a character, a place or a thing."),
    ],
)
def test_an_effect_of_the_right_form_keeps_its_own_hint(typed, hint):
    assert problem(effect=typed).hint == hint


@pytest.mark.parametrize(
    ("memory", "hint"),
    [
        ("{feelings: esteem -= 1}", "Write `{esteem: -1}`."),
        ("{feelings: {esteem += 0.5}}", "Write `{esteem: 0.5}`."),
        ("{feelings: [esteem -= gold + 1]}", "Write `{esteem: -(gold + 1)}`."),
        ("{fades: yes}", "Write how long, as in `30 min` or `10 days`, or leave the key out."),
    ],
)
def test_a_memory_is_led_to_its_form(memory, hint):
    assert problem(memory=memory).hint == hint


def test_a_memory_on_a_character_is_led_to_an_event_that_comes_before_any_choice():
    _, advised, _ = problem(ann="{memories: [slighted]}").hint.split("`")
    events = advised.removeprefix("events: ").replace("NAME", "Ann").replace("MEMORY", "slighted")
    world = loads(house(events=events, means="remembers(slighted)", effect="say Hm."))
    assert said(world) == ["Hm."]
