"""What people believe, at the desk."""

from tests.minds.test_marks import KITCHEN

RUMOUR = """
facts: {thief: Ada}
beliefs:
  thief: {assumed: nobody, known by: Ada}
characters: [Cy, Ben, Ada]
events:
  whispers:
    at: 06:00
    effects: [Ada tells Ben that thief = Cy, Ben tells Cy about thief]
actions:
  idle:
"""


async def test_the_cast_shows_a_lie_spreading_beside_the_truth(sit, tmp_path):
    world = tmp_path / "rumour.yaml"
    world.write_text(RUMOUR, encoding="utf-8")
    async with sit(world, size=(120, 40)) as writer:
        await writer.press("3")
        await writer.until(lambda: "thief  truly Ada" in writer.sees)
        lines = ["  Ada  Ada · seen", "! └ Ben  Cy · told by Ada", "!   └ Cy  Cy · told by Ben"]
        places = [writer.sees.index(line) for line in lines]
        assert places == sorted(places)


async def test_the_casts_key_goes_on_to_beliefs_and_round_again(sit, tmp_path):
    world = tmp_path / "rumour.yaml"
    world.write_text("relations: {trust: 1, fear: 0, love: 0}" + RUMOUR, encoding="utf-8")
    async with sit(world, size=(80, 24)) as writer:
        await writer.press("3")
        await writer.until(lambda: "3 next section" in writer.sees)
        assert "truly Ada" not in writer.sees
        await writer.press("3", "3")
        await writer.until(lambda: "thief  truly Ada" in writer.sees)
        await writer.press("3", "3")
        await writer.until(lambda: "together" in writer.sees)


async def test_what_if_offers_the_truth_and_a_word_from_whoever_has_one(sit, tmp_path):
    world = tmp_path / "rumour.yaml"
    world.write_text(RUMOUR, encoding="utf-8")
    async with sit(world, size=(120, 40)) as writer:
        await writer.press("3", "w")
        await writer.until(lambda: "Cy finds out thief" in writer.sees)
        assert "Ben tells Cy about thief" in writer.sees
        await writer.answer("Cy finds out thief")
        await writer.until(lambda: "  Cy  Ada · seen" in writer.sees)


async def test_a_typed_telling_is_not_turned_round_to_match_a_suggestion(sit, tmp_path):
    world = tmp_path / "rumour.yaml"
    world.write_text(RUMOUR, encoding="utf-8")
    async with sit(world, size=(120, 40)) as writer:
        await writer.press("w")
        await writer.until(lambda: "Ben tells Cy about thief" in writer.sees)
        await writer.answer("Cy tells Ben about thief")
        assert [each.effect for each in writer.desk.take.inputs.changes] == [
            "Cy tells Ben about thief"
        ]


async def test_the_motive_table_marks_a_value_believed_wrongly(sit, tmp_path):
    world = tmp_path / "fever.yaml"
    world.write_text(
        "motives: {fever: 0.2}\n"
        "beliefs: {fever: {}}\n"
        "characters: [Ada, Ben]\n"
        "actions: {nurse: {who: Ada, means: Ben.fever < 0.5}}\n"
        "events: {chill: {at: '06:00', effects: Ben.fever = 0.9}}\n",
        encoding="utf-8",
    )
    async with sit(world) as writer:
        await writer.until(lambda: "▸!nurse" in writer.sees)


async def test_the_term_and_the_step_that_read_a_wrong_belief_are_marked(sit, inn):
    inn.write_text(KITCHEN, encoding="utf-8")
    async with sit(size=(120, 40)) as writer:
        assert " .5×1=.5 " in writer.sees and "!.5×.2=.1" in writer.sees
        assert "▹ !fetch → carve" in writer.sees and "▹!fetch" in writer.screen.timeline.text
        assert "in truth at the cellar" in " ".join(writer.screen.triplet.text.split())


async def test_a_curve_is_drawn_at_the_value_that_is_believed(sit, inn):
    inn.write_text(
        "facts: {danger: {start: 0.8, range: 0..1}}\n"
        "beliefs: {danger: {assumed: 0.25}}\n"
        "characters: [Ada]\n"
        "actions: {nurse: {base: 1, considerations: {safe: 1 - danger}}}\n",
        encoding="utf-8",
    )
    async with sit(size=(200, 50)) as writer:
        assert "safe: danger .25 → .75" in writer.screen.triplet.text
