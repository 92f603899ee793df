"""Traits and memories, at the desk."""

import pytest

from agents.tui.model.samples import changeable
from agents.tui.model.suggestions import suggest
from tests.helpers import state_of, world

BALL = """
traits: {shy: {opposite: bold}, bold: {}}
stats: {appetite: 1, mood: 0.5}
relations: {esteem: 0.1, dread: {toward: places}}
places: [hall]
memories:
  slighted: {text: "$other called her [b]dull[/b]", feelings: {esteem: -0.6, mood: -0.1}}
  jostled: {feelings: {esteem: -0.2}}
  bitten: {feelings: {dread: 1}}
  smitten: {text: a secret longing, feelings: {esteem: 0.5}}
characters: {Ann: {traits: shy}, Bo: {traits: bold}}
events:
  ball:
    at: day 1 06:00
    effects:
      - Ann remembers jostled (Bo)
      - Ann remembers slighted (Bo)
      - Bo remembers smitten (Ann)
actions:
  cut: {who: Ann, roles: {him: people}, motives: {esteem(him): -1}, goal: {takes: 1 h}}
  eat: {base: 0.1, motives: {mood: 0.1 * appetite}, goal: {takes: 1 h}}
  pity: {who: Ann, means: Bo.memories(smitten) > 1, base: 1}
"""
SLIGHT = "Bo called her [b]dull[/b], just now"


@pytest.fixture
def ball(tmp_path):
    path = tmp_path / "ball.yaml"
    path.write_text(BALL, encoding="utf-8")
    return path


async def test_the_winners_terms_open_into_their_memories(sit, ball):
    async with sit(ball) as writer:
        await writer.until(lambda: f"* esteem(him) -0.6: {SLIGHT} +1" in writer.sees)
        assert "*−.7×−1" in writer.sees and "jostled" not in writer.sees
        await writer.press("u")
        await writer.until(lambda: "* esteem(him) -0.2: jostled, just now" in writer.sees)


async def test_the_cast_has_traits_and_then_memories_strongest_first(sit, ball):
    async with sit(ball, size=(150, 44)) as writer:
        await writer.press("3")
        await writer.until(lambda: "Traits and memories" in writer.sees)
        lines = ["Ann  shy", f"{SLIGHT} (esteem -0.6, mood -0.1)", "jostled", "Bo   bold"]
        places = [writer.sees.index(line) for line in (*lines, "a secret longing", "−.7")]
        assert places == sorted(places)


async def test_a_player_is_shown_nobody_elses_memories(sit, ball):
    async with sit(ball, size=(150, 44)) as writer:
        await writer.until(lambda: "Bo.memories(smitten) is 1" in writer.sees)
        await writer.press("a")
        await writer.until(lambda: "What will Ann do?" in writer.sees)
        assert SLIGHT in writer.sees and "Bo.memories(smitten) is" not in writer.sees
        await writer.press("3")
        await writer.until(lambda: "Traits and memories" in writer.sees)
        assert SLIGHT in writer.sees and "longing" not in writer.sees
        await writer.press("w")
        await writer.until(lambda: "Ann forgets slighted (Bo)" in writer.sees)
        assert "smitten" not in writer.sees


async def test_a_what_if_of_memory_is_taken_as_typed_and_compared(sit, ball):
    async with sit(ball, size=(150, 44)) as writer:
        await writer.press("w")
        await writer.answer("Ann forgets slighted")
        assert writer.desk.take.inputs.changes[-1].effect == "Ann forgets slighted"
        await writer.press("w")
        await writer.answer("Ann becomes bold")
        await writer.press("6")
        await writer.until(lambda: "A “Ann is no longer shy.”" in writer.sees)


def test_a_number_is_suggested_at_its_own_part():
    state = state_of(BALL)
    state.apply("Ann remembers slighted (Bo)")
    kinds = {each.text: each.kind for each in suggest(state, "Ann", "Ann.")}
    assert kinds == {
        "Ann.appetite = 1": "stat",
        "Ann.mood = 0.5": "0.4 with memories",
        "Ann.esteem(Bo) = 0.1": "-0.5 with memories",
        "Ann.dread(hall) = 0": "relation",
    }


def test_every_suggested_trait_and_memory_can_be_applied():
    state = state_of(BALL)
    state.apply("Ann remembers slighted (Bo)")
    effects = [s.text for s in suggest(state, "Ann", "") if s.kind in ("trait", "memory")]
    assert {
        "Ann becomes bold",
        "Ann forgets slighted (Bo)",
        "Ann remembers bitten (hall)",
        "Bo remembers slighted (Ann)",
    } <= set(effects)
    state.apply(effects)


def test_a_number_that_nothing_moves_is_not_plotted():
    assert [variable.name for variable in changeable(world(BALL))] == ["mood"]
