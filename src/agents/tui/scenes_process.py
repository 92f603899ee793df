"""The process in which the desk finds scenes. A thread would slow each key, and could not be ended.

It reads an order, and writes its progress, the findings, and then the findings with their cards.
The end of the input means that the desk has gone.
"""

from __future__ import annotations

import os
import pickle
import sys
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator

from agents.diagnostics import StorydayError
from agents.history.events import Event
from agents.history.run import ON_RUNNING, Run
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.plot.cards import Card, cards
from agents.telling.exports.plot.plot import Plot
from agents.telling.highlights import highlights
from agents.telling.sift import told
from agents.tools.scenes import Scene, find_scenes
from agents.tui.model.findings import (
    DayHighlight,
    Findings,
    SceneCard,
    SceneMark,
    SceneOrder,
    ToldEvent,
)


def carry_out(order: SceneOrder) -> Iterator[Findings]:
    run, _ = order.take.start(order.world)
    plot = Plot(Excerpt(run, None, 0, order.end))
    findings = _findings(plot)
    yield findings
    yield findings._replace(cards=tuple(map(_card, cards(plot))))


def _findings(plot: Plot) -> Findings:
    chronicle = plot.chronicle
    scenes = tuple(_mark(plot, scene) for scene in plot.scenes)
    wanted = {id for scene in scenes for id in scene.events}
    for story in chronicle.sifted.stories:
        wanted.update(id for id in story.events if id is not None)
    for stall in chronicle.sifted.stalls:
        wanted.update(id for id in stall.events if id is not None)
    days = defaultdict(list)
    for each in highlights(chronicle):
        reason = f"{each.kind.capitalize()}: {each.reason}."
        days[plot.world.calendar.day(each.t)].append(DayHighlight(each.event, reason))
        wanted.add(each.event)
    return Findings(
        until=chronicle.end,
        is_whole=bool(plot.excerpt.ended or plot.excerpt.fault),
        scenes=scenes,
        has_more=len(find_scenes(chronicle, len(scenes) + 1)) > len(scenes),
        sifted=chronicle.sifted,
        highlights=dict(days),
        told={each.id: each for each in _told(plot, wanted)},
    )


def _mark(plot: Plot, scene: Scene) -> SceneMark:
    first, turn = scene.incidents[0].opening, scene.turning_point.opening
    who, channel = (first.who, first.channel) if first and first.who else (scene.whose, None)
    events = tuple(each.opening.id for each in scene.incidents if each.opening)
    action = turn.action if turn else None
    return SceneMark(scene.id, scene.from_t, plot.title(scene), who, channel, action, events)


def _told(plot: Plot, ids: set[int]) -> Iterator[ToldEvent]:
    """The log is not kept, but an incident has all of it that tells one of its events."""
    for incident in plot.chronicle.incidents:
        if ids.isdisjoint(each.id for each in incident.events):
            continue
        log = [Event(index, each.row, plot.world) for index, each in enumerate(incident.events)]
        for index, each in enumerate(incident.events):
            if each.id in ids:
                t, words = told(log, index, plot.world)
                yield ToldEvent(each.id, t, words, each.who, each.channel, each.action, each.place)


def _card(card: Card) -> SceneCard:
    return SceneCard(card.heading, f"{card.setting} {card.company}".rstrip(), tuple(card.parts()))


def _send(message: float | Findings | StorydayError) -> None:
    pickle.dump(message, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def _reporter(end: int) -> Callable[[Run], None]:
    """For one pass through the story."""
    furthest = 0.0

    def report(run: Run) -> None:
        nonlocal furthest
        if (share := round(run.reached / end, 2)) > furthest:
            furthest = share
            _send(share)

    return report


def _end_with_the_desk() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main() -> None:
    order = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_end_with_the_desk, daemon=True).start()
    ON_RUNNING.set(_reporter(order.end))
    try:
        for findings in carry_out(order):
            _send(findings)
            ON_RUNNING.set(_reporter(order.end))
    except StorydayError as error:
        _send(error)


if __name__ == "__main__":
    main()
