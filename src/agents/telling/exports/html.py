"""One page: the synopsis, arcs, relationships and days. It has no scripts and loads nothing."""

from __future__ import annotations

from collections.abc import Iterator
from importlib.resources import files

import jinja2

from agents.diagnostics import clean
from agents.telling.about import descriptions
from agents.telling.exports import page
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.page import extent
from agents.telling.exports.page.arc_plots import arc_plots
from agents.telling.exports.page.days import DayReader
from agents.telling.exports.page.links import Links
from agents.telling.exports.page.marks import marks
from agents.telling.exports.page.relationships import RelationshipMap, relationship_map
from agents.telling.exports.page.stories import stories
from agents.telling.exports.plot.cards import cards
from agents.telling.exports.plot.plot import Plot
from agents.telling.exports.plot.synopsis import Section, synopsis
from agents.telling.exports.plot.ties import ties

_STYLES = ("page", "opening", "days")


def render(excerpt: Excerpt) -> Iterator[str]:
    world, narrator = excerpt.world, excerpt.narrator
    extent.refuse_too_much(excerpt)
    plot = Plot(excerpt)
    reader = DayReader(excerpt)
    days = reader.read(extent.days_shown(plot))
    all_cards, sections = cards(plot), synopsis(plot)
    everyone = narrator.sentence("cast", name=narrator.names(world.characters, most=12))
    yield from _template().generate(
        excerpt=excerpt,
        clock=excerpt.clock,
        narrator=narrator,
        style="".join((files(page) / f"styles/{n}.css").read_text("utf-8") for n in _STYLES),
        cast=excerpt.point_of_view or everyone,
        descriptions=_undescribed(excerpt, sections),
        synopsis=sections,
        arcs=arc_plots(plot),
        map=_map(plot),
        cards={card.scene: card for card in all_cards},
        scene_of=plot.scene_of,
        weightiest=sorted(plot.scenes, key=lambda each: -each.weight)[: len(plot.scenes) // 4 + 1],
        stories=[*stories(plot)],
        days=days,
        length=len([*extent.every_day(excerpt)]),
        marks={day.number: marks(all_cards, day.axis) for day in days},
        needs=reader.plotter,
        links=Links(plot, days),
    )


def _undescribed(excerpt: Excerpt, sections: list[Section]) -> list[tuple[str, str]]:
    """The descriptions that the synopsis does not open with."""
    told = [paragraph.text for paragraph in sections[0].paragraphs if paragraph.scene is None]
    found = descriptions(excerpt.world, excerpt.who)
    return [(name, words) for name, words in found if not any(words in each for each in told)]


def _map(plot: Plot) -> RelationshipMap | None:
    cast = list(plot.last_state.people)
    found = [tie for tie in ties(plot) if tie.who != tie.other]
    return relationship_map(found, cast, plot.last_state.narrator) if found else None


def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(page.__name__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: clean(value) if type(value) is str else value,
    )
    return environment.get_template("page.jinja")
