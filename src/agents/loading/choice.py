"""The `choice` of a world, a type or a character."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from agents.diagnostics import did_you_mean, mistake
from agents.language.access import reads
from agents.language.names import fold
from agents.language.symbols import NUMBER, TRUTHS, Scope
from agents.language.tree import Expr
from agents.loading import expressions, keys
from agents.loading.nodes import Node, Scalar
from agents.loading.reader import Fields, NodeReader, one_of
from agents.model.character import Choice

PICKS = ("best", "weighted")
TIES = ("first", "random")

#: By channel (None for all of them) and field of `Choice`.
Settings = dict[tuple[str | None, str], Any]


def read_choice(
    reader: NodeReader, node: Node | None, scope: Scope, channels: tuple[str, ...]
) -> Settings:
    fields = reader.fields(node, keys.CHOICE, "`choice`")
    by_channel: dict[str | None, Fields] = {None: fields}
    known = {fold(channel): channel for channel in channels}
    for name, own in reader.entries(fields.pop("channels", None), "channels", keys.CHANNEL):
        if fold(name.text) in known:
            by_channel[known[fold(name.text)]] = reader.fields(
                own, keys.CHANNEL, "a channel's choice"
            )
        else:
            hint = did_you_mean(name.text, channels)
            reader.error(f"no action is on a channel called `{name.text}`", name.position, hint)
    settings: Settings = {}
    for channel, given in by_channel.items():
        for key, value in given.items():
            with reader.guard():
                settings[channel, key.replace(" ", "_")] = _setting(key, value, scope)
    return settings


def settle_choices(settings: Settings, channels: tuple[str, ...]) -> dict[str, Choice]:
    """What is set for one channel comes before what is set for all."""

    def only(channel: str | None) -> dict[str, Any]:
        return {key: value for (where, key), value in settings.items() if where == channel}

    return {channel: Choice(**only(None) | only(channel)) for channel in channels}


def _rethink(node: Node, scope: Scope) -> int | Expr | None:
    if isinstance(node, Scalar) and fold(node.text) not in ("never", *TRUTHS):
        every = expressions.expression(node, replace(scope, here=False), NUMBER)
        if any(reads(every)):
            return every
    return expressions.seconds_or_never(node, scope)


def _setting(key: str, node: Node, scope: Scope) -> object:
    if key in ("pick", "ties"):
        return one_of(node, PICKS if key == "pick" else TIES)
    if key == "rethink":
        return _rethink(node, scope)
    if key == "commit for":
        return expressions.seconds(node, scope, least=0)
    number = expressions.constant(node, scope, NUMBER)
    if key == "within" and not 0 <= number <= 1:
        hint = "0.8 lets in whatever scores at least 80% of the best."
        raise mistake("`within` is a share of the best score, from 0 to 1", node.position, hint)
    if key in ("inertia", "commitment") and number < 0:
        raise mistake(f"`{key}` cannot be negative", node.position)
    return number
