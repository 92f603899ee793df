"""A scheme that the planner finds: believed, exposed, and explained at each stage."""

from pathlib import Path

import pytest

from agents import Simulation, load
from agents.telling.causes import lines
from tests.minds.support import staged

WORLD = Path(__file__).with_name("othello.yaml")


@pytest.fixture(scope="module")
def play():
    simulation = Simulation(load(WORLD))
    simulation.run(until="13:00")
    return simulation


def causes(simulation, who, at):
    return "\n".join(line.text for line, *_ in lines(simulation.causes(who, at)))


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


def test_the_scheme_is_planned_believed_and_exposed(play):
    plan = play.why("Iago", "09:15").chosen.plan
    steps = ["snatch", "plant (Cassio)", "report (Cassio)", "slander (Cassio)"]
    assert [step.label for step in plan.steps] == steps
    assert plan.cost == 10 + 15 + 5 + 15 + 10 + 20
    heard = [
        tuple(event.details[key] for key in ("value", "from", "lie", "true"))
        for event in play.events
        if event.event == "belief" and event.details["matter"] == "lover"
    ]
    assert heard == [("Cassio", "Iago", True, False), (None, "Emilia", False, True)]
    assert play.why("Othello", "11:45").chosen.action == "repent"


def test_it_passes_a_strict_check(storyday):
    assert storyday("check", WORLD, "--strict").status == 0


def test_emilias_chapter_has_only_what_she_knew(storyday):
    chapter = storyday("run", WORLD, "--who", "Emilia", "--format", "chapter").out
    assert in_order(chapter, "she cannot think", "snatches", "false with Cassio", "what it was for")
    assert "slips" not in chapter
    assert "lie" not in chapter


def test_no_plan_says_who_would_not_believe_it_and_what_is_lacking(play):
    (row,) = play.why("Iago", "09:00").options
    assert in_order(
        row.blocked_by,
        "slander (Cassio) would not be believed by Othello",
        "report (Cassio) needs the handkerchief.holder is man",
        "snatch needs the handkerchief.holder is Emilia",
    )
    assert "slander (Desdemona)" not in row.blocked_by


def test_a_step_in_no_plan_points_to_the_objective_that_is_stuck(play):
    (clause,) = play.why_not("Iago", "slander", at="09:00", roles={"man": "Cassio"}).clauses
    assert clause.message.endswith("ask why not ruin Othello")


def test_what_it_would_take_to_be_believed():
    world = """
    characters: [Ann, Ben]
    facts: {debt: 0}
    relations: {trust: 0.2}
    beliefs: {debt: {trusted when: trust(teller) > claim / 100}}
    actions:
      dun: {who: Ann, goal: {achieve: Ben.thinks(debt) > 10}}
      pretend: {who: Ann, step: only, goal: {effects: tell Ben that debt = 50}}
    """
    answer = staged(world, until="06:01").why_not("Ann", "dun", at="06:00")
    (clause,) = answer.clauses
    assert "only when trust(teller) > claim / 100 (trust(teller) is 0.2" in clause.message
    assert any(change.wins and "Ben.trust(Ann)" in change.effect for change in answer.changes)


def test_a_lie_goes_back_to_what_made_it_credible(play):
    proof = "credible because Othello believes the handkerchief is held by Cassio"
    assert in_order(causes(play, "Othello", "10:30"), "slander (Cassio)", proof, "report (Cassio)")
    assert in_order(causes(play, "Iago", "10:10"), proof, "report (Cassio)", "plant (Cassio)")


def test_having_been_misled_goes_back_to_the_lie_and_to_its_exposure(play):
    assert in_order(
        causes(play, "Othello", "11:45"),
        "misled(Iago) is 1\n",
        "11:45  Othello learns the truth about lover",
        "Othello had believed lover is Cassio",
        "(a lie told by Iago)",
        "Emilia: expose  (told by Emilia)",
    )


def test_a_lie_exposed_by_looking_is_traced_too():
    world = """
    characters: [Ann, Ben]
    things: {key: {place: garden}}
    beliefs: {key: {}}
    actions:
      sulk: {who: Ben, hours: 10:00-11:00, means: misled(Ann) > 0, goal: {takes: 5 h}}
    """
    lie = "07:00", "Ann", "effects: tell Ben that key.place = study"
    told = causes(staged(world, lie, ("08:00", "Ben", "at: study")), "Ben", "10:30")
    assert in_order(told, "08:01  Ben has news of key", "a lie told by Ann", "for key in vain")


def test_why_not_takes_an_option_as_the_table_writes_it(storyday):
    ask = "why", WORLD, "Iago", "--at", "09:15", "--not"
    assert "Why not plant (Desdemona)?" in storyday(*ask, "Plant (desdemona)").out
    assert "`snatch` has no roles" in storyday(*ask, "snatch (Emilia)").err


def test_a_thing_that_can_be_misplaced_can_still_be_planned_on():
    world = """
    characters: [Cy]
    facts: {chest open: no}
    things: {key: {place: garden}}
    beliefs: {key: {}, people: {}}
    actions:
      rob: {goal: {achieve: chest open}}
      fetch:
        step: only
        means: key.holder is nobody
        goal: {at: key.place, effects: key.holder = me}
      unlock: {step: only, means: key.holder is me, goal: {at: study, effects: chest open = yes}}
    """
    plan = staged(world, until="06:01").why("Cy", "06:00").chosen.plan
    assert [step.label for step in plan.steps] == ["fetch", "unlock"]


def test_why_not_takes_a_matter_with_brackets_of_its_own(storyday, tmp_path):
    (world := tmp_path / "w.yaml").write_text(
        "relations: {trust: 0.5}\nbeliefs: {trust: {}}\ncharacters: [Ann, Ben]\n"
        "actions: {confide: {roles: {friend: people, matter: news}}, nap: {base: 1}}"
    )
    done = storyday("why", world, "Ann", "--at", "06:00", "--not", "confide (Ben, ann.trust(ben))")
    assert "Why not confide (Ben, Ann.trust(Ben))? It scored 0" in done.out
