"""The Stories pane, with beats that are events and conditions."""

from tests.steering.test_beats import PLOT, text_of


async def test_each_kind_of_beat_is_told_and_leads_to_its_moment(sit, tmp_path):
    path = tmp_path / "parish.yaml"
    path.write_text(text_of(*PLOT, "{name: he is hungry, when: him.hunger >= 0.35}"), "utf-8")
    async with sit(path, size=(120, 40)) as writer:
        await writer.press("5")
        rows = [each.text for each in writer.screen.panes["stories"].rows]
        first = rows.index("She is promised.")
        assert rows[first + 1 : first + 3] == ["Ivy marries Tom.", "He is hungry."]
        await writer.press("5", *["down"] * 3, "enter")
        assert writer.time == "1 September 1811 09:30"
