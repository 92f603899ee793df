from agents import Simulation, loads
from agents.clock import DAY, HOUR
from agents.tools.sift import highlights


def of_kind(run, kind, **limits):
    return [(h.t, h.reason) for h in highlights(run, **limits) if h.kind == kind]


def test_a_close_call(lived):
    # Tea is 0.198 an hour: 0.99 at 11:00, when it loses by 0.01; 1.188 at noon, when it wins.
    world = """
    motives: {thirst: {drift: 0.198}}
    characters: {Ann: }
    actions:
      work: {base: 1, goal: {takes: 1 h}}
      tea: {motives: {thirst: 1}, goal: {takes: 9 h}}
    """
    assert of_kind(lived(world, 7), "close call") == [(5 * HOUR, "“work” beat “tea” by 0.01")]


def test_a_first_that_had_to_be_gained(lived):
    world = """
    characters: {Ann: }
    actions:
      study: {goal: {takes: 1 h}}
      fly: {locked: yes, base: 1}
    events: {wings: {at: day 2 10:00, effects: Ann gains fly}}
    """
    found = of_kind(lived(world, 48), "first", start=DAY)
    assert found == [(28 * HOUR, "Ann has gained “fly”, and uses it")]


def test_a_break_in_routine(lived):
    world = """
    characters: {Ann: }
    actions:
      work: {hours: 06:00..18:00, means: day != 4, base: 1, goal: {takes: until 18:00}}
      fish: {hours: 06:00..18:00, base: 0.5, goal: {takes: until 18:00}}
      rest: {goal: {takes: 12 h}}
    """
    found = of_kind(lived(world, 4 * 24), "break in routine")
    assert found == [(3 * DAY, "for 3 days running, this was the time for “work”")]


def test_what_the_writer_keeps_quiet_is_no_highlight(lived):
    world = "{characters: {Ann: }, actions: {hum: {goal: {takes: 2 h, text: '%s'}}}}"
    assert [len(highlights(lived(world % text, 1))) for text in ("Hm.", "")] == [1, 0]


def test_a_refusal(lived):
    world = """
    characters: {Ann: , Bo: }
    actions:
      court:
        who: Ann
        base: 1
        roles: {beloved: people here}
        goal: {joins: {beloved: {base: -1}}}
      read: {goal: {takes: 9 h}}
    """
    assert of_kind(lived(world, 1), "refusal") == [(0, "Bo turns Ann down")]


def test_the_event_that_others_trace_back_to(lived):
    # Ann flees at 08:00, 09:00, 10:00 and 11:00, each time for the fear that the omen caused.
    world = """
    motives: {fear: 0}
    characters: {Ann: }
    actions:
      rest: {base: 0.5, goal: {takes: 1 h}}
      flee: {motives: {fear: 1}, goal: {takes: 1 h}}
    events: {omen: {at: 08:00, effects: Ann.fear = 1}}
    """
    found = of_kind(lived(world, 6), "turning point")
    assert found == [(2 * HOUR, "4 later decisions trace back to it")]


def test_there_are_only_so_many_a_day_and_the_run_stays_put(lived):
    actions = ", ".join(f"task {n}: {{means: times(task {n}) == 0}}" for n in "abcdef")
    run = lived(f"{{characters: {{Ann: }}, actions: {{{actions}}}}}", 0)
    found = highlights(run, 0, 6 * HOUR, most=2)
    assert len({each.event for each in found}) == len(found) == 2
    assert run.reached == 0


def test_a_players_choice_is_no_close_call():
    world = loads("characters: [Ann]\nactions: {read: {base: 0.5}, sew: {base: 0.49}}")
    simulation = Simulation(world, players="Ann")
    simulation.run(seconds=60)
    simulation.answer("read")
    simulation.run(seconds=60)
    assert [each.kind for each in simulation.highlights()] == ["first"]


def test_a_first_after_a_refusal_is_not_called_the_first_try(lived):
    world = """
    characters: [Thorne, Harriet]
    actions:
      propose:
        who: Thorne
        means: [times(propose) == 0, since(refused propose) > 1 day]
        base: 1
        goal: {joins: {Harriet: {means: day > 1, base: 1}}}
      read: {base: 0.1, goal: {takes: 2 h, text: ""}}
    """
    reason = "Thorne has tried “propose” before, but this is the first time that it goes ahead"
    assert of_kind(lived(world, 48), "first") == [(26 * HOUR, reason)]


def test_what_someone_has_joined_in_is_not_new_to_them(lived):
    world = """
    characters: [Ann, Bo]
    actions:
      dance:
        roles: {partner: people}
        means: [(me is Ann and day == 1) or (me is Bo and day == 2), today(dance) == 0]
        base: 1
        goal: {joins: {partner: always}}
    """
    found = of_kind(lived(world, 48), "first", start=HOUR)
    assert found == [(18 * HOUR, "Bo has joined in “dance” before, but never begun it")]
