"""The geometry of a map: names in boxes, and labelled arrows that keep clear of them.

A point is a complex number, in pixels.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

from agents.diagnostics import one_line, text_width

#: The width of a letter in a name and in a label, erring on the wide side.
_NAME_LETTER, _LABEL_LETTER = 8.0, 6.6
_LONGEST_NAME, _LONGEST_LABEL = 18, 24
#: To be tried in order: how far an arrow bows to its right, and how far along it the label is.
_BOWS = (0, 26, -26, 52, -52, 80, -80)
_STOPS = (0.5, 0.4, 0.6, 0.3, 0.7, 0.22, 0.78)
#: The width of a map is this, by the square root of how many people it has.
_ROOM = 215
_STEPS = 60
_HEAD, _MARGIN = 10, 8


class Box(NamedTuple):
    centre: complex
    width: float
    height: float
    text: str

    @property
    def corner(self) -> complex:
        return self.centre - complex(self.width, self.height) / 2

    def holds(self, point: complex, margin: float = 3) -> bool:
        return self.overlaps(Box(point, 2 * margin, 2 * margin, ""))

    def overlaps(self, other: Box) -> bool:
        apart = other.centre - self.centre
        is_across = 2 * abs(apart.real) < self.width + other.width
        return is_across and 2 * abs(apart.imag) < self.height + other.height


class Arrow(NamedTuple):
    kind: str
    title: str
    label: Box
    thickness: float
    #: Paths, for SVG.
    line: str
    heads: str


class _Curve(NamedTuple):
    """A quadratic Bézier curve."""

    start: complex
    control: complex
    end: complex

    def at(self, share: float) -> complex:
        return self._blossom(share, share)

    def part(self, first: float, last: float) -> _Curve:
        return _Curve(self.at(first), self._blossom(first, last), self.at(last))

    def points(self) -> list[complex]:
        return [self.at(step / _STEPS) for step in range(_STEPS + 1)]

    def _blossom(self, a: float, b: float) -> complex:
        near, far = (1 - a) * (1 - b), a * b
        return near * self.start + (1 - near - far) * self.control + far * self.end


class Drawing:
    def __init__(self, places: dict[str, tuple[float, float]], names: dict[str, str]) -> None:
        """``places`` are from 0 to 1."""
        across = _ROOM * math.sqrt(len(places))
        self.people: dict[str, Box] = {}
        for who, (x, y) in places.items():
            name = _shortened(names[who], _LONGEST_NAME)
            width = 20 + _NAME_LETTER * text_width(name)
            self.people[who] = Box(complex(x, 0.75 * y) * across, width, 28, name)
        self.arrows: list[Arrow] = []
        #: Points along every line, and the middle of each by the two whom it joins.
        self._inked: list[complex] = []
        self._middles: list[tuple[set[str], complex]] = []

    def add(
        self, who: str, other: str, kind: str, label: str, title: str, strength: float, both: bool
    ) -> bool:
        """An arrow, with a head at ``both`` ends or one. False if there is no room for it."""
        label = _shortened(label, _LONGEST_LABEL)
        ways = [*self._ways(who, other, label)]
        if not ways:
            return False
        _, curve, box = min(ways, key=lambda way: way[0])
        self._inked += curve.points()
        self._middles.append(({who, other}, curve.at(0.5)))
        heads = _head(curve.control, curve.end) + (_head(curve.control, curve.start) * both)
        line = f"M{_xy(curve.start)}Q{_xy(curve.control)} {_xy(curve.end)}"
        self.arrows.append(Arrow(kind, title, box, round(1 + 1.5 * strength, 1), line, heads))
        return True

    @property
    def frame(self) -> Box:
        """Round all that is drawn."""
        corners = [
            each for box in self._boxes() for each in (box.corner, 2 * box.centre - box.corner)
        ]
        points = [*corners, *self._inked]
        low = complex(min(p.real for p in points), min(p.imag for p in points))
        high = complex(max(p.real for p in points), max(p.imag for p in points))
        size = high - low
        return Box((low + high) / 2, size.real + 2 * _MARGIN, size.imag + 2 * _MARGIN, "")

    def _boxes(self) -> list[Box]:
        return [*self.people.values(), *(arrow.label for arrow in self.arrows)]

    def _ways(self, who: str, other: str, label: str) -> Iterator[tuple[float, _Curve, Box]]:
        """Each that hides no name and no label, with how untidy it is."""
        boxes, width = self._boxes(), 6 + _LABEL_LETTER * text_width(label)
        for bows, curve in enumerate(self._curves(who, other)):
            points = curve.points()
            crossed = sum(any(map(arrow.label.holds, points)) for arrow in self.arrows)
            for stops, share in enumerate(_STOPS):
                box = Box(curve.at(share), width, 16, label)
                hides_a_head = box.holds(curve.start, _HEAD) or box.holds(curve.end, _HEAD)
                if hides_a_head or any(map(box.overlaps, boxes)):
                    continue
                covers = any(map(box.holds, self._inked))
                yield bows + stops / 4 + 4 * (crossed + covers), curve, box
                if not covers:
                    break

    def _curves(self, who: str, other: str) -> Iterator[_Curve]:
        """From edge to edge, through nobody else, and apart from any other between the two."""
        first, second = self.people[who], self.people[other]
        rest = [box for name, box in self.people.items() if name not in (who, other)]
        taken = [middle for ends, middle in self._middles if ends == {who, other}]
        along = second.centre - first.centre
        right = 1j * along / abs(along)
        for bow in _BOWS:
            # The ends move aside too, or two arrows' heads would meet.
            start, end = (box.centre + right * bow / 6 for box in (first, second))
            whole = _Curve(start, (start + end) / 2 + right * bow * 5 / 3, end)
            points = whole.points()
            clear = [n for n, p in enumerate(points) if not (first.holds(p) or second.holds(p))]
            is_apart = all(abs(whole.at(0.5) - middle) > 18 for middle in taken)
            if clear and is_apart and not any(box.holds(p) for box in rest for p in points):
                yield whole.part(clear[0] / _STEPS, clear[-1] / _STEPS)


def _head(behind: complex, tip: complex) -> str:
    back = _HEAD * (behind - tip) / (abs(behind - tip) or 1)
    return f"M{_xy(tip)}L{_xy(tip + back * (1 + 0.4j))} {_xy(tip + back * (1 - 0.4j))}Z"


def _xy(point: complex) -> str:
    return f"{point.real:.1f},{point.imag:.1f}"


def _shortened(text: str, most: int) -> str:
    text = one_line(text)
    if text_width(text) <= most:
        return text
    text = text[:most]
    while text_width(text) >= most:
        text = text[:-1]
    return f"{text.rstrip()}…"
