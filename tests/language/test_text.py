import json
from itertools import pairwise

import pytest

from agents import Simulation, WorldError, loads


def told(text, pronouns="she", days=0.01):
    world = loads(f"""
start: 09:30
facts: {{gold: 2.5, weather: {{one of: [light rain, fair]}}}}
stats: {{coins: 4}}
places: [old mill]
secrets: {{the will: {{text: that it is forged}}}}
characters:
  Ann: {{pronouns: {pronouns}}}
  Bob: {{pronouns: he, stats: {{coins: 7}}}}
actions:
  time to go: {{locked: yes}}
  greet:
    who: Ann
    roles: {{old friend: people, news: secrets}}
    goal: {{text: {json.dumps(text)}}}
""")
    return [event.text for event in Simulation(world).run(days) if event.event == "start"]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("$name is at the $here at $time.", "Ann is at the old mill at 09:30."),
        ("$Here, $old friend's hat.", "Old mill, Bob's hat."),
        ("$old_friend waits.", "Bob waits."),
        ("$old friend. Their turn.", "Bob. Their turn."),
        ("$old friend.Their hat, $old friend.coins coins", "His hat, 7 coins"),
        ("${old friend.them} and ${name}s", "him and Anns"),
        ("${gold * 2} ${1 / 3} ${gold > 1} $weather", "5 0.33 yes light rain"),
        ('${if gold > 9 then "rich" else "poor"}', "poor"),
        ("$time to go", "09:30 to go"),
        ("$name tells $news.", "Ann tells that it is forged."),
        ("$5, $$name and a $ sign$", "$5, $name and a $ sign$"),
        ("$They $THEIR", "She HER"),
        ("", ""),
    ],
)
def test_what_is_filled_in(text, shown):
    assert told(text) == [shown]


@pytest.mark.parametrize(
    ("pronouns", "shown"),
    [
        ("she", "She walks: her, her, hers, herself; he walks"),
        ("she/her", "She walks: her, her, hers, herself; he walks"),
        ("He/Him", "He walks: him, his, his, himself; he walks"),
        ("it", "It walks: it, its, its, itself; he walks"),
        ("they", "They walk: them, their, theirs, themselves; he walks"),
        ("ze/zir/zir/zirs/zirself", "Ze walks: zir, zir, zirs, zirself; he walks"),
    ],
)
def test_pronouns_and_agreement(pronouns, shown):
    text = (
        "$They ${walks|walk}: $them, $their, $theirs, $themselves; $old friend.they ${walks|walk}"
    )
    assert told(text, pronouns) == [shown]


def test_a_verb_after_a_name_is_singular():
    assert told("$name ${walks|walk}.", "they") == ["Ann walks."]


def test_variants_all_come_up_and_never_twice_running():
    texts = told(["A.", "B.", "C."], days=1)
    assert set(texts) == {"A.", "B.", "C."}
    assert all(first != second for first, second in pairwise(texts))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("$nmae waits", "Did you mean `name`?"),
        ("${gold", "never closed"),
        ("${gold +}", "unfinished"),
        ("${a|b|c}", "two forms"),
        ("$here.their", "needs a character"),
        ("${random(1, 2)}", "only in effects"),
    ],
)
def test_mistakes(text, words):
    with pytest.raises(WorldError) as error:
        told(text)
    assert words in str(error.value)
