"""What a novelist types either works, or gets the very text to write."""

import pytest

from agents import Simulation, WorldError, loads

WORLD = """
places: [hall, yard]
stats: {{money: 0, spouse: nobody}}
relations: {{fondness: 0, {relation}}}
traits: [humble]
characters:
  Ann: {ann}
  Kitty: {{tags: guest}}
  Mr Thorne: {{place: yard}}
events:
  bell: {{at: "06:10", where: hall, when: "{when}", effects: [{event}]}}
actions:
  propose: {{locked: yes, roles: {{b: people here}}, goal: {{joins: {{b: {{base: 1}}}}}}}}
  tease:
    locked: yes
    tags: fun
    means: {means}
    goal:
      effects: {effect}
"""
USUAL = {
    "relation": "kin: {start: no, mutual: yes}",
    "ann": "",
    "when": "yes",
    "event": "say Ding",
    "means": "yes",
    "effect": "money = 1",
}


def world(**typed):
    return loads(WORLD.format(**USUAL | typed))


def hint(**typed):
    with pytest.raises(WorldError) as refusal:
        world(**typed)
    (problem,) = refusal.value.problems
    assert problem.position
    return problem.hint


def values(*expressions, **typed):
    simulation = Simulation(world(**typed))
    simulation.run(until="06:20")
    return [simulation.state.value(each) for each in expressions]


@pytest.mark.parametrize(
    ("typed", "number"),
    [("£50", 50), ("$50", 50), ("50€", 50), ("50 €", 50), ("-£5", -5), ("£-5", -5), ("¥2.5", 2.5)],
)
def test_a_currency_sign_is_ignored(typed, number):
    assert values("Ann.money", ann=f"{{stats: {{money: {typed}}}}}") == [number]


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("50 pounds", "`50`"),
        ("£4000 a year", "`4000`"),
        ("50p", "`50`"),
        ("10k", "`10000`"),
        ("1.5 million", "`1500000`"),
        ("50 per cent", "`0.5`"),
        ("fifty", "`50`"),
        ("twenty-two thousand pounds", "`22000`"),
        ("USD 50", "`50`"),
        ("£10,000", "10000,"),
        ("1,250,000", "1250000."),
    ],
)
def test_an_amount_is_given_back_as_a_number(typed, number):
    assert hint(ann=f"{{stats: {{money: {typed}}}}}").startswith(f"Write {number}")


@pytest.mark.parametrize("typed", ["5 mintues", "2 money"])
def test_what_may_be_no_unit_is_not_dropped(typed):
    assert hint(effect=f"money = {typed}").startswith("The units are")


@pytest.mark.parametrize(
    ("typed", "kin"),
    [
        ("Kitty", [True, True, False]),
        ("guest", [True, True, False]),
        ("[Kitty, Mr Thorne]", [True, True, True]),
        ("{Mr Thorne: yes}", [False, False, True]),
        ("[]", [False, False, False]),
    ],
)
def test_a_yes_or_no_relation_takes_names_alone(typed, kin):
    asked = "Ann.kin(Kitty)", "Kitty.kin(Ann)", "Mr Thorne.kin(Ann)"
    assert values(*asked, ann=f"{{relations: {{kin: {typed}}}}}") == kin


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("sister: Kitty", "Write `kin: Kitty`."),
        ("cousins: [Kitty, Mr Thorne]", "Write `kin: [Kitty, Mr Thorne]`."),
        ("married to: Mr Thorne", "Write `spouse: Mr Thorne` under this character's `stats`."),
        ("ward: Kitty", "Declare `ward: no` under"),
        ("friend: Kitty", "Declare `friend: {start: no, mutual: yes}` under"),
        ("trust: {Kitty: 0.3}", "Declare `trust: 0` under"),
        ("fondness: Kitty", "Write `fondness: {Kitty: 1}`."),
        ("fondnes: Kitty", "Did you mean `fondness`?"),
        ("kin: Kity", "Did you mean `Kitty`?"),
    ],
)
def test_a_relation_that_is_not_declared(typed, advice):
    assert hint(ann=f"{{relations: {{{typed}}}}}").startswith(advice)


def test_with_no_kin_a_brother_is_a_relation_of_ones_own():
    advice = hint(relation="", ann="{relations: {brother: Mr Thorne}}")
    assert advice == "Declare `brother: no` under `relations:` at the top of the world."


@pytest.mark.parametrize(
    ("typed", "asked", "answers"),
    [
        ("everyone must tease", "{}.doing is tease", [True, True]),
        ("Everybody must tease", "{}.doing is tease", [True, True]),
        ("all must tease", "{}.doing is tease", [True, True]),
        ("everyone here.money += 2", "{}.money", [2, 0]),
        ("move everyone to yard", "{}.place", ["yard", "yard"]),
    ],
)
def test_an_event_can_speak_of_everyone(typed, asked, answers):
    assert values(asked.format("Ann"), asked.format("Mr Thorne"), event=typed) == answers


@pytest.mark.parametrize(
    ("key", "typed", "meant"),
    [
        ("effect", "everyone must tease", "{for each: p in people, do: p must tease}"),
        ("effect", "all here must tease", "{for each: p in people here, do: p must tease}"),
        ("event", "the guests leave", "{for each: p in people where p is guest, do: p leaves}"),
        ("effect", "personality.tease = 0", "lose tease"),
        ("event", "Ann.personality.tease = 0", "Ann loses tease"),
        ("effect", "personality = humble", "me becomes humble"),
        ("effect", "Ann.called = Mrs. de Winter", 'Ann.called = "Mrs. de Winter"'),
        ("effect", "Ann is now called Nan", 'Ann.called = "Nan"'),
        ("effect", "rename Ann to Nan", 'Ann.called = "Nan"'),
        ("effect", "Ann becomes Lady Lee", 'Ann.called = "Lady Lee"'),
        ("means", "after refused propose", "times(refused propose) > 0"),
        ("means", "before propose", "times(propose) == 0"),
        ("means", "not before proposing", "times(propose) > 0"),
        ("means", "once propose has happened", "times(propose) > 0"),
        ("means", "until propose has happened", "times(propose) == 0"),
        ("means", "Mr Thorne has not proposed", "Mr Thorne.times(propose) == 0"),
        ("means", "money > 3 and after Ann teases", "money > 3 and Ann.times(tease) > 0"),
        ("means", "3 days after tease", "times(tease) > 0 and since(tease) >= 3 days"),
        ("means", "after day 3", "day > 3"),
        ("means", "before noon", "time < noon"),
        ("when", "before propose", "not any(p in people where p.times(propose) > 0)"),
    ],
)
def test_the_hint_is_the_text_to_write(key, typed, meant):
    assert hint(**{key: typed}).startswith(f"Write `{meant}`.")
    world(**{key: meant})


def test_a_personality_changes_through_a_stat():
    assert "`personality: {fun: taste for fun}`" in hint(effect="personality.fun = 0.5")


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("cooldown: four hours", "Write `4 hours`."),
        ("cooldown: a fortnight", "Write `2 weeks`."),
        ("cooldown: daily", "write `1 day`."),
        ("cooldown: weekly", "write `1 week`."),
        ("means: she is lonely", "The actor is `me`"),
    ],
)
def test_a_length_in_words_or_a_pronoun_gets_the_text_to_write(typed, hint):
    with pytest.raises(WorldError) as caught:
        loads(f"characters: [Ann]\nactions: {{nap: {{{typed}}}}}")
    assert hint in caught.value.problems[0].hint


@pytest.mark.parametrize(
    ("at", "days"),
    [
        ("Tue..Thu 18:00", [2, 3, 4]),
        ("Sat and Sun 6pm", [6, 7]),
        ("Sun to Mon 18:00", [1, 7]),
    ],
)
def test_an_event_may_be_at_a_range_of_weekdays(at, days):
    world = loads(f"characters: [Ann]\nactions: [nap]\nevents: {{service: {{at: {at}}}}}")
    fired = [each.time for each in Simulation(world).run(7) if each.event == "event"]
    assert fired == [f"day {day} 18:00" for day in days]
