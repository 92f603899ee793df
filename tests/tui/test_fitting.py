"""The zoom that a story opens at."""


async def test_a_short_story_fills_the_timeline(sit, tmp_path):
    world = tmp_path / "hour.yaml"
    world.write_text(
        "characters: [Ada]\nactions: {read: {}}\n"
        "events: {last: {at: '07:00', effects: end story}}\n",
        encoding="utf-8",
    )
    async with sit(world) as writer:
        view = writer.desk.view
        assert view.columns // 3 < view.column(3600) < view.columns
