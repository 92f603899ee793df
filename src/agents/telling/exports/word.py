"""A synopsis or a chapter as a Word document, set as a manuscript."""

from __future__ import annotations

import datetime
import io
from collections.abc import Iterator
from itertools import accumulate, groupby

import docx
from docx.document import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Inches, Mm, Pt

from agents.diagnostics import one_line
from agents.telling.exports import chapter
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.plot import timing
from agents.telling.exports.plot.plot import Plot
from agents.telling.exports.plot.synopsis import Paragraph, synopsis

#: A paragraph's text, and the name of its style.
_Styled = tuple[str, str]
_BODY = "Body Text"
_FONT = "Times New Roman"
#: Each style's size, and the space before and after it, in points.
_HEADINGS = {
    "Title": (20, 72, 12),
    "Subtitle": (12, 0, 12),
    "Heading 1": (14, 30, 12),
    "Heading 2": (12, 18, 10),
}
#: A synopsis of up to so many days has a heading for each.
_MOST_DAYS = 14
_LONGEST_PROPERTY = 255
_LONGEST_HEADER = 60
#: Besides those that no export keeps, these are all that XML cannot hold.
_NOT_XML = dict.fromkeys((0xFFFE, 0xFFFF), "\ufffd")


def document(excerpt: Excerpt, is_chapter: bool) -> bytes:
    """Raises UsageError."""
    title, language = _text(excerpt.world.title), excerpt.narrator.language or "en"
    paragraphs = _chapter(excerpt) if is_chapter else _synopsis(excerpt)
    made = docx.Document()
    _describe(made, title, language)
    _set_styles(made)
    _set_page(made, title, language)
    # python-docx would search all its styles for each paragraph, if given the name.
    ids = {name: made.styles[name].style_id for name in (*_HEADINGS, _BODY)}
    for text, style in (title, "Title"), *paragraphs:
        if words := _text(text):
            made.add_paragraph(words).paragraph_format.element.style = ids[style]
    made.save(file := io.BytesIO())
    return file.getvalue()


def _text(text: str) -> str:
    return one_line(text).translate(_NOT_XML)


# What it says


def _chapter(excerpt: Excerpt) -> Iterator[_Styled]:
    blocks = chapter.blocks(excerpt)
    yield excerpt.point_of_view, "Heading 1"
    yield from ((each.text, "Heading 2" if each.is_heading else _BODY) for each in blocks)


def _synopsis(excerpt: Excerpt) -> Iterator[_Styled]:
    sections = synopsis(Plot(excerpt))
    yield excerpt.narrator.sentence("synopsis heading"), "Subtitle"
    yield excerpt.point_of_view, "Subtitle"
    for heading, paragraphs in sections:
        yield heading, "Heading 1"
        yield from _by_period(excerpt, paragraphs)


def _by_period(excerpt: Excerpt, paragraphs: list[Paragraph]) -> Iterator[_Styled]:
    """Under a heading for each day, week or month, if they are of scenes in more than one."""
    # A scene that goes on after another has cut into it does not turn the calendar back.
    times = [*accumulate((each.scene.from_t if each.scene else 0 for each in paragraphs), max)]
    day = excerpt.world.calendar.day
    is_long = day(times[-1]) - day(times[0]) >= _MOST_DAYS
    periods = [_week_or_month(excerpt, t) if is_long else excerpt.clock.day(t) for t in times]
    for period, group in groupby(zip(periods, paragraphs, strict=True), lambda pair: pair[0]):
        if periods[0] != periods[-1]:
            yield period, "Heading 2"
        yield from ((paragraph.text, _BODY) for _, paragraph in group)


def _week_or_month(excerpt: Excerpt, t: int) -> str:
    calendar, say = excerpt.world.calendar, excerpt.narrator.sentence
    if calendar.months:
        return say("month heading", month=timing.month(excerpt, t), year=calendar.date(t).year)
    return say("week heading", count=(calendar.day(t) - 1) // 7 + 1)


# How it looks


def _describe(made: Document, title: str, language: str) -> None:
    """In place of what python-docx's template says of itself."""
    properties = made.core_properties
    properties.title, properties.language = title[:_LONGEST_PROPERTY], language
    properties.author = properties.comments = ""
    properties.created = properties.modified = datetime.datetime.now(datetime.UTC)
    for spelling in made.styles.element.xpath("w:docDefaults//w:lang"):
        spelling.set(qn("w:val"), language)
    for mode in made.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']"):
        mode.set(qn("w:val"), "15")  # or Word opens it as a file of Word 2010's
    parts = made.part.package.rels
    for key in [key for key, each in parts.items() if each.reltype == RELATIONSHIP_TYPE.THUMBNAIL]:
        del parts[key]


def _set_styles(made: Document) -> None:
    """All is in the styles, so that a writer can change the look of the whole at once."""
    normal, body = made.styles["Normal"], made.styles[_BODY].paragraph_format
    normal.font.name, normal.font.size = _FONT, Pt(12)
    body.line_spacing, body.first_line_indent, body.space_after = 2.0, Inches(0.5), Pt(0)
    body.widow_control = True
    for name, (size, before, after) in _HEADINGS.items():
        style = made.styles[name]
        for ornament in style.element.xpath("w:rPr | w:pPr/w:pBdr"):  # blue, in another font
            ornament.getparent().remove(ornament)
        style.font.size, style.font.bold = Pt(size), name != "Subtitle"
        style.next_paragraph_style = made.styles[_BODY]
        spacing = style.paragraph_format
        spacing.space_before, spacing.space_after = Pt(before), Pt(after)
        if name != "Heading 2":
            spacing.alignment = WD_ALIGN_PARAGRAPH.CENTER
    made.styles["Header"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.RIGHT


def _set_page(made: Document, title: str, language: str) -> None:
    """With the title and its number at the head of each but the first."""
    page = made.sections[0]
    if not language.upper().endswith(("-US", "-CA")):  # the template has their Letter
        page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Inches(1)
    page.different_first_page_header_footer = True
    header = page.header.paragraphs[0]
    header.add_run(f"{title} / " if len(title) <= _LONGEST_HEADER else "")
    header.paragraph_format.element.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))
