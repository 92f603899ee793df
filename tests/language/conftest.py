import pytest

from agents import WorldError, loads, steps

WORLD = loads("""
start: Wednesday 09:30
facts:
  gold: 10
  day off: no
  bread and butter: 2
  weather: {one of: [fair, light rain, storm]}
  wake time: 07:00
stats:
  stamina: {start: 0.5, range: 0..1}
  Ann’s debt: 4
  crush: nobody
  home: old mill
  move count: 0
motives:
  hunger: {start: 0.25, range: -1..1}
  hunger pangs: 3
  sleep: 0.75
relations:
  grudge: {start: 0.1, range: 0..1}
places:
  kitchen: {tags: [warm], open: 06:00..21:00, facts: {bread: 5}}
  old mill: {open: Saturday 09:00..12:00}
  Café St. Jean:
things:
  lamp: {facts: {lit: yes}}
  key: {holder: Bob}
secrets:
  the will: {known by: Bob, text: that the will is forged}
characters:
  Ann: {pronouns: she, relations: {grudge: {Bob: 0.5}}}
  Bob: {pronouns: he, tags: [goblin], motives: {hunger: 0.75}}
  Kit: {place: old mill, tags: [goblin]}
  Zed: {pronouns: ze/zir/zir/zirs/zirself, place: old mill}
actions:
  sleep: {goal: {takes: 1 h}}
  gloat: {locked: yes}
  wait for dawn: {locked: yes}
""")


@pytest.fixture
def state():
    return steps.initialise(WORLD)


@pytest.fixture
def refusal(state):
    """The one problem that a call such as `state.value` raises for Ann."""

    def refuse(call, text, who="Ann"):
        with pytest.raises(WorldError) as error:
            call(text, who)
        (problem,) = error.value.problems
        return problem

    return refuse
