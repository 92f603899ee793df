"""`tense`, and verbs that follow it and their subject."""

import re

import pytest

from agents import Simulation, WorldError, from_dict
from agents.clock import DAY
from agents.history.run import Run
from agents.language import verbs
from agents.language.text import Text
from agents.language.wording import Agreement, Hole
from agents.loading.shipped import kit_named, shipped_kits
from agents.telling.exports import render
from agents.telling.exports.excerpt import Excerpt


def world(text, pronouns="she", **sections):
    cast = {"Ann": {"pronouns": pronouns}, "Bo": {"actions": []}}
    act = {"roles": {"pal": "people"}, "goal": {"text": text}}
    return from_dict({"characters": cast, "actions": {"act": act}} | sections)


def told(text, pronouns="she", **sections):
    return Simulation(world(text, pronouns, **sections)).run(until="06:01")[0].text


FORMS = """
    goes go went, has have had, tries try tried, plays play played, dies die died,
    washes wash washed, aches ache ached, dozes doze dozed, buzzes buzz buzzed, uses use used,
    stops stop stopped, visits visit visited, admits admit admitted, opens open opened,
    quarrels quarrel quarrelled, fails fail failed, fixes fix fixed, squats squat squatted,
    overhears overhear overheard, undoes undo undid, unwraps unwrap unwrapped, needs need needed,
    behaves behave behaved, reaches reach reached, panics panic panicked, tiptoes tiptoe tiptoed,
    half-expects half-expect half-expected, doesn’t don’t didn’t, Can't Can't Couldn't,
    talk talk talked, discuss discuss discussed, Is Are Was, SHOUTS SHOUT SHOUTED
"""


@pytest.mark.parametrize("forms", FORMS.split(","), ids=str.strip)
def test_the_forms_of_a_verb(forms):
    assert list(verbs.forms_of(forms.split()[0])[:3]) == forms.split()


@pytest.mark.parametrize(
    ("pronouns", "present", "past"),
    [
        ("she", "She goes, and isn't back.", "She went, and wasn't back."),
        ("I", "I go, and am not back.", "I went, and wasn't back."),
        ("they", "They go, and aren't back.", "They went, and weren't back."),
    ],
)
def test_one_line_serves_each_tense_and_person(pronouns, present, past):
    line = "$They $~goes, and $~isn't back."
    assert told(line, pronouns) == present
    assert told(line, pronouns, tense="past") == past
    assert told(line, pronouns, include="past tense") == past


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("$They $~laughs, and the moment $~passes.", "They laugh, and the moment passes."),
        ("$They $~waits. The door $~opens and $~shuts.", "They wait. The door opens and shuts."),
        ("$They never really $~cares.", "They never really care."),
        ("$They $~sees $pal, who $~waves.", "They see Bo, who waves."),
        ("$They $~finds a key that $~fits, and $~goes.", "They find a key that fits, and go."),
        ("$Name $~knows what $they $~wants.", "Ann knows what they want."),
        ("$Name $~knows what $they $~wants, and $~goes.", "Ann knows what they want, and goes."),
        ("$They $~sees that $pal $~is ill, and $~goes.", "They see that Bo is ill, and go."),
        ("$Name $~nods, and $they $~sits, and $~eats.", "Ann nods, and they sit, and eat."),
        ("$They $~hears who $~comes.", "They hear who comes."),
        ("$Name and $pal $~talk.", "Ann and Bo talk."),
        ("Why $~does $they care?", "Why do they care?"),
        ('$They ${if hour < 9 then "$~yawns" else "$~works"}.', "They yawn."),
        ("It costs $~5, or $$~five.", "It costs $~5, or $~five."),
    ],
)
def test_a_marked_verb_finds_its_subject(line, expected):
    assert told(line, "they") == expected
    assert world(line, "they").warnings == ()


def test_forms_may_be_given():
    line = "$They ${has|have} ${dreams|dream|dreamt} ${a|b|c|d}. ${Now|Now|Then}."
    assert told(line, "they") == "They have dream b. Now."
    assert told(line, "they", tense="past") == "They have dreamt d. Then."
    assert world("${Now|Now|Then}.").warnings == ()


def test_secrets_and_phrases_follow_the_tense():
    secrets = {"debt": {"text": "Bo $~owes money"}}
    assert told("$debt.", secrets=secrets, tense="past") == "Bo owed money."
    assert world("", secrets=secrets, tense="past").narrator.secrets == {"debt": "Bo owed money"}
    narrator = world("", phrases={"waits": "$name $~is idle."}, tense="past").narrator
    assert narrator.sentence("waits", ["Ann", "Bo"]) == "Ann and Bo were idle."


@pytest.mark.parametrize(
    ("sections", "hint"),
    [
        ({"text": "$Name $~lies down."}, "${lies|lie|lay}"),
        ({"text": "$Name $~went."}, "Mark the present"),
        ({"text": "$Name $~walked."}, "Mark the present"),
        ({"text": "", "phrases": {"waits": "$name $~waited."}}, "Mark the present"),
        ({"text": "", "tense": "future"}, "past"),
    ],
)
def test_a_mistake_says_what_to_write(sections, hint):
    with pytest.raises(WorldError, match=re.escape(hint)):
        world(**sections)


def test_marking_verbs_keeps_the_order_of_variants():
    def story(mark):
        lines = [f"$Name {mark}{verb}." for verb in ("hums", "sings", "sighs", "nods", "waits")]
        return [event.text for event in Simulation(world(lines)).run(until="12:00")]

    assert story("$~") == story("")


#: `households` has no words, and does not go with `society`.
KITS = [kit for kit in shipped_kits() if kit not in ("past tense", "households")]
SPEECH = re.compile(r"‘[^’]*’|“[^”]*”")
ALWAYS_PRESENT = {"am", "is", "are", "has", "does", "can", "cannot", "today", "tomorrow"}
#: The kits have these as nouns too.
NOUNS = {"changes", "covers", "ends", "hands", "hints", "hopes", "means", "names", "notices"}
NOUNS |= {"places", "plans", "uses"}


SOURCE = " ".join(kit_named(kit).read_text(encoding="utf-8") for kit in KITS)
PRESENT = {verb for verb in verbs.MARKED.findall(SOURCE) if re.search("[^s]s$", verb)} - NOUNS


def present_tense_in(prose):
    """Any verb that the kits mark somewhere, and any word in `s` straight after a name."""
    narration = SPEECH.sub("", prose)
    found = set(re.findall(r"[a-z]+", narration)) & (PRESENT | ALWAYS_PRESENT)
    after_a_name = re.findall(r"\b(?:Ann|Bo|Cy|[Ss]?[Hh]e) ([a-z]+[^su' ]s)\b", narration)
    return found | set(after_a_name) - {"was", "his", "as", "this", "afterwards", "always"}


def kit_world(**sections):
    cast = {
        "Ann": {"pronouns": "she", "relations": {"attraction": {"Bo": 0.6}}},
        "Bo": {"pronouns": "he", "relations": {"grudge": {"Cy": 0.6}}},
        "Cy": None,
    }
    places = {"cottage": {"tags": "home"}, "inn": {"tags": ["food", "social", "work"]}}
    return from_dict({"include": KITS, "characters": cast, "places": places} | sections)


def test_a_chapter_from_the_kits_has_no_present_tense():
    def chapter(tense):
        daily = [kit for kit in KITS if kit != "society"]  # which has little to tell in four days
        world = kit_world(tense=tense, include=daily)
        return "".join(render(Excerpt(Run(world), "Ann", 0, 4 * DAY), "chapter"))

    assert len(present_tense_in(chapter("present"))) > 50
    assert present_tense_in(chapter("past")) == set()


def in_the_past(part):
    if isinstance(part, Hole):
        return "Ann" if part.form in ("name", "they") else "it"
    return part if isinstance(part, str) else part.forms.past_singular


def test_a_name_in_the_kits_keeps_its_verbs_whatever_its_pronouns():
    """Only a verb that comes straight after `$they` may be plural."""
    texts = {n for root in kit_world().roots() for n in root.walk() if isinstance(n, Text)}
    for wording in (wording for text in texts for wording in text.variants):
        for index, part in enumerate(wording):
            if isinstance(part, Agreement) and part.subject and part.subject.form == "they":
                assert wording[index - 2] == part.subject, part.span.phrase.text


def test_nor_has_any_line_of_theirs():
    texts = {n for root in kit_world().roots() for n in root.walk() if isinstance(n, Text)}
    for wording in (wording for text in texts for wording in text.variants):
        words = "".join(map(in_the_past, wording))
        assert present_tense_in(words) == set(), words
        has_a_verb = any(isinstance(part, Agreement) for part in wording)
        assert has_a_verb or len(words.split()) < 9, words
