"""What a synopsis leaves unsaid, since a reader would find it tiresome."""

from agents import Simulation, loads

MATCH = """
start: 1 May 1812
places: [St Anne's]
stats: {betrothed: nobody, spouse: nobody}
relations: {fondness: {range: 0..1}}
characters:
  Tom: {pronouns: he, about: Tom is a curate.}
  Ann: {pronouns: she, about: a painter}
events:
  wedding:
    roles: {bride: people, groom: people}
    effects: [bride.spouse = groom, groom.spouse = bride]
    text: $bride marries $groom.
actions:
  sit: {base: 0.1, goal: {takes: 6 h, text: ""}}
  propose:
    who: Tom
    roles: {lady: people}
    once: yes
    means: day == 2
    base: 1
    goal:
      text: Tom asks Ann.
      effects:
        - betrothed = lady
        - fondness(lady) = 0.9
        - say Ann and Tom shake hands on it.
        - schedule wedding (lady, me) in 20 days
"""


def test_it_does_not_repeat_names_or_say_the_obvious(tmp_path):
    simulation = Simulation(loads(MATCH))
    simulation.run(40)
    simulation.export(tmp_path / "s.txt", "synopsis")
    text = (tmp_path / "s.txt").read_text("utf-8")
    assert "Tom is a curate.\n\nAnn: a painter\n" in text
    assert "Tom asks Ann. They shake hands on it.\n" in text
    assert "Ann marries Tom.\n" in text
    assert "fond" not in text
