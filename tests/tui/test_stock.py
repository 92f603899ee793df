"""Relations toward things, at the desk."""

import pytest

STORE = """
relations: {stock: {toward: things}}
things: [%s]
characters: {Ann: {relations: {stock: {beet: 7}}}, Ben: }
actions: {idle: }
"""


@pytest.mark.parametrize(("others", "shown"), [(1, "beet"), (30, "beet 7")])
async def test_the_cast_has_a_table_of_them_or_a_line(sit, tmp_path, others, shown):
    world = tmp_path / "store.yaml"
    world.write_text(STORE % ", ".join(["beet", *(f"seed{n}" for n in range(others))]))
    async with sit(world, size=(120, 40)) as writer:
        await writer.press("3")
        await writer.until(lambda: "stock" in writer.sees and shown in writer.sees)
