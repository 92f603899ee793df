"""A file's bytes to text, and its text to nodes. Worlds, story tests and takes all come this way.

YAML gives up at its first error. Where it is plain what was meant, the line is mended in a copy
and the reading starts again, so that the file's other errors can be reported with it.
"""

from __future__ import annotations

import yaml

from agents.diagnostics import Position, Problem, Source, WorldError, mistake
from agents.loading.document.compose import compose
from agents.loading.document.decoding import MAX_FILE_SIZE, read_source, source_of
from agents.loading.document.lines import Slip
from agents.loading.nodes import Node

__all__ = ["read_document", "read_source", "source_of"]

_MOST_MENDS = 30


def read_document(source: Source) -> tuple[Node, list[Problem]]:
    """The nodes of a file, and the problems that did not stop them being read."""
    _require_libyaml(source)
    lines = list(source.lines)
    slips: dict[int, Problem] = {}
    for _ in range(min(_MOST_MENDS, 1 + MAX_FILE_SIZE // 4 // (len(source.text) + 1))):
        try:
            root, problems = compose(source, lines)
        except Slip as slip:
            if slip.line in slips:
                break
            slips[slip.line] = slip.problem
            if slip.mended is None:
                break
            lines[slip.line - 1] = slip.mended
        else:
            return root, [*slips.values(), *problems]
    raise WorldError(*(slips[line] for line in sorted(slips)))


def _require_libyaml(source: Source) -> None:
    """PyYAML's own parser accepts other things, and words its errors in other ways."""
    if not hasattr(yaml, "CSafeLoader"):
        message = "cannot read it: PyYAML is installed without libyaml, which storyday needs"
        hint = "Its wheels have it: `pip install --force-reinstall --only-binary :all: pyyaml`."
        raise mistake(message, Position(source), hint)
