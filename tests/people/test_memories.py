import json

import pytest

from agents import WorldError, check, steps
from tests.helpers import lived, state_of, story, take_turn, world

HOUR, DAY = 3600, 86400
BALL = """
    stats: {temper: 1, mood: {start: 0.5, range: 0..1}}
    relations: {esteem: {range: -1..1}}
    memories:
      slighted:
        text: $other said that $they danced like a curate
        feelings: {esteem: -0.3 * temper, mood: -0.1}
        lasts: 10 days
        fades: 50 days
      cheered: {feelings: {mood: 0.4}, lasts: 2 h, stacks: 1}
    characters:
      Harriet: {pronouns: she, stats: {temper: 2}}
      Thorne: {pronouns: he}
      Ross: {pronouns: he}
    actions:
      sit: {base: 0.1, goal: {takes: 6 h}}
"""
SLIGHT = "Harriet remembers slighted (Thorne)"


def after(*effects, text=BALL):
    state = state_of(text)
    state.apply(effects)
    return state


def esteem(state):
    return state.value("Harriet.esteem(Thorne)")


def test_a_memory_adds_to_its_holders_numbers_toward_its_other():
    state = state_of(BALL)
    state.apply("Harriet remembers slighted", who="Thorne")
    assert (esteem(state), state.value("Harriet.esteem(Ross)")) == (-0.6, 0)
    assert state.to_json()["characters"]["Harriet"]["memories"] == [
        {
            "name": "slighted",
            "other": "Thorne",
            "t": 0,
            "text": "Thorne said that she danced like a curate",
            "feelings": {"esteem": -0.6, "mood": -0.1},
        }
    ]
    assert state.stats("Harriet")["mood"] == pytest.approx(0.4)


@pytest.mark.parametrize(
    ("seconds", "tenths"),
    [
        (10 * DAY, 10),
        (15 * DAY - 1, 10),
        (15 * DAY, 9),
        (26 * DAY, 7),
        (60 * DAY - 1, 1),
        (60 * DAY, 0),
    ],
)
def test_it_loses_a_tenth_at_the_end_of_each_tenth(seconds, tenths):
    state = after(SLIGHT)
    steps.wait(state, seconds)
    assert esteem(state) == pytest.approx(-0.06 * tenths)
    assert state.value("Harriet.remembers(slighted)") is bool(tenths)


def test_a_step_down_waits_for_the_whole_minute():
    state = after(SLIGHT, text=BALL.replace("10 days", "0").replace("50 days", "15 min"))
    found = []
    for _ in range(4):
        steps.wait(state, 60)
        found.append(esteem(state))
    assert found == pytest.approx([-0.6, -0.54, -0.48, -0.48])  # tenths end at 1.5, 3 and 4.5 min


def test_with_no_fading_it_ends_at_once():
    state = after("Ross remembers cheered")
    steps.wait(state, 2 * HOUR - 1)
    assert state.value("Ross.mood") == 0.9
    steps.wait(state, 1)
    assert state.value("Ross.mood") == 0.5


def test_an_amount_is_worked_out_once():
    assert esteem(after(SLIGHT, "Harriet.temper = 0")) == -0.6


def test_a_further_one_replaces_the_weakest_or_the_oldest_of_those():
    state = state_of(BALL)
    for temper in 0.5, 0.2, 0.2, 1:
        state.apply([f"Harriet.temper = {temper}", SLIGHT])
        steps.wait(state, HOUR)
    state.apply("Harriet remembers slighted (Ross)")
    held = [(each["other"], each["t"] // HOUR) for each in state.memories("Harriet")]
    assert held == [("Ross", 4), ("Thorne", 3), ("Thorne", 0), ("Thorne", 2)]
    assert esteem(state) == pytest.approx(-0.3 * (0.5 + 0.2 + 1))
    assert state.value("Harriet.memories(slighted) * 10 + Harriet.memories(slighted, Ross)") == 41


def test_the_sum_is_clamped_and_so_is_the_own_part():
    state = after(SLIGHT, SLIGHT)
    assert esteem(state) == -1
    state.apply("Harriet.esteem(Thorne) += 5")
    assert esteem(state) == pytest.approx(1 - 1.2)
    state.apply("Harriet forgets slighted")
    assert esteem(state) == 1


def test_assignments_change_only_the_own_part():
    state = after(SLIGHT, "Harriet.esteem(Thorne) += 0.4", "Harriet.esteem(Thorne) *= 0.5")
    assert esteem(state) == pytest.approx(0.2 - 0.6)
    state.apply("Harriet.esteem(Thorne) = 0")
    assert esteem(state) == -0.6


def test_drift_moves_only_the_own_part():
    state = after(SLIGHT, text=BALL.replace("range: 0..1}", "range: 0..1, drift: 0.2}"))
    steps.wait(state, 5 * HOUR)
    assert state.value("Harriet.mood") == pytest.approx(1 - 0.1)


def test_relations_toward_nobody_or_oneself_are_skipped():
    state = state_of(BALL)
    state.apply(["remember slighted", "remember slighted (me)"], who="Harriet")
    assert [each["feelings"] for each in state.memories("Harriet")] == [{"mood": -0.1}] * 2


def test_forgetting_one_other_keeps_the_rest():
    state = after(SLIGHT, "Harriet remembers slighted (Ross)", "Harriet forgets slighted (Thorne)")
    assert (esteem(state), state.value("Harriet.esteem(Ross)")) == (0, -0.6)


FEUD = (
    BALL
    + """\
      slight:
        who: Thorne
        roles: {lady: people where lady is Harriet}
        means: times(slight) == 0
        base: 1
        goal: {takes: 1 h, effects: lady remembers slighted}
      cut:
        who: Harriet
        roles: {him: people}
        motives: {esteem(him): -1}
        goal: {takes: 1 day}
"""
)


def test_gaining_one_is_an_event():
    (event,) = (e for e in lived(FEUD, "08:00").events if e.event == "memory")
    fields = event.to_json()
    assert (fields["who"], fields["name"], fields["other"]) == ("Harriet", "slighted", "Thorne")


def test_why_opens_a_term_into_its_memories():
    decision = lived(FEUD, "day 27 13:00").why("Harriet")
    assert "-0.42: Thorne said that she danced like a curate, 26 days ago" in repr(decision)
    (chosen,) = (option for option in decision.to_json()["options"] if option["chosen"])
    (memory,) = chosen["terms"][0]["memories"]
    assert (memory["name"], memory["t"]) == ("slighted", HOUR)


def test_an_event_fires_at_the_minute_that_a_memory_fades_enough():
    thaw = "    events: {thaw: {when: -0.5 < Harriet.esteem(Thorne) < 0}}"
    (event,) = (e for e in lived(FEUD + thaw, "day 30 06:00").events if e.event == "event")
    assert event.t == HOUR + 20 * DAY  # the second tenth leaves -0.48


def test_a_planner_counts_what_a_memory_adds():
    text = """
        relations: {esteem: 0}
        memories: {charmed: {feelings: {esteem: 0.25}, fades: 10 days, stacks: STACKS}}
        characters: [Ross, Harriet]
        actions:
          flatter: {step: only, goal: {effects: Harriet remembers charmed}}
          win: {who: Ross, base: 1, goal: {achieve: Harriet.esteem(me) > 0.6}}
    """
    enough = story(lived(text.replace("STACKS", "3"), "09:00"), "Ross", "finish achieved")
    assert enough == [
        *(f"{time} Ross finish flatter" for time in ("06:30", "07:00", "07:30")),
        "07:30 Ross achieved win",
    ]
    assert story(lived(text.replace("STACKS", "2"), "09:00"), "Ross", "finish") == []


def test_pride_is_given_up_after_two_refusals():
    text = """
        traits: {proud: {opposite: humble, personality: {apologise: 0}}, humble: {}}
        memories: {refused: {}}
        characters: {Thorne: {traits: proud}, Harriet: {}}
        actions:
          propose:
            who: Thorne
            means: since(refused propose) >= 1 day
            base: 1
            goal:
              joins: {Harriet: {means: no}}
              refused:
                effects:
                  - remember refused (Harriet)
                  - {if: memories(refused) == 2, then: me becomes humble}
          apologise: {who: Thorne, base: 2, goal: {takes: 3 days}}
          sit: {base: 0.1, goal: {takes: 12 h}}
    """
    events = lived(text, "day 4 06:00").events
    found = [(e.t // DAY, e.event) for e in events if e.who == "Thorne" and e.action != "sit"]
    expected = [(0, "refused"), (0, "memory"), (1, "refused"), (1, "memory")]
    assert found == [*expected, (1, "trait"), (1, "trait"), (1, "start")]


def test_a_forager_avoids_where_she_was_bitten_until_she_forgets():
    text = """
        places: {ford: {facts: {berries: 1}}, bridge: {facts: {berries: 0.55}}}
        relations: {dread: {toward: places}}
        memories: {bitten: {feelings: {dread: 1}, lasts: 2 days, fades: 10 days}}
        characters: [Wren]
        actions:
          forage:
            roles: {spot: places}
            base: spot.berries
            motives: {dread(spot): -1}
            goal:
              at: spot
              takes: 1 day
              effects: {if: spot is ford and times(forage) == 0, then: remember bitten (spot)}
    """
    events = lived(text, "day 11 07:00").events
    # Bitten after a day, she feels 0.4 of it 2 + 6 days later: 1 - 0.4 is more than 0.55.
    assert [e.place for e in events if e.event == "start"] == [
        "ford",
        *["bridge"] * 8,
        "ford",
        "ford",
    ]


SLANDER = """
    facts: {villain: Ross}
    relations: {esteem: {start: 0.3, range: -1..1}}
    memories:
      disgusted: {text: $other ruined the steward's daughter, feelings: {esteem: -0.8}}
    beliefs:
      villain:
        assumed: nobody
        known by: [Ross, Thorne]
        on learning: [forget disgusted, remember disgusted (claim)]
    characters: [Harriet, Thorne, Ross]
    actions:
      slander:
        who: Ross
        means: times(slander) == 0
        base: 1
        goal: {takes: 1 h, effects: tell Harriet that villain = Thorne}
      write:
        who: Thorne
        means: day == 2 and times(write) == 0
        base: 1
        goal: {takes: 1 h, effects: Harriet finds out villain}
      cut: {who: Harriet, roles: {him: people}, motives: {esteem(him): -1}, goal: {takes: 6 h}}
      sit: {base: 0.1, goal: {takes: 6 h}}
"""


def test_a_slander_turns_her_against_him_and_a_letter_turns_her_back():
    def esteems(state):
        return [state.value(f"Harriet.esteem({him})") for him in ("Thorne", "Ross")]

    simulation = lived(SLANDER, "day 1 13:00")
    assert esteems(simulation.state) == pytest.approx([-0.5, 0.3])
    simulation.run(until="day 2 13:00")
    assert esteems(simulation.state) == pytest.approx([0.3, -0.5])
    cuts = [e.roles["him"] for e in simulation.events if (e.event, e.action) == ("start", "cut")]
    assert cuts == ["Thorne"] * 3 + ["Ross"] * 2
    assert simulation.state.memories("Thorne") == []  # he knew it all along


def test_the_steps_run_on_learning_too():
    state = state_of(SLANDER)
    take_turn(state, "Ross")
    assert state.value("Harriet.esteem(Thorne)") == pytest.approx(-0.5)


def test_on_learning_runs_once_an_instant_however_it_feeds_itself():
    text = """
        facts: {rumour: 0}
        beliefs: {rumour: {on sight: yes, on learning: rumour += 1}}
        characters: [Ann]
        actions: {stir: {base: 1, goal: {takes: 1 h, effects: rumour += 10}}}
    """
    assert lived(text, "08:30").state.value("rumour") == 22


def test_only_the_holder_knows_that_something_has_faded():
    state = state_of(BALL + "    beliefs: {mood: {}}")
    state.apply("remember cheered", who="Ross")
    steps.wait(state, 3 * HOUR)
    assert state.value("Harriet.thinks(Ross.mood)") == 0.9
    assert state.value("Ross.thinks(Ross.mood)") == 0.5


def codes(text):
    return [problem.code for problem in check(world(text))]


def test_check_knows_what_memories_can_bring_about():
    needs = "      snub: {who: Harriet, means: CONDITION, base: 9}\n"
    assert "never-enabled" not in codes(FEUD + needs.replace("CONDITION", "esteem(Thorne) < -0.5"))
    assert "never-enabled" in codes(FEUD + needs.replace("CONDITION", "esteem(Thorne) > 0.5"))
    assert "never-enabled" in codes(FEUD + needs.replace("CONDITION", "remembers(cheered)"))
    assert "never-enabled" not in codes(
        SLANDER + needs.replace("CONDITION", "remembers(disgusted)")
    )


@pytest.mark.parametrize(
    ("effect", "is_surprising"),
    [
        ("grudge -= 0.1", True),
        ("grudge = grudge * 0.5", True),
        ("[grudge += 0.2, grudge -= 0.1]", False),
        ("grudge = 0", False),
    ],
)
def test_check_warns_where_the_own_part_will_surprise(effect, is_surprising):
    text = f"""
        motives: {{grudge: {{range: 0..1}}}}
        memories: {{wronged: {{feelings: {{grudge: 0.5}}}}}}
        characters: [Ann]
        events: {{wrong: {{at: 09:00, effects: Ann remembers wronged}}}}
        actions: {{sulk: {{base: 0.1, motives: {{grudge: 1}}, goal: {{effects: {effect}}}}}}}
    """
    assert ("own-part" in codes(text)) is is_surprising


@pytest.mark.parametrize(
    ("text", "old", "new", "words"),
    [
        (FEUD, "lady remembers slighted", "mood += 1 for 2 h", "wears off is a memory"),
        (FEUD, "lady remembers slighted", "lady remembers slihgted", "Did you mean `slighted`"),
        (FEUD, "lady remembers slighted", "forget slihgted", "Did you mean `slighted`"),
        (FEUD, "lady remembers slighted", "remember slighted (here)", "slighted (CHARACTER)"),
        (FEUD, "lady remembers slighted", "remember cheered for 2 h", "give it `lasts:`"),
        (FEUD, "times(slight) == 0", "slighted", "`remembers(slighted)`"),
        (BALL, "mood: {start: 0.5, range: 0..1}", "mood: {one of: [up, down]}", "add to a number"),
        (BALL, "{mood: 0.4}", "{esteem(other): 0.4}", "Write `esteem` alone"),
        (BALL, "stacks: 1", "stacks: 0", "from 1 to"),
        (BALL, "lasts: 10 days", "lasts: for ever", "never fades"),
        (SLANDER, "forget disgusted", "tell teller about villain", "cannot tell"),
    ],
)
def test_a_mistake_says_what_to_write(text, old, new, words):
    with pytest.raises(WorldError) as error:
        world(text.replace(old, new))
    problem = error.value.problems[0]
    assert problem.position.line > 1
    assert words in f"{problem.message} {problem.hint}"


def test_onlookers_see_of_a_reaction_only_what_is_on_sight():
    text = """
        facts: {alarm: no}
        stats: {pallor: 0, guilt: 0}
        beliefs:
          alarm: {on learning: [pallor = 1, guilt = 1]}
          pallor: {on sight: yes}
          guilt: {}
        characters: [Ann, Ben]
        events: {bell: {at: 07:00, effects: [alarm = yes, Ann finds out alarm]}}
        actions: {sit: {goal: {takes: 6 h}}}
    """
    state = lived(text, "08:00").state
    assert [state.value(f"Ben.thinks(Ann.{each})") for each in ("pallor", "guilt")] == [1, 0]


def test_an_amount_is_a_parameter():
    simulation = lived(FEUD, "08:00", setup=["slighted.esteem.amount(1) = -0.1"])
    assert esteem(simulation.state) == pytest.approx(-0.1 * 2)


def test_a_save_does_not_grow_with_the_years():
    text = """
        include: company
        characters: [Ann, Ben, Cy]
        memories: {met: {feelings: {fondness: 0.01}, fades: 5 days}}
        actions: {talk: {goal: {effects: [as before, remember met (friend)]}}}
    """
    simulation = lived(text, "day 60 12:00")
    early = json.loads(simulation.save())
    simulation.run(until="day 120 12:00")
    late = json.loads(simulation.save())
    assert early["agenda"]["turns"] == late["agenda"]["turns"] == []
    assert all(0 < len(held) <= 2 * 3 for held in late["state"]["memories"].values())


def test_a_question_may_name_the_other_as_an_effect_does():
    state = after(SLIGHT)
    asked = [state.value(f"Harriet.remembers(slighted ({him}))") for him in ("Thorne", "Ross")]
    assert asked == [True, False]
