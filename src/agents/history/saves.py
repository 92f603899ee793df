"""A save as a whole: its version and digest, the host's additions, and the inputs still to come."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from hashlib import blake2b
from typing import Any, NamedTuple

from agents.diagnostics import Position, Problem, Source, StorydayError, WorldError, misuse
from agents.engine.program import Program
from agents.engine.state import State
from agents.engine.time import work_out_rates
from agents.history.kinship import belongs, check_renamed, saved_names, write_names
from agents.history.renaming import Renaming
from agents.history.run import Run
from agents.history.saved_agenda import read_agenda, write_agenda
from agents.history.saved_calls import read_call, read_host, write_call, write_host
from agents.history.saved_nudges import read_nudges, write_nudges
from agents.history.setup import Setting, read_line
from agents.history.snapshots import Snapshot
from agents.loading.additions import with_additions
from agents.loading.dicts import plain
from agents.model.additions import Addition, Amendment
from agents.model.world import World
from agents.scheduling.interventions import Intervention, first_from, outside_effect
from agents.state.kinds.whereabouts import moves
from agents.state.saved_names import DAMAGE, Gone, Names, exactly, number, one_of, whole
from agents.state.saving import follow_starts, read_state, write_state, write_unchanged

FORMAT = 1
_KIND = "storyday save"
_SECTIONS = ("actions", "characters", "things")


class Saved(NamedTuple):
    run: Run
    keep: int | None
    spare: float  # of a second


def save(saved: Saved) -> str:
    run = saved.run
    if run.fault:
        raise misuse(
            "the story has stopped at a fault", "Fork it at an earlier time, and save that."
        )
    present, world = run.twin(), run.world
    ahead = run.interventions[first_from(run.interventions, run.agenda.unbegun) :]
    settings = [line for line in run.setup if isinstance(read_line(world, line), Setting)]
    data = {
        "kind": _KIND,
        "format": FORMAT,
        "world": {
            "title": world.title,
            "digest": world.derived(_digest),
            "start": world.calendar.start,
            **({"date": world.calendar.iso(0)} if world.calendar.months else {}),
            "names": write_names(world),
        },
        "seed": run.seed,
        "settings": settings,
        "players": list(run.script.players),
        "keep": saved.keep,
        "spare": saved.spare,
        "next id": run.log.next_id,
        "added": [[each.section, each.name, _storable(each.entry)] for each in world.additions],
        "to come": [_write_intervention(each, world) for each in ahead],
        "state": write_state(present.state),
        "unchanged": write_unchanged(present.state, Run(world, run.seed, settings).state),
        "agenda": write_agenda(present.agenda),
    }
    if any(run.host):
        data["host"] = write_host(run.host)
    if nudges := list(write_nudges(run)):
        data["nudges"] = nudges
    text = json.dumps(data, separators=(",", ":"))
    return f'{text[:-1]},"digest":"{_checksum(text)}"}}'


def _write_intervention(change: Intervention, world: World) -> Any:
    if change.call:
        return [change.t, write_call(change.call, world)]
    amendment = (a := change.amendment) and [a.section, a.name, a.who, a.gain]
    return [change.t, change.effect, change.who, change.seed, amendment]


def _storable(entry: object) -> object:
    """None for one with a callable: code is never stored."""
    found: list[object] = []
    data = plain(entry, lambda function, _: found.append(function))
    return None if found else json.loads(json.dumps(data, default=str))


def _digest(world: World) -> str:
    return _hash("\0".join(source.text for source in world.sources))


def _checksum(text: str) -> str:
    """Of the content, so that it outlasts indenting, or a language in which 1.0 is 1."""
    data = json.loads(text, parse_int=float)
    data.pop("digest", None)
    return _hash(json.dumps(data, sort_keys=True).replace("-0.0", "0.0"))


def _hash(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


def restore(
    world: World, text: str, renamed: Mapping[str, str], actions: Mapping[str, object]
) -> tuple[Saved, list[Problem]]:
    """With a warning for each thing that is left out. Raises WorldError."""
    data = _opened(text)
    try:
        return _restore(world, data, renamed, actions)
    except StorydayError:
        raise
    except (*DAMAGE, Gone) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else str(error)
        raise _refusal(f"this save is damaged: {cause}") from error


def _opened(text: str) -> dict[str, Any]:
    try:
        data = json.loads(text := text.removeprefix("\ufeff"), parse_float=_whole_if_it_is)
    except json.JSONDecodeError as error:
        position = Position(Source("<save>", text), error.lineno, error.colno)
        raise _refusal(f"this save is damaged: {error.msg.removesuffix(' at')}", position) from None
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict) or data.get("kind") != _KIND:
        raise _refusal("this is not a storyday save", hint="Pass the text that `save` gave.")
    if type(version := data.get("format")) is int and version > FORMAT:
        message = f"this save has format {version}, which is newer than {FORMAT}"
        raise _refusal(message, hint="Upgrade storyday to open it.")
    if version != FORMAT or ("digest" in data and data["digest"] != _checksum(text)):
        hint = "If it was changed on purpose, take out its last key, `digest`."
        raise _refusal("this save is damaged: it has changed since it was written", hint=hint)
    return data


def _whole_if_it_is(numeral: str) -> float:
    """Some engines' JSON writes every number with a point."""
    value = float(numeral)
    return int(value) if value.is_integer() and abs(value) < 2**53 and numeral != "-0.0" else value


def _refusal(message: str, position: Position | None = None, hint: str | None = None) -> WorldError:
    return WorldError(Problem(message, position, hint, "bad-save"))


def _restore(
    world: World, data: Any, renamed: Mapping[str, str], actions: Mapping[str, object]
) -> tuple[Saved, list[Problem]]:
    notes: list[str] = []
    is_edited = data["world"]["digest"] != world.derived(_digest)
    renaming = Renaming(renamed, saved_names(data))
    if is_edited and not belongs(data, world, renaming):
        message = f"this save is of another world, “{data['world']['title']}”"
        hint = "If it is this one with new names, say what they are in `renamed`."
        raise _refusal(message, hint=hint)
    check_renamed(data, world, renamed)
    world = _extended(world, data["added"], renaming, actions, notes)
    lines = (_followed(read_line, world, line, renaming, notes) for line in data["settings"])
    settings = list(filter(None, lines))
    run = Run(world, exactly(int, data["seed"]), settings, rewindable=data["keep"] is not None)
    names = Names(run.world, renamed)
    if (is_edited or notes) and "unchanged" in data:
        state = _patched(data, run.state, names)
    else:
        state = read_state(data["state"], State, names)
    if "host" in data:
        run.host = read_host(data["host"], names)
    agenda = read_agenda(data["agenda"], state, names)
    if names.gone or notes or is_edited:
        _follow_edited_rates(state, agenda.reached)
    to_come = list(_interventions(data["to come"], names, renaming, notes))
    run.script.answers.update(read_nudges(data.get("nudges", []), names))
    run.start_from(Snapshot(state, agenda, whole(data["next id"])), to_come)
    run.cast(dict.fromkeys(names.all("character", data["players"]), 0))
    if agenda.in_instant:  # to its question; or if there is none now, to its end
        run.step()
    notes += (f"{what} is no longer in the world, and is left out" for what in names.gone)
    start = data["world"]["start"], data["world"].get("date")
    if start != (world.calendar.start, world.calendar.iso(0)):
        notes.append(f"the world’s `start` has changed, so it is now {state.when}")
    keep = None if data["keep"] is None else whole(data["keep"])
    warnings = [Problem(note, code="left-out", severity="warning") for note in notes]
    return Saved(run, keep, min(max(number(data["spare"]), -1e-6), 1.0)), warnings


def _patched(data: Any, start: State, names: Names) -> State:
    """What was still at its old start has the new one, and is seen by whoever is there."""
    names.moved = moves(data["unchanged"], data["state"], start, names)
    state = read_state(data["state"], State, names)
    has_changed = follow_starts(data["unchanged"], state, start, names)
    for who in names.moved:
        work_out_rates(state, state.people[who])
    if has_changed and (sight := Program.of(state.world).sight):
        realised = state.realised.copy()
        for who in names.moved:
            Program.of(state.world).perception.update(state, state.people[who])
        sight.look_all(state)
        state.realised = realised  # an edit is no news
    return state


def _follow_edited_rates(state: State, reached: int) -> None:
    """Rates that depend on the state keep until the next hour, as they would have."""
    if reached and not Program.of(state.world).rates_vary:
        for person in state.people.values():
            work_out_rates(state, person)


def _extended(
    world: World, saved: Any, renaming: Renaming, actions: Mapping[str, object], notes: list[str]
) -> World:
    """What the file has come to declare itself is not added again."""
    if world.additions:
        held = {each.name: each.entry for each in world.additions if each.section == "actions"}
        world, actions = with_additions(world, ()), {**held, **actions}
    additions = []
    for section, old, entry in saved:
        name = renaming.name(exactly(str, old))
        if name in getattr(world, one_of(_SECTIONS, section)):
            continue
        if section == "actions" and name in actions:
            entry = plain(actions[name])
        elif section != "actions":
            entry = {key: _in_new_names(key, value, renaming) for key, value in entry.items()}
        else:
            entry = renaming.triplet(entry)
        if entry is None:
            notes.append(f"the added action `{name}` has functions: pass it again in `actions`")
        else:
            additions.append(Addition(section, name, entry))
    try:
        return with_additions(world, additions) if additions else world
    except WorldError:
        for each in additions:
            try:
                world = with_additions(world, (*world.additions, each))
            except WorldError as error:
                notes.append(f"`{each.name}` can no longer be added: {error.problems[0].message}")
        return world


def _in_new_names(key: str, value: Any, renaming: Renaming) -> Any:
    """Of what a character or a thing was added with."""
    if key == "called":
        return value
    if isinstance(value, dict):
        return {renaming.name(k): _in_new_names("", v, renaming) for k, v in value.items()}
    if isinstance(value, list):
        return [_in_new_names("", each, renaming) for each in value]
    return renaming.name(value) if isinstance(value, str) else value


def _followed(
    read: Callable[[World, str], object],
    world: World,
    line: str,
    renaming: Renaming,
    notes: list[str],
) -> str | None:
    """A line in the world's new names; None if it cannot be read in any."""
    causes = []
    for reading in renaming.readings(exactly(str, line)):
        try:
            read(world, reading)
        except StorydayError as error:
            causes.append(error.problems[0].message)
        else:
            return reading
    notes.append(f"“{line}” no longer applies, and is left out: {causes[0]}")
    return None


def _interventions(
    saved: Any, names: Names, renaming: Renaming, notes: list[str]
) -> Iterable[Intervention]:
    def follow(read: Callable[[World, str], object], line: str) -> str | None:
        return _followed(read, names.world, line, renaming, notes)

    for t, *parts in saved:
        if len(parts) == 1:
            with suppress(Gone):
                yield Intervention(whole(t), call=read_call(parts[0], names, follow))
            continue
        effect, who, seed, amendment = parts
        if amendment:
            section, name, people, gain = amendment
            if found := names.find(one_of(_SECTIONS, section)[:-1], name):
                cast = tuple(names.all("character", people))
                yield Intervention(whole(t), amendment=Amendment(section, found, cast, bool(gain)))
        elif effect is None:
            yield Intervention(whole(t), seed=exactly(int, seed))
        else:
            read = partial(outside_effect, actor=who is not None)
            if line := follow(read, effect):
                with suppress(Gone):
                    yield Intervention(whole(t), line, who=names.maybe("character", who))
