"""Who feels what for whom, as a JSON Canvas (jsoncanvas.org, version 1.0)."""

from __future__ import annotations

import json
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from agents.diagnostics import one_line
from agents.language.narrator import Narrator
from agents.telling.exports.plot.layout import positions
from agents.telling.exports.plot.ties import Tie
from agents.telling.exports.vault.markup import Note

_WIDTH, _HEIGHT = 220, 70
#: The map's side, over the root of how many are on it. It leaves room for a label between cards.
_SPREAD = 650
#: More lines than this from each person could not be read. Their note has the rest.
_MOST_LINES, _MOST_WORDS = 4, 3
_RED, _GREEN = "1", "4"

_Pair = tuple[str, str]
_Point = tuple[float, float]


def canvas(note: Note, people: Mapping[str, Note], ties: Sequence[Tie], narrator: Narrator) -> str:
    """A card holds a link. A file's card would depend on where in a vault the folder is."""
    lines = _strongest(ties)
    at = positions([*people], [tie for line in lines.values() for tie in line])
    ids = {who: f"person-{number}" for number, who in enumerate(people, 1)}
    side = _SPREAD * math.sqrt(len(people))
    nodes = [
        {"id": ids[who], "type": "text", "text": people[who].link(note)}
        | {"x": round(x * side), "y": round(y * side), "width": _WIDTH, "height": _HEIGHT}
        for who, (x, y) in at.items()
    ]
    looks = {pair: _look(line, narrator) for pair, line in lines.items()}
    edges: dict[_Pair, dict[str, Any]] = {}
    for (who, other), look in looks.items():
        back = edges.get((other, who))
        if back and looks[other, who] == look:
            back["fromEnd"] = "arrow"
            continue
        out, into = _sides(at[who], at[other], is_second=back is not None)
        ends = {"fromNode": ids[who], "fromSide": out, "toNode": ids[other], "toSide": into}
        edges[who, other] = {"id": f"{ids[who]}-{ids[other]}", **ends, **look}
    whole = {"nodes": nodes, "edges": [*edges.values()]}
    return json.dumps(whole, ensure_ascii=False, indent="\t") + "\n"


def _strongest(ties: Sequence[Tie]) -> dict[_Pair, list[Tie]]:
    """Give it the strongest first."""
    own: defaultdict[str, defaultdict[str, list[Tie]]] = defaultdict(lambda: defaultdict(list))
    for tie in ties:
        own[tie.who][tie.other].append(tie)
    return {
        (who, other): line[:_MOST_WORDS]
        for who, lines in own.items()
        for other, line in [*lines.items()][:_MOST_LINES]
    }


def _look(line: list[Tie], narrator: Narrator) -> dict[str, str]:
    """Its colour is that of the strongest feeling, if it has any."""
    look = {"label": one_line(narrator.series(sorted(tie.label for tie in line)))}
    if feeling := next((tie for tie in line if tie.is_feeling), None):
        look["color"] = _RED if feeling.is_ill else _GREEN
    return look


def _sides(start: _Point, end: _Point, is_second: bool) -> tuple[str, str]:
    """Those that face each other. A second line between two cards bows out, clear of the first."""
    across, down = end[0] - start[0], end[1] - start[1]
    if abs(across) >= abs(down):
        facing, aside = ("right", "left") if across > 0 else ("left", "right"), "top"
    else:
        facing, aside = ("bottom", "top") if down > 0 else ("top", "bottom"), "left"
    return (aside, aside) if is_second else facing
