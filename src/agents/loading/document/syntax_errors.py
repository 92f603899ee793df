"""Says in a writer's words why YAML stopped.

Its own messages name the token it met, often lines after the slip, so the lines are looked at.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

import yaml

from agents.diagnostics import Position, Source
from agents.loading.document.lines import (
    Slip,
    YamlLine,
    is_prose,
    needs_quotes,
    neighbour,
    space_after_colon,
    tight_colon,
    too_deep,
)

_QUOTATION = re.compile(r""""(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+'""")
_SIGN = re.compile(r"[*&!%@`|>,\]}]|[-?:](?=\s|$)")
_INCLUDE_TAG = re.compile(
    r"""!+\S*\s+["']?(?P<file>[^"'#,\]}]*\.ya?ml)\b|!+(?:include|import)\S*(?P<name>[^#,\]}]*)""",
    re.IGNORECASE,
)
_COLON_IN_TEXT = "text with a colon in it needs quotes"
_OWN_LINE = "Put the text in quotes, or write it on a line of its own, outside the brackets."


def explain(
    error: yaml.MarkedYAMLError, source: Source, lines: Sequence[str], bracket: Position | None
) -> Slip:
    """``bracket`` is the innermost `[` or `{` known to be open."""
    return _Explainer(error, source, lines).explain(bracket)


def odd_start(source: Source, lines: Sequence[str], line: YamlLine) -> Slip:
    """A value that starts with a sign which YAML keeps for itself."""
    sign, position = line.value[:1], Position(source, line.number, len(line.head) + 1)
    if is_prose(lines, line):
        return needs_quotes(f"text that starts with `{sign}` needs quotes", position, lines, line)
    if sign == "!" and (slip := include_tag(line.value, position)):
        return slip
    if sign == "!":
        rest = line.value[1:].lstrip()
        hint = f"Write `not {rest[:200]}`."
        return Slip("write `not` in place of `!`", position, hint, f"{line.head}not {rest}")
    if sign == "*" and line.value[1:2] == " " and not line.key:
        mended = f"{line.head}-{line.value[1:]}"
        return Slip("each item of a list starts with a dash, not `*`", position, None, mended)
    if sign == "-":
        return Slip("a list starts on the line below its key", position, "Or drop the dash.")
    if line.value.startswith("```"):
        return Slip("delete this line, which only marked where the file starts or ends", position)
    hint = "If it is meant, put the whole value in quotes."
    return Slip(f"a value cannot start with `{sign}`", position, hint)


def include_tag(value: str, position: Position) -> Slip | None:
    """`!include daily.yaml`, as other programs' files have it."""
    if not (found := _INCLUDE_TAG.match(value)):
        return None
    name = (found["file"] or found["name"]).strip()[:200] or "FILE.yaml"
    hint = f"Write `include: [{name}]` at the top. That file has its own sections, as a world does."
    return Slip(f"`{value.split()[0][:80]}` is not how a file is included", position, hint)


def unclosed_quote(position: Position) -> Slip:
    hint = "Close it. If the mark is part of the text, put the whole text in the other kind."
    return Slip("this quote is never closed", position, hint)


class _Explainer:
    def __init__(self, error: yaml.MarkedYAMLError, source: Source, lines: Sequence[str]) -> None:
        self.source, self.lines = source, lines
        self.said = f"{error.context} {error.problem}"
        self.stop = self._position(error.problem_mark)
        self.opening = self._position(error.context_mark or error.problem_mark)
        self.line = line = YamlLine.of(lines, self.stop.line)
        if line.has_dash and line.key and is_prose(lines, line.whole):
            self.line = line.whole  # the colon is the writer's own

    def _position(self, mark: yaml.Mark | None) -> Position:
        if mark is None:
            return Position(self.source)
        return Position(self.source, min(mark.line + 1, len(self.lines)), mark.column + 1)

    def _start(self, line: YamlLine) -> Position:
        return Position(self.source, line.number, line.indent + 1)

    def explain(self, bracket: Position | None) -> Slip:
        line, said = self.line, self.said
        if "flow" in said and "node" not in said:
            bracket = self.opening
        elif line.value[:1] in ("[", "{") and self.stop.column > len(line.head) + 1:
            bracket = bracket or Position(self.source, line.number, len(line.head) + 1)
        if "nesting" in said:  # some builds of libyaml look ahead and stop first
            return too_deep(self.stop)
        if "invalid Unicode" in said:
            hint = "An emoji has two such codes, one straight after the other. Or type it as it is."
            return Slip("a `\\u` code here stands for no character", self.stop, hint)
        if "escape" in said or "decimal" in said:
            hint = "Write it twice, or use single quotes."
            return Slip("between double quotes, a `\\` starts a code", self.stop, hint)
        if "quoted scalar" in said:
            opening = YamlLine.of(self.lines, self.opening.line)
            return self._quote(opening) or unclosed_quote(self.opening)
        if bracket:
            return self._in_brackets(bracket)
        if "\t" in line.text[: line.indent]:
            position = Position(self.source, line.number)
            return Slip("indent with spaces, not tabs", position, "Two for each level will do.")
        if "simple key" in said:
            return self._no_colon(YamlLine.of(self.lines, self.opening.line))
        return self._value() or self._colon() or self._misaligned()

    def _value(self) -> Slip | None:
        line = self.line
        if self.stop.column <= len(line.head):
            starts_with_sign = line.key and _SIGN.match(line.key)  # `- *Gulp*: gone`
            if starts_with_sign and "mapping values" not in self.said:
                return odd_start(self.source, self.lines, line.whole)
            return None
        misplaced_dash = not line.key and line.value == "-"
        if _SIGN.match(line.value) and not misplaced_dash:
            return odd_start(self.source, self.lines, line)
        return self._quote(line) if self.stop.column > len(line.head) + 1 else None

    def _quote(self, line: YamlLine) -> Slip | None:
        position = Position(self.source, line.number, len(line.head) + 1)
        quotation = _QUOTATION.match(line.value)
        if quotation and line.value[quotation.end() :].lstrip()[:1] not in ("", "#"):
            message = "this starts with a quote, so it would end where the quote does"
            return needs_quotes(message, position, self.lines, line)
        if line.value[:1] == "'" and not quotation and is_prose(self.lines, line):
            return needs_quotes(
                "text that starts with `'` needs quotes", position, self.lines, line
            )
        return None

    def _colon(self) -> Slip | None:
        line = self.line
        if "mapping values" not in self.said:
            return None
        if self.stop.column <= len(line.head):
            return self._runs_on()
        if not is_prose(self.lines, line):
            if line.key and (spaced := space_after_colon(line.key)):
                return tight_colon(line.key, self._start(line), line.text.replace(line.key, spaced))
            hint = "Put the second on the line below, indented. If it is text, put it in quotes."
            return Slip("there are two `key:` on this line", self.stop, hint)
        return needs_quotes(_COLON_IN_TEXT, self.stop, self.lines, line)

    def _runs_on(self) -> Slip:
        """A `key:` on a line that YAML took for more of the value above."""
        line = self.line
        above = neighbour(self.lines, line, -1) or line
        prose = is_prose(self.lines, above)
        if not above.key and not prose and (not above.has_dash or space_after_colon(above.value)):
            return self._no_colon(above)
        if above.has_dash and not above.key and not prose:
            if line.indent == len(above.lead) and line.key in ("if", "for each"):
                return Slip("a dash is missing", self._start(line), f"Write `- {line.key}: …`.")
            return self._missing_colon(above)
        hint = "Line it up with the keys it belongs with."
        if prose:
            if not re.fullmatch(r"[a-z]+( [a-z]+)?", line.key or ""):
                hint = "Put the whole text in quotes, from its first line to its last."
                return Slip(_COLON_IN_TEXT, self.stop, hint)
            hint += " If it is more of the text, put the whole text in quotes."
        message = f"`{line.key}` is indented too far: the line above already has its value"
        return Slip(message, self._start(line), hint)

    def _no_colon(self, line: YamlLine) -> Slip:
        position, above = self._start(line), neighbour(self.lines, line, -1)
        in_list = above and above.has_dash and above.indent == line.indent
        if re.match(r"[-–—•]", line.value):
            mended = f"{line.head}- {line.value[1:].lstrip()}"
            message = "each item of a list starts with a plain dash and a space"
            return Slip(message, position, f"Write `{mended.strip()[:200]}`.", mended)
        if in_list:
            mended = f"{line.head}- {line.value}"
            return Slip("a dash is missing", position, f"Write `{mended.strip()[:200]}`.", mended)
        if spaced := space_after_colon(line.value):
            return tight_colon(line.value, position, line.head + spaced)
        if above and is_prose(self.lines, above) and re.search(r"[.!?,]$", line.value):
            return Slip("text that goes on to another line must be indented further", position)
        return self._missing_colon(line)

    def _missing_colon(self, line: YamlLine) -> Slip:
        hint = "Each line is `key: value`, or `key:` with its lines indented under it."
        if re.search(r"\s#\S", line.value):
            hint = "A `#` after a space starts a comment. Put a name that has one in quotes."
        elif line.value.startswith(("//", ";")) or not line.indent:
            hint += " A comment starts with `#`."
        elif "=" in line.value:
            hint = "Write `name: value`. Only an effect has `=`, and effects go under `effects:`."
        return Slip(f"a colon is missing from `{line.value[:80]}`", self._start(line), hint)

    def _in_brackets(self, bracket: Position) -> Slip:
        first = YamlLine.of(self.lines, bracket.line)
        sign = first.text[bracket.column - 1 : bracket.column]
        closing = "]" if sign == "[" else "}"
        before = self.line.text[: self.stop.column - 1]
        after = self.line.text[self.stop.column - 1 :]
        if before.endswith("$") and after.startswith("{"):
            return Slip("`${` needs quotes inside `{…}` or `[…]`", self.stop, _OWN_LINE)
        bare = _QUOTATION.sub("", "\n".join(self.lines[bracket.line - 1 : self.stop.line]))
        if comment := re.search(r"\s#[^\s\]}][^\n#]*[\]}]", first.text):
            position = Position(self.source, first.number, comment.start() + 2)
            return Slip(
                "`#` starts a comment, which hides the rest of the line", position, _OWN_LINE
            )
        if bare.count(sign) > bare.count(closing):
            return Slip(f"this `{sign}` is never closed", bracket, f"Add a `{closing}`.")
        is_list = sign == "[" and first.value.endswith("]")
        if is_prose(self.lines, first) and first.value.startswith(sign) and not is_list:
            return odd_start(self.source, self.lines, first)
        if after.startswith("!"):
            return include_tag(after, self.stop) or Slip("write `not` in place of `!`", self.stop)
        if "unexpected ':'" in self.said:
            return Slip("put a space after the colon", self.stop, "If it is text, use quotes.")
        if after.startswith(":"):
            hint = "If the colon is part of a text, put the text in quotes."
            return Slip("a comma is missing before this key", self.stop, hint)
        if after.startswith("[") and before.rstrip().endswith(" in"):
            return Slip("after `in`, the brackets are round", self.stop, "Write `x in (a, b)`.")
        if after.startswith(","):
            return Slip("there is a comma too many", self.stop)
        if before.rstrip().endswith(('"', "'")):
            hint = "If more of the text follows, put all of it in the other kind of quotes."
            return Slip("the value ends with its quote, so a comma must follow", self.stop, hint)
        return Slip(f"cannot read this inside `{sign}…{closing}`", self.stop, _OWN_LINE)

    def _misaligned(self) -> Slip:
        line, position = self.line, self._start(self.line)
        if self.stop.column > len(line.lead) + 1:
            if line.has_dash and ": " in line.value and is_prose(self.lines, line):
                return needs_quotes(_COLON_IN_TEXT, self.stop, self.lines, line)
            return Slip("cannot read this", self.stop, "If it is text, put it in quotes.")
        above = neighbour(self.lines, line, -1)
        if above and above.value[:1] == "'" and (slip := self._quote(above)):
            return slip
        if line.indent + 1 == self.opening.column and "block collection" in self.said:
            message = "this is level with the dashes above, but has no dash"
            return Slip(message, position, "Give it one, or line it up with the key it goes with.")
        if line.indent + 1 == self.opening.column and line.has_dash and "mapping" in self.said:
            message = "this has a dash, but the lines level with it are `key: value`"
            return Slip(message, position, "Drop the dash, or indent it under its own key.")
        hint = "Lines that belong together start in the same column."
        return Slip("this line's indentation does not match the lines above it", position, hint)
