from pathlib import Path

WORLD = """
map:
  key: {".": floor, c: cover}
  rows: ["..#c", "...."]
characters:
  Ann: {place: A1, called: Nan}
  Bo: {place: D2, actions: stand}
actions:
  roam:
    roles: {tile: places where tile is not D2}
    base: 0.1 * distance(tile, A1)
    goal: {at: tile, takes: 1 h}
  stand: {base: 0.05}
"""


def write(text):
    Path("yard.yaml").write_text(text, encoding="utf-8")
    return "yard.yaml"


def drawn(writer):
    return [line.split() for line in writer.screen.panes["map"].text.splitlines()]


async def test_it_shows_who_stands_where_and_what_each_square_scores(sit):
    async with sit(write(WORLD)) as writer:
        await writer.press("8")
        title, ruler, first, second, legend = drawn(writer)
        assert " ".join(title).startswith("06:00 Nan chose: roam (D1) best .5")
        assert ruler == ["A", "B", "C", "D"]
        assert first == ["1", "N0", ".1", "▒▒▒▒▒▒c.5"]
        assert second == ["2", ".1", ".2", ".3", "B"]
        assert legend == ["Nan", "A1,", "Bo", "D2"]


async def test_j_draws_the_next_action(sit):
    async with sit(write(WORLD)) as writer:
        await writer.press("8", "j")
        title, _, first, second, _ = drawn(writer)
        assert title[1:3] == ["Nan:", "stand"]
        assert (first[1], second[1]) == ("N.05", "·")


async def test_a_traveller_is_at_the_last_square_that_they_passed(sit):
    async with sit(write(WORLD)) as writer:
        await writer.press("8")
        writer.screen.jump(3 * 60 + 30)
        await writer.settle()
        assert drawn(writer)[-1][:2] == ["Nan", "C2,"]


async def test_a_large_map_is_shown_in_part_round_the_chosen_character(sit):
    world = f"""
map: {{key: {{".": floor}}, rows: {["." * 40] * 40}}}
characters: {{Ann: {{place: AN40}}}}
actions:
  look: {{roles: {{tile: "places where distance(me, tile) <= 3"}}, base: "distance(me, tile)"}}
"""
    async with sit(write(world)) as writer:
        await writer.press("8")
        lines = drawn(writer)
        assert "0 is 0, 9 is 3" in " ".join(lines[0])
        assert (lines[-2][0], lines[-2][-3:]) == ("40", ["9", "6", "3A0"])
        assert " ".join(lines[-1]).endswith("part of 40 × 40")
        await writer.press("f")
        assert writer.screen.panes["map"].is_shown


async def test_a_world_with_no_map_has_no_tab_for_it(sit):
    async with sit() as writer:
        assert "Map" not in writer.sees
        await writer.press("8")
        assert "This world has no `map`." in writer.sees
