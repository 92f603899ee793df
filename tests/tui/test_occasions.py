"""Occasions on the desk. See tests/year/test_occasions_shown.py for the world."""

from pathlib import Path

BALL = Path(__file__).parents[1] / "year" / "ball.yaml"


def line(writer, label):
    return next(each for each in writer.sees.splitlines() if each[2:].startswith(label))


async def test_g_goes_to_an_occasion_and_the_timeline_marks_it(sit):
    async with sit(BALL, size=(140, 40)) as writer:
        await writer.press("g")
        await writer.answer("Ball")
        assert writer.time == "29 September 1811 20:00"
        assert "ball" in line(writer, "occasions")
        assert "ball" in line(writer, "Ann")
        assert "mingle" not in line(writer, "Ann")
        await writer.press("g")
        await writer.answer("the wedding")
        assert writer.time == "30 September 1811 15:00"
        assert "wedding" in line(writer, "occasions")


async def test_cast_has_what_is_on_and_to_come_but_not_for_a_player(sit):
    async with sit(BALL, size=(140, 40)) as writer:
        await writer.press("g")
        await writer.answer("21:30")
        await writer.press("3")
        assert "the ball: at the hall until 29 September 1811 22:00, with Ann and Cy" in writer.sees
        assert "a letter comes (writer: Cy" in writer.sees
        await writer.press("a", "3")
        assert "wedding (bride: Ann, groom: Cy)" in writer.sees
        assert "a letter comes" not in writer.sees


async def test_a_player_is_not_shown_an_occasion_that_they_missed(sit):
    async with sit(BALL, size=(140, 40)) as writer:
        await writer.press("down", "g")
        await writer.answer("21:30")
        assert "ball" in line(writer, "occasions")
        await writer.press("a", "3")
        assert writer.desk.take.player == "Bo"
        assert "ball" not in line(writer, "occasions")
        assert "To come" not in writer.sees
        await writer.press("1")
        assert "Bo" in writer.sees
        assert "wedding" not in writer.sees
