"""Makes docs/images/desk.svg, the README's picture of the desk: `python scripts/screenshot.py`."""

import asyncio
from html import escape
from pathlib import Path

from rich.cells import cell_len

from agents.cli.options import open_take
from agents.tui.app import StorydayApp
from agents.tui.model.desk import Desk
from agents.tui.widgets.canvas import Canvas

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "desk.svg"
SIZE = 132, 44
WIDTH, HEIGHT, MARGIN = 9, 19, 10  # of a cell, and round the whole
FONTS = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace"

#: Left, top, width and height, as parts of a cell. No font is shipped, and few fill a cell exactly.
SHAPES = {
    **{mark: (0, 1 - n / 8, 1, n / 8) for n, mark in enumerate("▁▂▃▄▅▆▇█", 1)},
    "─": (0, 0.5, 1, 0.05),
    "━": (0, 0.42, 1, 0.2),
    "╸": (0, 0.42, 0.5, 0.2),
    "│": (0.45, 0, 0.12, 1),
    "┃": (0.35, 0, 0.3, 1),
    "▏": (0, 0, 0.12, 1),
    "▌": (0, 0, 0.5, 1),
    "▐": (0.5, 0, 0.5, 1),
}


def box(x, y, width, height):
    across = width * WIDTH
    return f"M{x * WIDTH:g} {y * HEIGHT:.1f}h{across:g}v{height * HEIGHT:.1f}h{-across:g}z"


def drawn(segment, x, y):
    style = segment.style
    ink, paper = style.color.triplet.hex, style.bgcolor.triplet.hex
    yield f'<path fill="{paper}" d="{box(x, y, segment.cell_length, 1)}"/>'
    shapes, letters = [], {}
    for character in segment.text:
        if shape := SHAPES.get(character):
            shapes.append(box(x + shape[0], y + shape[1], *shape[2:]))
        elif letters or character != " ":
            # Some viewers place only the first letter, and need the spaces after it.
            letters[x * WIDTH] = character.replace(" ", "\N{NO-BREAK SPACE}")
        x += cell_len(character)
    if shapes:
        yield f'<path fill="{ink}" d="{"".join(shapes)}"/>'
    if letters:
        look = ' font-weight="bold"' * bool(style.bold) + ' font-style="italic"' * bool(
            style.italic
        )
        places, text = " ".join(map(str, letters)), escape("".join(letters.values()))
        yield f'<text fill="{ink}"{look} x="{places}" y="{y * HEIGHT + 14}">{text}</text>'


def svg(app):
    parts = []
    for canvas in app.screen.query(Canvas):
        for row in range(canvas.size.height) if canvas.is_shown else ():
            x = canvas.region.x
            for segment in canvas.render_line(row).simplify():
                parts += drawn(segment, x, canvas.region.y + row)
                x += segment.cell_length
    width, height = SIZE[0] * WIDTH + 2 * MARGIN, SIZE[1] * HEIGHT + 2 * MARGIN
    parts.sort(key=lambda part: part.startswith("<text"))  # so that no background clips a letter
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'width="{width}" font-family="{FONTS}" font-size="14.5">',
            "<title>Who is in which room, a diary, and the plan behind one decision</title>",
            f'<rect width="100%" height="100%" rx="8" fill="{app.current_theme.background}"/>',
            f'<g transform="translate({MARGIN} {MARGIN})" shape-rendering="crispEdges">',
            *parts,
            "</g></svg>\n",
        ]
    )


async def main():
    desk = Desk(*open_take("mystery", 14, None))
    desk.start_at("day 1 20:53", "Lavinia")
    app = StorydayApp(desk)
    async with app.run_test(size=SIZE) as pilot:
        await pilot.press("r", "plus", "plus")
        while app.desk_screen.jobs.running:
            await pilot.pause(0.1)
        await pilot.pause()
        PICTURE.write_text(svg(app), encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
