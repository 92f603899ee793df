"""What a synopsis leaves unsaid, since a reader would find it tiresome."""

import pytest

from tests.scenes.support import lived, synopsis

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
    text = "\n".join(synopsis(lived(MATCH, 40), tmp_path))
    assert "Tom is a curate.\nAnn: a painter\n" in text
    assert "Tom asks Ann. They shake hands on it.\n" in text
    assert "Ann marries Tom.\n" in text
    assert "fond" not in text


FEUD = """
start: 1 May 1812
relations: {esteem: {range: -1..1}, grudge: {range: 0..1}}
characters: {Ann: {pronouns: she}, Bo: {pronouns: he}}
events:
  the bank: {at: 12 May 10:00, text: The bank writes.}
  the audit: {at: 20 May 10:00, text: The auditor comes.}
actions:
  sit: {base: 0.1, goal: {takes: 6 h, text: ""}}
  insult:
    who: Bo
    means: day in (2, 4, 6) and today(insult) == 0
    base: 1
    goal: {text: Bo is rude., effects: [Ann.esteem(Bo) -= 0.3, Ann.grudge(Bo) += 0.1]}
  help:
    who: Bo
    once: yes
    means: day == 15
    base: 1
    goal: {text: Bo helps., effects: Ann.esteem(Bo) = 0}
stories:
  s: {beats: [{event: the audit}]}
"""


@pytest.fixture(scope="module")
def feud(tmp_path_factory):
    return synopsis(lived(FEUD, 60), tmp_path_factory.mktemp("feud"))


def test_it_does_not_say_that_she_has_got_over_it_while_she_bears_a_grudge(feud):
    assert feud[-1] == "Ann is resentful of Bo."


def test_the_same_words_come_twice_at_most(feud):
    rude = [line for line in feud if "Bo is rude." in line]
    assert ["once again" in line for line in rude] == [False, True]


def test_an_event_that_comes_once_is_told_and_a_beat_on_a_fixed_day_has_its_date(feud):
    assert any("the bank writes." in line for line in feud)
    assert "On 20 May 1812, the auditor comes." in feud
