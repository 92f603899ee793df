"""Keeps in the world's files the weights, bases, drifts and starts that a take sets."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from agents.diagnostics import Phrase
from agents.editing.manuscript import Manuscript, Revision
from agents.editing.plain import KeyPath, is_within, parts, shape_at
from agents.editing.saved_text import Splice, spliced, unsafe
from agents.history.setup import Setting
from agents.language.names import fold
from agents.loading.nodes import Scalar
from agents.model.parameters import Parameter, parameters, typed


def with_settings(manuscript: Manuscript, settings: Sequence[Setting]) -> Manuscript:
    """Raises UnsafeEdit unless just those numbers change."""
    revisions = []
    formulas: dict[tuple[KeyPath, str], list[Splice]] = defaultdict(list)
    for parameter, value in settings:
        span = parameter.numeral.span
        if path := _typed_at(manuscript, parameter):
            formulas[path, span.phrase.text].append(Splice(span.start, span.end, typed(value)))
        else:
            revisions.append(Revision(_left_out_at(manuscript, parameter), typed(value)))
    revisions += (Revision(path, spliced(text, edits)) for (path, text), edits in formulas.items())
    revised = manuscript.revised(revisions)

    wanted = {key: each.value for key, each in manuscript.world.derived(parameters).items()}
    wanted |= {fold(parameter.name): value for parameter, value in settings}
    if wanted != {key: each.value for key, each in revised.world.derived(parameters).items()}:
        position = settings[0].parameter.numeral.span.position
        raise unsafe(position, "writing this number would not change it alone")
    return revised


def _typed_at(manuscript: Manuscript, parameter: Parameter) -> KeyPath | None:
    """An alias can put one numeral at several paths, of which its action's is the one meant."""
    phrase = parameter.numeral.span.phrase
    paths = [
        path
        for section, node in manuscript.world.document.sections.items()
        for path, part in parts(node, (section,), shape_at((section,)))
        if isinstance(part, Scalar) and Phrase(part.text, part.position) == phrase
    ]
    own = (path for path in paths if is_within(path[1:], (parameter.action or "",)))
    return next(own, paths[0] if paths else None)


def _left_out_at(manuscript: Manuscript, parameter: Parameter) -> KeyPath:
    """Where a base or a weight would be written, that is now left to its default."""
    action = parameter.action
    if action is None:
        raise unsafe(parameter.numeral.span.position, f"`{parameter.name}` is not in the file")
    supplied = manuscript.world.actions[action]
    path: KeyPath = ("events", action, "attend") if supplied.supplied else ("actions", action)
    rest = parameter.name.removeprefix(f"{action}.")
    for join in supplied.goal.joins:
        role = supplied.roles[join.slot].name
        if rest.startswith(f"{role}.") and rest != f"{role}.weight":
            path, rest = (*path, "goal", "joins", role), rest.removeprefix(f"{role}.")
    if parameter.kind == "base":
        return (*path, "base")
    return (*path, "motives", rest.removesuffix(".weight"), "weight")
