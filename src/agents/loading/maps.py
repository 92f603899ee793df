"""The `map` section: places and paths, drawn as rows of signs."""

from __future__ import annotations

from typing import NamedTuple

from agents.diagnostics import mistake, slip_warning
from agents.language.names import fold
from agents.language.symbols import Scope
from agents.loading import expressions, keys, map_rows
from agents.loading.map_rows import signs_of
from agents.loading.nodes import Mapping, Node, Scalar, Sequence, pairs_of
from agents.loading.reader import Fields, NodeReader, items
from agents.model.place import Grid, column_letters

MAX_SQUARES = 10_000  # walls included
_USUAL_STEP = 60

_Places = list[tuple[Scalar, Fields]]


class _Meaning(NamedTuple):
    place: str | None
    tags: list[Node]


class MapReader:
    def __init__(self, reader: NodeReader, node: Node | None) -> None:
        self.reader = reader
        errors = len(reader.problems)
        self.fields = reader.fields(node, keys.MAP, "a map")
        is_drawn = items(self.fields.get("rows")) and "key" in self.fields
        if node and not is_drawn and len(reader.problems) == errors:
            reader.error("a map needs a `key` and `rows`", node.position)
        self.rows = self._rows(self.fields.get("rows"))
        self.squares: list[tuple[str | None, ...]] = []

    def add_squares(self, declared: _Places) -> _Places:
        """Returns the new places. One that is declared under a square's name is that square."""
        known = {fold(name.text): (name.text, fields) for name, fields in declared}
        errors = len(self.reader.problems)
        key = self._key(self.fields.get("key"), {key: name for key, (name, _) in known.items()})
        added: _Places = []
        for number, row in enumerate(self.rows, 1):
            squares = []
            for column, sign in enumerate(signs_of(row.text)):
                place, tags = key.get(sign, (None, []))
                if tags and not place:
                    name, fields = f"{column_letters(column)}{number}", Fields()
                    if name.casefold() not in known:
                        position = map_rows.position_of(row, column)
                        added.append((Scalar(name, position, row.last_line), fields))
                    place, fields = known.get(name.casefold(), (name, fields))
                    tags = [*items(fields.get("tags")), *tags]
                    fields["tags"] = Sequence(tags, row.position, row.last_line)
                squares.append(place)
            self.squares.append(tuple(squares))
        is_sound = "key" in self.fields and len(self.reader.problems) == errors
        if self.rows and is_sound and not any(map(any, self.squares)):
            self.reader.error("no sign of this map is in its `key`", self.rows[0].position)
        elif self.rows and is_sound:
            self.reader.report(*map_rows.lost_to_comments(self.fields["rows"], self.rows, key))
            self._warn_of_strays(key)
        return added

    def _warn_of_strays(self, key: dict[str, _Meaning]) -> None:
        """Once for each sign that is a wall only because nothing says what it is."""
        known = set(key)
        for row in self.rows:
            for column, sign in enumerate(signs_of(row.text)):
                if sign not in known and (sign.swapcase() in key or not map_rows.is_wall(sign)):
                    known.add(sign)
                    message = f"the sign `{sign}` is not in the map’s `key`, so it is a wall"
                    hint = "Add it to `key`, or write `#` for a wall."
                    position = map_rows.position_of(row, column)
                    self.reader.report(slip_warning(message, position, hint))

    def grid(self, scope: Scope) -> Grid | None:
        if not self.rows:
            return None
        step = self.reader.optional(
            self.fields.get("step"), lambda n: expressions.seconds(n, scope, least=0), _USUAL_STEP
        )
        return Grid(step, tuple(signs_of(row.text) for row in self.rows), tuple(self.squares))

    def _rows(self, node: Node | None) -> list[Scalar]:
        if isinstance(node, Scalar) and node.last_line > node.position.line:
            rows = self.reader.attempt(map_rows.lines, node) or []
        else:
            found = (self.reader.attempt(map_rows.row, item) for item in items(node))
            rows = list(filter(None, found))
        widths = [len(signs_of(row.text)) for row in rows]
        if node and sum(widths) > MAX_SQUARES:
            message = f"a map may have at most {MAX_SQUARES:,} squares, walls included"
            raise self.reader.refuse(message, node.position)
        for number, (row, width) in enumerate(zip(rows, widths, strict=True), 1):
            if width != widths[0]:
                message = f"row {number} has {width} signs, but the first has {widths[0]}"
                hint = "Make every row as long. Put each in quotes, so that `#` and spaces count."
                self.reader.error(message, row.position, hint)
                break
        return rows

    def _key(self, node: Node | None, places: dict[str, str]) -> dict[str, _Meaning]:
        """Not `NodeReader.entries`, to which `b` and `B` are one name."""
        if node and not isinstance(node, Mapping):
            self.reader.error('a map’s `key` is written `{".": floor}`', node.position)
        key: dict[str, _Meaning] = {}
        for sign, value in pairs_of(node):
            with self.reader.guard():
                signs = signs_of(sign.text)
                if len(signs) != 1:
                    raise mistake(f"a sign is one character, not `{sign.text}`", sign.position)
                if signs[0] in key:
                    raise mistake(f"the sign `{sign.text}` is given twice", sign.position)
                if not items(value):
                    hint = "Give it a place or a tag. For a wall, leave it out of the key."
                    raise mistake(f"the sign `{sign.text}` stands for nothing", sign.position, hint)
                names = self.reader.names(value, "a place or a tag")
                named = [name for name in names if fold(name.text) in places]
                if named and len(names) > 1:
                    message = f"`{named[0].text}` is a place, so it stands alone here"
                    raise mistake(message, named[0].position, "Give it its tags under `places`.")
                place = places[fold(named[0].text)] if named else None
                key[signs[0]] = _Meaning(place, list(names))
        return key
