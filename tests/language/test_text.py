import json
import pickle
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


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("$name ${walks|walk}.", "Ann walks."),
        ("$They ${yawns|yawn}. $name ${rubs|rub} $their nose.", "They yawn. Ann rubs their nose."),
        ("$name rubs $their nose and ${sighs|sigh}.", "Ann rubs their nose and sighs."),
        ("$old friend.They ${sees|see} $them and ${waves|wave}.", "He sees them and waves."),
        ("$They ${sees|see} $old friend and ${waves|wave}.", "They see Bob and wave."),
        ("$They ${sees|see} $old friend, who ${waves|wave}.", "They see Bob, who waves."),
        ("$They ${hopes|hope} $old friend ${is|are} in.", "They hope Bob is in."),
        (
            "$They ${nods|nod}, but $Bob sits and ${sulks|sulk}.",
            "They nod, but Bob sits and sulks.",
        ),
        ("$They, in $Bob's hat, ${bows|bow}.", "They, in Bob's hat, bow."),
        ("${Does|Do} $they care?", "Do they care?"),
        ("$name has $coins gold ${coin|coins}.", "Ann has 4 gold coins."),
        ("$They ${pays|pay} ${coins - 3} ${coin|coins} and ${goes|go}.", "They pay 1 coin and go."),
        ("$name counts to $coins and ${stops|stop}.", "Ann counts to 4 and stops."),
        ('$They ${if gold > 1 then "${smiles|smile}" else "no"}.', "They smile."),
        ("${list(people)} ${is|are} in.", "Bob is in."),
        ('${plural(coins, "coin")} ${is|are} left.', "4 coins are left."),
    ],
)
def test_a_verb_agrees_with_its_subject(text, shown):
    assert told(text, "they") == [shown]


@pytest.mark.parametrize(
    ("pronouns", "shown"),
    [
        ("I/me/my/mine/myself", "I was late; I am sorry; I like it."),
        ("I", "I was late; I am sorry; I like it."),
        ("you", "You were late; you are sorry; you like it."),
        ("we", "We were late; we are sorry; we like it."),
    ],
)
def test_the_first_and_second_person(pronouns, shown):
    text = "$They ${was|were} late; $they ${is|are} sorry; $they ${likes|like} it."
    assert told(text, pronouns) == [shown]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("${a(here)}, ${a(weather)}, ${A(here)}", "an old mill, a light rain, An old mill"),
        ('${a("hour")} ${a("unicorn")} ${a("urn")} ${a("ewe")}', "an hour a unicorn an urn a ewe"),
        ('${a("élan")} ${a("MP")} ${a("UFO")} ${a("x-ray")}', "an élan an MP a UFO an x-ray"),
        ("${a(8)} ${a(18)} ${a(180)}", "an 8 an 18 a 180"),
        ('${a("the knife")}, ${a("an egg")}, ${a(me)}', "the knife, an egg, Ann"),
        ('${plural(1, "coin")}, ${plural(0, "coin")}', "1 coin, 0 coins"),
        ('${plural(gold, "loaf of bread")}', "2.5 loaves of bread"),
        ('${plural(2, "Roman coin")}, ${plural(2, "cow", "kine")}', "2 Roman coins, 2 kine"),
        ("${list(people here)}; ${list(p in people where p.coins > 9)}", "Bob; nobody"),
        ("${list(things)}", "nothing"),
        ("${spelt(3)}, ${Spelt(21)}, ${spelt(gold)}", "three, Twenty-one, two point five"),
        ("${how long(2 h)}, ${how long(61 min)}", "two hours, an hour and a minute"),
        ("${how long(59.9)}, ${how long(90 s)}", "an hour, a minute and thirty seconds"),
        ("${how long(49 h + 10 min)}", "two days and an hour"),
        ("${how long(0)}, ${how long(since(greet))}", "no time, ages"),
        ("${spelt(since(greet))}", "endless"),
        ("${if coins > 1 then spelt(coins) else a(here)}", "four"),
        ('${if gold > 0 then "$name smiles" else "$name frowns"}.', "Ann smiles."),
        ('${"$5, $nobody-knows, $frob, ${5} and $$coins"}', "$5, nobody-knows, $frob, ${5} and $4"),
        ('${if gold > 0 then "rich" else "${1 / (gold - 2.5) + coins}"}', "rich"),
        ("$Weather, ${Weather}, $Bob.place", "Light rain, Light rain, old mill"),
    ],
)
def test_words_for_values(text, shown):
    assert told(text) == [shown]


def test_forms_with_nothing_to_agree_with_are_doubted():
    world = loads("characters: [Ann]\nactions: {pay: {goal: {text: 'Some ${coin|coins}.'}}}")
    (warning,) = world.warnings
    assert warning.message == "`${coin|coins}` has nothing to agree with"
    assert (warning.position.line, warning.position.column) == (2, 38)


def first_text(world, **keywords):
    return next(e.text for e in Simulation(loads(world, **keywords)).run(0.01) if e.is_written)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Stop $knife.holder.them.", "Stop him."),
        ("$knife.holder.old flame.their hat", "her hat"),
        ("${knife.holder.They} ran", "He ran"),
        ("It is $knife.holder.They all gasp.", "It is Bo.They all gasp."),
        ("In the $knife.place.they wait", "In the hall.they wait"),
        ("$knife.holder.place", "Bo.place"),
    ],
)
def test_a_pronoun_after_a_chain(text, shown):
    world = f"""
    places: [hall]
    stats: {{old flame: Ann}}
    things: {{knife: {{holder: Bo}}}}
    characters: {{Ann: {{pronouns: she}}, Bo: {{pronouns: he}}}}
    actions: {{cry: {{goal: {{text: "{text}"}}}}}}
    """
    assert first_text(world) == shown


def test_a_list_of_several():
    world = """
    characters: [Di, Ann, Ben, Cy]
    actions: {count: {goal: {text: "${list(people here)} ${is|are} here."}}}
    """
    assert first_text(world) == "Ann, Ben and Cy are here."


def test_a_secret_quotes_values_as_they_were_when_it_was_told():
    world = """
    facts: {gold: 4, thief: nobody}
    stats: {age: 30}
    secrets:
      the debt: {known by: Ona, text: "Bo owes $gold crowns, or $5 in $US."}
      the theft: {text: the thief is $thief.age}
    characters: [Ona]
    actions:
      tell:
        roles: {news: secrets}
        means: knows(news)
        goal: {takes: 1 h, effects: gold += 1, text: "$Name says that $news, sadly."}
    """
    events = Simulation(loads(world)).run(until="07:30")
    assert [event.text for event in events if event.is_written] == [
        f"Ona says that Bo owes {gold} crowns, or $5 in $US, sadly." for gold in (4, 5)
    ]


def test_a_secret_may_quote_itself():
    world = """
    secrets: {rumour: {text: $name hid $rumour}}
    characters: [Ona]
    actions: {tell: {goal: {text: $Rumour.}}}
    """
    assert first_text(world) == "$name hid $name hid $rumour."


@pytest.mark.parametrize("word", ["a", "plural", "list", "spelt", "how long"])
def test_a_declared_name_wins_over_a_new_word(word):
    rest = f"characters: [Ona]\nactions: {{say: {{goal: {{text: '${{{word}(me)}}'}}}}}}"
    assert first_text(f"relations: {{{word}: 7}}\n{rest}") == "7"
    assert first_text(rest, functions={word: lambda *_: 8}) == "8"
    assert first_text(f"facts: {{{word}: 9}}\n{rest.replace('(me)', '')}") == "9"


def test_a_run_with_deferred_words_can_be_pickled():
    world = """
    characters: [Ona]
    actions: {say: {goal: {text: '${a("$name")} ${list(people)}'}}}
    """
    twin = pickle.loads(pickle.dumps(loads(world)))
    assert Simulation(twin).run(0.01)[0].text == "an Ona nobody"


def test_variants_all_come_up_and_never_twice_running():
    texts = told(["A.", "B.", "C."], days=1)
    assert set(texts) == {"A.", "B.", "C."}
    assert all(first != second for first, second in pairwise(texts))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("$nmae waits", "Did you mean `name`?"),
        ("${gold", "never closed"),
        ("$nameは食べた。", "Write `${name}は`"),
        ("$goldが", "Write `${gold}が`"),
        ("${plural(gold)}", 'Write `plural(purse, "coin")`'),
        ("${spelt(me)}", "needs a number"),
        ("${1 + spelt(1)}", "gives words"),
        ("${gold +}", "unfinished"),
        ("${a|b|c|d|e}", "at most four forms"),
        ("$here.their", "needs a character"),
        ("${random(1, 2)}", "only in effects"),
    ],
)
def test_mistakes(text, words):
    with pytest.raises(WorldError) as error:
        told(text)
    assert words in str(error.value)
