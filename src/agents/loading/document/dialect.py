"""Two things that YAML 1.2 and JSON allow, but libyaml stops at."""

from __future__ import annotations

import re
from collections.abc import Sequence

from agents.loading.document.lines import YamlLine, is_prose

#: What libyaml says of them.
SYMPTOMS = ("found unexpected ':'", "found invalid Unicode character escape code")
_DOUBLE_QUOTED = r'"(?:[^"\\]|\\.)*+"'
_EMPTY_VALUE = re.compile(
    rf"""{_DOUBLE_QUOTED}|(?<!\w)'[^']*+'|(?P<key>(?:^|[{{\[,])[^:,"{{}}\[\]]++):(?=[,\]}}])"""
)
_ESCAPE = re.compile(r"\\\\|\\u(d[89ab][0-9a-f]{2})\\u(d[c-f][0-9a-f]{2})", re.IGNORECASE)


def respelt(lines: Sequence[str]) -> list[str]:
    """With no colon in `{Ann:, Ben:}`, and one code for each of JSON's surrogate pairs."""
    return [_line(lines, number) for number in range(1, len(lines) + 1)]


def _line(lines: Sequence[str], number: int) -> str:
    text = lines[number - 1]
    if "\\u" in text:
        text = re.sub(_DOUBLE_QUOTED, lambda quoted: _ESCAPE.sub(_one_code, quoted[0]), text)
    if re.search(r":[,\]}]", text) and not is_prose(lines, YamlLine.of(lines, number)):
        text = _EMPTY_VALUE.sub(
            lambda found: f"{found['key']} " if found["key"] else found[0], text
        )
    return text


def _one_code(escape: re.Match[str]) -> str:
    if not escape[1]:
        return escape[0]
    return f"\\U{ord(bytes.fromhex(escape[1] + escape[2]).decode('utf-16-be')):08X}"
