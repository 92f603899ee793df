"""Beliefs at second hand."""

import pytest

from tests.minds.support import belief, realised, staged

#: Ann is alone in the study, and the rest are in the hall.
CRIME = """
    characters: {Ann: {place: study}, Ben: , Cy: , Di: }
    facts: {killer: nobody}
    things: {knife: {place: study}}
    secrets: {the will: {known by: Ann, text: the will is forged.}}
    beliefs:
      killer: {text: $killer did it}
      knife:
"""
DEED = "07:00", "Ann", "effects: killer = me"


def says(time, who, *effects):
    return time, who, f"effects: {list(effects)}"


def test_a_rumour_goes_through_four_people_with_its_chain_and_no_echo():
    story = staged(
        CRIME,
        DEED,
        says("08:00", "Ann", "tell Ben about killer"),
        says("08:10", "Ben", "tell Cy about killer"),
        says("08:20", "Cy", "tell Di about killer"),
        says("08:30", "Di", "tell Ben about killer", "tell Ann about killer"),
    )
    assert [(who, source) for who, *_, source, _ in realised(story)] == [
        ("Ben", "Ann"),
        ("Cy", "Ben"),
        ("Di", "Cy"),
    ]
    assert belief(story, "Di", "killer")["chain"] == ["Cy", "Ben", "Ann"]
    assert story.state_at("08:25").value("Di.told(Ann, killer) and Cy.told(Di, killer)")
    assert not story.state_at("08:25").value("Ben.told(Di, killer)")
    assert story.state.value("Ben.told(Di, killer)")


def test_a_mere_assumption_passes_nothing():
    story = staged(CRIME, DEED, says("08:00", "Ben", "tell Ann about killer"))
    assert realised(story) == []


LIE = says("08:00", "Ann", "tell Ben that killer = Cy")


def test_a_lie_is_believed_and_then_exposed_at_first_hand():
    story = staged(CRIME, DEED, LIE, says("09:00", "Ben", "find out killer"))
    assert realised(story) == [
        ("Ben", "killer", "Cy", False, "Ann", True),
        ("Ben", "killer", "Ann", True, "Ben", False),
    ]
    assert belief(story, "Ben", "killer", "08:30")["basis"] == "lie"
    assert story.state.value("Ben.misled(Ann)") == 1


def test_a_lie_is_exposed_by_testimony():
    story = staged(
        CRIME,
        DEED,
        LIE,
        says("08:30", "Di", "find out killer"),
        says("09:00", "Di", "tell Ben about killer"),
    )
    assert realised(story)[-1] == ("Ben", "killer", "Ann", True, "Di", False)
    assert [story.state.value(f"Ben.misled({who})") for who in ("Ann", "Di")] == [1, 0]


def test_a_lie_about_a_thing_is_exposed_by_sight():
    story = staged(
        CRIME,
        says("08:00", "Ann", "tell Ben that knife.place = garden"),
        ("09:00", "Ben", "at: garden"),
        ("10:00", "Ben", "at: study"),
    )
    assert [value for _, _, value, *_ in realised(story)] == ["garden", None]
    assert belief(story, "Ben", "knife")["value"] == "study"
    assert story.state.value("Ben.misled(Ann)") == 1


@pytest.mark.parametrize("moved", ["07:45", "08:30"])
def test_stale_news_is_no_lie(moved):
    story = staged(
        CRIME + f"    events: {{move: {{at: '{moved}', effects: knife.place = garden}}}}",
        ("07:00", "Ann", "at: hall"),
        says("08:00", "Ann", "tell Ben about knife"),
        ("09:00", "Ben", "at: garden"),
    )
    assert [(value, lie) for _, _, value, _, _, lie in realised(story)] == [
        ("study", False),
        ("garden", False),
    ]
    assert story.state.value("Ben.misled(Ann)") == 0


def test_older_news_does_not_replace_newer():
    story = staged(
        CRIME,
        DEED,
        says("07:30", "Ann", "tell Ben about killer"),
        says("08:00", "Ann", "killer = Di", "tell Cy about killer"),
        says("09:00", "Ben", "tell Cy about killer"),
    )
    assert story.state.value("Cy.thinks(killer)") == "Di"


def test_an_eyewitness_takes_no_word_against_what_has_not_changed():
    story = staged(CRIME, DEED, says("08:00", "Ben", "tell Ann that killer = Cy"))
    assert realised(story) == []
    assert story.state.value("Ben.told(Ann, killer)")


def test_trusted_when_is_read_as_the_hearer_believes():
    story = staged(
        CRIME.replace("text: $killer did it", "trusted when: claim is not me and killer is nobody"),
        DEED,
        says("08:00", "Ann", "tell Cy that killer = Cy", "tell Ben that killer = Cy"),
        says("09:00", "Ann", "tell Ben that killer = Di"),
    )
    assert [(who, value) for who, _, value, *_ in realised(story)] == [("Ben", "Cy")]


def test_a_forged_letter_is_no_lie_of_its_signatory():
    story = staged(CRIME, says("08:00", "Ben", "Ann tells me that killer = Di"))
    assert realised(story) == [("Ben", "killer", "Di", False, "Ann", False)]
    assert story.state.value("Ben.told(Ann, killer) and not Ann.told(Ben, killer)")


def test_a_sleeper_hears_nothing():
    story = staged(CRIME, DEED, ("07:30", "Ben", "{takes: 1 h, unaware: yes}"), LIE)
    assert realised(story) == []


def test_forget_goes_back_to_what_is_assumed():
    story = staged(CRIME, DEED, LIE, says("09:00", "Cy", "Ben forgets killer"))
    assert belief(story, "Ben", "killer") == {
        "value": None,
        "true": False,
        "from": None,
        "t": None,
        "chain": [],
        "basis": "assumption",
    }


def test_news_takes_in_secrets_and_a_matter_is_worded_as_the_actor_believes():
    story = staged(
        CRIME
        + """
    actions:
      gossip:
        who: [Ann, Ben]
        hours: 09:00..11:00
        roles: {friend: people, matter: news}
        means: ["friend is Cy and not told(friend, matter)", me is Ben or matter is not killer]
        goal: {effects: tell friend about matter, text: $name says that $matter.}
    """,
        DEED,
        LIE,
    )
    assert [e.text for e in story.events if (e.event, e.action) == ("start", "gossip")] == [
        "Ben says that Cy did it.",
        "Ann says that knife is in the study.",
        "Ann says that the will is forged.",
    ]
    assert story.state.knows("Cy") == {"the will": ("Ann", 4 * 3600 + 60)}


def test_truly_reads_the_truth_inside_a_choice_and_effects_always_do():
    story = staged(
        CRIME
        + """
    actions:
      accuse:
        who: Ben
        hours: 09:00..09:10
        roles: {suspect: people}
        means: killer is suspect and truly(killer) is not suspect
        goal: {text: $name accuses $suspect of what $killer did.}
    """,
        DEED,
        LIE,
    )
    assert "Ben accuses Cy of what Ann did." in [event.text for event in story.events]
