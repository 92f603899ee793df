"""Relations toward places and things, and mutual ones."""

from textwrap import dedent

import pytest

from agents import Simulation, WorldError
from agents.cli import main
from agents.tools.check.static import Proofs
from tests.helpers import lived, state_of, story, world

FARM = """
    relations:
      stock: {toward: things, range: 0..9}
      likes: {toward: places, start: 0.5}
      kin: {mutual: yes}
    places: {inn: {tags: warm}, field: }
    things: {turnip: {tags: root}, beet: {tags: root}, hoe: }
    characters:
      Zed: {relations: {stock: {root: 2}, kin: {Ann: 1}}}
      Ann: {relations: {likes: {warm: 0.9}}}
      Cy: {place: field}
    actions:
      rest: {base: 0.1}
"""


def problem(text):
    with pytest.raises(WorldError) as caught:
        world(text)
    (found,) = caught.value.problems
    return found


def test_the_starts_are_in_the_json():
    people = state_of(FARM).to_json()["characters"]
    assert people["Zed"]["relations"] == {
        "stock": {"turnip": 2, "beet": 2, "hoe": 0},
        "likes": {"inn": 0.5, "field": 0.5},
        "kin": {"Ann": 1, "Cy": 0},
    }
    assert people["Ann"]["relations"]["likes"] == {"inn": 0.9, "field": 0.5}
    assert people["Ann"]["relations"]["kin"] == {"Zed": 1, "Cy": 0}


def test_effects_write_them_and_a_save_keeps_them():
    deal = "      deal: {who: Zed, base: 1, goal: {effects: [stock(hoe) += 4, kin(Cy) += 1]}}\n"
    first = lived(FARM + deal, 3 * 1800 + 1)
    again = Simulation.restore(first.world, first.save())
    assert again.save() == first.save()
    for state in first.state, again.state:
        asked = "Zed.stock(hoe)", "Ann.stock(hoe)", "Cy.kin(Zed)", "Zed.kin(Cy)"
        assert [state.value(each) for each in asked] == [9, 0, 3, 3]


def test_a_start_by_name_beats_one_by_type_or_tag():
    state = state_of("""
        relations: {kin: {mutual: yes}}
        types: {Hale: {relations: {kin: {Hale: 1}}}}
        characters:
          Ann: {like: Hale}
          Ben: {like: Hale, relations: {kin: {Ann: 0.5}}}
          Cy: {like: Hale}
        actions: {rest: }
    """)
    asked = "Ann.kin(Ben)", "Ben.kin(Ann)", "Cy.kin(Ann)"
    assert [state.value(each) for each in asked] == [0.5, 0.5, 1]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Cy: {place: field}", "Cy: {relations: {stock: 1}}", "toward which thing?"),
        ("likes: {warm: 0.9}", "kin: {Zed: 2}", "cannot start as 2 one way and 1 the other"),
        ("likes: {warm: 0.9}", "likes: {Zed: 2}", "neither a place nor the tag of one"),
        ("{mutual: yes}", "{mutual: yes, toward: places}", "have no relations to return"),
        ("toward: places", "toward: secrets", "expected `people`, `places` or `things`"),
        ("base: 0.1", "base: stock(Ann)", "`Ann` is a character, but this needs a thing"),
    ],
)
def test_mistakes(old, new, message):
    assert message in problem(FARM.replace(old, new)).message


def test_a_mutual_relation_is_one_matter_that_both_know():
    state = state_of(FARM + "    beliefs: {kin: {assumed: 0}, stock: {assumed: 0}}")
    assert [name for name in state.world.matters if "kin" in name] == [
        "Ann.kin(Zed)",
        "Ann.kin(Cy)",
        "Cy.kin(Zed)",
    ]

    def thoughts(about):
        return [state.value(f"{who}.thinks({about})") for who in ("Zed", "Ann", "Cy")]

    assert thoughts("Zed.kin(Ann)") == thoughts("Ann.kin(Zed)") == [1, 1, 0]
    state.apply("tell Cy about kin(Ann)", "Zed")
    assert thoughts("Ann.kin(Zed)") == [1, 1, 1]
    state.apply("Ann.kin(Zed) = 2")
    assert thoughts("Zed.kin(Ann)") == [2, 2, 1]
    assert thoughts("Zed.stock(beet)") == [2, 0, 0]


SCHEME = """
      dig: {who: Ann, step: only, goal: {effects: stock(turnip) += 1}}
      adopt:
        who: Ann
        step: only
        roles: {child: people}
        means: stock(turnip) >= 2
        goal: {effects: child.kin(me) = 1}
      belong: {who: Ann, base: 1, goal: {achieve: kin(Cy) > 0}}
"""


def test_a_plan_reaches_a_mutual_relation_from_its_other_end():
    simulation = lived(FARM + SCHEME, 3 * 1800 + 1)
    steps = [line.split()[-1] for line in story(simulation, "Ann", "start")]
    assert steps[:3] == ["dig", "dig", "adopt"]
    assert simulation.state.value("Cy.kin(Ann)") == 1


WEDDING = """
      wed: {who: Zed, means: times(wed) == 0, base: 1, goal: {effects: kin(Cy) = 1}}
      visit: {who: Cy, means: kin(Zed) > 0, base: 1}
      hoard: {who: Cy, means: stock(hoe) > 0, base: 1}
"""


def test_check_knows_that_either_one_can_change_it():
    assert Proofs(world(FARM + WEDDING)).dead == {"hoard"}


def test_causes_lead_to_the_other_ones_deed(tmp_path, capsys):
    (path := tmp_path / "farm.yaml").write_text(dedent(FARM + WEDDING))
    with pytest.raises(SystemExit):
        main(["why", str(path), "Cy", "--at", "06:30", "--causes"])
    assert "Zed: wed  (+1)" in capsys.readouterr().out


def test_state_prints_them(tmp_path, capsys):
    (path := tmp_path / "farm.yaml").write_text(dedent(FARM))
    with pytest.raises(SystemExit):
        main(["state", str(path), "--at", "06:00"])
    assert "turnip 2, beet 2" in capsys.readouterr().out
