from collections import Counter

import pytest

from agents.loading.shipped import shipped_worlds
from tests.minds.agreement import check_company, check_secrets
from tests.worlds.reading import starts

SEEDS = 12


@pytest.fixture
def stories(lived):
    return lived("mystery", 3, SEEDS)


def test_its_story_tests_pass(storyday):
    result = storyday("test", shipped_worlds()["mystery"], "--jobs", 1)
    assert result.status == 0, result.out


def test_little_of_it_is_tied_to_anyone(stories):
    world = stories[0].world
    tied = [action for action in world.actions.values() if action.who and len(action.who) == 1]
    assert len(tied) <= len(world.actions) / 4


def test_the_killer_varies_and_the_verdict_is_not_always_right(stories):
    ends = [(story.state.value("killer"), story.state.value("accused")) for story in stories]
    killers = Counter(killer for killer, _ in ends if killer)
    assert killers.total() >= 0.9 * SEEDS
    assert len(killers) >= 4
    assert max(killers.values()) <= SEEDS / 2
    assert 0.4 * SEEDS <= sum(1 for a, b in ends if a and a == b) <= 0.85 * SEEDS


def test_every_killer_plans_it_hides_the_weapon_and_lies_when_asked(stories):
    for story in stories:
        if not (killer := story.state.value("killer")):
            continue
        done = {e.action: e.details.get("for") for e in starts(story) if e.who == killer}
        assert (done["strike"], done["hide"]) == ("do murder", "cover my tracks")
        lies = [e for e in story.events if e.event == "belief" and e.details["lie"]]
        told = {(e.details["from"], e.details["matter"]) for e in lies}
        assert ((killer, f"{killer}.alibi") in told) == ("give an alibi" in done)


def test_the_detectives_chapter_has_nothing_that_was_done_in_secret(storyday, stories):
    for story in stories[:2]:
        arguments = "--days", 2, "--seed", story.seed, "--who", "Quill", "--format", "chapter"
        chapter = storyday("run", "mystery", *arguments).out
        secret = [e.text for e in story.events if e.action in ("do murder", "strike", "hide")]
        assert len(secret := list(filter(None, secret))) >= 3
        assert "Stand up" in chapter and " lie" not in chapter
        assert not [text for text in secret if text in chapter]


def test_every_chapter_has_only_what_its_owner_could_know(stories):
    for story in stories[:2]:
        assert check_company(story)
        for who in story.world.characters:
            check_secrets(story, who)
