"""`every action`, `untold`, and the definitions of a kit."""

import pytest

from agents import Simulation, WorldError, load, loads


def problems(text):
    with pytest.raises(WorldError) as caught:
        loads(text)
    return caught.value.problems


def test_every_action_fills_in_the_keys_that_an_action_lacks():
    world = loads("""
characters: [Ann]
every action: {step: never, rank: 2, goal: {takes: 2 h, text: $name is busy.}}
actions:
  nap:
  sew: {step: also, goal: {takes: 1 h}, base: 1}
""")
    nap, sew = world.actions.values()
    assert (nap.step, nap.rank, sew.step, sew.rank) == ("never", 2, None, 2)
    first = Simulation(world).step()[0]
    assert (first.action, first.text, first.ends_t) == ("sew", "Ann is busy.", 3600)


@pytest.mark.parametrize("actions", ["[nap, sew]", "\n- nap\n- sew: {base: 1}"])
def test_every_action_reaches_a_list_of_names(actions):
    world = loads(f"characters: [Ann]\nevery action: {{rank: 1}}\nactions: {actions}")
    assert [action.rank for action in world.actions.values()] == [1, 1]


def test_every_action_hides_no_slip_in_a_list_of_names():
    (problem,) = problems("characters: [Ann]\nevery action: {rank: 1}\nactions: nap, sew")
    assert problem.message == "a list on one line needs square brackets"


def test_every_action_is_given_only_once():
    (problem,) = problems(
        "characters: [Ann]\nevery action: {rank: 1}\nactions: [nap]\nevery action: {base: 1}"
    )
    assert problem.message == "`every action` is given twice: on line 2 and on line 4"


def test_every_action_keeps_to_the_actions_that_its_own_file_names(tmp_path):
    (tmp_path / "cast.yaml").write_text(
        "characters: [Ann]\nevery action: {rank: 1}\nactions: [a, b]"
    )
    (tmp_path / "w.yaml").write_text(
        "include: [daily life, cast.yaml]\nevery action: {locked: yes}\n"
        "actions: {b: , c: , eat: , wash: no}"
    )
    actions = load(tmp_path / "w.yaml").actions
    found = {name: (actions[name].rank, actions[name].locked) for name in ("a", "b", "c", "eat")}
    assert found == {"a": (1, False), "b": (1, True), "c": (0, True), "eat": (0, True)}
    assert not actions["sleep"].locked
    assert "wash" not in actions


@pytest.mark.parametrize("slip", ["{stepp: never}", "{step: seldom}", "{means: luck}", "never"])
def test_a_mistake_in_every_action_is_reported_once_where_it_stands(slip):
    (problem,) = problems(f"characters: [Ann]\nevery action: {slip}\nactions: [nap, sew]")
    assert problem.position.line == 2


def test_untold_leaves_out_a_kind_of_sentence_unless_it_is_reworded():
    text = "characters: [Ann]\nactions: {nap: {hours: 07:00..08:00, goal: {takes: 3 h}}}\n"

    def first_line(more):
        simulation = Simulation(loads(text + more))
        simulation.run(until="08:00")
        return simulation.diary()[0].text

    assert first_line("").startswith("Ann waits.")
    assert first_line("untold: [plans, waiting]") == "Ann begins to nap."
    assert first_line("untold: waiting\nphrases: {waits: $name frets.}").startswith("Ann frets.")


def test_an_unknown_kind_under_untold_is_an_error():
    (problem,) = problems("characters: [Ann]\nactions: [nap]\nuntold: [wating]")
    assert "waiting" in str(problem)


@pytest.mark.parametrize(
    ("own", "use"),
    [
        ("relations: {approachable: 0}", "means: approachable(Ben) > 1"),
        ("facts: {approachable: no}", "means: approachable"),
        ("stats: {approachable: no}", "means: Ben.approachable"),
        ("things: [approachable]", "means: approachable.holder is me"),
        ("", "roles: {approachable: people}, means: approachable.loneliness > 1"),
    ],
)
def test_a_world_may_have_the_name_of_a_kits_definition_for_something_else(own, use):
    def deeds(more):
        world = loads(f"include: company\ncharacters: [Ann, Ben]\n{more}")
        return [(each.t, each.who, each.action) for each in Simulation(world).run(2)]

    plain = deeds("")
    assert "talk" in {action for _, _, action in plain}
    assert deeds(f"{own}\nactions: {{wave: {{base: 9, {use}}}}}") == plain


def test_a_hosts_function_may_have_the_name_of_a_kits_definition():
    text = "include: company\ncharacters: [Ann, Ben]\nactions: {wave: {base: approachable(9)}}"
    world = loads(text, functions={"approachable": lambda number: number})
    assert Simulation(world).step()[0].action == "wave"
