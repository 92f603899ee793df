"""A take: one way that a world's story could go, and the small JSON file that keeps it."""

from __future__ import annotations

import json
import math
import os
import re
from collections import abc, deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from agents.clock import Moment, has_date
from agents.deciding.nudging import Nudge
from agents.diagnostics import Position, Problem, RunError, Source, StorydayError, mistake, misuse
from agents.files import writing
from agents.history.run import Run
from agents.history.sentences import named
from agents.history.setup import Setting, read_line
from agents.loading import load
from agents.loading.document import read_source
from agents.loading.nodes import Mapping, Node, Scalar, Sequence
from agents.loading.reader import NodeReader, parsed, scalar, yes_or_no
from agents.loading.shipped import shipped_worlds
from agents.model.parameters import Parameter
from agents.model.world import World
from agents.scheduling.interventions import Intervention, outside_effect
from agents.scheduling.players import Answer, Cue, Script

#: The newest. Only a take with nudges needs it, so the rest still open in an older storyday.
FORMAT = 2
ENDING = ".take.json"
_MAX_DEPTH = 8
_MOVE_KEYS = "at", "who", "action", "roles", "accept", "earlier"
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[\[\]{}]|[^\s,:\[\]{}]+')


@dataclass(frozen=True)
class Change:
    """An effect or a new seed. ``at`` is by the calendar, so it outlasts a change of `start`."""

    at: str | None  # None: in the set-up, before the first instant
    effect: str | None = None
    seed: int | None = None
    position: Position | None = field(default=None, compare=False)

    def __str__(self) -> str:
        what = self.effect if self.effect is not None else f"seed {self.seed}"
        return f"{what} at {self.at or 'the start'}"

    def to_json(self) -> dict[str, object]:
        """As an intervention. The set-up has only effects."""
        if self.effect is None:
            return {"at": self.at, "seed": self.seed}
        return {"at": self.at, "effect": self.effect}


@dataclass(frozen=True)
class Move:
    """A player's answer. ``earlier`` is how many questions they had already had at that moment."""

    at: str
    who: str
    answer: Answer
    earlier: int = 0
    position: Position | None = field(default=None, compare=False)

    def __str__(self) -> str:
        verb = {None: "chooses", True: "accepts", False: "refuses"}[self.answer.accept]
        return f"{self.who} {verb} {named(self.answer.action, self.answer.roles)} at {self.at}"

    def cue(self, world: World) -> Cue:
        """Raises UsageError if the world has no such time, character or action."""
        world.action(self.answer.action)
        return Cue(world.calendar.resolve(self.at), world.character(self.who).name, self.earlier)

    def to_json(self) -> dict[str, object]:
        answer = self.answer
        data: dict[str, object] = {"at": self.at, "who": self.who, "action": answer.action}
        if answer.roles:
            data["roles"] = answer.roles
        if answer.accept is not None:
            data["accept"] = answer.accept
        if self.earlier:
            data["earlier"] = self.earlier
        return data


@dataclass(frozen=True)
class NudgedMove:
    """A nudge. Its move's ``earlier`` counts their decisions on the channel at that moment."""

    move: Move
    slack: float
    channel: str | None = None  # None: that of its action

    @classmethod
    def of(cls, world: World, cue: Cue, nudge: Nudge) -> NudgedMove:
        answer = Answer(nudge.action, nudge.roles, nudge.accept)
        move = Move(world.calendar.show(cue.t), cue.who, answer, cue.earlier)
        is_plain = cue.channel == world.action(nudge.action).channel
        return cls(move, nudge.slack, None if is_plain else cue.channel)

    @property
    def position(self) -> Position | None:
        return self.move.position

    @property
    def answer(self) -> Nudge:
        answer = self.move.answer
        return Nudge(answer.action, answer.roles, self.slack, answer.accept)

    def __str__(self) -> str:
        return f"nudge: {self.move}"

    def cue(self, world: World) -> Cue:
        """Raises UsageError if the world has no such time, character, action or channel."""
        cue = self.move.cue(world)
        channel = self.channel or world.action(self.move.answer.action).channel
        return cue._replace(channel=world.channel(channel))

    def to_json(self) -> dict[str, object]:
        channel = {"channel": self.channel} if self.channel else {}
        return {**self.move.to_json(), **channel, "slack": self.slack}


@dataclass(frozen=True)
class Take:
    world: Path
    seed: int = 0
    changes: tuple[Change, ...] = ()
    moves: tuple[Move, ...] = ()
    nudges: tuple[NudgedMove, ...] = ()

    @classmethod
    def of(cls, run: Run) -> Take:
        """A run's inputs. Raises UsageError if it has one that a take cannot hold."""
        world, show = run.world, run.world.calendar.show
        if any(run.host):
            raise misuse("a take cannot hold a story with `roaming` or a host’s journeys")
        changes = [Change(None, line) for line in run.setup]
        for each in run.interventions:
            if each.who or each.amendment or each.call:
                raise misuse(f"a take cannot hold “{each}”", "It holds only effects and seeds.")
            changes.append(Change(show(each.t), each.effect, each.seed))
        moves, nudges = [], []
        for cue, answer in run.script.answers.items():
            if isinstance(answer, Nudge):
                nudges.append(NudgedMove.of(world, cue, answer))
            elif answer:
                moves.append(Move(show(cue.t), cue.who, answer, cue.earlier))
        return cls(Path(world.source.name), run.seed, tuple(changes), tuple(moves), tuple(nudges))

    @property
    def decisions(self) -> tuple[Move | NudgedMove, ...]:
        """All that it decides for the characters."""
        return (*self.moves, *self.nudges)

    def start(self, world: World, *, rewindable: bool = False) -> tuple[Run, list[Problem]]:
        """A run of this take, and a warning for each change that the world has no room for."""
        setup, interventions, stale = [], [], []
        for change in self.changes:
            try:
                if change.at is not None:
                    if change.effect is not None:
                        outside_effect(world, change.effect)
                    t = world.calendar.resolve(change.at)
                    interventions.append(Intervention(t, change.effect, change.seed))
                elif change.effect is not None:
                    read_line(world, change.effect)
                    setup.append(change.effect)
            except StorydayError as error:
                stale.append(_stale(change, error))
        script = Script()
        for move in self.decisions:
            try:
                script.answers[move.cue(world)] = move.answer
            except StorydayError as error:
                stale.append(_stale(move, error))
        run = Run(world, self.seed, setup, interventions, rewindable=rewindable, script=script)
        return run, stale

    def unheeded(self, run: Run) -> list[Problem]:
        """A warning for each move or nudge whose moment has gone by without its fitting."""
        unused = self._unused(run, run.reached)
        return [_stale(move, misuse(_why_unheeded(move, cue, run))) for move, cue in unused]

    def unheeded_before(self, run: Run, end: int) -> list[Problem]:
        """As `unheeded`, of a run that need not have got so far, and does not move."""
        if not (doubtful := [cue.t for _, cue in self._unused(run, end)]):
            return []
        twin = run.replay(0)
        with suppress(RunError):
            deque(twin.stream(max(doubtful) + 1), maxlen=0)
        return self.unheeded(twin)

    def _unused(self, run: Run, end: int) -> Iterator[tuple[Move | NudgedMove, Cue]]:
        for move in self.decisions:
            with suppress(StorydayError):  # `start` has warned of it
                if (cue := move.cue(run.world)).t < end and cue not in run.script.used:
                    yield move, cue

    def setting(self, world: World, lines: abc.Sequence[str]) -> Take:
        """With these lines in its set-up, in place of any that set the same parameters."""
        for line in lines:
            read_line(world, line, "what if")
        replaced = {_parameter(world, line) for line in lines} - {None}
        kept = (c for c in self.changes if c.at or _parameter(world, c.effect) not in replaced)
        return replace(self, changes=(*kept, *(Change(None, line) for line in lines)))

    def without_settings(self, world: World) -> Take:
        kept = (c for c in self.changes if c.at or not _parameter(world, c.effect))
        return replace(self, changes=tuple(kept))

    def save(self, path: Path, *, overwrite: bool = False) -> None:
        """Raises UsageError, and leaves whatever was there."""
        check_name(path)
        data = {
            "format": FORMAT if self.nudges else 1,
            "world": _reference(self.world, path),
            "seed": self.seed,
            "setup": [change.effect for change in self.changes if change.at is None],
            "interventions": [change.to_json() for change in self.changes if change.at is not None],
        }
        if self.moves:
            data["answers"] = [move.to_json() for move in self.moves]
        if self.nudges:
            data["nudges"] = [nudge.to_json() for nudge in self.nudges]
        with writing(path, overwrite=overwrite) as file:
            file.write(json.dumps(data, indent=2, ensure_ascii=False) + "\n")


def _why_unheeded(move: Move | NudgedMove, cue: Cue, run: Run) -> str:
    if isinstance(move, Move):
        return "that was not on offer then"
    return run.script.misfits.get(cue, "there was no such decision then")


def _stale(change: Change | Move | NudgedMove, error: StorydayError) -> Problem:
    cause = error.problems[0] if error.problems else Problem("it cannot be read")
    message = f"“{change}” no longer applies, and is left out: {cause.message}"
    return Problem(message, change.position, cause.hint, "stale-intervention", "warning")


def _reference(world: Path, take: Path) -> str:
    """Relative to the take, so that a folder of both can be moved or sent to someone."""
    for name, shipped in shipped_worlds().items():
        if shipped.resolve() == world.resolve():
            return name
    with suppress(ValueError):  # on another drive
        return Path(os.path.relpath(world.resolve(), take.resolve().parent)).as_posix()
    return world.resolve().as_posix()


def check_name(path: Path) -> None:
    """Raises UsageError unless a take may be saved under it."""
    if not is_take(Path(os.path.realpath(path))):
        raise misuse(f"a take is not saved as {path}", f"Its name ends in {ENDING}.")


def _parameter(world: World, text: str | None) -> Parameter | None:
    """The one that a line of a set-up sets, if it sets any."""
    with suppress(StorydayError):
        line = read_line(world, text or "")
        return line.parameter if isinstance(line, Setting) else None
    return None


def is_take(path: Path) -> bool:
    return path.suffix.lower() == ".json" and not _is_json_world(path)


def _is_json_world(path: Path) -> bool:
    """JSON is YAML too, so a program may have written a world as `NAME.json`."""
    if path.name.lower().endswith(ENDING) or not os.path.isfile(path):  # noqa: PTH113
        return False
    with suppress(StorydayError, ValueError, TypeError, RecursionError):
        return "characters" in map(str.lower, json.loads(read_source(path)[0].text))
    return False


def load_either(path: Path) -> tuple[World, Take]:
    """A saved take and its world; or a world, and its take with nothing changed."""
    saved = load_take(path) if is_take(path) else None
    world = load(saved.world if saved else path)
    return world, saved or Take(Path(world.source.name))


def load_take(path: Path) -> Take:
    """Raises WorldError, with all that is wrong in the file."""
    root = _read_json(read_source(path)[0])
    reader = NodeReader()
    if not isinstance(root, Mapping):
        raise mistake('a take is a JSON object: {"format": 1, "world": …}', root.position)
    for key, value in root.pairs:
        if key.text == "format" and not 1 <= (number := _whole(value)) <= FORMAT:
            hint = "Upgrade storyday to open it." if number > FORMAT else None
            raise mistake(f"this take has format {number}, not 1 or {FORMAT}", value.position, hint)
    fields = reader.fields(
        root, ("format", "world", "seed", "setup", "interventions", "answers", "nudges"), "a take"
    )
    for needed in "format", "world":
        if needed not in fields:
            reader.error(f"a take needs `{needed}`", root.position)
    take = Take(
        reader.optional(fields.get("world"), lambda node: _world(node, path), path),
        reader.optional(fields.get("seed"), _whole, 0),
        reader.each(fields.get("setup"), lambda n: Change(None, _effect(n), None, n.position))
        + reader.each(fields.get("interventions"), lambda node: _change(node, reader)),
        reader.each(fields.get("answers"), lambda node: _answer(node, reader)),
        reader.each(fields.get("nudges"), lambda node: _nudge(node, reader)),
    )
    reader.finish()
    return take


def _world(node: Node, take: Path) -> Path:
    name = scalar(node, "a world’s file or name").text
    beside = Path(os.path.realpath(take) if take.is_symlink() else take).parent / name
    if os.path.isfile(beside):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        return beside
    if shipped := shipped_worlds().get(name):
        return shipped
    hint = "A take names its world by a path from the take’s own folder."
    raise mistake(f"this take’s world, {name}, is not there", node.position, hint)


def _whole(node: Node) -> int:
    text = scalar(node, "a whole number").text
    if not re.fullmatch(r"-?\d{1,100}", text):
        raise mistake(f"expected a whole number here, not `{text[:40]}`", node.position)
    return int(text)


def _effect(node: Node) -> str:
    effect = scalar(node, "an effect")
    if effect.plain:
        raise mistake('expected an effect in quotes, such as "Ann.hunger = 1"', node.position)
    return effect.text


def _time(node: Node) -> str:
    """A date can be checked only against its world's months, as the take starts."""
    text = scalar(node, "a time").text
    if not has_date(text):
        parsed(node, "a time", Moment.parse)
    return text


def _change(node: Node, reader: NodeReader) -> Change:
    fields = reader.fields(node, ("at", "effect", "seed"), "an intervention")
    if "at" not in fields or len(fields) != 2:
        raise mistake("an intervention has `at`, and either `effect` or `seed`", node.position)
    at = _time(fields["at"])
    if "seed" in fields:
        return Change(at, None, _whole(fields["seed"]), node.position)
    return Change(at, _effect(fields["effect"]), None, fields["effect"].position)


def _answer(node: Node, reader: NodeReader) -> Move:
    fields = reader.fields(node, _MOVE_KEYS, "an answer")
    if not fields.keys() >= {"at", "who", "action"}:
        raise mistake("an answer has `at`, `who` and `action`", node.position)
    return _move(node, fields, reader)


def _nudge(node: Node, reader: NodeReader) -> NudgedMove:
    fields = reader.fields(node, (*_MOVE_KEYS, "channel", "slack"), "a nudge")
    if not fields.keys() >= {"at", "who", "action", "slack"}:
        raise mistake("a nudge has `at`, `who`, `action` and `slack`", node.position)
    channel = reader.optional(fields.get("channel"), lambda n: scalar(n, "a channel").text, None)
    return NudgedMove(_move(node, fields, reader), _slack(fields["slack"]), channel)


def _slack(node: Node) -> float:
    text = scalar(node, "a number").text
    with suppress(ValueError):
        if 0 <= (slack := float(text)) < math.inf:
            return slack
    raise mistake(f"a slack is a number from 0 up, such as 0.5, not `{text[:40]}`", node.position)


def _move(node: Node, fields: abc.Mapping[str, Node], reader: NodeReader) -> Move:
    at = _time(fields["at"])
    who, action = (scalar(fields[key], "text").text for key in ("who", "action"))
    cast = reader.entries(fields.get("roles"), "roles")
    roles = {role.text: scalar(filler, "a name").text for role, filler in cast}
    answer = Answer(action, roles, reader.optional(fields.get("accept"), yes_or_no, None))
    return Move(at, who, answer, reader.optional(fields.get("earlier"), _whole, 0), node.position)


def _read_json(source: Source) -> Node:
    """`json` says whether it is well formed, but not where each value stands."""
    try:
        json.loads(source.text, parse_int=str)
    except json.JSONDecodeError as error:
        position = Position(source, error.lineno, error.colno)
        raise mistake(f"this is not JSON: {error.msg.removesuffix(' at')}", position) from None
    except RecursionError:
        raise mistake("this is nested too deeply to be a take", Position(source)) from None
    tokens = (
        (match[0], Position(source, number, match.start() + 1))
        for number, line in enumerate(source.lines, 1)
        for match in _TOKEN.finditer(line)
    )
    return next(_nodes(tokens, 0))


def _nodes(tokens: Iterator[tuple[str, Position]], depth: int) -> Iterator[Node]:
    for token, position in tokens:
        if token in ("]", "}"):
            return
        if depth > _MAX_DEPTH:
            raise mistake("this is nested too deeply to be a take", position)
        if token == "[":
            yield Sequence(list(_nodes(tokens, depth + 1)), position, position.line)
        elif token == "{":
            parts = list(_nodes(tokens, depth + 1))
            keys = [key for key in parts[::2] if isinstance(key, Scalar)]
            yield Mapping(list(zip(keys, parts[1::2], strict=True)), position, position.line)
        elif token.startswith('"'):
            text = json.loads(token).encode(errors="replace").decode()  # no lone surrogates
            yield Scalar(text, position, position.line, plain=False)
        else:
            yield Scalar(token, position, position.line)
